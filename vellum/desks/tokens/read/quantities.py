"""Reads lengths, durations and numbers."""

from collections.abc import Container
from itertools import groupby
from typing import Any

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import number as spelled
from vellum.desks.tokens.model import Css, Quantity, Series, Value
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.arithmetic import ANY, LENGTH_UNITS, Term, evaluate
from vellum.desks.tokens.read.csssyntax import NotCssError, parse
from vellum.desks.tokens.read.parsed import BadValueError, ParsedValue, ValueWarning, is_number

UNITS = ("px", "rem", "em", "%")
"""The units of length that `strict` takes."""
TALLEST_LINE = 6
"""From a design tool, a line height past this with no unit is pixels and not a multiple."""
LINE_WIDTHS = ("thin", "medium", "thick")
PLAIN = regex(r"(?P<amount>-?[0-9]{1,12}(?:\.[0-9]+)?)(?P<unit>[a-z]*|%)")
"""`-1.5rem`, `50%` or `400`."""

_HAS_OPERATOR = regex(r"[(*/^+]|\s[-%]\s")
# A radius such as `50% / 10%`, which is no division.
_OVAL_CORNERS = regex(r"(?:[0-9]+(?:\.[0-9]+)?% ?){1,4}/(?: ?[0-9]+(?:\.[0-9]+)?%){1,4}")
_ANDROID_UNITS = ("dp", "sp")
_TYPE_SIZES = (
    *("xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"),
    *("smaller", "larger"),
)
_BOX_SIZES = ("auto", "none", "normal", "min-content", "max-content", "fit-content", "stretch")
_EXTENTS = (*_TYPE_SIZES, *LINE_WIDTHS)
_A_LENGTH = "a number with px, rem, em or %"


def amounts(
    raw: Any, relaxed: bool, measures: Container[str] = ("",), keywords: Container[str] = ()
) -> list[Quantity | Css]:
    """Reads the amounts in a value, such as the two in `8px 16px`. Empty if it is not one.

    One that only a browser can work out must have one of the `measures`, or be a keyword.
    """
    if is_number(raw):
        return [Quantity(raw)]
    if isinstance(raw, dict):
        amount, unit = raw.get("value"), raw.get("unit")
        return [Quantity(amount, unit)] if is_number(amount) and isinstance(unit, str) else []
    if not isinstance(raw, str):
        return []
    if plain := PLAIN.fullmatch(raw):
        return [Quantity(float(plain["amount"]), plain["unit"])]
    if not relaxed:
        return []
    found: list[Quantity | Css] = []
    try:
        for is_keyword, run in groupby(parse(raw), lambda piece: piece.keyword in keywords):
            if is_keyword:
                found.extend(Css(piece.keyword) for piece in run)
            else:
                found.extend(_amount(term, measures) for term in evaluate(list(run)))
    except NotCssError as error:
        if _HAS_OPERATOR.search(raw):
            expected = "a plain value, or a sum that works out"
            raise BadValueError(notation.token_unsupported, expected, str(error)) from None
        return []
    return found


def _amount(term: Term, measures: Container[str]) -> Quantity | Css:
    if term.known:
        return term.known
    if term.measure != ANY and term.measure not in measures:
        raise NotCssError(f"it gives a {term.measure or 'plain number'}")
    return Css(term.css)


def dimension(
    raw: Any, relaxed: bool, keywords: Container[str] = (*_BOX_SIZES, *_EXTENTS)
) -> ParsedValue:
    """Reads one length, or up to four for the sides of a box."""
    if isinstance(raw, str) and (plain := PLAIN.fullmatch(raw)) and plain["unit"] in UNITS:
        return ParsedValue(Value("dimension", Quantity(float(plain["amount"]), plain["unit"])))
    if relaxed and isinstance(raw, str) and "/" in raw and _OVAL_CORNERS.fullmatch(raw):
        return ParsedValue(Value("dimension", Css(raw)))
    found = amounts(raw, relaxed, ("length",), keywords)
    if not 1 <= len(found) <= 4:
        raise BadValueError(notation.token_dimension, _A_LENGTH)
    if len(found) == 1:
        return _side(found[0], raw, relaxed)
    sides = [_side(side, raw, relaxed) for side in found]
    warning = next((side.warning for side in sides if side.warning), None)
    values = tuple(side.value for side in sides)
    if any(isinstance(side, Css) for side in found):
        return ParsedValue(Value("dimension", Css(" ".join(map(_side_text, values)))), warning)
    return ParsedValue(Value("dimension", Series(values)), warning)


