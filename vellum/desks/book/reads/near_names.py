"""Tells when a reader's name may be a slip for another's."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

_ALIKE = 0.8
_SHORTEST = 3


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one most resembles, if it is close enough to ask about."""
    close = [other for other in known if _is_near(_bare(name), _bare(other))]
    return max(close, key=lambda other: _likeness(_bare(name), _bare(other)), default=None)


def _bare(name: str) -> str:
    """A name without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _is_near(one: str, other: str) -> bool:
    if one == other:
        return True
    short, long = sorted((one, other), key=len)
    if len(short) < _SHORTEST or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False  # `Reader 1` and `Reader 2` are meant to differ.
    if long.startswith(short) or set(short.split()) < set(long.split()):  # Sam, Samantha, Dr Sam
        return True
    if len(one) == len(other) and one[0] == other[0]:
        wrong = sum(a != b for a, b in zip(one, other, strict=True))
        if wrong == 1 or (wrong == 2 and sorted(one) == sorted(other)):  # Sam, San, Sma
            return True
    return _likeness(one, other) >= _ALIKE
