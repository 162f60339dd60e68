"""One change to the order of the chapters, and what it does to a reference in any form."""

import re
from typing import NamedTuple
from uuid import uuid4

from vellum.core.patterns import regex
from vellum.desks.book.model.renumbered import Moves

_ID = regex(r"(?<![^\W_])chapter-(\d{1,9})(?!\d)", re.IGNORECASE)


class Shift(NamedTuple):
    """`old` becomes `new`, and the rest close up. No `old` is an insertion; no `new`, a removal."""

    old: int | None
    new: int | None

    def __call__(self, number: int) -> int | None:
        """The number that this chapter gets, or None if it is removed."""
        if number == self.old:
            return self.new
        if self.old is not None and number > self.old:
            number -= 1
        if self.new is not None and number >= self.new:
            number += 1
        return number

    def moves(self, highest: int) -> Moves:
        """The shift as the journal stores it. A place outside the book gets a name of its own."""
        outside = f"outside-{uuid4().hex[:8]}"
        moved = (n for n in range(1, highest + 1) if self(n) != n)
        arrival = {outside: str(self.new)} if self.old is None else {}
        return {str(number): str(self(number) or outside) for number in moved} | arrival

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
