"""Android's XML resources: the light theme in `values`, and the dark in `values-night`."""

from collections.abc import Iterator

from vellum.core.wording import listed
from vellum.desks.color import Color
from vellum.desks.tokens.csstext import number
from vellum.desks.tokens.export.apps import native
from vellum.desks.tokens.export.apps.identifiers import (
    resource_name,
)
from vellum.desks.tokens.export.apps.listing import Entry, Listing
from vellum.desks.tokens.export.apps.native import Literal
from vellum.desks.tokens.export.comments import doc_comment_for, inert
from vellum.desks.tokens.export.sheet import TokenSheet, Variable
from vellum.desks.tokens.export.themes import Choice, ThemeSet, changed, dark_context, light_context
from vellum.desks.tokens.model import Bezier, Fonts, Quantity

_FLOAT = 'item type="dimen" format="float"'


def _string(text: str) -> str:
    """In quotes, spaces are kept, and a leading `@` or `?` is no reference."""
    units = []
    for char in text.encode(errors="replace").decode():
        if char in "\\\"'":
            units.append(f"\\{char}")
        elif char in "<>&":
            units.append(f"&#{ord(char)};")
        else:
            units.append(char if char.isprintable() or char > "\uffff" else f"\\u{ord(char):04x}")
    return f'"{"".join(units)}"'


def _color(color: Color) -> Literal:
    if not native.is_beyond_srgb(color):
        return Literal("color", f"#{native.argb(color)}")
    nearest = Color("srgb", color.fallback or color.clipped, color.alpha)
    return Literal(
        "color", f"#{native.argb(nearest)}", "the nearest in sRGB, which is all that XML has"
    )


def _quantity(variable: Variable, sheet: TokenSheet, quantity: Quantity) -> Literal:
    value = variable.value
    if value.type == "fontWeight":
        return Literal("integer", str(round(quantity.amount)))
    if native.is_duration(value):
        return native.whole_milliseconds(quantity, "integer")
    # `android:letterSpacing` takes a bare number of ems.
    is_tracking = variable.member == "-letter-spacing" or (
        not variable.member and sheet.tailwind_name(variable.token, "").startswith("tracking-")
    )
    if not native.is_length(value) or (is_tracking and quantity.unit == "em"):
        return Literal(_FLOAT, number(quantity.amount))
    unit = "sp" if native.sizes_text(variable, sheet) else "dp"
    return Literal("dimen", number(native.pixels(native.in_own_font(variable, quantity))) + unit)


def _items(texts: Iterator[str]) -> str:
    return "".join(f"<item>{text}</item>" for text in texts)


def _literal(variable: Variable, sheet: TokenSheet) -> Literal | None:
    match data := variable.value.data:
        case Color():
            return _color(data)
        case Quantity():
            return _quantity(variable, sheet, data)
        case Fonts():
            return Literal("string-array", _items(map(_string, data.names)))
        case Bezier():
            return Literal("array", _items(f"{point:.6f}" for point in data.points))
        case bool():
            return Literal("bool", str(data).lower())
        case str():
            return Literal('string translatable="false" formatted="false"', _string(data))
    if native.is_said_by_members(variable.value):
        return None
    raise native.no_equivalent(variable.value)


def _day_and_night(themes: ThemeSet) -> tuple[Choice, Choice]:
    default, place = themes.default_choice, themes.scheme
    if place is None:
        return default, default
    dark = dark_context(themes.modifiers[place])
    light = light_context(themes.modifiers[place])
    return changed(default, place, light), changed(default, place, dark)


def listing(themes: ThemeSet) -> Listing:
    """The resources of the two themes that Android can choose between by itself."""
    day, night = _day_and_night(themes)
    found = Listing(themes, resource_name, _literal, list(dict.fromkeys((day, night))))
    for entry in found.entries:
        if len(entry.codes) < len({day, night}):
            found.note(entry.variable, "the same by day and night, though only one theme has it")
    for place, modifier in enumerate(themes.modifiers):
        others = [each for each in modifier.contexts if each not in (day[place], night[place])]
        if others:
            why = "left out, since resources follow only day and night"
            found.losses[f"the {modifier.name} {listed(others)}"] = why
    return found


def _comment(text: str) -> str:
    """XML allows no `--` in a comment. aapt2 copies it to R.java, where `\\u` is an escape."""
    safe = inert(text).replace("--", "- -").replace("--", "- -").replace("\\u", "\\ u")
    return f"<!-- {safe} -->"


def _resources(found: Listing, codes: list[tuple[Entry, str]], account: list[str]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield from map(_comment, (*found.themes.stamp.lines, *account))
    yield "<resources>"
    for entry, code in codes:
        if comment := doc_comment_for(entry.variable):
            yield f"    {_comment(comment)}"
        tag, space, attributes = entry.type.partition(" ")
        yield f'    <{tag} name="{entry.variable.name}"{space}{attributes}>{code}</{tag}>'
    yield "</resources>"


def values(themes: ThemeSet) -> Iterator[str]:
    """The lines of `values/tokens.xml`. Android needs a value here for every resource."""
    found = listing(themes)
    codes = [(entry, next(iter(entry.codes.values()))) for entry in found.entries]
    return _resources(found, codes, found.account())


def values_night(themes: ThemeSet) -> Iterator[str]:
    """The lines of `values-night/tokens.xml`. With no dark theme, it has no resources."""
    found = listing(themes)
    _, night = _day_and_night(themes)
    differing = [entry for entry in found.entries if len(set(entry.codes.values())) > 1]
    return _resources(found, [(entry, entry.codes[night]) for entry in differing], [])
