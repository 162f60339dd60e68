"""What the author has decided about readers: their names, and whom to set aside or not wait for."""

from typing import NamedTuple

from vellum.core.storage.journal import Journal, Record
from vellum.desks.book.reads.events import (
    ReaderParted,
    ReaderRenamed,
    ReaderRestored,
    ReaderSetAside,
    ReaderWithdrawn,
)
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.subject import journaled_subject


class SetAside(NamedTuple):
    """A decision to leave out what a reader had answered by then."""

    record: Record
    reader: str
    """Under their present name."""
    reason: str
    chapter: int | None
    """If only their verdict on one chapter is left out, its present number."""


class Roster:
    """The author's decisions about readers, as they stand."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.renames: list[Record] = []
        """The changes of name that have not been taken back, in order."""
        for record in journal.of(ReaderRenamed, ReaderParted):
            if record.is_a(ReaderRenamed):
                self.renames.append(record)
            elif undone := self.last_rename_of(record.read(ReaderParted).reader):
                self.renames.remove(undone)
        self.set_aside: list[SetAside] = []
        for record in journal.of(ReaderSetAside, ReaderRestored):
            name = self.name_now(record.read(ReaderRestored).reader, record)
            if record.is_a(ReaderRestored):
                key = reader_key(name)
                self.set_aside = [each for each in self.set_aside if reader_key(each.reader) != key]
                continue
            _, reason, subject = record.read(ReaderSetAside)
            read_of = journaled_subject(subject) if subject else None
            if read_of or not subject:  # Else its chapter has been removed.
                self.set_aside.append(SetAside(record, name, reason, read_of and read_of.chapter))

    def name_now(self, name: str, since: Record) -> str:
        """What the reader who had this name at the time of a record is called now."""
        for record in self.renames:
            old, new, packet = record.read(ReaderRenamed)
            applies = not packet or packet == since.data.get("id")
            if applies and reader_key(old) == reader_key(name) and self._is_after(record, since):
                name = new
        return name

    def name_since(self, name: str, time: str) -> str:
        """Like `name_now`, for a name in another stream of the journal, which has only its time."""
        for record in self.renames:
            old, new, packet = record.read(ReaderRenamed)
            if not packet and reader_key(old) == reader_key(name) and record.time >= time:
                name = new
        return name

    def last_rename_of(self, old: str) -> Record | None:
        """The newest change that took this name from a reader."""
        key = reader_key(old)
        own = (r for r in reversed(self.renames) if reader_key(r.read(ReaderRenamed).old) == key)
        return next(own, None)

    def setting_aside(
        self, name: str, answer: Record, chapter: int | None = None
    ) -> SetAside | None:
        """The decision that leaves out an answer or, with `chapter`, its verdict on that."""
        key = reader_key(name)
        for each in self.set_aside:
            is_theirs = reader_key(each.reader) == key and each.chapter == chapter
            if is_theirs and self._has_seen(each.record, answer):
                return each
        return None

    def is_withdrawn(self, name: str, sent: Record) -> bool:
        """Whether the author has stopped waiting for a packet."""
        return any(
            reader_key(self.name_now(record.read(ReaderWithdrawn).reader, record))
            == reader_key(name)
            for record in self._journal.of(ReaderWithdrawn)
            if self._is_after(record, sent)
        )

    def _is_after(self, later: Record, earlier: Record) -> bool:
        return self._journal.position(later) > self._journal.position(earlier)

    def _has_seen(self, later: Record, earlier: Record) -> bool:
        """Unlike the order of the records, this is false for an answer from another machine."""
        return self._journal.latest([earlier, later]) == [later]
