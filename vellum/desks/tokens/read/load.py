"""The one loader of token files: from their text to each theme's resolved tokens."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.formats.jsonfile import parse_json
from vellum.core.storage.files import Files
from vellum.core.text.decoding import LEGACY_ENCODING
from vellum.core.text.garbling import garbled_outside_code
from vellum.desks.tokens.model import Theme, TokenFile, TokenPlace
from vellum.desks.tokens.read import notation, studio
from vellum.desks.tokens.read.groups import GroupMerger, NamePath, Node
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.resolve import resolve
from vellum.desks.tokens.read.studio import ThemeTree
from vellum.desks.tokens.read.tree import TokenGroup, TreeReader, WrittenToken

GroupTypes = Sequence[tuple[str, str]]
"""Groups and their types, for legacy files, in which only a token's path may say what it is."""


class Loaded(NamedTuple):
    """The themes that some token files hold, and what is wrong with the files."""

    themes: tuple[Theme, ...]
    """Empty if a file cannot be read, since its tokens are then unknown, not absent."""
    findings: tuple[Finding, ...]
    """Those about the files; each theme has its own."""


def load_json(files: Files, path: str, flaws: Flaws) -> tuple[TokenFile, dict[str, Any]] | None:
    """Reads a file that holds one JSON object. If it cannot, it adds a flaw and returns None."""
    try:
        text = files.text(path)
        if text is None:
            raise UnreadableError("There is no such file.", "Write it, or check its name.")
        members = parse_json(text.content, path)
        if not isinstance(members, dict):
            raise UnreadableError("It should hold one JSON object, in { }.", "Correct it.")
    except UnreadableError as error:
        issue = f"{path.rpartition('/')[2]} cannot be read. {error.cause}"
        flaws.add(notation.token_json, "", Location(path, error.line), issue, error.fix)
        return None
    if garbled := garbled_outside_code(text):
        where = Location(path, garbled.line, garbled.quote)
        flaws.add(
            notation.token_json, "", where, f"It has garbled text. {garbled.cause}", garbled.fix
        )
    elif text.encoding == LEGACY_ENCODING:
        issue = "The file is not UTF-8, so it was read as Windows-1252."
        flaws.add(
            notation.token_json, "", Location(path), issue, "Save it as UTF-8.", Severity.NOTE
        )
    return TokenFile(path, text.content), members


def load_tokens(
    files: Files, paths: Sequence[str], group_types: GroupTypes, relaxed: bool
) -> Loaded:
    """Reads token files together, so that they may refer to one another.

    Where several files have themes, each combination of those is a theme.
    """
    flaws = Flaws()
    parsed = [load_json(files, path, flaws) for path in paths]
    if not all(parsed):
        return Loaded((), tuple(flaws.findings))
    choices = [_trees(source, members, flaws, relaxed) for source, members in filter(None, parsed)]
    studio.require_few_themes(choices, paths[0])
    themes = tuple(_theme(parts, group_types, relaxed) for parts in product(*choices))
    return Loaded(themes, tuple(flaws.findings))


def _trees(
    source: TokenFile, members: dict[str, Any], flaws: Flaws, relaxed: bool
) -> list[ThemeTree]:
    """Returns a file's tree for each of its themes. Most files have one theme, with no name."""
    if relaxed and studio.has_sets(members):
        return studio.theme_trees(source, members, flaws)
    tree = TreeReader(flaws, relaxed).group(members, TokenPlace(source))
    return [ThemeTree("", tree)]


def _theme(parts: Sequence[ThemeTree], group_types: GroupTypes, relaxed: bool) -> Theme:
    """Merges one tree from each file, and resolves the tokens."""
    flaws = Flaws()

    def clash(path: NamePath, first: Node, second: Node) -> None:
        name = ".".join(path)
        issue = f"{name} is also defined in {first.place.source.file}."
        fix = "If the files are two themes, check each with the files that they share."
        flaws.add(notation.token_shape, name, second.place, issue, fix)

    merger = GroupMerger(flaws)
    tree = parts[0].tree
    for part in parts[1:]:
        tree = merger.merged(tree, part.tree, clash)
    if relaxed:
        tree = merger.extended(tree)
    entries: dict[str, WrittenToken] = {}
    groups: dict[str, dict[str, Any]] = {}
    for path, node in GroupMerger(flaws).walk(tree):
        name = ".".join(path)
        if isinstance(node, TokenGroup):
            groups[name] = node.notes
        elif node.legacy and not node.group_type:
            entries[name] = node._replace(group_type=_type_by_path(name, group_types))
        else:
            entries[name] = node
    tokens = resolve(entries, groups, flaws, relaxed)
    name = " ".join(part.theme for part in parts if part.theme)
    place = TokenPlace(parts[0].tree.place.source)
    return Theme(name, tokens, groups, place, tuple(flaws.findings))


def _type_by_path(name: str, group_types: GroupTypes) -> str | None:
    for group, group_type in group_types:
        if name == group or name.startswith(f"{group}."):
            return group_type
    return None
