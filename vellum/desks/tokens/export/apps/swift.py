"""A Swift file for SwiftUI: one value with a property for each token, in the chosen theme."""

from collections.abc import Iterator

from vellum.desks.color import Color
from vellum.desks.tokens.csstext import is_generic_family, number
from vellum.desks.tokens.export.apps import native
from vellum.desks.tokens.export.apps.identifiers import (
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
from vellum.desks.tokens.export.themes import ThemeSet, dark_context, light_context
from vellum.desks.tokens.model import Bezier, Composite, Fonts, Quantity, Value

_SPACES = {"srgb": "sRGB", "srgb-linear": "sRGBLinear", "display-p3": "displayP3"}
_WEIGHTS = "ultraLight thin light regular medium semibold bold heavy black"
_DESIGNS = {"serif": "serif", "monospace": "monospaced", "rounded": "rounded"}


def _string(text: str) -> str:
    escaped = (
        char if char.isprintable() and char not in '"\\' else f"\\u{{{ord(char):x}}}"
        for char in text.encode(errors="replace").decode()
    )
    return f'"{"".join(escaped)}"'


def _color(color: Color) -> str:
    """SwiftUI's sRGB has an extended range, so a colour of any other space converts whole."""
    channels = color.components if color.space in _SPACES else color.srgb
    red, green, blue = (number(round(channel, 6)) for channel in channels)
    space, opacity = _SPACES.get(color.space, "sRGB"), number(round(color.alpha, 6))
    return f"Color(.{space}, red: {red}, green: {green}, blue: {blue}, opacity: {opacity})"


def _weight(weight: Quantity) -> Literal:
    step = min(max(int(weight.amount / 100 + 0.5), 1), 9)
    loss = "" if step * 100 == weight.amount else "the nearest of the nine weights"
    return Literal("Font.Weight", f"Font.Weight.{_WEIGHTS.split()[step - 1]}", loss)


def _font(style: Composite) -> Literal | None:
    """A text style's family, size, weight and slant. Its spacing is a property of its own."""
    members = {name: member.data for name, member in style.members.items()}
    family, size = members["fontFamily"], members["fontSize"]
    if not (isinstance(family, Fonts) and isinstance(size, Quantity)):
        raise native.InexpressibleError("only a browser can work out its family or size")
    first, points = family.names[0], number(native.pixels(size))
    if is_generic_family(first):
        design = _DESIGNS.get(first.lower().removeprefix("ui-"), "default")
        code = f"Font.system(size: {points}, design: .{design})"
    else:
        code = f"Font.custom({_string(first)}, size: {points})"
    if isinstance(weight := members.get("fontWeight"), Quantity):
        code += f".weight({_weight(weight).code})"
    if members.get("fontStyle") in ("italic", "oblique"):
        code += ".italic()"
    return Literal("Font", code)


def _quantity(variable: Variable, value: Value, quantity: Quantity) -> Literal:
    if value.type == "fontWeight":
        return _weight(quantity)
    if native.is_duration(value):
        return Literal("TimeInterval", number(native.milliseconds(quantity) / 1000))
    if native.is_length(value):
        return Literal("CGFloat", number(native.pixels(native.in_own_font(variable, quantity))))
    return Literal("Double", number(quantity.amount))


def _literal(variable: Variable, _: TokenSheet) -> Literal | None:
    value = variable.value
    match data := value.data:
        case Color():
            return Literal("Color", _color(data))
        case Quantity():
            return _quantity(variable, value, data)
        case Fonts():
            return Literal("[String]", f"[{', '.join(map(_string, data.names))}]")
        case Bezier():
            x1, y1, x2, y2 = map(number, data.points)
            return Literal("Curve", f"Curve(x1: {x1}, y1: {y1}, x2: {x2}, y2: {y2})")
        case Composite() if variable.is_font:
            return _font(data)
        case bool():
            return Literal("Bool", str(data).lower())
        case str():
            return Literal("String", _string(data))
    if native.is_said_by_members(value):
        return None
    raise native.no_equivalent(value)


def listing(themes: ThemeSet) -> Listing:
    return Listing(themes, property_name, _literal)


def _returning(branches: Branches, indent: str) -> Iterator[str]:
    if isinstance(branches, str):
        yield f"{indent}return {branches}"
        return
    yield f"{indent}switch choice.{member_name(branches.modifier.name)} {{"
    for contexts, branch in branches.cases:
        yield f"{indent}case {', '.join(f'.{member_name(each)}' for each in contexts)}:"
        yield from _returning(branch, indent + "    ")
    yield f"{indent}}}"


def _property(entry: Entry, found: Listing) -> Iterator[str]:
    variable = entry.variable
    if description := description_of(variable):
        yield f"    /// {description}"
    if variable.deprecation is not None:
        yield f"    @available(*, deprecated, message: {_string(variable.deprecation)})"
    optional = "?" if len(entry.codes) < len(found.themes.sheets) else ""
    opening = f"    public var {variable.name}: {entry.type}{optional} {{"
    branches = found.branches(entry, "nil")
    if isinstance(branches, str):
        yield f"{opening} {branches} }}"
    else:
        yield from (opening, *_returning(branches, " " * 8), "    }")


def _choosing(themes: ThemeSet) -> Iterator[str]:
    """Yields an enum for each modifier, and the initializers that choose among them."""
    if not themes.modifiers:
        yield "    public init() {}"
        return
    names = [member_name(modifier.name) for modifier in themes.modifiers]
    parameters = []
    for name, modifier in zip(names, themes.modifiers, strict=True):
        yield f"    public enum {choice_type(modifier)}: CaseIterable, Sendable {{"
        yield from (f"        case {member_name(context)}" for context in modifier.contexts)
        yield from ("    }", "")
        parameters.append(f"{name}: {choice_type(modifier)} = .{member_name(modifier.default)}")
    yield "    public struct Choice: Equatable, Sendable {"
    yield from (f"        public var {each.partition(' =')[0]}" for each in parameters)
    yield from ("    }", "", "    public var choice: Choice", "")
    yield f"    public init({', '.join(parameters)}) {{"
    yield f"        choice = Choice({', '.join(f'{name}: {name}' for name in names)})"
    yield "    }"
    if (place := themes.scheme) is not None:
        dark = member_name(dark_context(themes.modifiers[place]))
        light = member_name(light_context(themes.modifiers[place]))
        arguments = [f"{name}: {name}" for name in names]
        arguments[place] = f"{names[place]}: scheme == .dark ? .{dark} : .{light}"
        others = parameters[:place] + parameters[place + 1 :]
        yield ""
        yield f"    public init({', '.join(['for scheme: ColorScheme', *others])}) {{"
        yield from (f"        self.init({', '.join(arguments)})", "    }")


_CURVE = """
    /// An easing, as the two control points of a cubic Bézier curve.
    public struct Curve: Equatable, Sendable {
        public let x1, y1, x2, y2: Double

        public func animation(duration: TimeInterval) -> Animation {
            Animation.timingCurve(x1, y1, x2, y2, duration: duration)
        }
    }"""
_ENVIRONMENT = """
private struct {type}Key: EnvironmentKey {{
    static let defaultValue = {type}()
}}

extension EnvironmentValues {{
    public var {name}: {type} {{
        get {{ self[{type}Key.self] }}
        set {{ self[{type}Key.self] = newValue }}
    }}
}}"""


def swift(themes: ThemeSet) -> Iterator[str]:
    """The lines of the Swift file."""
    found = listing(themes)
    name = container(themes)
    yield from (f"// {line}" for line in (*themes.stamp.lines, *found.account()))
    yield from ("", "import SwiftUI", "")
    yield f"public struct {type_name(name)}: Equatable, Sendable {{"
    yield from _choosing(themes)
    if any(entry.type == "Curve" for entry in found.entries):
        yield _CURVE
    yield ""
    for entry in found.entries:
        yield from _property(entry, found)
    yield "}"
    yield _ENVIRONMENT.format(type=type_name(name), name=member_name(name))
