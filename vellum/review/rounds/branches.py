"""Which branch of a merged journal a run goes on from.

Two branches may each seal, judge and hand off. Read by the clock, one's seal would land among
the other's reviews. So at each merge one branch is followed whole, and the rest come after it.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vellum.core.storage.journal import Journal, Record
from vellum.review.recording import Completed, Dispatched
from vellum.review.rounds.events import Approved, HandedOff, Sealed
from vellum.review.seal import seal_hash


class Course(NamedTuple):
    """A run's records, in the order in which they take effect."""

    journal: Journal
    aside: Collection[str] = ()
    """The hashes of the records on the branches that were not followed."""
    is_open: bool = False
    """Whether no record since the last merge says which branch was kept, so the files must."""


def course_of(journal: Journal, held: str = "") -> Course:
    """Orders a run's records. `held` is the hash that a seal of its files would have now.

    The branch that is followed is the one whose files the merge kept. The next record that names
    a seal tells which that was.
    """
    heads = journal.heads
    if len(heads) < 2 and all(len(record.prev) < 2 for record in journal.records):
        return Course(journal)
    backwards: list[Record] = []
    aside: set[str] = set()
    is_open, is_told = False, False
    while tips := journal.find(heads):
        tip = tips[0]
        if len(tips) > 1:
            branches = [journal.leading_to([each]) for each in tips]
            shared = set.intersection(*({record.hash for record in each} for each in branches))
            own = [record for record in journal.leading_to(tips) if record.hash not in shared]
            if any(len(journal.find(record.prev)) < len(record.prev) for record in own):
                break  # A lost record has cut one line in two, which is no merge.
            followed = max(branches, key=lambda each: _claim(journal, each, shared, held))
            tip = followed[-1]
            kept = {record.hash for record in followed}
            left = [record for record in own if record.hash not in kept]
            backwards += reversed(left)
            aside.update(record.hash for record in left)
            is_open |= not is_told
        backwards.append(tip)
        if named := _seal_named(tip):
            held, is_told = named, True
        heads = tip.prev
    ordered = [*journal.leading_to(tips), *reversed(backwards)]
    return Course(journal.reordered(ordered), aside, is_open)


def _claim(
    journal: Journal, branch: Sequence[Record], shared: Collection[str], held: str
) -> tuple[int, ...]:
    """Ranks a branch: by whether the files are its own, and then by how far it has got."""
    own = [record for record in branch if record.hash not in shared]
    handoffs = [record for record in own if record.is_a(HandedOff)]
    return (
        _last_seal(branch) == held,
        _last_seal(handoffs) == held,
        max(map(journal.position, handoffs), default=-1),
        any(record.is_a(Approved) for record in own),
        sum(record.is_a(Completed) for record in own),
        journal.position(branch[-1]),
    )


def _last_seal(records: Sequence[Record]) -> str | None:
    return next(filter(None, map(_seal_named, reversed(records))), None)


def _seal_named(record: Record) -> str | None:
    """The hash of the seal that the run had when this record was made, if the record says."""
    if record.is_a(Sealed):
        return seal_hash(record.read(Sealed).seal)
    if record.is_a(Dispatched):
        return seal_hash(record.read(Dispatched).seal)
    if record.is_a(Approved):
        return record.read(Approved).seal
    return record.read(HandedOff).seal if record.is_a(HandedOff) else None
