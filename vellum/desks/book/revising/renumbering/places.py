"""The book as it is to be, as a list of places, and the number that each place gets."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from vellum.desks.book.revising.renumbering.shift import Shift


class Place(NamedTuple):
    """One chapter of the book as it is to be."""

    old: int | None
    """Today's number of the chapter whose file it continues, or None for a new file.

    A number that has no chapter says where that gap in the numbering is to be.
    """
    absorbs: tuple[int, ...] = ()
    """Today's chapters that are joined into it."""
    split_from: int | None = None
    """For a new file, the chapter that its prose came from."""
    body: str | None = None
    """Everything under its frontmatter. None keeps what is there."""
    fields: Mapping[str, object] = {}
    """Fields to set. They win over those that are worked out, such as labels."""
    moved: bool = False
    """It is the one that moves. Of two neighbours that change places, either might be."""


class Plan(NamedTuple):
    """Places with their numbers."""

    numbers: list[int]
    """The number of each place that was given."""
    places: dict[int, Place]
    """The chapters by their new numbers, without the gaps."""
    staying: frozenset[int]
    """Today's numbers of the chapters that keep their order, while others move among them."""
    shift: Shift

    @property
    def splits(self) -> dict[int, int]:
        """For each chapter that is split off, by its new number: today's number of its source."""
        return {n: p.split_from for n, p in self.places.items() if p.split_from is not None}


def plan(places: Sequence[Place], chapters: Collection[int]) -> Plan:
    """Numbers the places, given today's chapters.

    A gap that no place names stays before the chapter that followed it. A new chapter that stands
    at such a gap, or at the end, fills it, and so gets the outline that was waiting there.
    """
    named = [n for place in places for n in (place.old, *place.absorbs) if n is not None]
    if len(named) != len(set(named)):
        raise ValueError(f"A chapter has two places: {named}")
    known = {*chapters, *named}
    last = max(known, default=0)
    gaps = [number for number in range(last, 0, -1) if number not in known]
    staying = _in_order([p.old for p in places if p.old is not None and not p.moved])
    following = _next_staying(places, staying)
    slots: list[int | None] = []
    indexes = []
    for place, limit in zip(places, following, strict=True):
        slot = place.old
        if slot is not None and slot in staying:
            while gaps and gaps[-1] < slot:
                slots.append(gaps.pop())
        elif slot is None and place.split_from is None and not place.absorbs:
            if gaps and (limit is None or gaps[-1] < limit):
                slot = gaps.pop()
            elif limit is None:
                slot = last = last + 1
        indexes.append(len(slots))
        slots.append(slot)
    slots += reversed(gaps)
    first = 0 if slots[:1] == [0] else 1
    numbers = [first + index for index in indexes]
    numbered = dict(zip(numbers, places, strict=True))
    shift = Shift(
        kept={old: first + index for index, old in enumerate(slots) if old is not None},
        joined={old: number for number, place in numbered.items() for old in place.absorbs},
        gone=frozenset(chapters).difference(slots),
        arrivals=tuple(first + index for index, old in enumerate(slots) if old is None),
        beyond=first + len(slots) - last - 1,
    )
    real = {n: place for n, place in numbered.items() if place.old is None or place.old in chapters}
    return Plan(numbers, real, staying.intersection(chapters), shift)


def _next_staying(places: Sequence[Place], staying: Collection[int]) -> list[int | None]:
    """For each place, the nearest chapter at or after it that stays."""
    found: list[int | None] = []
    nearest = None
    for place in reversed(places):
        if place.old in staying:
            nearest = place.old
        found.append(nearest)
    return found[::-1]


def _in_order(numbers: list[int]) -> frozenset[int]:
    """The most of these numbers that stand in rising order."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        before[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    chain = []
    link = ends[-1] if ends else None
    while link is not None:
        chain.append(link)
        link = before[link]
    return frozenset(chain)
