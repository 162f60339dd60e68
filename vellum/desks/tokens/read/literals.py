"""Reads a value that holds no reference, for each type that is not a composite."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeGuard

from vellum.desks.color import SPACES, Color, from_css
from vellum.desks.tokens.model import Bezier, Fonts, Quantity, Series, Value
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.arithmetic import evaluate
from vellum.desks.tokens.read.notation import NotationRule

_LARGEST = 1e12
_TALLEST_LINE = 6
"""A line height past this, with no unit, is a design tool's pixels and not a multiple."""
_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_WITH_ALPHA = re.compile(r"rgba?\(\s*(#?\w+|\w+\([^()]*\))\s*,\s*((?:[0-9]*+\.)?[0-9]++)(%?)\s*\)")
_QUANTITY = re.compile(r"(-?[0-9]{1,12}(?:\.[0-9]+)?)([a-z]*|%)")
_UNITS = ("px", "rem", "em", "%")
_OTHER_UNITS = re.compile(
    r"[sld]?v(w|h|i|b|min|max)|cq(w|h|i|b|min|max)|r?(ch|ex|lh)|p[tc]|[cm]m|in"
)
_WEIGHTS = {
    name: weight
    for weight, names in {
        100: "thin hairline",
        200: "extra-light ultra-light",
        300: "light",
        400: "normal regular book",
        500: "medium",
        600: "semi-bold demi-bold",
        700: "bold",
        800: "extra-bold ultra-bold",
        900: "black heavy",
        950: "extra-black ultra-black",
    }.items()
    for name in names.split()
}
_SPELLED_FREELY = {name.replace("-", ""): weight for name, weight in _WEIGHTS.items()}
_STROKES = ("solid", "dashed", "dotted", "double", "groove", "ridge", "outset", "inset")


class BadValueError(Exception):
    """`expected` completes "It should be ..."."""

    def __init__(self, broken: NotationRule, expected: str) -> None:
        self.broken = broken
        self.expected = expected


class ParsedValue(NamedTuple):
    value: Value
    doubt: tuple[NotationRule, str] | None = None
    """A warning: its rule, and what the value had better be."""


def is_number(raw: object) -> TypeGuard[float]:
    return isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < _LARGEST


def _color(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str) and _HEX.fullmatch(raw):
        return ParsedValue(Value("color", Color.from_hex(raw)))
    if not relaxed:
        raise BadValueError(notation.COLOR, "a colour written #RGB, #RRGGBB or #RRGGBBAA")
    color = _color_object(raw) if isinstance(raw, dict) else _color_text(raw)
    if color is None:
        raise BadValueError(notation.COLOR, "one CSS colour, or {colorSpace, components}")
    ranges = zip((*color.components, color.alpha), (*SPACES[color.space], (0, 1)), strict=True)
    for part, (low, high) in ranges:
        if not low - 1e-6 <= part <= high + 1e-6:
            expected = f"a colour within its space, where {part:g} is not in {low} to {high}"
            raise BadValueError(notation.COLOR, expected)
    return ParsedValue(Value("color", color))


def _color_text(raw: object) -> Color | None:
    if not isinstance(raw, str):
        return None
    faded = _WITH_ALPHA.fullmatch(raw.strip())
    color = from_css(faded[1] if faded else raw.strip())
    if color and faded:
        return color._replace(alpha=float(faded[2]) / (100 if faded[3] else 1))
    return color


def _color_object(raw: dict[str, Any]) -> Color | None:
    if "colorSpace" in raw:
        space, parts, scale = raw["colorSpace"], raw.get("components"), 1
    elif "h" in raw:
        space, parts, scale = "hsl", [raw.get(name) for name in "hsl"], 1
    else:
        space, parts, scale = "srgb", [raw.get(name) for name in "rgb"], 255
    if not (isinstance(space, str) and space in SPACES and isinstance(parts, list)):
        return None
    numbers = [0 if part == "none" else part for part in parts]
    alpha, fallback = raw.get("alpha", raw.get("a", 1)), raw.get("hex")
    if len(numbers) != 3 or not all(map(is_number, (*numbers, alpha))):
        return None
    if fallback is not None and not (isinstance(fallback, str) and _HEX.fullmatch(fallback)):
        return None
    first, second, third = (part / scale for part in numbers)
    stand_in = Color.from_hex(fallback).components if fallback else None
    return Color(space, (first, second, third), alpha, stand_in)


def _quantities(raw: Any, relaxed: bool) -> list[Quantity]:
    """Empty if it is not a quantity at all."""
    if is_number(raw):
        return [Quantity(raw)]
    if isinstance(raw, dict) and relaxed:
        amount, unit = raw.get("value"), raw.get("unit")
        return [Quantity(amount, unit)] if is_number(amount) and isinstance(unit, str) else []
    if not isinstance(raw, str):
        return []
    if plain := _QUANTITY.fullmatch(raw):
        return [Quantity(float(plain[1]), plain[2])]
    if not relaxed:
        return []
    try:
        found = evaluate(raw)
    except ArithmeticError:
        if re.search(r"[(*/^+]|\s[-%]\s", raw):
            expected = "a plain value, or a sum with + - * / whose units agree"
            raise BadValueError(notation.UNSUPPORTED, expected) from None
        return []
    return found if all(is_number(each.amount) for each in found) else []


