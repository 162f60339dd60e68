"""Which of the journal's changes are no longer in effect."""

from vellum.core.storage.journal import Journal, Record
from vellum.desks.book.revising.changes import Changed, Undone
from vellum.desks.book.revising.snapshots import BookRestored, SnapshotTaken


def taken_back(journal: Journal) -> set[str]:
    """The hashes of the records whose change was undone, or left behind by a restore of the book.

    One is back in effect once that undo or restore is itself taken back. Ask it only about
    records of changes to the files: a verdict stands whatever became of the text.
    """
    if not journal.of(Undone, BookRestored):
        return set()
    hashes = [record.hash for record in journal.records]
    place = {record_hash: index for index, record_hash in enumerate(hashes)}
    parts = {r.hash: [*r.read(Changed).records, r.hash] for r in journal.of(Changed)}
    # A snapshot holds the files as they were before any record of its own change.
    start = {record.hash: place[record.hash] for record in journal.of(SnapshotTaken)}
    for own in parts.values():
        first = min(place[part] for part in own if part in place)
        start.update(dict.fromkeys(own, first))
    gone: frozenset[str] = frozenset()
    gone_before: list[frozenset[str]] = []
    for index, record in enumerate(journal.records):
        gone_before.append(gone)
        if record.is_a(BookRestored) and (snapshot := record.read(BookRestored).snapshot) in start:
            then, now = start[snapshot], start.get(record.hash, index)
            gone = gone_before[min(then, index)].union(hashes[then:now])
        elif record.is_a(Undone) and (change := record.read(Undone).change) in parts:
            since = (each for each in gone if place.get(each, -1) > place[change])
            gone = gone_before[min(start[change], index)].union(parts[change], since)
    return set(gone)


def changes_in_effect(journal: Journal) -> list[Record]:
    """The records of the changes that can still be undone, oldest first."""
    gone = taken_back(journal)
    return [record for record in journal.of(Changed) if record.hash not in gone]
