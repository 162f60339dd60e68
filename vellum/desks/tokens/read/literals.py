"""Reads a value that holds no reference, for each type that is not a composite."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeGuard

from vellum.core.patterns import regex
from vellum.desks.color import SPACES, Color, from_css
from vellum.desks.tokens.model import Bezier, Fonts, Quantity, Series, Value
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.arithmetic import evaluate
from vellum.desks.tokens.read.notation import NotationRule

_LARGEST = 1e12
_TALLEST_LINE = 6
"""A line height past this, with no unit, is a design tool's pixels and not a multiple."""
_HEX = regex(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
# A whole colour with an opacity, as Tokens Studio writes it: `rgba(#336699, 50%)`.
_WITH_ALPHA = regex(
    r"""
    rgba? \( \s*
    (?P<color> \#?\w+ | \w+\([^()]*\) )   # hex, a name, or a function such as hsl(...)
    \s* , \s*
    (?P<alpha> (?:[0-9]*+\.)?[0-9]++ ) (?P<percent> %? )
    \s* \)
    """,
    re.VERBOSE,
)
# `-1.5rem`, `50%` or `400`.
_QUANTITY = regex(r"(?P<amount>-?[0-9]{1,12}(?:\.[0-9]+)?)(?P<unit>[a-z]*|%)")
_HAS_OPERATOR = regex(r"[(*/^+]|\s[-%]\s")
_UNITS = ("px", "rem", "em", "%")
_OTHER_UNITS = regex(
    r"""
    [sld]?v(w|h|i|b|min|max)    # of the viewport: vw, dvh
    | cq(w|h|i|b|min|max)       # of a container: cqw
    | r?(ch|ex|lh)              # of the font
    | p[tc] | [cm]m | in        # absolute
    """,
    re.VERBOSE,
)
# One name of a stack such as `"Noto Serif", serif,`, with the comma after it.
_STACKED_FONT = regex(
    r"""
    \s*
    (?: "([^"]*)"\s* | '([^']*)'\s*   # in quotes, where it may hold a comma
      | ([^,]*)
    ) ,
    """,
    re.VERBOSE,
)
_IN_QUOTES = regex(r"""^(["'])([^"']+)\1$""")
_WEIGHT_NAMES = {
    100: ("thin", "hairline"),
    200: ("extra-light", "ultra-light"),
    300: ("light",),
    400: ("normal", "regular", "book"),
    500: ("medium",),
    600: ("semi-bold", "demi-bold"),
    700: ("bold",),
    800: ("extra-bold", "ultra-bold"),
    900: ("black", "heavy"),
    950: ("extra-black", "ultra-black"),
}
_WEIGHTS = {name: weight for weight, names in _WEIGHT_NAMES.items() for name in names}
_SPELLED_FREELY = {name.replace("-", ""): weight for name, weight in _WEIGHTS.items()}
_STROKES = ("solid", "dashed", "dotted", "double", "groove", "ridge", "outset", "inset")


class BadValueError(Exception):
    """A value breaks a rule of notation. `expected` completes "It should be ..."."""

    def __init__(self, broken: NotationRule, expected: str) -> None:
        self.broken = broken
        self.expected = expected


class ValueWarning(NamedTuple):
    """A value can be read, but other tools may not take it."""

    broken: NotationRule
    better: str
    """Completes "Write ..."."""


class ParsedValue(NamedTuple):
    value: Value
    warning: ValueWarning | None = None


def is_number(raw: object) -> TypeGuard[float]:
    """Whether a JSON value is a number of a usable size. A boolean is not one."""
    return isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < _LARGEST


def _color(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str) and _HEX.fullmatch(raw):
        return ParsedValue(Value("color", Color.from_hex(raw)))
    if not relaxed:
        raise BadValueError(notation.token_color, "a colour written #RGB, #RRGGBB or #RRGGBBAA")
    color = _color_object(raw) if isinstance(raw, dict) else _color_text(raw)
    if color is None:
        raise BadValueError(notation.token_color, "one CSS colour, or {colorSpace, components}")
    ranges = zip((*color.components, color.alpha), (*SPACES[color.space], (0, 1)), strict=True)
    for part, (low, high) in ranges:
        if not low - 1e-6 <= part <= high + 1e-6:
            expected = f"a colour within its space, where {part:g} is not in {low} to {high}"
            raise BadValueError(notation.token_color, expected)
    return ParsedValue(Value("color", color))


def _color_text(raw: object) -> Color | None:
    if not isinstance(raw, str):
        return None
    faded = _WITH_ALPHA.fullmatch(raw.strip())
    if faded is None:
        return from_css(raw.strip())
    color = from_css(faded["color"])
    if color is None:
        return None
    alpha = float(faded["alpha"])
    return color._replace(alpha=alpha / 100 if faded["percent"] else alpha)


def _color_object(raw: dict[str, Any]) -> Color | None:
    """Reads `{colorSpace, components}`, `{h, s, l}` or `{r, g, b}`. None if it is malformed."""
    scale = 1
    if "colorSpace" in raw:
        space = raw["colorSpace"]
        parts = raw.get("components")
    elif "h" in raw:
        space = "hsl"
        parts = [raw.get("h"), raw.get("s"), raw.get("l")]
    else:
        space = "srgb"
        parts = [raw.get("r"), raw.get("g"), raw.get("b")]
        scale = 255
    if not (isinstance(space, str) and space in SPACES and isinstance(parts, list)):
        return None
    numbers = [0 if part == "none" else part for part in parts]
    alpha = raw.get("alpha", raw.get("a", 1))
    fallback = raw.get("hex")
    if len(numbers) != 3 or not all(map(is_number, (*numbers, alpha))):
        return None
    if fallback is not None and not (isinstance(fallback, str) and _HEX.fullmatch(fallback)):
        return None
    first, second, third = (part / scale for part in numbers)
    stand_in = Color.from_hex(fallback).components if fallback else None
    return Color(space, (first, second, third), alpha, stand_in)


def _quantities(raw: Any, relaxed: bool) -> list[Quantity]:
    """Reads the quantities in a value, such as the two in `8px 16px`. Empty if it is not one."""
    if is_number(raw):
        return [Quantity(raw)]
    if isinstance(raw, dict) and relaxed:
        amount, unit = raw.get("value"), raw.get("unit")
        return [Quantity(amount, unit)] if is_number(amount) and isinstance(unit, str) else []
    if not isinstance(raw, str):
        return []
    if plain := _QUANTITY.fullmatch(raw):
        return [Quantity(float(plain["amount"]), plain["unit"])]
    if not relaxed:
        return []
    try:
        found = evaluate(raw)
    except ArithmeticError:
        if _HAS_OPERATOR.search(raw):
            expected = "a plain value, or a sum with + - * / whose units agree"
            raise BadValueError(notation.token_unsupported, expected) from None
        return []
    return found if all(is_number(each.amount) for each in found) else []


def _dimension(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads one length, or up to four for the sides of a box."""
    expected = "a number with px, rem, em or %"
    sides = []
    warning = None
    for amount, unit in _quantities(raw, relaxed):
        if relaxed and not unit and not isinstance(raw, dict):
            unit = "px"
        if unit not in _UNITS:
            is_valid_css = _OTHER_UNITS.fullmatch(unit) or (amount == 0 and not unit)
            if not (relaxed and is_valid_css):
                raise BadValueError(notation.token_dimension, expected)
            warning = ValueWarning(notation.token_dimension, expected)
        sides.append(Value("dimension", Quantity(amount, unit)))
    if not 1 <= len(sides) <= 4:
        raise BadValueError(notation.token_dimension, expected)
    if len(sides) == 1:
        return ParsedValue(sides[0], warning)
    return ParsedValue(Value("dimension", Series(tuple(sides))), warning)


def _extent(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads a type size, a blur or a border's width, which CSS refuses below zero."""
    parsed = _dimension(raw, relaxed)
    length = parsed.value.data
    if isinstance(length, Quantity) and length.amount < 0:
        raise BadValueError(notation.token_dimension, "zero or more")
    return parsed


def _duration(raw: Any, relaxed: bool) -> ParsedValue:
    match _quantities(raw, relaxed):
        case [Quantity(amount, "ms" | "s") as length] if amount >= 0:
            return ParsedValue(Value("duration", length))
    raise BadValueError(notation.token_duration, "a number, zero or more, with ms or s")


def _number(raw: Any, relaxed: bool) -> ParsedValue:
    match _quantities(raw, relaxed):
        case [Quantity(_, "") as amount]:
            warning = None
            if isinstance(raw, str) and _QUANTITY.fullmatch(raw):
                warning = ValueWarning(notation.token_number, "a number without quotes")
            return ParsedValue(Value("number", amount), warning)
        case [Quantity(share, "%")] if relaxed:
            return ParsedValue(Value("number", Quantity(share / 100)))
    raise BadValueError(notation.token_number, "a number")


def _line_height(raw: Any, relaxed: bool) -> ParsedValue:
    if relaxed and isinstance(raw, str) and raw.lower() in ("auto", "normal"):
        return ParsedValue(Value("number", "normal"))
    is_length = any(
        unit not in ("", "%") or (not unit and amount > _TALLEST_LINE)
        for amount, unit in _quantities(raw, relaxed)
    )
    if relaxed and is_length:
        return _dimension(raw, relaxed)
    return _number(raw, relaxed)


def _letter_spacing(raw: Any, relaxed: bool) -> ParsedValue:
    parsed = _dimension(raw, relaxed)
    match parsed.value.data:
        case Quantity(share, "%") if relaxed:  # Design tools mean a share of the type size.
            return ParsedValue(Value("dimension", Quantity(share / 100, "em")))
    return parsed


def _weight(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str):
        named = _WEIGHTS.get(raw)
        if named is None and relaxed:
            named = _SPELLED_FREELY.get(re.sub(r"[\s_-]", "", raw.lower()))
        if named:
            return ParsedValue(Value("fontWeight", Quantity(named)))
    match _quantities(raw, relaxed):
        case [Quantity(amount, "") as weight] if 1 <= amount <= 1000:
            return ParsedValue(Value("fontWeight", weight), _number(raw, relaxed).warning)
    raise BadValueError(
        notation.token_number, "a weight from 1 to 1000, or a name such as semi-bold"
    )


def _bezier(raw: Any, relaxed: bool) -> ParsedValue:
    match raw:
        case [x1, _, x2, _] if all(map(is_number, raw)) and 0 <= x1 <= 1 and 0 <= x2 <= 1:
            return ParsedValue(Value("cubicBezier", Bezier(tuple(raw))))
    raise BadValueError(notation.token_bezier, "four numbers, the first and third from 0 to 1")


def _fonts(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads a list of font names, or a stack as CSS writes it."""
    if isinstance(raw, str):
        # Each match fills just one of its three groups.
        raw = ["".join(groups) for groups in _STACKED_FONT.findall(raw + ",")]
    if not (isinstance(raw, list) and raw and all(map(_is_name, raw))):
        raise BadValueError(
            notation.token_font, "a font's name, or a list of names with none blank"
        )
    names = tuple(_IN_QUOTES.sub(r"\2", name.strip()) for name in raw)
    return ParsedValue(Value("fontFamily", Fonts(names)))


def _is_name(raw: object) -> bool:
    return isinstance(raw, str) and raw.strip() != ""


def _stroke(raw: Any, relaxed: bool) -> ParsedValue:
    if raw in _STROKES:
        return ParsedValue(Value("strokeStyle", raw))
    raise BadValueError(
        notation.token_composite, "a line style such as solid, or {dashArray, lineCap}"
    )


def _flag(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, bool):
        return ParsedValue(Value("boolean", raw))
    raise BadValueError(notation.token_composite, "true or false")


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
"""The reader of each kind. It takes the JSON value and `relaxed`, and may raise `BadValueError`."""
