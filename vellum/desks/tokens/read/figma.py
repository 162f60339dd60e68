"""Figma's own export of variables: a file for each mode, and numbers that have no unit."""

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.wording import counted, slug
from vellum.desks.tokens.read.file_rules import token_figma
from vellum.desks.tokens.read.fonts import weight, weight_and_style
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.parsed import BadValueError
from vellum.desks.tokens.read.stacks import Layer, Modifier, Stack, likely_default, plain_stack
from vellum.desks.tokens.read.tree import TokenGroup, WrittenToken, extensions_of

_LENGTHS = (
    "CORNER_RADIUS",
    "EFFECT_FLOAT",
    "FONT_SIZE",
    "GAP",
    "LETTER_SPACING",
    "LINE_HEIGHT",
    "PARAGRAPH_INDENT",
    "PARAGRAPH_SPACING",
    "STROKE_FLOAT",
    "WIDTH_HEIGHT",
)
_MEANINGS = {
    "number": dict.fromkeys(_LENGTHS, "dimension")
    | {"FONT_WEIGHT": "fontWeight", "OPACITY": "opacity"},
    "string": {"FONT_FAMILY": "fontFamily", "FONT_STYLE": "fontWeight"},
}
"""What each scope makes of a variable, by the type that Figma gave it."""
_PLAIN_MEANINGS = ("dimension", "fontWeight", "fontFamily")
_SCOPES = "com.figma.scopes"
_ALIAS = "com.figma.aliasData"


def mode_name(tree: TokenGroup) -> str:
    """The mode that a file was exported from, or nothing if it is not such a file."""
    name = extensions_of(tree.notes).get("com.figma.modeName")
    return name.strip() if isinstance(name, str) else ""


def collection_stacks(trees: Sequence[TokenGroup]) -> list[Stack]:
    """A stack for each collection. The files do not name theirs, but share its variables."""
    collections: list[tuple[set[str], dict[str, TokenGroup]]] = []
    for tree in trees:
        names = set(_names(tree, ""))
        for known, modes in collections:
            is_alike = 2 * len(names & known) > min(len(names), len(known))
            if is_alike and mode_name(tree) not in modes:
                modes[mode_name(tree)] = tree
                break
        else:
            collections.append((names, {mode_name(tree): tree}))
    folders = {_folder(modes) for _, modes in collections if len(modes) > 1}
    # Figma puts each collection in a folder of its name, which then tells them apart.
    return [_stack(modes, _folder(modes) if len(folders) > 1 else "") for _, modes in collections]


def _names(group: TokenGroup, prefix: str) -> Iterator[str]:
    for name, child in group.children.items():
        if isinstance(child, TokenGroup):
            yield from _names(child, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}"


def _folder(modes: Mapping[str, TokenGroup]) -> str:
    file = next(iter(modes.values())).place.source.file
    return slug(posixpath.basename(posixpath.dirname(file)))


def _stack(modes: Mapping[str, TokenGroup], collection: str) -> Stack:
    names = tuple(modes)
    first = modes[names[0]]
    if len(modes) == 1:
        return plain_stack(first)
    modifier = Modifier(collection or "mode", names, likely_default(names))
    return Stack(first.place, [modifier], lambda choice: [Layer(modes[choice[modifier.name]])])


def read_variables(
    entries: dict[str, WrittenToken], type_by_path: Callable[[str], str | None], flaws: Flaws
) -> None:
    """Gives Figma's variables the types that their scopes imply, and restores their aliases."""
    variables = [name for name, entry in entries.items() if _is_variable(entry)]
    if not variables:
        return
    for name in variables:
        if target := _alias_elsewhere(name, entries):
            entries[name] = entries[name]._replace(raw=f"{{{target}}}")
    written = dict(entries)
    typed = [
        name
        for name, entry in written.items()
        if _written_type(entry) in _MEANINGS and (_is_variable(entry) or _target(entry))
    ]
    meanings = {name: _meaning(written[name], type_by_path(name)) for name in typed}
    ends = _ends(typed, written)
    for name in typed:
        end = ends[name]
        if end is None:  # The alias is broken, which resolving it reports.
            continue
        entries[name] = _meant(written[name], meanings[name], written[end])
    _align_aliases(entries, written, ends, meanings)
    bare = [name for name in typed if ends[name] == name and _is_unscoped_number(entries[name])]
    if bare:
        issue = (
            f"Figma's scopes do not say what {counted(len(bare), 'number')} would measure, "
            f"such as {bare[0]}. A number is exported with no unit."
        )
        fix = "If it is a length, scope it in Figma to gap, radius or size, and export again."
        # Figma's habit is to hide primitives from every picker, by giving them no scope.
        is_hidden = all(extensions_of(entries[name].notes).get(_SCOPES) == [] for name in bare)
        severity = Severity.NOTE if is_hidden else None
        flaws.add(token_figma, bare[0], entries[bare[0]].place, issue, fix, severity)


