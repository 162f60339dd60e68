"""A Kotlin file for Jetpack Compose: a class with a property for each token, in a chosen theme."""

import json
from collections.abc import Iterator

from vellum.desks.color import Color
from vellum.desks.tokens.csstext import number
from vellum.desks.tokens.export.apps import native
from vellum.desks.tokens.export.apps.identifiers import (
    RESERVED,
    choice_type,
    container,
    member_name,
    property_name,
    type_name,
)
from vellum.desks.tokens.export.apps.listing import Branches, Entry, Listing
from vellum.desks.tokens.export.apps.native import Literal
from vellum.desks.tokens.export.comments import description_of
from vellum.desks.tokens.export.sheet import TokenSheet, Variable
from vellum.desks.tokens.export.themes import Modifier, ThemeSet, dark_context, light_context
from vellum.desks.tokens.model import Bezier, Composite, Fonts, Quantity

_IMPORTS = """
    animation.core.CubicBezierEasing animation.core.Easing runtime.Immutable
    runtime.staticCompositionLocalOf ui.graphics.Color ui.graphics.colorspace.ColorSpaces
    ui.text.TextStyle ui.text.font.FontStyle ui.text.font.FontWeight ui.unit.Dp ui.unit.TextUnit
    ui.unit.dp ui.unit.em ui.unit.sp
"""
_SPACES = {"display-p3": "DisplayP3", "srgb-linear": "LinearSrgb", "rec2020": "Bt2020"}
_EXTENDED_SRGB = (-0.799, 2.399)


def _string(text: str) -> str:
    """JSON's escapes are Kotlin's, but for a form feed, and for the `$` that starts a template."""
    parts = (json.dumps(part)[1:-1].replace("$", "\\$") for part in text.split("\f"))
    return '"' + "\\u000c".join(parts) + '"'


def _float(amount: float) -> str:
    return f"{number(round(amount, 6))}f"


def _with_unit(amount: float, unit: str) -> str:
    text = number(round(amount, 6))
    return f"({text}).{unit}" if text.startswith("-") else f"{text}.{unit}"


def _color(color: Color) -> Literal:
    if color.space not in _SPACES and not native.is_beyond_srgb(color):
        return Literal("Color", f"Color(0x{native.argb(color)})")
    low, high = _EXTENDED_SRGB
    channels = color.components if color.space in _SPACES else color.srgb
    held = [min(max(channel, low), high) for channel in channels]
    arguments = ", ".join(map(_float, (*held, color.alpha)))
    code = f"Color({arguments}, ColorSpaces.{_SPACES.get(color.space, 'ExtendedSrgb')})"
    return Literal("Color", code, "" if held == list(channels) else "clipped to extended sRGB")


def _text_unit(quantity: Quantity) -> str:
    if quantity.unit in ("em", "%"):
        return _with_unit(quantity.amount / (100 if quantity.unit == "%" else 1), "em")
    return _with_unit(native.pixels(quantity), "sp")


def _font_weight(weight: Quantity) -> str:
    return f"FontWeight({round(weight.amount)})"


def _text_style(style: Composite) -> Literal:
    """A text style but for its family, which an app must load from its own font files."""
    arguments = []
    for name, member in style.members.items():
        data = member.data
        if name == "fontStyle" and data in ("italic", "oblique"):
            arguments.append("fontStyle = FontStyle.Italic")
        if name not in ("fontSize", "fontWeight", "letterSpacing", "lineHeight"):
            continue
        if not isinstance(data, Quantity):
            raise native.no_equivalent(member)
        if name == "fontWeight":
            arguments.append(f"{name} = {_font_weight(data)}")
        elif name == "lineHeight" and not native.is_length(member):
            arguments.append(f"{name} = {_with_unit(data.amount, 'em')}")
        else:
            arguments.append(f"{name} = {_text_unit(data)}")
    return Literal("TextStyle", f"TextStyle({', '.join(arguments)})")


