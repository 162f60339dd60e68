"""Lays the trees of one theme over one another, and says what that replaced."""

from collections.abc import Sequence
from dataclasses import replace

from vellum.core.checks.finding import Severity
from vellum.core.patterns import regex
from vellum.core.wording import counted, listed
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read.file_rules import token_override
from vellum.desks.tokens.read.groups import GroupMerger, NamePath, Node
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.stacks import Choice, Layer, Stack
from vellum.desks.tokens.read.tree import TokenGroup

_SCHEME = regex(r"(?i)(?<![a-z])(?:light|dark)|(?-i:Light|Dark)")
_NAMES_SHOWN = 3
_Replaced = dict[tuple[str, str], list[tuple[str, TokenPlace]]]
"""The names and places of the overriding tokens, by the earlier file and the later one."""


def overlaid(stacks: Sequence[Stack], choice: Choice, flaws: Flaws) -> TokenGroup:
    """The one tree of a theme. Overrides are noted between stacks; within one they are meant."""
    replaced: _Replaced = {}

    def check_shape(path: NamePath, first: Node, second: Node) -> None:
        if isinstance(first, TokenGroup) != isinstance(second, TokenGroup):
            name = ".".join(path)
            new, old = ("token", "group") if isinstance(first, TokenGroup) else ("group", "token")
            issue = f"{name} is a {new} here, and replaces the {old} in {first.place.source.file}."
            fix = "Rename one of them, if both are wanted."
            flaws.add(token_override, name, second.place, issue, fix, Severity.WARNING)

    def count(path: NamePath, first: Node, second: Node) -> None:
        check_shape(path, first, second)
        pair = (first.place.source.file, second.place.source.file)
        replaced.setdefault(pair, []).append((".".join(path), second.place))

    merger = GroupMerger(flaws)
    trees = []
    for stack in stacks:
        tree = TokenGroup(stack.place)
        for layer in stack.layers(choice):
            tree = merger.merged(tree, _prepared(layer), check_shape)
        trees.append(tree)
    whole = trees[0]
    for tree in trees[1:]:
        whole = merger.merged(whole, tree, count)
    _note(replaced, flaws)
    return whole


def _prepared(layer: Layer) -> TokenGroup:
    """A layer's tree, with what is said of the whole layer passed to its own tokens alone."""
    tree = layer.tree
    deprecated = tree.notes.get("$deprecated")
    if not (layer.is_source or deprecated):
        return tree
    marked = _marked(tree, layer.is_source, deprecated)
    marked.notes = {key: note for key, note in tree.notes.items() if key != "$deprecated"}
    return marked


def _marked(group: TokenGroup, is_source: bool, deprecated: object) -> TokenGroup:
    deprecated = group.notes.get("$deprecated", deprecated) if deprecated else None
    children: dict[str, Node] = {}
    for name, child in group.children.items():
        if isinstance(child, TokenGroup):
            children[name] = _marked(child, is_source, deprecated)
        else:
            notes = {"$deprecated": deprecated} | child.notes if deprecated else child.notes
            children[name] = child._replace(is_source=is_source, notes=notes)
    return replace(group, children=children)


def _note(replaced: _Replaced, flaws: Flaws) -> None:
    for (earlier, later), tokens in replaced.items():
        names = [name for name, _ in tokens[:_NAMES_SHOWN]]
        if len(tokens) > _NAMES_SHOWN:
            names.append(f"{len(tokens) - _NAMES_SHOWN} more")
        issue = f"{later} overrides {counted(len(tokens), 'token')} of {earlier}: {listed(names)}."
        fix = "The later file wins. If the other should, name them in the other order."
        severity = None
        if {_scheme(earlier), _scheme(later)} == {"light", "dark"}:
            issue += " They look like a light and a dark theme, and only the later is left."
            fix = "To have both, list them as the contexts of a modifier in a resolver."
            severity = Severity.WARNING
        flaws.add(token_override, tokens[0][0], tokens[0][1], issue, fix, severity)


def _scheme(path: str) -> str:
    """`light` or `dark`, whichever comes last in a path."""
    return "".join(_SCHEME.findall(path)[-1:]).lower()
