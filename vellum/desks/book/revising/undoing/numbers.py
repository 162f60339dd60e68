"""Gives the files as they are now the chapter numbers that the book had before a change."""

from collections.abc import Iterable

from vellum.core.checks.finding import Location
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.renumbered import Moves
from vellum.desks.book.revising.renumbering.files import Mover
from vellum.desks.book.revising.renumbering.shift import Shift


def shift_back(moves: Moves) -> Shift:
    """The shift that reverses these moves. A chapter added at the end since stays at the end."""
    kept = {int(now): int(then) for then, now in moves.items() if (now + then).isdecimal()}
    arrived = {int(now) for then, now in moves.items() if now.isdecimal() and not then.isdecimal()}
    left = [int(then) for then, now in moves.items() if then.isdecimal() and not now.isdecimal()]
    beyond = len(left) - len(arrived)
    last_then = max((*kept.values(), *left), default=0)
    last = max((*kept, *arrived, last_then - beyond))
    still = {number: number for number in range(last + 1) if number not in arrived}
    return Shift(still | kept, {}, frozenset(arrived), tuple(left), beyond)


def moves_back(moves: Moves, numbers: Iterable[int]) -> Moves:
    """These moves turned round, for the journal, with those of any chapter added since."""
    shift = shift_back(moves)
    added = (n for n in numbers if n not in shift.kept and n not in shift.gone and shift.beyond)
    return {now: then for then, now in moves.items()} | {str(n): str(shift(n)) for n in added}


class Renumbered:
    """A view of the book with its chapters numbered as before. Nothing is written."""

    def __init__(self, files: Files, moves: Moves) -> None:
        self._change = Change(files.root)
        self._change.files = files
        self._paths: dict[str, str] = {}
        self.orphans: list[Location] = []
        """The places that name a chapter which the book then did not have."""
        if moves:
            mover = Mover(self._change, Book(files), shift_back(moves))
            mover.stage()
            self._paths, self.orphans = mover.paths, mover.orphans

    def path(self, today: str) -> str:
        """Where a file goes. One of a chapter that the book did not have goes to work/drafts/."""
        return self._paths.get(today, today)

    def data(self, today: str) -> bytes:
        """What the file that has this path today then holds."""
        return self._change.staged(self.path(today)) or b""
