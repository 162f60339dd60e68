"""The `renumbered` journal record, by which earlier reads follow their chapters."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.core.storage.journal import Journal, Record, Repaired
from vellum.review.recording import About
from vellum.review.seal import SealedPart

_BLIND = "blind "

Moves = Mapping[str, str]
"""Where each chapter went. A place is a number, or a token that stands for outside the book."""


@event("renumbered")
class ChaptersMoved(NamedTuple):
    """The journal event for one renumbering."""

    moves: dict[str, str]
    why: str
    split: dict[str, str] = {}  # noqa: RUF012 - never written to
    """For each new chapter that was split off, by its new number: the old number of its source."""
    joined: dict[str, str] = {}  # noqa: RUF012 - never written to
    """For each absorbed chapter, by its old number: the new number of the one that holds it."""


class _WithSeal(NamedTuple):
    """The field in which a dispatch or a report's notice names chapters."""

    seal: list[SealedPart] | None = None


def as_numbered_now(journal: Journal) -> Journal:
    """The journal as if every chapter had always had its present number."""
    if not journal.of(ChaptersMoved):
        return journal
    unaware = _unaware_of(journal)
    records = (_renamed(record, unaware[record.hash]) for record in journal.records)
    return Journal(records, journal.damage)


def moves_since(journal: Journal, record: Record) -> Moves:
    """Where each chapter has gone since this record was written."""
    return chained(_unaware_of(journal)[record.hash])


def numbers_since(
    journal: Journal, record: Record, numbers: Iterable[int]
) -> dict[int, int | None]:
    """Today's number of each chapter that had one of these when the record was written.

    None for one that has left the book. Its file may have been missing all along.
    """
    series = _unaware_of(journal)[record.hash]
    return {number: _number_after(number, series) for number in numbers}


def _number_after(number: int, series: Iterable[Moves]) -> int | None:
    place = str(number)
    for moves in series:
        named = [int(each) for each in (*moves, *moves.values()) if each.isdecimal()]
        if place not in moves and place.isdecimal() and int(place) >= max(named, default=0):
            # A renumbering names no place beyond the last file, but those move along too.
            grown = sum(new.isdecimal() - old.isdecimal() for old, new in moves.items())
            place = str(int(place) + grown)
        else:
            place = moves.get(place, place)
    return int(place) if place.isdecimal() else None


def _unaware_of(journal: Journal) -> dict[str, list[Moves]]:
    """For each record, the renumberings that it did not follow: later or concurrent ones."""
    every = {r.hash: r.read(ChaptersMoved).moves for r in journal.of(ChaptersMoved)}
    seen: dict[str, frozenset[str]] = {}
    last: frozenset[str] = frozenset()
    for record in journal.records:
        # Where a repair has cut the chain, the order of the records is all that is known.
        last = frozenset().union(*(seen.get(earlier, last) for earlier in record.prev))
        if record.hash in every:
            last |= {record.hash}
        seen[record.hash] = last

    def missed(known: frozenset[str]) -> list[Moves]:
        return [moves for renumbering, moves in every.items() if renumbering not in known]

    return {record_hash: missed(known) for record_hash, known in seen.items()}


def _followed(place: str, series: Iterable[Moves]) -> str:
    for moves in series:
        place = moves.get(place, place)
    return place


def chained(series: list[Moves]) -> Moves:
    """Joins a series of renumberings into one.

    Tokens are never used twice, so the result is one to one and can be turned round.
    """
    joined: dict[str, str] = {}
    for moves in series:
        reached = set(joined.values())
        moved_again = {start: moves.get(end, end) for start, end in joined.items()}
        newly_moved = {start: end for start, end in moves.items() if start not in reached}
        joined = moved_again | newly_moved
    return {start: end for start, end in joined.items() if start != end}


def _renamed(record: Record, series: list[Moves]) -> Record:
    """The record with each chapter that it names under its present number."""

    def now(subject: str) -> str:
        is_blind = subject.startswith(_BLIND)
        return _BLIND + _followed(subject.removeprefix(_BLIND), series) if is_blind else subject

    data = dict(record.data)
    if record.is_a(Repaired):
        data["voids"] = [now(subject) for subject in record.read(Repaired).voids]
    elif (subject := record.read(About).subject).startswith(_BLIND):
        data["subject"] = now(subject)
        # The beta read's seal keeps its numbers: a new order is a change to what was read.
        if seal := record.read(_WithSeal).seal:
            data["seal"] = [[_followed(name, series), *rest] for name, *rest in seal]
    return record._replace(data=data)
