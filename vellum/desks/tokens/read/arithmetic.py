"""Sums in token values, as Tokens Studio and CSS write them.

`(4px + 2) * 2` and `roundTo(16 * 1.25^2)` are worked out. `clamp(1rem, 2vw, 2rem)` cannot be, so
it is checked to be a sum that a browser will take.
"""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.tokens.csstext import number
from vellum.desks.tokens.model import Quantity
from vellum.desks.tokens.read.csssyntax import NotCssError, Piece, spell, split
from vellum.desks.tokens.read.parsed import is_number

LENGTH_UNITS = regex(
    r"""
    px | r?em | %
    | [sld]?v(w|h|i|b|min|max)    # of the viewport: vw, dvh
    | cq(w|h|i|b|min|max)         # of a container: cqw
    | r?(ch|ex|lh|cap|ic)         # of the font
    | p[tc] | [cm]m | in          # absolute
    """,
    re.VERBOSE,
)
ANY = "any"
"""The measure of what rests on a `var()`."""


def _round(amount: float, step: float = 1) -> float:
    return math.floor(amount / step + 0.5) * step  # A half goes up, in CSS and in JavaScript.


# Functions of amounts that share a unit: the fewest and most arguments, and the result.
_OF_LIKE_AMOUNTS: dict[str, tuple[int, int, Callable[..., float]]] = {
    "min": (1, 100, lambda *amounts: min(amounts)),
    "max": (1, 100, lambda *amounts: max(amounts)),
    "clamp": (3, 3, lambda least, wanted, most: max(least, min(wanted, most))),
    "abs": (1, 1, abs),
    "round": (1, 2, _round),
    "mod": (2, 2, lambda amount, step: amount % step),
    "rem": (2, 2, math.fmod),
    "floor": (1, 1, math.floor),
    "ceil": (1, 1, math.ceil),
}
_ROUNDINGS = ("nearest", "up", "down", "to-zero")
_GIVE_NUMBERS = ("sin", "cos", "tan", "sign", "exp", "log")
FUNCTIONS = frozenset((*_OF_LIKE_AMOUNTS, *_GIVE_NUMBERS, "calc", "roundto", "pow", "sqrt"))


class Term(NamedTuple):
    """A sum, or a part of one."""

    known: Quantity | None
    """None if only a browser can work it out."""
    measure: str
    """`length`, `time`, `ANY`, another unit, or "" for a plain number."""
    text: str
    """As it would stand inside `calc()`."""
    is_bare: bool = False
    """It is CSS only inside `calc()`."""

    @property
    def css(self) -> str:
        return f"calc({self.text})" if self.is_bare else self.text


def evaluate(pieces: Sequence[Piece]) -> list[Term]:
    """Reads each of the sums that stand side by side, as in `8px 4px * 2`.

    Raises `NotCssError` for anything else, and for units that do not go together.
    """
    rest = list(reversed(pieces))  # The functions below take the next piece from the end.
    try:
        terms = [_sum(rest)]
        while rest:
            terms.append(_sum(rest))
    except (ArithmeticError, ValueError):
        raise NotCssError("it divides by zero, or has no result") from None
    return terms


def _known(amount: float, unit: str) -> Term:
    if not is_number(amount):
        raise NotCssError("it is too large")
    measure = "time" if unit in ("s", "ms") else unit
    measure = "length" if LENGTH_UNITS.fullmatch(unit) else measure
    return Term(Quantity(amount, unit), measure, number(amount) + unit)


def _one(pieces: Sequence[Piece]) -> Term:
    first, *others = evaluate(pieces)
    if others:
        raise NotCssError(f"an operator is missing before {others[0].text}")
    return first


def _alike(terms: Sequence[Term]) -> tuple[list[Term], str, list[float]]:
    """Terms that can be added or compared, their measure, and their amounts if in one unit."""
    units = {term.known.unit if term.known else None for term in terms}
    if units == {"", "px"}:  # To a design tool, a plain number is pixels.
        terms = [_known(term.known.amount, "px") for term in terms if term.known]
        units = {"px"}
    measures = {term.measure for term in terms} - {ANY}
    if len(measures) > 1:
        raise NotCssError(f"{' and '.join(term.text for term in terms)} differ in kind")
    amounts = [term.known.amount for term in terms if term.known and len(units) == 1]
    return list(terms), measures.pop() if measures else ANY, amounts


def _sum(rest: list[Piece]) -> Term:
    total = _product(rest)
    while rest and rest[-1].is_mark("+", "-"):
        operator = rest.pop().text
        (left, right), measure, amounts = _alike([total, _product(rest)])
        known = None
        if amounts and left.known:
            amount = amounts[0] + amounts[1] if operator == "+" else amounts[0] - amounts[1]
            known = _known(amount, left.known.unit).known
        total = Term(known, measure, f"{left.text} {operator} {right.text}", is_bare=True)
    return total


def _product(rest: list[Piece]) -> Term:
    total = _signed(rest)
    while rest and rest[-1].is_mark("*", "/"):
        combine = _times if rest.pop().text == "*" else _divided
        total = combine(total, _signed(rest))
    return total


