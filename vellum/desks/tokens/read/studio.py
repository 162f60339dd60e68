"""Tokens Studio files, which hold sets of tokens, and themes that choose among the sets."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.checks.finding import Severity
from vellum.desks.tokens.model import TokenFile, TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.groups import GroupMerger
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.tree import TokenGroup, TreeReader


class ThemeTree(NamedTuple):
    """The tokens that one file gives to one theme."""

    theme: str
    tree: TokenGroup


class _StudioTheme(NamedTuple):
    name: str
    selected: dict[str, Any]
    """The status of each set, such as `enabled`."""


def has_sets(members: dict[str, Any]) -> bool:
    """Whether a file's top-level members are Tokens Studio's sets, rather than groups."""
    return "$themes" in members or bool(_set_order(members))


def theme_trees(source: TokenFile, members: dict[str, Any], flaws: Flaws) -> list[ThemeTree]:
    """Merges a file's sets into one tree for each theme, and warns of a set that none uses."""
    sets = _sets(source, members, flaws)
    unused = dict(sets)
    trees = []
    for theme, chosen in _sets_by_theme(source, members.get("$themes"), list(sets), flaws):
        tree = TokenGroup(TokenPlace(source))
        merger = GroupMerger(flaws)
        for name in chosen:
            tree = merger.merged(tree, sets[name])
            unused.pop(name, None)
        trees.append(ThemeTree(theme, tree))
    for name, tree in unused.items():
        issue = f"No theme uses the set {name}, so its tokens are neither checked nor exported."
        fix = "Enable it in a theme, or delete it."
        flaws.add(notation.token_shape, name, tree.place, issue, fix, Severity.WARNING)
    return trees


def require_few_themes(choices: Sequence[Sequence[object]], file: str) -> None:
    """Raises if taking one from each of the choices makes more themes than the limit."""
    if prod(map(len, choices)) > limits.THEMES:
        cause = f"Its themes combine in more ways than the limit of {limits.THEMES}."
        raise LimitError(cause, "Export fewer of them to one file.", file=file)


def _set_order(members: dict[str, Any]) -> list[str]:
    match members.get("$metadata"):
        case {"tokenSetOrder": list(order)}:
            return [name for name in order if isinstance(name, str)]
    return []


def _sets(source: TokenFile, members: dict[str, Any], flaws: Flaws) -> dict[str, TokenGroup]:
    """Reads the sets, in the order in which they override one another."""
    reader = TreeReader(flaws, relaxed=True, depth=1)
    sets = {}
    for name in dict.fromkeys((*_set_order(members), *members)):
        place = TokenPlace(source, (name,))
        if name.startswith("$") or name not in members:
            continue
        if isinstance(members[name], dict):
            sets[name] = reader.group(members[name], place)
        else:
            flaws.add(
                notation.token_shape, name, place, f"{name} is not a set of tokens.", "Delete it."
            )
    return sets


def _sets_by_theme(
    source: TokenFile, declared: Any, sets: list[str], flaws: Flaws
) -> Iterator[tuple[str, list[str]]]:
    """Yields each theme's name and sets. Themes of different groups combine, as in the tool."""
    groups = _theme_groups(source, declared, flaws)
    require_few_themes(groups, source.file)
    if not groups:
        yield "", sets
        return
    for combination in product(*groups):
        name = " ".join(theme.name for theme in combination)
        sources = _sets_with("source", sets, combination)
        enabled = _sets_with("enabled", sets, combination)
        yield name, sources + enabled


def _theme_groups(source: TokenFile, declared: Any, flaws: Flaws) -> list[list[_StudioTheme]]:
    """Reads `$themes`, and sorts the themes by their `group`."""
    if not isinstance(declared, list):
        declared = [declared] if declared else []
    groups: dict[str, list[_StudioTheme]] = {}
    for theme in declared:
        match theme:
            case {"name": str(name), "selectedTokenSets": dict(selected)}:
                group = str(theme.get("group") or "")
                groups.setdefault(group, []).append(_StudioTheme(name, selected))
            case _:
                place = TokenPlace(source, ("$themes",))
                issue = "A theme lacks its `name` or `selectedTokenSets`."
                flaws.add(notation.token_shape, "$themes", place, issue, "Export it again.")
    return list(groups.values())


def _sets_with(status: str, sets: list[str], themes: Sequence[_StudioTheme]) -> list[str]:
    """The sets to which any of the themes gives this status."""
    return [name for name in sets if any(theme.selected.get(name) == status for theme in themes)]
