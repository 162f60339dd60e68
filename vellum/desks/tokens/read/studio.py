"""Tokens Studio's sets of tokens, and the themes that choose among them, in a file or a folder."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.wording import did_you_mean, listed
from vellum.desks.tokens.model import TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.file_rules import token_set
from vellum.desks.tokens.read.folders import STUDIO_FILES, token_files_in
from vellum.desks.tokens.read.shelf import Part, Shelf
from vellum.desks.tokens.read.stacks import Choice, Layer, Modifier, Stack
from vellum.desks.tokens.read.tree import TokenGroup

_STATUSES = ("enabled", "source", "disabled")
_UNGROUPED = "theme"
_ThemeGroups = dict[str, dict[str, Part]]
"""Each theme's `selectedTokenSets`, by its group and its name."""


def has_sets(members: dict[str, Any]) -> bool:
    """Whether a file's top-level members are Tokens Studio's sets, rather than groups."""
    return "$themes" in members or bool(_set_order(members.get("$metadata")))


def file_stack(shelf: Shelf, document: Part) -> Stack:
    """Reads a file that holds all the sets and themes."""
    members = dict(document.named())
    sets = {}
    for name, part in members.items():
        if name.startswith("$"):
            continue
        if isinstance(part.value, dict):
            sets[name] = shelf.tree(part)
        else:
            issue = f"{name} is not a set of tokens."
            shelf.flaws.add(notation.token_shape, name, part.place, issue, "Delete it.")
    return _stack(shelf, document.place, sets, members.get("$metadata"), members.get("$themes"))


def folder_stack(shelf: Shelf, folder: str) -> Stack | None:
    """Reads a folder with a file for each set. None if its own two files cannot be read."""
    paths = [posixpath.join(folder, name) for name in STUDIO_FILES]
    themes, metadata = (shelf.open(p, may_be_list=True) if shelf.has(p) else None for p in paths)
    first = themes or metadata
    if first is None or not shelf.is_whole:
        return None
    files = {posixpath.splitext(name)[0]: name for name in token_files_in(shelf.files, folder)}
    known = set(_set_order(metadata.value if metadata else None))
    groups = _theme_groups(shelf, themes)
    known.update(name for group in groups.values() for t in group.values() for name in t.value)
    sets = {}
    for name, file in files.items():
        path = posixpath.join(folder, file)
        if known and name not in known:
            issue = f"{file} is not among Tokens Studio's sets here, so it is not read."
            fix = "Add it to `tokenSetOrder` and to a theme, or move it away."
            shelf.flaws.add(token_set, name, first.place, issue, fix, Severity.WARNING)
        elif document := shelf.open(path):
            sets[name] = shelf.tree(document)
    return _stack(shelf, first.place, sets, metadata, themes) if shelf.is_whole else None


def _stack(
    shelf: Shelf,
    place: TokenPlace,
    found: Mapping[str, TokenGroup],
    metadata: Part | None,
    themes: Part | None,
) -> Stack:
    order = _set_order(metadata.value if metadata else None)
    groups = _theme_groups(shelf, themes)
    selections = [selected for group in groups.values() for selected in group.values()]
    # In a folder with no order of its own, the themes' order is nearer the truth than the alphabet.
    is_folder = any(tree.place.source is not place.source for tree in found.values())
    selected = [name for selection in selections for name in selection.value if is_folder]
    sets = {name: found[name] for name in (*order, *selected, *found) if name in found}
    used = {name for part in selections for name in part.value if part.value[name] != "disabled"}
    for group in groups.values():
        for theme, selection in group.items():
            _check_selection(shelf, theme, selection, sets)
    for name in order:
        if metadata and name not in sets and name not in used:
            # With no themes every set applies, so a missing one changes values.
            severity = Severity.WARNING if groups else None
            issue = f"`tokenSetOrder` lists the set {name}, which is not there."
            where = (metadata / "tokenSetOrder").place
            shelf.flaws.add(token_set, name, where, issue, "Add it, or take it out.", severity)
    for name, tree in sets.items():
        if groups and name not in used:
            issue = f"No theme uses the set {name}, so its tokens are neither checked nor exported."
            fix = "Enable it in a theme, or delete it."
            shelf.flaws.add(notation.token_shape, name, tree.place, issue, fix, Severity.WARNING)

    def layers(choice: Choice) -> list[Layer]:
        if not groups:
            return [Layer(tree) for tree in sets.values()]
        return _layers(sets, [group[choice[name]].value for name, group in groups.items()])

    modifiers = [Modifier(name, tuple(group), next(iter(group))) for name, group in groups.items()]
    return Stack(place, modifiers, layers)


def _layers(sets: Mapping[str, TokenGroup], selections: Sequence[dict[str, Any]]) -> list[Layer]:
    """The source sets, then the enabled ones. A set is enabled if any of the themes enables it."""
    sources = []
    enabled = []
    for name, tree in sets.items():
        statuses = [selection.get(name) for selection in selections]
        if "enabled" in statuses:
            enabled.append(Layer(tree))
        elif "source" in statuses:
            sources.append(Layer(tree, is_source=True))
    return sources + enabled


def _check_selection(
    shelf: Shelf, theme: str, selection: Part, sets: Mapping[str, TokenGroup]
) -> None:
    for name, status in selection.named():
        if status.value not in _STATUSES:
            issue = f"The theme {theme} gives the set {name} an unknown status."
            fix = f"Make it {listed(_STATUSES, 'or')}."
        elif status.value != "disabled" and name not in sets:
            issue = f"The theme {theme} uses the set {name}, which is not there."
            fix = f"{did_you_mean(name[:80], sets)}Add the set, or take it out of the theme."
        else:
            continue
        shelf.flaws.add(token_set, name, status.place, issue, fix)


def _set_order(metadata: Any) -> list[str]:
    match metadata:
        case {"tokenSetOrder": list(order)}:
            return [name for name in order if isinstance(name, str)]
    return []


def _theme_groups(shelf: Shelf, declared: Part | None) -> _ThemeGroups:
    """Reads `$themes`, and sorts the themes by their `group`."""
    groups: _ThemeGroups = {}
    if declared is None or not declared.value:
        return groups
    for theme in declared.listed() if isinstance(declared.value, list) else [declared]:
        match theme.value:
            case {"name": str(name), "selectedTokenSets": dict()}:
                group = groups.setdefault(str(theme.value.get("group") or _UNGROUPED), {})
                if name in group:
                    issue = f"Two themes are called {name}."
                    shelf.flaws.add(token_set, "$themes", theme.place, issue, "Rename one.")
                group[name] = theme / "selectedTokenSets"
            case _:
                issue = "A theme lacks its `name` or `selectedTokenSets`."
                fix = "Export it again."
                shelf.flaws.add(notation.token_shape, "$themes", theme.place, issue, fix)
    return groups