def _side(side: Quantity | Css, raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(side, Css) or side.unit in UNITS:
        return ParsedValue(Value("dimension", side))
    in_pixels = Value("dimension", Quantity(side.amount, "px"))
    odd = ValueWarning(notation.token_dimension, _A_LENGTH)
    if relaxed and not side.unit and not isinstance(raw, dict):
        return ParsedValue(in_pixels)
    if relaxed and side.unit in _ANDROID_UNITS:
        concern = "is read as the same number of CSS pixels"
        return ParsedValue(in_pixels, odd._replace(concern=concern))
    if relaxed and (LENGTH_UNITS.fullmatch(side.unit) or side == (0, "")):
        return ParsedValue(Value("dimension", side), odd)
    raise BadValueError(notation.token_dimension, _A_LENGTH)


def _side_text(side: Value) -> str:
    if isinstance(side.data, Css):
        return side.data.text
    assert isinstance(side.data, Quantity)
    return spelled(side.data.amount) + side.data.unit


def extent(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads a type size, a blur or a border's width, which CSS refuses below zero."""
    parsed = dimension(raw, relaxed, _EXTENTS)
    length = parsed.value.data
    if isinstance(length, Quantity) and length.amount < 0:
        raise BadValueError(notation.token_dimension, "zero or more")
    return parsed


def duration(raw: Any, relaxed: bool) -> ParsedValue:
    match amounts(raw, relaxed, ("time",)):
        case [Quantity(amount, "ms" | "s") as length] if amount >= 0:
            return ParsedValue(Value("duration", length))
        case [Css() as css]:
            return ParsedValue(Value("duration", css))
    raise BadValueError(notation.token_duration, "a number, zero or more, with ms or s")


def number(raw: Any, relaxed: bool) -> ParsedValue:
    match amounts(raw, relaxed, keywords=("auto", "normal")):
        case [Quantity(_, "") as amount]:
            warning = None
            if isinstance(raw, str) and PLAIN.fullmatch(raw):
                warning = ValueWarning(notation.token_number, "a number without quotes")
            return ParsedValue(Value("number", amount), warning)
        case [Quantity(share, "%")] if relaxed:
            return ParsedValue(Value("number", Quantity(share / 100)))
        case [Css() as css]:
            return ParsedValue(Value("number", css))
    raise BadValueError(notation.token_number, "a number")


def line_height(raw: Any, relaxed: bool) -> ParsedValue:
    """Reads a multiple of the type size or, under `open`, a length."""
    if is_number(raw) and raw > TALLEST_LINE:
        concern = f"is read as {spelled(raw)} times the type size"
        warning = ValueWarning(notation.token_number, "a smaller multiple if it is pixels", concern)
        return ParsedValue(Value("number", Quantity(raw)), warning)
    if not relaxed:
        return number(raw, relaxed)
    match amounts(raw, relaxed, ("", "length"), ("auto", "normal")):
        case [Css("auto" | "normal")]:
            return ParsedValue(Value("number", Css("normal")))
        case [Quantity(amount, unit)] if unit != "%" and (unit or amount > TALLEST_LINE):
            return extent(raw, relaxed)
        case [Css()] if evaluate(parse(raw))[0].measure == "length":
            return extent(raw, relaxed)
    return number(raw, relaxed)


def letter_spacing(raw: Any, relaxed: bool) -> ParsedValue:
    parsed = dimension(raw, relaxed, ("normal",))
    match parsed.value.data:
        case Quantity(share, "%") if relaxed:  # Design tools mean a share of the type size.
            return ParsedValue(Value("dimension", Quantity(share / 100, "em")))
    return parsed