def _quantity(variable: Variable, sheet: TokenSheet, quantity: Quantity) -> Literal:
    value = variable.value
    if value.type == "fontWeight":
        return Literal("FontWeight", _font_weight(quantity))
    if native.is_duration(value):
        return native.whole_milliseconds(quantity, "Int")
    if not native.is_length(value):
        return Literal("Float", _float(quantity.amount))
    if native.sizes_text(variable, sheet):
        return Literal("TextUnit", _text_unit(quantity))
    return Literal("Dp", _with_unit(native.pixels(quantity), "dp"))


def _literal(variable: Variable, sheet: TokenSheet) -> Literal | None:
    match data := variable.value.data:
        case Color():
            return _color(data)
        case Quantity():
            return _quantity(variable, sheet, data)
        case Fonts():
            return Literal("List<String>", f"listOf({', '.join(map(_string, data.names))})")
        case Bezier():
            return Literal("Easing", f"CubicBezierEasing({', '.join(map(_float, data.points))})")
        case Composite() if variable.is_font:
            return _text_style(data)
        case bool():
            return Literal("Boolean", str(data).lower())
        case str():
            return Literal("String", _string(data))
    if native.is_said_by_members(variable.value):
        return None
    raise native.no_equivalent(variable.value)


def listing(themes: ThemeSet) -> Listing:
    return Listing(themes, property_name, _literal)


def _case(modifier: Modifier, context: str) -> str:
    return f"{choice_type(modifier)}.{type_name(context)}"


def _expression(branches: Branches, indent: str) -> str:
    if isinstance(branches, str):
        return branches
    inner = indent + "    "
    lines = [f"when (choice.{member_name(branches.modifier.name)}) {{"]
    for contexts, branch in branches.cases:
        cases = ", ".join(_case(branches.modifier, context) for context in contexts)
        lines.append(f"{inner}{cases} -> {_expression(branch, inner)}")
    return "\n".join([*lines, f"{indent}}}"])


def _property(entry: Entry, found: Listing) -> Iterator[str]:
    """A getter, since the JVM limits the size of a constructor and the count of its arguments."""
    variable = entry.variable
    if description := description_of(variable):
        yield f"    /** {description} */"
    if variable.deprecation is not None:
        yield f"    @Deprecated({_string(variable.deprecation or 'Deprecated.')})"
    optional = "?" if len(entry.codes) < len(found.themes.sheets) else ""
    code = _expression(found.branches(entry, "null"), "    ")
    yield f"    val {variable.name}: {entry.type}{optional} get() = {code}"


def _opening(themes: ThemeSet, name: str) -> Iterator[str]:
    """Yields the start of the class, with an enum for each modifier."""
    yield "@Immutable"
    if not themes.modifiers:
        yield f"class {name} {{"
        return
    yield f"data class {name}(val choice: Choice = Choice()) {{"
    for modifier in themes.modifiers:
        cases = ", ".join(map(type_name, modifier.contexts))
        yield from (f"    enum class {choice_type(modifier)} {{ {cases} }}", "")
    yield "    data class Choice("
    for modifier in themes.modifiers:
        declared = f"{member_name(modifier.name)}: {choice_type(modifier)}"
        yield f"        val {declared} = {_case(modifier, modifier.default)},"
    yield from ("    )", "")
    if (place := themes.scheme) is not None:
        modifier = themes.modifiers[place]
        dark = _case(modifier, dark_context(modifier))
        light = _case(modifier, light_context(modifier))
        chosen = f"{member_name(modifier.name)} = if (darkTheme) {dark} else {light}"
        yield from (f"    constructor(darkTheme: Boolean) : this(Choice({chosen}))", "")


def compose(themes: ThemeSet) -> Iterator[str]:
    """The lines of the Kotlin file."""
    found = listing(themes)
    name = type_name(container(themes))
    steps = themes.options.package.split(".")
    package = ".".join(f"`{step}`" if step in RESERVED else step for step in steps)
    yield from (f"// {line}" for line in (*themes.stamp.lines, *found.account()))
    yield from ("", f"package {package}", "")
    yield from (f"import androidx.compose.{each}" for each in _IMPORTS.split())
    yield ""
    yield from _opening(themes, name)
    for entry in found.entries:
        yield from _property(entry, found)
    yield from ("}", "", f"val Local{name} = staticCompositionLocalOf {{ {name}() }}")