def _dimension(raw: Any, relaxed: bool) -> ParsedValue:
    expected = "a number with px, rem, em or %"
    sides, doubt = [], None
    for amount, unit in _quantities(raw, relaxed):
        if relaxed and not unit and not isinstance(raw, dict):
            unit = "px"
        if unit not in _UNITS:
            if not (relaxed and (_OTHER_UNITS.fullmatch(unit) or (amount, unit) == (0, ""))):
                raise BadValueError(notation.DIMENSION, expected)
            doubt = (notation.DIMENSION, expected)
        sides.append(Value("dimension", Quantity(amount, unit)))
    if not 1 <= len(sides) <= 4:
        raise BadValueError(notation.DIMENSION, expected)
    return ParsedValue(Value("dimension", Series(tuple(sides))) if sides[1:] else sides[0], doubt)


def _extent(raw: Any, relaxed: bool) -> ParsedValue:
    """A type size, a blur or a border's width, which CSS refuses below zero."""
    reading = _dimension(raw, relaxed)
    if isinstance(length := reading.value.data, Quantity) and length.amount < 0:
        raise BadValueError(notation.DIMENSION, "zero or more")
    return reading


def _duration(raw: Any, relaxed: bool) -> ParsedValue:
    match _quantities(raw, relaxed):
        case [Quantity(amount, "ms" | "s") as length] if amount >= 0:
            return ParsedValue(Value("duration", length))
    raise BadValueError(notation.DURATION, "a number, zero or more, with ms or s")


def _number(raw: Any, relaxed: bool) -> ParsedValue:
    match _quantities(raw, relaxed):
        case [Quantity(_, "") as amount]:
            in_quotes = isinstance(raw, str) and _QUANTITY.fullmatch(raw)
            doubt = (notation.NUMBER, "a number without quotes") if in_quotes else None
            return ParsedValue(Value("number", amount), doubt)
        case [Quantity(share, "%")] if relaxed:
            return ParsedValue(Value("number", Quantity(share / 100)))
    raise BadValueError(notation.NUMBER, "a number")


def _line_height(raw: Any, relaxed: bool) -> ParsedValue:
    if relaxed and isinstance(raw, str) and raw.lower() in ("auto", "normal"):
        return ParsedValue(Value("number", "normal"))
    has_unit = any(
        unit not in ("", "%") or (not unit and amount > _TALLEST_LINE)
        for amount, unit in _quantities(raw, relaxed)
    )
    return (_dimension if relaxed and has_unit else _number)(raw, relaxed)


def _letter_spacing(raw: Any, relaxed: bool) -> ParsedValue:
    reading = _dimension(raw, relaxed)
    match reading.value.data:
        case Quantity(share, "%") if relaxed:  # Design tools mean a share of the type size.
            return ParsedValue(Value("dimension", Quantity(share / 100, "em")))
    return reading


def _weight(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str):
        freely = _SPELLED_FREELY.get(re.sub(r"[\s_-]", "", raw.lower())) if relaxed else None
        if named := _WEIGHTS.get(raw, freely):
            return ParsedValue(Value("fontWeight", Quantity(named)))
    match _quantities(raw, relaxed):
        case [Quantity(amount, "") as weight] if 1 <= amount <= 1000:
            return ParsedValue(Value("fontWeight", weight), _number(raw, relaxed).doubt)
    raise BadValueError(notation.NUMBER, "a weight from 1 to 1000, or a name such as semi-bold")


def _bezier(raw: Any, relaxed: bool) -> ParsedValue:
    match raw:
        case [x1, _, x2, _] if all(map(is_number, raw)) and 0 <= x1 <= 1 and 0 <= x2 <= 1:
            return ParsedValue(Value("cubicBezier", Bezier(tuple(raw))))
    raise BadValueError(notation.BEZIER, "four numbers, the first and third from 0 to 1")


def _fonts(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str):  # A stack as CSS has it, where a name in quotes may hold a comma.
        stack = re.findall(r"""\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^,]*)),""", raw + ",")
        raw = ["".join(spellings) for spellings in stack]
    if isinstance(raw, list) and raw and all(isinstance(n, str) and n.strip() for n in raw):
        names = (re.sub(r"""^(["'])([^"']+)\1$""", r"\2", name.strip()) for name in raw)
        return ParsedValue(Value("fontFamily", Fonts(tuple(names))))
    raise BadValueError(notation.FONT, "a font's name, or a list of names with none blank")


def _stroke(raw: Any, relaxed: bool) -> ParsedValue:
    if raw in _STROKES:
        return ParsedValue(Value("strokeStyle", raw))
    raise BadValueError(notation.COMPOSITE, "a line style such as solid, or {dashArray, lineCap}")


def _flag(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, bool):
        return ParsedValue(Value("boolean", raw))
    raise BadValueError(notation.COMPOSITE, "true or false")


READERS: dict[str, Callable[[Any, bool], ParsedValue]] = {
    "color": _color,
    "dimension": _dimension,
    "extent": _extent,
    "duration": _duration,
    "number": _number,
    "fontWeight": _weight,
    "cubicBezier": _bezier,
    "fontFamily": _fonts,
    "strokeStyle": _stroke,
    "lineHeight": _line_height,
    "letterSpacing": _letter_spacing,
    "inset": _flag,
}
