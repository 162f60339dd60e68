"""Checks CSS that has several parts, such as a gradient or a shadow, and spells it again.

Each function takes a value's pieces, and raises `NotCssError` if a browser would ignore them.
"""

from collections.abc import Callable, Sequence

from vellum.core.patterns import regex
from vellum.desks.tokens.read.arithmetic import ANY, FUNCTIONS, evaluate
from vellum.desks.tokens.read.csscolors import COLOR_FUNCTIONS, is_color, shade
from vellum.desks.tokens.read.csssyntax import NotCssError, Piece, parse, spell, split
from vellum.desks.tokens.read.quantities import LINE_WIDTHS

GRADIENT = regex(r"(repeating-)?(linear|radial|conic)-gradient")
STROKES = ("solid", "dashed", "dotted", "double", "groove", "ridge", "outset", "inset")
NAMED_CURVES = {
    "linear": (0, 0, 1, 1),
    "ease": (0.25, 0.1, 0.25, 1),
    "ease-in": (0.42, 0, 1, 1),
    "ease-out": (0, 0, 0.58, 1),
    "ease-in-out": (0.42, 0, 0.58, 1),
}
_ANGLES = ("deg", "turn", "rad", "grad")
_DIRECTIONS = (
    *("to", "at", "in", "from", "circle", "ellipse"),
    *("closest-side", "closest-corner", "farthest-side", "farthest-corner"),
)
_STEPS = regex(
    r"steps\(0*[1-9][0-9]*(, ?(start|end|jump-(start|end|none|both)))?\)|step-(start|end)"
)
# The orders that parts may come in, by the letters of `_letter`.
_STOP = regex(r"c[la]{0,2}|[la]{1,2}c|[la]")
_SHADOW = regex(r"(?!.*c.*c)(?!.*i.*i)[ci]*l{2,4}[ci]*")
_BORDER = regex(r"(?!.*(.).*\1)[lsc]+")
_TRANSITION = regex(r"(?!.*e.*e)[en]*t[en]*t?[en]*")
_FONT = regex(r"[n0]*l(/[l0n])?[nq][nq,]*")
_POINT = regex(r"0l{0,2}|l{1,2}0")


def mended(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces with each sum and colour among them checked, and in a form that CSS takes."""
    return [_mended(piece)._replace(is_spaced=piece.is_spaced) for piece in pieces]


def _mended(piece: Piece) -> Piece:
    if piece.function in FUNCTIONS:
        return parse(evaluate([piece])[0].css)[0]
    if piece.function in COLOR_FUNCTIONS:
        return parse(shade(piece).text)[0]
    if GRADIENT.fullmatch(piece.function):
        _require_stops(split(piece.parts))
    return piece._replace(parts=tuple(mended(piece.parts)))


def _letter(piece: Piece) -> str:
    """A letter for what a part is: `l`ength, `a`ngle, `t`ime, `c`olour, `n`ame, and so on."""
    if piece.is_variable:
        return "?"
    if piece.kind == "number" or piece.function in FUNCTIONS:
        [term] = evaluate([piece])
        if term.measure in _ANGLES:
            return "a"
        letters = {"length": "l", "time": "t", ANY: "?", "": "l" if piece.text == "0" else "0"}
        return letters.get(term.measure, "x")
    if is_color(piece):
        return "c"
    if piece.kind == "mark":
        return piece.text
    return {"name": "n", "string": "q"}.get(piece.kind, "x")


def _require(
    run: Sequence[Piece],
    fits: Callable[[str], object],
    what: str,
    own_letter: Callable[[Piece], str] = lambda piece: "",
) -> None:
    """Raises unless the letters of a run fit. With a `var()` in it, there is no telling."""
    letters = "".join(own_letter(piece) or _letter(piece) for piece in run)
    if "?" not in letters and not fits(letters):
        raise NotCssError(f"“{spell(run)}” is not {what}")


def _require_stops(runs: list[list[Piece]]) -> None:
    first = runs[0]
    is_placed = bool(first) and (first[0].keyword in _DIRECTIONS or _letter(first[0]) in "al")
    stops = runs[1:] if is_placed and not any(map(is_color, first)) else runs
    for stop in stops:
        _require(stop, _STOP.fullmatch, "a colour with its place")
    if not any(is_color(piece) or piece.is_variable for stop in stops for piece in stop):
        raise NotCssError("the gradient has no colours")


def gradient(pieces: Sequence[Piece]) -> str:
    for run in split(pieces):
        if len(run) != 1 or not (run[0].is_variable or GRADIENT.fullmatch(run[0].function)):
            raise NotCssError(f"“{spell(run)}” is not a gradient such as linear-gradient(…)")
    return spell(mended(pieces))


def shadow(pieces: Sequence[Piece]) -> str:
    for run in split(pieces):
        what = "two to four lengths with a colour"
        _require(run, _SHADOW.fullmatch, what, lambda piece: "i" * (piece.keyword == "inset"))
    return spell(mended(pieces))


def border(pieces: Sequence[Piece]) -> str:
    def own_letter(piece: Piece) -> str:
        if piece.keyword in (*STROKES, "none", "hidden"):
            return "s"
        return "l" if piece.keyword in LINE_WIDTHS else ""

    _require(pieces, _BORDER.fullmatch, "a width, a style and a colour", own_letter)
    return spell(mended(pieces))


def transition(pieces: Sequence[Piece]) -> str:
    def own_letter(piece: Piece) -> str:
        if piece.function in ("cubic-bezier", "steps", "linear"):
            easing([piece])
            return "e"
        return "e" if piece.keyword in NAMED_CURVES else ""

    if spell(pieces) != "none":
        for run in split(pieces):
            _require(run, _TRANSITION.fullmatch, "a duration with its easing", own_letter)
    return spell(mended(pieces))


def font(pieces: Sequence[Piece]) -> str:
    what = "a size and a family, after any style and weight"
    _require(pieces, _FONT.fullmatch, what, lambda piece: "n" if piece.keyword else "")
    return spell(mended(pieces))


def curve_points(piece: Piece) -> tuple[float, ...] | None:
    """The four numbers of `ease-in` or of `cubic-bezier(…)`. None for any other piece."""
    if piece.function != "cubic-bezier":
        return NAMED_CURVES.get(piece.keyword)
    runs = split(piece.parts)
    known = [term.known for run in runs for term in evaluate(run)]
    if len(runs) != 4 or len(known) != 4 or any(each and each.unit for each in known):
        raise NotCssError("cubic-bezier() takes four numbers")
    if any(each and not 0 <= each.amount <= 1 for each in known[::2]):
        raise NotCssError("the first and third numbers are from 0 to 1")
    return tuple(each.amount for each in known if each) if all(known) else None


def easing(pieces: Sequence[Piece]) -> str:
    piece, *others = pieces
    text = spell(mended(pieces))
    is_curve = curve_points(piece) or piece.function == "cubic-bezier"
    if piece.function == "linear" and len(split(piece.parts)) > 1:
        for run in split(piece.parts):
            _require(run, _POINT.fullmatch, "a point", lambda part: "0" * (part.text == "0"))
    elif not (is_curve or piece.is_variable or _STEPS.fullmatch(text)):
        raise NotCssError(f"“{text}” is not an easing")
    if others:
        raise NotCssError(f"“{others[0].text}” follows it")
    return text