def _times(left: Term, right: Term) -> Term:
    measures = [term.measure for term in (left, right) if term.measure not in ("", ANY)]
    if len(measures) > 1:
        raise NotCssError(f"{left.text} and {right.text} both have a unit")
    known = None
    if left.known and right.known:
        unit = left.known.unit or right.known.unit
        known = _known(left.known.amount * right.known.amount, unit).known
    measure = measures[0] if measures else left.measure or right.measure
    return Term(known, measure, f"{left.text} * {right.text}", is_bare=True)


def _divided(left: Term, right: Term) -> Term:
    if left.known and right.known and right.known.unit in ("", left.known.unit):
        unit = "" if right.known.unit else left.known.unit
        return _known(left.known.amount / right.known.amount, unit)._replace(
            text=f"{left.text} / {right.text}", is_bare=True
        )
    if right.measure not in ("", ANY) or right.known == (0, ""):
        raise NotCssError(f"{left.text} cannot be divided by {right.text}")
    return Term(None, left.measure, f"{left.text} / {right.text}", is_bare=True)


def _signed(rest: list[Piece]) -> Term:
    """Reads a factor with its signs and powers. `-2^2` is -4, and `2^3^2` is `2^(3^2)`."""
    chain = [_negated_factor(rest)]
    while rest and rest[-1].is_mark("^"):
        rest.pop()
        chain.append(_negated_factor(rest))
    result = None
    for is_negative, term in reversed(chain):
        result = _power(term, result) if result else term
        if is_negative and result.known:
            result = _known(-result.known.amount, result.known.unit)
        elif is_negative:
            result = Term(None, result.measure, f"(-1 * {result.text})", is_bare=True)
    assert result
    return result


def _negated_factor(rest: list[Piece]) -> tuple[bool, Term]:
    """Reads a factor, and whether the minus signs before it make it negative."""
    is_negative = False
    while rest and rest[-1].is_mark("-"):
        is_negative = not is_negative
        rest.pop()
    if not rest:
        raise NotCssError("a number is missing")
    piece = rest.pop()
    if piece.text.startswith("-"):
        is_negative = not is_negative
        piece = piece._replace(text=piece.text[1:])
    return is_negative, _factor(piece)


def _power(base: Term, exponent: Term) -> Term:
    if {base.measure, exponent.measure} - {"", ANY}:
        raise NotCssError("a power takes numbers without units")
    if base.known and exponent.known:
        return _known(math.pow(base.known.amount, exponent.known.amount), "")
    return Term(None, "", f"pow({base.text}, {exponent.text})")


def _factor(piece: Piece) -> Term:
    if piece.kind == "number":
        return _known(*piece.amount_and_unit())
    if piece.keyword == "pi":
        return _known(math.pi, "")
    if piece.keyword == "infinity":
        return Term(None, "", "infinity", is_bare=True)
    if piece.is_variable:
        return Term(None, ANY, spell([piece]))
    if piece.kind == "call" and piece.function in ("", "calc"):
        inner = _one(piece.parts)
        return Term(inner.known, inner.measure, f"{piece.function}({inner.text})", not piece.text)
    if piece.function == "round" and piece.parts[0].keyword in _ROUNDINGS:
        return _rounded(piece.parts[0].keyword, [_one(run) for run in split(piece.parts)[1:]])
    if piece.function in FUNCTIONS:
        return _call(piece.function, [_one(run) for run in split(piece.parts)])
    raise NotCssError(f"“{piece.text}” is not a number, or a function that gives one")


def _rounded(way: str, terms: list[Term]) -> Term:
    """Reads `round(up, 1vw, 4px)`, and leaves it to the browser."""
    terms, measure, _ = _alike(terms)
    if len(terms) != 2:
        raise NotCssError(f"round({way}, …) takes an amount and a step")
    return Term(None, measure, f"round({way}, {terms[0].text}, {terms[1].text})")


def _call(name: str, terms: list[Term]) -> Term:
    match name, terms:
        case "pow", [base, exponent]:
            return _power(base, exponent)
        case "sqrt", [base]:
            return _power(base, _known(0.5, ""))
        case "roundto", [Term(Quantity(amount, unit))]:
            return _known(_round(amount), unit)
        case "roundto", [Term(Quantity(amount, unit)), Term(Quantity(places, ""))]:
            return _known(_round(amount * math.pow(10, places)) / math.pow(10, places), unit)
        case _, [term] if name in _GIVE_NUMBERS:
            return Term(None, "", f"{name}({term.text})")
    fewest, most, result = _OF_LIKE_AMOUNTS.get(name, (0, 0, abs))
    if fewest <= len(terms) <= most:
        terms, measure, amounts = _alike(terms)
        if amounts and terms[0].known:
            return _known(result(*amounts), terms[0].known.unit)
        is_studio_only = name in ("floor", "ceil") or (name == "round" and len(terms) == 1)
        if not is_studio_only:
            return Term(None, measure, f"{name}({', '.join(term.text for term in terms)})")
    raise NotCssError(f"{name}() cannot take {', '.join(term.text for term in terms)}")
