"""The divisions of a manuscript that the author may pick from."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed
from vellum.desks.book.importing.dividing.divisions import Division
from vellum.desks.book.importing.dividing.shape import Shape
from vellum.desks.book.importing.dividing.ways import WHOLE

_MOST = 3
_HEADINGS_SHOWN = 3


class Offer(NamedTuple):
    """A division, with what the author needs in order to judge it."""

    number: int
    division: Division
    shape: Shape

    @property
    def summary(self) -> str:
        how = "undivided" if self.division.name == WHOLE else f"divided {self.division.description}"
        return f"{counted(len(self.shape.sizes), 'chapter')}, {how}"

    @property
    def sizes(self) -> dict[str, int]:
        """The words of its shortest, its middling and its longest chapter, and of its matter."""
        sizes = self.shape.sizes or [0]
        return {
            "shortest": min(sizes),
            "median": round(median(sizes)),
            "longest": max(sizes),
            "matter": self.shape.matter,
        }

    @property
    def headings(self) -> list[str]:
        return [piece.name for piece in self.shape.chapters[:_HEADINGS_SHOWN]]


Pick = Callable[[Sequence[Offer], bool], int]
"""Is given the offers, and whether the best is doubted. Returns the number of one, or 0."""


def pick_none(offers: Sequence[Offer], is_doubted: bool) -> int:
    return 0


def offers_of(divisions: Sequence[Division]) -> list[Offer]:
    """The best few that differ, numbered from 1. After the first, the plausible go ahead."""
    shapes: dict[tuple[int, ...], tuple[Division, Shape]] = {}
    for division in divisions:
        shape = Shape(division.pieces)
        shapes.setdefault((*shape.sizes, shape.matter), (division, shape))
    best, *rest = shapes.values()
    rest.sort(key=lambda each: bool(each[1].doubts))
    return [Offer(number, *each) for number, each in enumerate([best, *rest][:_MOST], 1)]


def numbered(offers: Sequence[Offer], number: int) -> Offer:
    """The offer that `--division` names."""
    if not 1 <= number <= len(offers):
        numbers = listed([str(offer.number) for offer in offers], "or")
        fix = f"Give {numbers}. `vellum import SOURCE --dry-run` shows what each is."
        raise VellumError(f"There is no division {number} of this manuscript.", fix)
    return offers[number - 1]
