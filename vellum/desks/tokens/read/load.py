"""The one loader of token files: from their text to each theme's resolved tokens."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.storage.files import Files
from vellum.desks.tokens.model import Theme, TokenPlace
from vellum.desks.tokens.read.choosing import chosen, theme_name
from vellum.desks.tokens.read.figma import read_variables
from vellum.desks.tokens.read.groups import GroupMerger
from vellum.desks.tokens.read.left_out import report_left_out
from vellum.desks.tokens.read.memory import Memory
from vellum.desks.tokens.read.modes import in_mode, modes_in, warn_of_unread
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.opacities import warn_of_bare_per_cents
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
    builder = _ThemeBuilder(stacks, group_types, relaxed)
    first, *others = builder.themes(picks, shelf.flaws)
    themes = [first._replace(is_default=True), *others]
    for stack in stacks:
        for part in stack.left_out:
            themes = report_left_out(part, themes, shelf.flaws)
    read = list(dict.fromkeys((first.place.source.file, *shelf.paths)))
    return Loaded(tuple(themes), tuple(shelf.flaws.findings), read)


class _Written(NamedTuple):
    """The tokens of one theme as they are written, and the notes of its groups, by name."""

    entries: dict[str, WrittenToken]
    groups: dict[str, dict[str, Any]]
    findings: list[Finding]


class _ThemeBuilder:
    """Makes the themes of some stacks."""

    def __init__(self, stacks: Sequence[Stack], group_types: GroupTypes, relaxed: bool) -> None:
        self._stacks = stacks
        self._type_by_path = partial(_type_by_path, group_types=group_types)
        self._relaxed = relaxed
        self._in_per_cent = {file for stack in stacks for file in stack.in_per_cent}
        self._place = TokenPlace(stacks[0].place.source)

    def themes(self, picks: Sequence[str], flaws: Flaws) -> list[Theme]:
        """The themes that were picked. What concerns the files, not a theme, goes in `flaws`."""
        file = self._place.source.file
        modifiers: dict[str, Modifier] = {}
        for stack in self._stacks:
            for modifier in stack.modifiers:
                modifiers.setdefault(modifier.name, modifier)
        if modifiers:
            why = "The files have themes of their own, which come first."
            choices = chosen(list(modifiers.values()), picks, file)
            written = [self._written(choice) for choice in choices]
        else:
            why = "" if self._relaxed else "The `open` profile reads modes as themes."
            base = self._written({})
            modes = modes_in(base.entries, picks) if self._relaxed else None
            choices = chosen([modes.modifier] if modes else [], picks, file)
            written = [base]
            if modes:
                names = (choice[modes.modifier.name] for choice in choices)
                written = [base._replace(entries=in_mode(base.entries, modes, n)) for n in names]
        warn_of_unread((each.entries for each in written), why, flaws)
        memory = Memory() if len(choices) > 1 else None
        return [self._theme(*pair, memory) for pair in zip(choices, written, strict=True)]

    def _written(self, choice: Choice) -> _Written:
        """Merges the trees that a choice selects, and lays them out flat."""
        flaws = Flaws()
        tree = GroupMerger(flaws).extended(overlaid(self._stacks, choice, flaws))
        written = _Written({}, {}, flaws.findings)
        for path, node in GroupMerger(flaws).walk(tree):
            name = ".".join(path)
            if isinstance(node, TokenGroup):
                written.groups[name] = node.notes
            elif node.legacy and not node.group_type:
                written.entries[name] = node._replace(group_type=self._type_by_path(name))
            else:
                written.entries[name] = node
        return written

    def _theme(self, choice: Choice, written: _Written, memory: Memory | None) -> Theme:
        entries, groups, earlier = written
        flaws = Flaws()
        read_variables(entries, self._type_by_path, self._in_per_cent, flaws)
        if self._relaxed:
            warn_of_bare_per_cents(entries, flaws)
        tokens = resolve(entries, groups, flaws, self._relaxed, memory)
        findings = (*earlier, *flaws.findings)
        name = theme_name(choice)
        return Theme(name, tokens, groups, self._place, findings, choice, is_default=False)


def _type_by_path(name: str, group_types: GroupTypes) -> str | None:
    for group, group_type in group_types:
        if name == group or name.startswith(f"{group}."):
            return group_type
    return None
