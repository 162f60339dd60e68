"""What the name of a Figma variable says of it, where its scopes say nothing."""

from typing import Any

from vellum.desks.tokens.csstext import is_generic_family
from vellum.desks.tokens.names import words
from vellum.desks.tokens.read.fonts import weight, weight_and_style
from vellum.desks.tokens.read.parsed import BadValueError, is_number

_OPACITIES = ("opacity", "opacities", "alpha")
_WEIGHTS = ("weight", "weights", "fontweight")
_COUNTS = ("columns", "count", "ratio", "index", "duration")
_LENGTHS = ("size", "gap", "gutter", "spacing", "padding", "margin", "radius", "width", "height")
_FAMILIES = ("family", "families", "fontfamily", "typeface", "typefaces")
_NOT_FAMILIES = ("style", "case", "transform", "decoration", "align", "stretch", "url", *_LENGTHS)


def number_meaning(name: str, raw: Any, type_of_group: str | None) -> str | None:
    """What a number is, by the last word of its name that tells, or else by its group."""
    for word in reversed(words(name)):
        if word in _OPACITIES:
            return "opacity"
        # A stroke has a weight too, but a far smaller one.
        if word in _WEIGHTS and is_number(raw) and 100 <= raw <= 1000:
            return "fontWeight"
        if word in _COUNTS:
            return None
        if word in _LENGTHS:
            break
    return type_of_group


def string_meaning(name: str, raw: Any, type_of_group: str | None) -> str | None:
    """What a string is, by the last word of its name that tells, or else by its group."""
    path = words(name)
    for word in reversed(path):
        if word in _WEIGHTS:
            return "fontWeight"
        if word in _FAMILIES:
            return "fontFamily"
        is_font = word in ("font", "fonts")
        if (is_font or (word == "style" and "font" in path)) and is_weight(raw):
            return "fontWeight"
        if is_font and _could_be_family(raw):
            return "fontFamily"
        if word in _NOT_FAMILIES:
            return None
    return type_of_group


def _could_be_family(raw: Any) -> bool:
    return isinstance(raw, str) and (raw[:1].isupper() or is_generic_family(raw))


def is_weight(raw: Any) -> bool:
    """Whether a value is a font's weight, with or without a style."""
    try:
        weight(weight_and_style(raw)[0], relaxed=True)
    except BadValueError:
        return False
    return True
