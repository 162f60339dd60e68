"""Values as apps need them: their units, their colours, and what they cannot say."""

from typing import NamedTuple

from vellum.desks.color import Color
from vellum.desks.tokens.export.sheet import TokenSheet, Variable
from vellum.desks.tokens.model import Composite, Css, Quantity, Series, Value

PIXELS = {"px": 1, "": 1, "dp": 1, "sp": 1, "rem": 16, "pt": 4 / 3}
"""Each unit of fixed size in CSS pixels, which are points on iOS and dp on Android."""
_MILLISECONDS = {"ms": 1, "s": 1000}
_TEXT_MEMBERS = ("-font-size", "-line-height", "-letter-spacing")
_TEXT_NAMESPACES = ("text-", "leading-", "tracking-")


class InexpressibleError(Exception):
    """A platform has no way to say a value. The message says why."""


class Literal(NamedTuple):
    """A value in a platform's language."""

    type: str
    code: str
    loss: str = ""
    """How it differs from the token, if it is only the nearest that the platform has."""


def is_said_by_members(value: Value) -> bool:
    """Whether it is a composite, each part of which is a constant of its own."""
    if isinstance(value.data, Series):
        return value.type in ("shadow", "gradient") and bool(value.data.items)
    return isinstance(value.data, Composite)


def pixels(quantity: Quantity) -> float:
    """A length in CSS pixels. Raises if it is relative to something that only a page has."""
    if quantity.unit not in PIXELS:
        raise InexpressibleError(f"a length in {quantity.unit} has no fixed size")
    return quantity.amount * PIXELS[quantity.unit]


def milliseconds(quantity: Quantity) -> float:
    return quantity.amount * _MILLISECONDS[quantity.unit]


def whole_milliseconds(quantity: Quantity, kind: str) -> Literal:
    """A duration as Android takes it."""
    exact = round(milliseconds(quantity), 6)
    return Literal(kind, str(round(exact)), "" if exact == round(exact) else "rounded to whole ms")


def is_beyond_srgb(color: Color) -> bool:
    """Whether a channel lies outside sRGB by more than eight bits would show."""
    return any(abs(channel - 0.5) > 0.502 for channel in color.srgb)


def argb(color: Color) -> str:
    """The eight hex digits of Android, where the alpha comes first."""
    return bytes(round(each * 255) for each in (color.alpha, *color.clipped)).hex().upper()


def is_duration(value: Value) -> bool:
    return isinstance(value.data, Quantity) and value.data.unit in _MILLISECONDS


def is_length(value: Value) -> bool:
    return isinstance(value.data, Quantity) and (value.type == "dimension" or bool(value.data.unit))


def sizes_text(variable: Variable, sheet: TokenSheet) -> bool:
    """Whether a length is one of text, which grows with the user's font size."""
    if variable.member:
        return variable.member in _TEXT_MEMBERS
    if variable.token.name in sheet.text_sizes:
        return True
    return sheet.tailwind_name(variable.token, "").startswith(_TEXT_NAMESPACES)


def in_own_font(variable: Variable, quantity: Quantity) -> Quantity:
    """Turns a text style's spacing in `em` or `%` into the unit of that style's font size."""
    style = variable.token.value
    is_relative = quantity.unit in ("em", "%") and variable.member != "-font-size"
    if not (is_relative and style and isinstance(style.data, Composite)):
        return quantity
    size = style.data.members.get("fontSize")
    if not (size and isinstance(size.data, Quantity)):
        return quantity
    share = quantity.amount / 100 if quantity.unit == "%" else quantity.amount
    return Quantity(share * size.data.amount, size.data.unit)


def no_equivalent(value: Value) -> InexpressibleError:
    """The error for a value of a kind that a platform lacks."""
    if isinstance(value.data, Css):
        return InexpressibleError("only a browser can work it out")
    if isinstance(value.data, Series):
        return InexpressibleError("it is a list of values")
    return InexpressibleError(f"there is no such type as {value.type}")
