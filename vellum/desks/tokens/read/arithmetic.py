"""Sums in token values, such as `(4px + 2) * 2`, and several side by side, as in `8px 4px * 2`."""

import re

from vellum.core.patterns import regex
from vellum.desks.tokens.model import Quantity

_LONGEST = 200
# A quantity such as `-1.5rem`, or an operator.
_PIECE = regex(
    r"""
    \s*
    (?:
        (?P<amount>
            (?:(?<![\w%)])-)?   # a minus is a sign unless it touches what comes before it
            [0-9]* \.? [0-9]+
        )
        (?P<unit> [a-z]*%? )
      | (?P<operator> [-+*/()] )
    )
    """,
    re.VERBOSE,
)


def evaluate(text: str) -> list[Quantity]:
    """Works out each of the sums in a text.

    Raises `ArithmeticError` for any other text, and for units that do not go together.
    """
    pieces: list[Quantity | str] = []
    text = text.strip()
    position = 0
    while position < len(text):
        found = _PIECE.match(text, position)
        if not found or len(text) > _LONGEST:
            raise ArithmeticError
        pieces.append(found["operator"] or Quantity(float(found["amount"]), found["unit"]))
        position = found.end()
    pieces.reverse()  # The functions below take the next piece from the end.
    results = [_sum(pieces)]
    while pieces:
        results.append(_sum(pieces))
    return results


def _sum(pieces: list[Quantity | str]) -> Quantity:
    total = _product(pieces)
    while pieces and pieces[-1] in ("+", "-"):
        sign = 1 if pieces.pop() == "+" else -1
        term = _product(pieces)
        if total.unit != term.unit and {total.unit, term.unit} != {"", "px"}:
            raise ArithmeticError
        total = Quantity(total.amount + sign * term.amount, total.unit or term.unit)
    return total


def _product(pieces: list[Quantity | str]) -> Quantity:
    total = _factor(pieces)
    while pieces and pieces[-1] in ("*", "/"):
        operator = pieces.pop()
        factor = _factor(pieces)
        if operator == "*" and not (total.unit and factor.unit):
            total = Quantity(total.amount * factor.amount, total.unit or factor.unit)
        elif operator == "/" and factor.unit in ("", total.unit):
            total = Quantity(total.amount / factor.amount, "" if factor.unit else total.unit)
        else:
            raise ArithmeticError
    return total


def _factor(pieces: list[Quantity | str]) -> Quantity:
    piece = pieces.pop() if pieces else ""
    if isinstance(piece, Quantity):
        return piece
    if piece == "-":
        amount, unit = _factor(pieces)
        return Quantity(-amount, unit)
    if piece == "(":
        inner = _sum(pieces)
        if pieces and pieces.pop() == ")":
            return inner
    raise ArithmeticError
