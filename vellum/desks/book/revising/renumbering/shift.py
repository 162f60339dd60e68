"""One change to the order of the chapters, and what it does to a reference in any form."""

import re
from typing import NamedTuple
from uuid import uuid4

from vellum.desks.book.model.renumbered import Moves

_ID = re.compile(r"(?<![^\W_])chapter-(\d{1,9})(?!\d)", re.IGNORECASE)


class Shift(NamedTuple):
    """`old` becomes `new`, and the rest close up. No `old` is an insertion; no `new`, a removal."""

    old: int | None
    new: int | None

    def __call__(self, number: int) -> int | None:
        if number == self.old:
            return self.new
        number -= self.old is not None and number > self.old
        return number + (self.new is not None and number >= self.new)

    def moves(self, highest: int) -> Moves:
        outside = f"outside-{uuid4().hex[:8]}"
        moved = (n for n in range(1, highest + 1) if self(n) != n)
        arrival = {outside: str(self.new)} if self.old is None else {}
        return {str(number): str(self(number) or outside) for number in moved} | arrival

    def digits(self, typed: str, *, padded: bool = False) -> str | None:
        """A number in the style in which it was typed. None if its chapter is removed."""
        number = self(int(typed))
        if number is None or number == int(typed):
            return None if number is None else typed
        return str(number).zfill(len(typed) if typed[0] == "0" else 2 if padded else 1)

    def in_ids(self, text: str) -> str:
        """With every `chapter-07` followed."""

        def followed(match: re.Match[str]) -> str:
            digits = self.digits(match[1], padded=len(match[1]) > 1)
            return match[0].removesuffix(match[1]) + digits if digits else f"removed-{match[1]}"

        return _ID.sub(followed, text)
