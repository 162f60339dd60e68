"""Reads the value of a colour token."""

from typing import Any

from vellum.core.patterns import regex
from vellum.desks.color import SPACES, Color
from vellum.desks.tokens.model import Css, Value
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.csscolors import shade
from vellum.desks.tokens.read.csssyntax import NotCssError, parse
from vellum.desks.tokens.read.parsed import BadValueError, ParsedValue, ValueWarning, is_number
from vellum.desks.tokens.read.shorthands import GRADIENT, gradient

_HEX = regex(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_HUE_PLACES = {"hsl": 0, "hwb": 0, "lch": 2, "oklch": 2}
_A_COLOR = "one CSS colour, or {colorSpace, components}"
_ROUNDING = 2 / 255


def color(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, str) and _HEX.fullmatch(raw):
        return ParsedValue(Value("color", Color.from_hex(raw)))
    if isinstance(raw, dict) and "colorSpace" in raw:
        found = _within_range(_standard_object(raw))
        return ParsedValue(Value("color", found), _oddity(found, raw.get("hex")))
    if not relaxed:
        expected = "a colour written #RGB, #RRGGBB, #RRGGBBAA or {colorSpace, components}"
        raise BadValueError(notation.token_color, expected)
    if isinstance(raw, dict):
        return ParsedValue(Value("color", _within_range(_legacy_object(raw))))
    if isinstance(raw, str):
        return ParsedValue(Value("color", _from_text(raw)))
    raise BadValueError(notation.token_color, _A_COLOR)


def _from_text(text: str) -> Color | Css:
    try:
        first, *others = pieces = parse(text)
        if GRADIENT.fullmatch(first.function):  # Tokens Studio keeps these among its colours.
            return Css(gradient(pieces))
        if others:
            raise NotCssError(f"“{others[0].text}” follows it")
        known, css = shade(first)
    except NotCssError as error:
        raise BadValueError(notation.token_color, "one CSS colour", str(error)) from None
    return _within_range(known) if known else Css(css)


def _within_range(found: Color) -> Color:
    if fault := found.out_of_range:
        part, low, high = fault
        expected = f"a colour within its space, where {part:g} is not in {low} to {high}"
        raise BadValueError(notation.token_color, expected)
    return found


def _standard_object(raw: dict[str, Any]) -> Color:
    """Reads `{colorSpace, components, alpha, hex}`."""
    space, parts, fallback = raw["colorSpace"], raw.get("components"), raw.get("hex")
    if not (isinstance(space, str) and space in SPACES and isinstance(parts, list)):
        raise BadValueError(notation.token_color, _A_COLOR)
    if fallback is not None and not (isinstance(fallback, str) and _HEX.fullmatch(fallback)):
        raise BadValueError(notation.token_color, "a colour whose `hex` is #RRGGBB")
    missing = tuple(place for place, part in enumerate(parts) if part == "none")
    if missing:
        parts = [0 if part == "none" else part for part in parts]
    alpha = raw.get("alpha", raw.get("a", 1))
    if len(parts) != 3 or not all(map(is_number, (*parts, alpha))):
        raise BadValueError(notation.token_color, _A_COLOR)
    first, second, third = map(float, parts)
    stand_in = Color.from_hex(fallback).components if fallback else None
    return Color(space, (first, second, third), alpha, stand_in, missing)


def _legacy_object(raw: dict[str, Any]) -> Color:
    """Reads `{h, s, l}` or `{r, g, b}`."""
    space, keys, scale = ("hsl", "hsl", 1) if "h" in raw else ("srgb", "rgb", 255)
    parts: list[Any] = [raw.get(key) for key in keys]
    alpha = raw.get("alpha", raw.get("a", 1))
    if not all(map(is_number, (*parts, alpha))):
        raise BadValueError(notation.token_color, _A_COLOR)
    first, second, third = (part / scale for part in parts)
    return Color(space, (first, second, third), alpha)


def _oddity(found: Color, fallback: str | None) -> ValueWarning | None:
    """What is not quite standard in a colour object, though its colour is plain to see."""
    if found.space in _HUE_PLACES:
        hue = found.components[_HUE_PLACES[found.space]]
        if not 0 <= hue < 360:
            concern = f"has the hue {hue:g}, where the standard stops short of 360"
            return ValueWarning(notation.token_color, f"{hue % 360:g}, the same hue", concern)
    if fallback and len(fallback) != len("#RRGGBB"):
        better = "`hex` as #RRGGBB, and any opacity as `alpha`"
        return ValueWarning(notation.token_color, better, "has a `hex` that is not six digits")
    if found.space == "srgb" and found.fallback:
        pairs = zip(found.components, found.fallback, strict=True)
        if any(abs(own - other) > _ROUNDING for own, other in pairs):
            better = f"{found._replace(alpha=1).hex} as its `hex`, or correct the components"
            return ValueWarning(notation.token_color, better, "has the `hex` of another colour")
    return None
