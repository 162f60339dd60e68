"""The one loader of token files: from their text to each theme's resolved tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.storage.files import Files
from vellum.desks.tokens.model import Theme, TokenPlace
from vellum.desks.tokens.read.choosing import chosen, theme_name
from vellum.desks.tokens.read.groups import GroupMerger
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.overrides import overlaid
from vellum.desks.tokens.read.resolve import resolve
from vellum.desks.tokens.read.shelf import Shelf
from vellum.desks.tokens.read.sources import read_stacks
from vellum.desks.tokens.read.stacks import Choice, Modifier, Stack
from vellum.desks.tokens.read.tree import TokenGroup, WrittenToken

GroupTypes = Sequence[tuple[str, str]]
"""Groups and their types, for legacy files, in which only a token's path may say what it is."""


class Loaded(NamedTuple):
    """The themes that some token files hold, and what is wrong with the files."""

    themes: tuple[Theme, ...]
    """The default is first. Empty if a file cannot be read, since its tokens are then unknown."""
    findings: tuple[Finding, ...]
    """Those about the files; each theme has its own."""
    paths: Sequence[str]
    """Every file that was read. A resolver is first."""


def load_tokens(
    files: Files,
    paths: Sequence[str],
    group_types: GroupTypes,
    relaxed: bool,
    picks: Sequence[str] = (),
) -> Loaded:
    """Reads token files and folders together, the later overriding the earlier.

    Each combination of their modifiers is a theme. With `picks`, only those are resolved.
    """
    shelf = Shelf(files, relaxed)
    stacks = read_stacks(shelf, paths)
    if not stacks:
        return Loaded((), tuple(shelf.flaws.findings), shelf.paths)
    modifiers: dict[str, Modifier] = {}
    for stack in stacks:
        for modifier in stack.modifiers:
            modifiers.setdefault(modifier.name, modifier)
    first = stacks[0].place.source.file
    choices = chosen(list(modifiers.values()), picks, first)
    themes = [_theme(stacks, choice, group_types, relaxed) for choice in choices]
    themes[0] = themes[0]._replace(is_default=True)
    read = list(dict.fromkeys((first, *shelf.paths)))
    return Loaded(tuple(themes), tuple(shelf.flaws.findings), read)


def _theme(
    stacks: Sequence[Stack], choice: Choice, group_types: GroupTypes, relaxed: bool
) -> Theme:
    """Merges the trees that a choice selects, and resolves the tokens."""
    flaws = Flaws()
    tree = overlaid(stacks, choice, flaws)
    if relaxed:
        tree = GroupMerger(flaws).extended(tree)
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
    for name, entry in entries.items():
        if entry.is_source:
            tokens[name] = tokens[name]._replace(is_source=True)
    place = TokenPlace(stacks[0].place.source)
    findings = tuple(flaws.findings)
    return Theme(theme_name(choice), tokens, groups, place, findings, choice, is_default=False)


def _type_by_path(name: str, group_types: GroupTypes) -> str | None:
    for group, group_type in group_types:
        if name == group or name.startswith(f"{group}."):
            return group_type
    return None
