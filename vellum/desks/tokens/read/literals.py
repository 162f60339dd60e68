"""Reads a value that holds no reference and has no members, whatever its kind."""

from collections.abc import Callable, Sequence
from typing import Any

from vellum.core.wording import listed
from vellum.desks.tokens.model import Bezier, Css, Series, Value
from vellum.desks.tokens.read import colors, fonts, kinds, notation, quantities, shorthands
from vellum.desks.tokens.read.csssyntax import NotCssError, Piece, parse, spell
from vellum.desks.tokens.read.parsed import BadValueError, ParsedValue, ValueWarning, is_number

CASCADE_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer")
_A_CURVE = "four numbers, the first and third from 0 to 1"
_SHORTHANDS: dict[str, Callable[[Sequence[Piece]], str]] = {
    "shadow": shorthands.shadow,
    "border": shorthands.border,
    "transition": shorthands.transition,
    "gradient": shorthands.gradient,
    "typography": shorthands.font,
}


def _bezier(raw: Any, relaxed: bool) -> ParsedValue:
    match raw:
        case [x1, _, x2, _] if all(map(is_number, raw)) and 0 <= x1 <= 1 and 0 <= x2 <= 1:
            return ParsedValue(Value("cubicBezier", Bezier(tuple(raw))))
        case str() if relaxed:
            try:
                pieces = parse(raw)
                text = shorthands.easing(pieces)
            except NotCssError as error:
                raise BadValueError(notation.token_bezier, "a CSS easing", str(error)) from None
            points = shorthands.curve_points(pieces[0])
            return ParsedValue(Value("cubicBezier", Bezier(points) if points else Css(text)))
    raise BadValueError(notation.token_bezier, _A_CURVE)


def _stroke(raw: Any, relaxed: bool) -> ParsedValue:
    if raw in shorthands.STROKES:
        return ParsedValue(Value("strokeStyle", raw))
    if relaxed and isinstance(raw, str):
        try:
            match parse(raw):
                case [piece] if piece.is_variable or piece.keyword in ("none", "hidden"):
                    return ParsedValue(Value("strokeStyle", Css(spell([piece]))))
        except NotCssError:
            pass
    expected = "a line style such as solid, or {dashArray, lineCap}"
    raise BadValueError(notation.token_composite, expected)


def _flag(raw: Any, relaxed: bool) -> ParsedValue:
    if isinstance(raw, bool):
        return ParsedValue(Value("boolean", raw))
    raise BadValueError(notation.token_composite, "true or false")


def _dashes(raw: Any, relaxed: bool) -> ParsedValue:
    raise BadValueError(notation.token_composite, "a list")


def _shorthand(raw: Any, kind: str, relaxed: bool) -> ParsedValue:
    """Reads a composite that is written as one CSS value, such as `1px solid red`."""
    expected = f"an object with {listed(kinds.MEMBERS[kind])}"
    if not (relaxed and isinstance(raw, str)):
        raise BadValueError(notation.token_composite, expected)
    if kind == "shadow" and raw == "none":
        return ParsedValue(Value(kind, Series(())))
    try:
        return ParsedValue(Value(kind, Css(_SHORTHANDS[kind](parse(raw)))))
    except NotCssError as error:
        raise BadValueError(notation.token_composite, f"{expected}, or CSS", str(error)) from None


_READERS: dict[str, Callable[[Any, bool], ParsedValue]] = {
    "color": colors.color,
    "dimension": quantities.dimension,
    "extent": quantities.extent,
    "duration": quantities.duration,
    "number": quantities.number,
    "fontWeight": fonts.weight,
    "cubicBezier": _bezier,
    "fontFamily": fonts.family,
    "strokeStyle": _stroke,
    "lineHeight": quantities.line_height,
    "letterSpacing": quantities.letter_spacing,
    "inset": _flag,
    "dashArray": _dashes,
}
KINDS = frozenset((*_READERS, *_SHORTHANDS))
"""The kinds that `read_literal` knows."""


def read_literal(raw: Any, kind: str, relaxed: bool) -> ParsedValue:
    """Reads a JSON value as one of `KINDS`. Raises `BadValueError`."""
    if raw in CASCADE_KEYWORDS and (relaxed or kind == "fontFamily") and kind != "inset":
        concern = "in a CSS variable acts on the variable, and not on the property that uses it"
        warning = ValueWarning(notation.token_unsupported, "the value that it stands for", concern)
        return ParsedValue(Value(kinds.types_of(kind, relaxed)[0], Css(raw)), warning)
    if kind in _SHORTHANDS:
        return _shorthand(raw, kind, relaxed)
    return _READERS[kind](raw, relaxed)
