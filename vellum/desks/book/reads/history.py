"""What the journal says about one read: who answered, what stands, and what was carried."""

import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from vellum.core.storage.journal import Record, Repaired
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.events import ReportAdopted, ReportSeen, VerdictCarried
from vellum.desks.book.reads.sealed import is_present, present_hash_with_logs
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion, Dispatch, Failure, KnownBy, Route
from vellum.review.seal import Seal, seal_hash


class Binding(StrEnum):
    """How a verdict stands to the text as it is now."""

    BOUND = "bound"
    """The text is as it was read."""
    STALE = "stale"
    CARRIED = "carried"
    """It has changed a little, and the author has signed for that."""
    UNBOUND = "unbound"
    """vellum did not see which text was read."""
    NO_REPORT = ""


class Reading(NamedTuple):
    """One reader's verdict on one sealed text: a completion, or a report as first seen."""

    record: Record
    reader: str
    seal: Seal


class Try(NamedTuple):
    """One entry in a read's history, whether or not it ended in a verdict."""

    date: str
    reader: str
    known_by: KnownBy | Literal["failed", "unfinished", "repair", "adopted", "seen"]
    verdict: str
    """Empty if the run gave none."""
    cause: str = ""
    reread: bool = False


def reader_key(name: str) -> str:
    """A reader's name in a form for comparing, whatever its case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def reading_of(completion: Completion) -> Reading:
    return Reading(completion.record, completion.reader, completion.dispatch.seal)


class ReadHistory:
    """The journal's events about one subject. Those before a journal repair no longer count."""

    def __init__(self, book: Book, subject: Subject) -> None:
        self._book = book
        self._subject = subject
        self._reviews = book.reviews
        self.events = self._reviews.events(subject.id)
        repairs = [i for i, e in enumerate(self.events) if _is_repair(e)]
        self.was_voided = bool(repairs)
        live = self.events[repairs[-1] + 1 :] if repairs else self.events
        self.completions = [event for event in live if isinstance(event, Completion)]
        records = [event for event in live if isinstance(event, Record)]
        self._noticed = [record for record in records if record.is_a(ReportSeen, ReportAdopted)]
        self.notices = [record.read(ReportSeen) for record in self._noticed]
        self._carries = [record for record in records if record.is_a(VerdictCarried)]

    @cached_property
    def present_seal(self) -> str:
        """The hash that the text would be sealed with now."""
        return seal_hash(self._subject.parts(self._book))

    def is_present(self, seal: Seal) -> bool:
        """Whether the seal is of the text as it is now."""
        return seal.hash == self.present_seal or is_present(self._book, self._subject, seal)

    @cached_property
    def _present_hashes(self) -> set[str]:
        return {self.present_seal, present_hash_with_logs(self._book, self._subject)}

    def carry_of(self, reading: Reading) -> Record | None:
        """The author's signature for the change from this reading to the present text."""
        if not self._carries:
            return None
        # It also covers an answer that comes in later on the same text.
        text = reading.seal.hash
        alike = {c.record.hash for c in self.completions if c.dispatch.seal.hash == text}
        alike.add(reading.record.hash)
        for record in self._carries:
            carry = record.read(VerdictCarried)
            if not alike.isdisjoint(carry.readings) and carry.to in self._present_hashes:
                return record
        return None

    def binding_of(self, reading: Reading) -> Binding:
        if self.is_present(reading.seal):
            return Binding.BOUND
        return Binding.CARRIED if self.carry_of(reading) else Binding.STALE

    @cached_property
    def baseline(self) -> Reading | None:
        """The prose as it stood when a report from elsewhere was first seen or last renewed."""
        noticed = zip(self._noticed, self.notices, strict=True)
        renewing = [record for record, notice in noticed if notice.renews]
        if not renewing:
            return None
        record = self._reviews.journal.latest(renewing)[0]
        return Reading(record, "", Seal(tuple(record.read(ReportSeen).seal or ())))

    @cached_property
    def newest(self) -> list[Completion]:
        """The completions that nothing has replaced. The last of them stands."""
        return self._reviews.newest(self._in_turn(self.completions))

    @cached_property
    def answers(self) -> list[Completion]:
        """Each person's newest answers."""
        by_reader: dict[str, list[Completion]] = {}
        for completion in self.completions:
            if completion.known_by is KnownBy.ATTESTED:
                by_reader.setdefault(reader_key(completion.reader), []).append(completion)
        return [self._reviews.newest(self._in_turn(own))[-1] for own in by_reader.values()]

    @property
    def is_pooled(self) -> bool:
        """Whether what stands is people's beta answers, which add up."""
        return (
            self._subject.is_beta
            and bool(self.newest)
            and self.newest[-1].known_by is KnownBy.ATTESTED
        )

    @cached_property
    def standing(self) -> list[Completion]:
        """The completions from which the report is to be written."""
        if not self.is_pooled:
            return self.newest[-1:]
        current = [a for a in self.answers if self.binding_of(reading_of(a)) is not Binding.STALE]
        last_text = self.newest[-1].dispatch.seal.hash
        return current or [a for a in self.answers if a.dispatch.seal.hash == last_text]

    def _in_turn(self, completions: list[Completion]) -> list[Completion]:
        """Drops late answers on an older text, so that they cannot displace a newer read."""
        position = self._reviews.journal.position
        kept: list[Completion] = []
        for completion in completions:
            sent = completion.dispatch
            last = kept[-1].dispatch if kept else sent
            is_late = position(sent.record) < position(last.record)
            if not is_late or sent.seal.hash == last.seal.hash or self.is_present(sent.seal):
                kept.append(completion)
        return kept

    def tries(self) -> Iterator[Try]:
        """Yields every try in order, with those that failed or that a repair voided."""
        unanswered = {sent.id for sent in self._reviews.unanswered(self._subject.id)}
        noted = ""
        for event in self.events:
            if isinstance(event, Completion):
                reread = "reread" in event.dispatch.details
                yield Try(
                    _day(event.record), event.reader, event.known_by, event.verdict, "", reread
                )
            elif isinstance(event, Failure):
                yield Try(_day(event.record), event.dispatch.reader, "failed", "", event.cause)
            elif isinstance(event, Dispatch):
                if event.id in unanswered and event.route != Route.PACKET:
                    yield Try(_day(event.record), event.reader, "unfinished", "")
            elif event.is_a(Repaired):
                yield Try(
                    _day(event), "", "repair", "", "A journal repair voided the tries before."
                )
            elif event.is_a(ReportSeen, ReportAdopted):
                notice = event.read(ReportSeen)
                if notice.renews or notice.verdict != noted:
                    noted = notice.verdict
                    is_adopted = event.is_a(ReportAdopted)
                    yield Try(_day(event), "", "adopted" if is_adopted else "seen", noted)

    def packets(self) -> list[Dispatch]:
        """The dispatches that were made for people, oldest first."""
        return [e for e in self.events if isinstance(e, Dispatch) and e.route == Route.PACKET]


def _is_repair(event: object) -> bool:
    return isinstance(event, Record) and event.is_a(Repaired)


def _day(record: Record) -> str:
    return record.time[:10]
