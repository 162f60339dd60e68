"""One change to the order of the chapters, and what it does to a reference in any form."""

import re
from typing import NamedTuple
from uuid import uuid4

from vellum.core.patterns import regex
from vellum.desks.book.model.renumbered import Moves

_ID = regex(r"(?<![^\W_])chapter-(\d{1,9})(?!\d)", re.IGNORECASE)


def numbers_in_ids(text: str) -> list[int]:
    """The number of each id such as `chapter-07` in a text."""
    return [int(digits) for digits in _ID.findall(text)]


class Shift(NamedTuple):
    """Where each of today's numbers goes."""

    kept: dict[int, int]
    """The new number of each chapter that keeps its file, and of each gap."""
    joined: dict[int, int]
    """For each chapter that is absorbed, the new number of the one that absorbs it."""
    gone: frozenset[int]
    """The chapters whose files leave the book: the removed and the absorbed."""
    arrivals: tuple[int, ...]
    """The numbers that are opened for new files."""
    beyond: int
    """What is added to a number past the last chapter."""

    def __call__(self, number: int) -> int | None:
        """The number that a reference to this chapter gets, or None if it is removed."""
        return self.joined[number] if number in self.joined else self.of_file(number)

    def of_file(self, number: int) -> int | None:
        """The number that this chapter's own files get, or None if they leave the book."""
        if number in self.gone:
            return None
        return self.kept.get(number, number + self.beyond if number else 0)

    @property
    def is_still(self) -> bool:
        """Whether every number keeps its meaning."""
        return not self.gone and not self.arrivals and all(a == b for a, b in self.kept.items())

    def moves(self, highest: int) -> Moves:
        """The shift as the journal stores it. A place outside the book gets a name of its own."""

        def place(number: int | None) -> str:
            return f"outside-{uuid4().hex[:8]}" if number is None else str(number)

        moved = (n for n in range(highest + 1) if self.of_file(n) != n)
        arrivals = {place(None): str(number) for number in self.arrivals}
        return {str(number): place(self.of_file(number)) for number in moved} | arrivals

    def digits(self, typed: str, *, padded: bool = False) -> str | None:
        """Renumbers a typed number, keeping its leading zeros. None if its chapter is removed."""
        number = self(int(typed))
        if number is None:
            return None
        if number == int(typed):
            return typed
        if typed[0] == "0":
            return str(number).zfill(len(typed))
        return str(number).zfill(2 if padded else 1)

    def in_ids(self, text: str) -> str:
        """Renumbers every id such as `chapter-07`. A removed chapter's becomes `removed-07`."""

        def followed(match: re.Match[str]) -> str:
            digits = self.digits(match[1], padded=len(match[1]) > 1)
            return match[0].removesuffix(match[1]) + digits if digits else f"removed-{match[1]}"

        return _ID.sub(followed, text)
