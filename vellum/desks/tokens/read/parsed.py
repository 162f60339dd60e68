"""What the reader of one value gives back, or raises."""

from typing import NamedTuple, TypeGuard

from vellum.desks.tokens.model import Value
from vellum.desks.tokens.read.notation import NotationRule

_LARGEST = 1e12


class BadValueError(Exception):
    """A value breaks a rule of notation. `expected` completes "It should be ..."."""

    def __init__(self, broken: NotationRule, expected: str, why: str = "") -> None:
        self.broken = broken
        self.expected = f"{expected}: {why}" if why else expected


class ValueWarning(NamedTuple):
    """A value can be read, but other tools may not take it, or may take it otherwise."""

    broken: NotationRule
    better: str
    """Completes "Write ..."."""
    concern: str = "other tools may not take"
    """Completes "It is ..., which ..."."""


class ParsedValue(NamedTuple):
    value: Value
    warning: ValueWarning | None = None


def is_number(raw: object) -> TypeGuard[float]:
    """Whether a JSON value is a number of a usable size. A boolean is not one."""
    return isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < _LARGEST
