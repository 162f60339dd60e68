"""The variables that Figma exports: numbers that have no unit, and strings that are fonts."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from vellum.core.checks.finding import Severity
from vellum.core.wording import counted
from vellum.desks.tokens.model import Quantity
from vellum.desks.tokens.read.figma_names import is_weight, number_meaning, string_meaning
from vellum.desks.tokens.read.file_rules import token_figma
from vellum.desks.tokens.read.fonts import weight, weight_and_style
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.opacities import Opacity, as_fractions
from vellum.desks.tokens.read.parsed import is_number
from vellum.desks.tokens.read.tree import WrittenToken, extensions_of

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
SCOPES = "com.figma.scopes"
ALIAS = "com.figma.aliasData"
VARIABLE_ID = "com.figma.variableId"


def read_variables(
    entries: dict[str, WrittenToken],
    type_by_path: Callable[[str], str | None],
    in_per_cent: Container[str],
    flaws: Flaws,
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
        if _written_type(entry) in _MEANINGS and (_is_variable(entry) or alias_target(entry))
    ]
    ends = _ends(typed, written)
    meanings = {
        name: _meaning(name, written[name], written[ends[name] or name].raw, type_by_path(name))
        for name in typed
    }
    for name in typed:
        end = ends[name]
        # A string that is used as a font is one, whatever it is called.
        if end and meanings[name] in _MEANINGS["string"].values() and _is_string(written[end]):
            meanings[end] = meanings.get(end) or meanings[name]
    opacities = []
    for name in typed:
        end = ends[name]
        if end is None:  # The alias is broken, which resolving it reports.
            continue
        entries[name] = _meant(written[name], meanings[name], written[end])
        if meanings[name] == "opacity" and is_number(written[end].raw):
            file = written[end].place.source.file
            opacities.append(Opacity(name, written[end].raw, file, bool(_scoped(written[name]))))
        elif meanings[name] == "fontWeight" and end == name and _is_string(entries[name]):
            issue = f"{name} names no weight that CSS knows, so it is exported as text."
            fix = "If it is for `font-weight`, make it a number, or a name such as Semi Bold."
            flaws.add(token_figma, name, entries[name].place, issue, fix)
    as_fractions(opacities, in_per_cent, entries, flaws)
    _align_aliases(entries, written, ends, meanings)
    numbers = [name for name in typed if ends[name] == name and entries[name].own_type == "number"]
    bare = [name for name in numbers if meanings[name] is None]
    if bare:
        issue = (
            f"Figma's scopes do not say what {counted(len(bare), 'number')} would measure, "
            f"such as {bare[0]}. A number is exported with no unit."
        )
        fix = "If it is a length, scope it in Figma to gap, radius or size, and export again."
        # Figma's habit is to hide primitives from every picker, by giving them no scope.
        is_hidden = all(extensions_of(entries[name].notes).get(SCOPES) == [] for name in bare)
        severity = Severity.NOTE if is_hidden else None
        flaws.add(token_figma, bare[0], entries[bare[0]].place, issue, fix, severity)


def _is_variable(entry: WrittenToken) -> bool:
    extensions = extensions_of(entry.notes)
    return SCOPES in extensions or ALIAS in extensions or VARIABLE_ID in extensions


def _written_type(entry: WrittenToken) -> str:
    return str(entry.own_type or entry.group_type)


def _alias_elsewhere(name: str, entries: Mapping[str, WrittenToken]) -> str | None:
    """The variable of another collection that this is an alias of, if that one was given too.

    Figma writes such an alias as the value that it had in one mode, with the name beside it.
    """
    target, _ = alias_data(entries[name])
    if target == name or target not in entries:
        return None
    return target if _written_type(entries[target]) == _written_type(entries[name]) else None


def alias_data(entry: WrittenToken) -> tuple[str, str]:
    """The names of the variable elsewhere that this is an alias of, and of its collection."""
    match extensions_of(entry.notes).get(ALIAS):
        case {"targetVariableName": str(path), **rest}:
            owner = str(rest.get("targetVariableSetName", ""))
            return path.replace(".", "-").replace("/", "."), owner
    return "", ""


def is_per_cent(name: str, entry: WrittenToken) -> bool:
    """Whether this is an opacity that cannot be a fraction."""
    if _written_type(entry) != "number" or not is_number(entry.raw) or entry.raw <= 1:
        return False
    return _meaning(name, entry, entry.raw, None) == "opacity"


def _is_string(entry: WrittenToken) -> bool:
    return _written_type(entry) == "string"


def _scoped(entry: WrittenToken) -> set[str]:
    """All that a variable's scopes would make of it."""
    known = _MEANINGS[_written_type(entry)]
    scopes = extensions_of(entry.notes).get(SCOPES)
    names = map(str, scopes) if isinstance(scopes, list) else ()
    return {known[name] for name in names if name in known}


def _meaning(name: str, entry: WrittenToken, raw: Any, type_of_group: str | None) -> str | None:
    """What a variable is used as, by its scopes or else its name. None if they do not say."""
    if extensions_of(entry.notes).get("com.figma.type") == "boolean":
        return "boolean"
    if meanings := _scoped(entry):
        return meanings.pop() if len(meanings) == 1 else None
    if type_of_group not in _MEANINGS[_written_type(entry)].values():
        type_of_group = None
    if not _is_variable(entry):
        return type_of_group
    by_name = string_meaning if _is_string(entry) else number_meaning
    return by_name(name, raw, type_of_group)


def alias_target(entry: WrittenToken) -> str | None:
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
            target = alias_target(entries[at])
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
    if meaning == "dimension" and is_number(raw):
        raw = {"value": raw, "unit": "px"}
    elif meaning == "fontWeight" and not is_weight(raw):  # A style may be "Condensed", too.
        meaning = None
    elif meaning == "fontWeight" and isinstance(raw, str) and not weight_and_style(raw)[1]:
        # Figma needs the font's own spelling, so nobody could act on a warning about it.
        named = weight(raw, relaxed=True).value.data
        raw = named.amount if isinstance(named, Quantity) else raw
    own_type = meaning if meaning in _PLAIN_MEANINGS else _written_type(entry)
    return entry._replace(raw=raw, own_type=own_type)


def _align_aliases(
    entries: dict[str, WrittenToken],
    written: Mapping[str, WrittenToken],
    ends: Mapping[str, str | None],
    meanings: dict[str, str | None],
) -> None:
    """Keeps each alias whose target means the same. A length cannot be one of a bare number."""
    for name, end in ends.items():
        target = alias_target(written[name])
        if target is None or end is None or name not in meanings:
            continue
        own, other = entries[name], entries[target]
        is_same = meanings[name] == meanings.get(target) or (
            "opacity" not in (meanings[name], meanings.get(target))
            and _written_type(own) == _written_type(other)
        )
        if is_same or meanings[name] is None:
            entries[name] = own._replace(raw=written[name].raw, own_type=_written_type(other))
            meanings[name] = meanings.get(target)