def _is_variable(entry: WrittenToken) -> bool:
    extensions = extensions_of(entry.notes)
    return _SCOPES in extensions or _ALIAS in extensions or "com.figma.variableId" in extensions


def _written_type(entry: WrittenToken) -> str:
    return str(entry.own_type or entry.group_type)


def _alias_elsewhere(name: str, entries: Mapping[str, WrittenToken]) -> str | None:
    """The variable of another collection that this is an alias of, if that one was given too.

    Figma writes such an alias as the value that it had in one mode, with the name beside it.
    """
    match extensions_of(entries[name].notes).get(_ALIAS):
        case {"targetVariableName": str(path)}:
            target = path.replace(".", "-").replace("/", ".")
            if target != name and target in entries:
                is_alike = _written_type(entries[target]) == _written_type(entries[name])
                return target if is_alike else None
    return None


def _meaning(entry: WrittenToken, type_of_group: str | None) -> str | None:
    """What a variable is used as. None if its scopes do not say, or disagree."""
    extensions = extensions_of(entry.notes)
    if extensions.get("com.figma.type") == "boolean":
        return "boolean"
    known = _MEANINGS[_written_type(entry)]
    scopes = extensions.get(_SCOPES)
    meanings = {known.get(str(scope)) for scope in scopes} if isinstance(scopes, list) else set()
    meanings.discard(None)
    if not meanings and type_of_group in known.values():
        return type_of_group
    return meanings.pop() if len(meanings) == 1 else None


def _target(entry: WrittenToken) -> str | None:
    raw = entry.raw
    is_alias = isinstance(raw, str) and raw.startswith("{") and raw.endswith("}")
    return raw[1:-1] if is_alias else None


def _ends(names: Sequence[str], entries: Mapping[str, WrittenToken]) -> dict[str, str | None]:
    """The token with a value of its own at the end of each one's aliases, targets first."""
    ends: dict[str, str | None] = {}
    for name in names:
        way: dict[str, None] = {}
        at = name
        while at in entries and at not in ends and at not in way:
            target = _target(entries[at])
            if target is None:
                ends[at] = at
            else:
                way[at] = None
                at = target
        for step in reversed(way):
            ends[step] = ends.get(at)
    return ends


def _meant(entry: WrittenToken, meaning: str | None, end: WrittenToken) -> WrittenToken:
    """The variable with the type that it is used as, and the value at the end of its aliases."""
    raw: Any = end.raw
    is_number = isinstance(raw, int | float) and not isinstance(raw, bool)
    if meaning == "dimension" and is_number:
        raw = {"value": raw, "unit": "px"}
    elif meaning == "opacity" and is_number and 1 < raw <= 100:  # Figma counts it in per cent.
        raw = raw / 100
    elif meaning == "fontWeight" and not _is_weight(raw):  # A style may be "Condensed", too.
        meaning = None
    own_type = meaning if meaning in _PLAIN_MEANINGS else _written_type(entry)
    return entry._replace(raw=raw, own_type=own_type)


def _is_weight(raw: Any) -> bool:
    try:
        weight(weight_and_style(raw)[0], relaxed=True)
    except BadValueError:
        return False
    return True


def _align_aliases(
    entries: dict[str, WrittenToken],
    written: Mapping[str, WrittenToken],
    ends: Mapping[str, str | None],
    meanings: dict[str, str | None],
) -> None:
    """Keeps each alias whose target means the same. A length cannot be one of a bare number."""
    for name, end in ends.items():
        target = _target(written[name])
        if target is None or end is None or name not in meanings:
            continue
        own, other = entries[name], entries[target]
        is_same = meanings[name] == meanings.get(target) or (
            meanings[name] != "opacity" and _written_type(own) == _written_type(other)
        )
        if is_same or meanings[name] is None:
            entries[name] = own._replace(raw=written[name].raw, own_type=_written_type(other))
            meanings[name] = meanings.get(target)


def _is_unscoped_number(entry: WrittenToken) -> bool:
    return entry.own_type == "number" and _meaning(entry, None) is None
