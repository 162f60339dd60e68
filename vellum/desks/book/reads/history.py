"""What the journal holds about one read, in order: its tries, packets, notices and carries."""

import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import Literal, NamedTuple

from vellum.core.storage.journal import Record, Repaired
from vellum.desks.book.reads.events import (
    NOTICES,
    ReportAdopted,
    ReportNoted,
    ReportSeen,
    VerdictCarried,
)
from vellum.review.recording import Completion, Dispatch, Failure, KnownBy, Reviews, Route


class Binding(StrEnum):
    """How a verdict stands to the text as it is now."""

    BOUND = "bound"
    """The text is as it was read."""
    STALE = "stale"
    """Some of it is unread, or so much has changed that the verdict has lapsed."""
    CARRIED = "carried"
    """It has changed a little, and the author has signed for that."""
    EXTENDED = "extended"
    """The verdict is on an earlier text, and every change since has been read or carried."""
    UNBOUND = "unbound"
    """vellum did not see which text was read."""
    NO_REPORT = ""


class Try(NamedTuple):
    """One entry in a read's history, whether or not it ended in a verdict."""

    date: str
    reader: str
    known_by: KnownBy | Literal["failed", "unfinished", "repair", "adopted", "seen"]
    verdict: str
    """Empty if the run gave none."""
    cause: str = ""
    reread: bool = False
    unproved: str = ""
    """An unkind verdict that did not count, since its reader could not show that it had read."""


def reader_key(name: str) -> str:
    """A reader's name in a form for comparing, whatever its case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class ReadHistory:
    """The journal's events about one subject. Those before a journal repair no longer count."""

    def __init__(self, reviews: Reviews, subject: str) -> None:
        self._subject = subject
        self._reviews = reviews
        self.events = reviews.events(subject)
        repairs = [i for i, e in enumerate(self.events) if _is_repair(e)]
        self.was_voided = bool(repairs)
        live = self.events[repairs[-1] + 1 :] if repairs else self.events
        self.completions = [event for event in live if isinstance(event, Completion)]
        self.records = [event for event in live if isinstance(event, Record)]
        self.noticed = [record for record in self.records if record.is_a(*NOTICES)]
        self.notices = [record.read(ReportNoted) for record in self.noticed]
        self.carries = [record for record in self.records if record.is_a(VerdictCarried)]

    def tries(self) -> Iterator[Try]:
        """Yields every try in order, with those that failed or that a repair voided."""
        unanswered = {sent.id for sent in self._reviews.unanswered(self._subject)}
        last_report = None
        for event in self.events:
            if isinstance(event, Completion):
                reread = "reread" in event.dispatch.details
                yield Try(
                    day_of(event.record), event.reader, event.known_by, event.verdict, "", reread
                )
            elif isinstance(event, Failure):
                yield Try(
                    day_of(event.record),
                    event.dispatch.reader,
                    "failed",
                    "",
                    event.cause,
                    unproved=event.verdict,
                )
            elif isinstance(event, Dispatch):
                if event.id in unanswered and event.route != Route.PACKET:
                    yield Try(day_of(event.record), event.reader, "unfinished", "")
            elif event.is_a(Repaired):
                yield Try(
                    day_of(event), "", "repair", "", "A journal repair voided the tries before."
                )
            elif event.is_a(*NOTICES):
                notice = event.read(ReportNoted)
                is_adopted = event.is_a(ReportAdopted)
                is_new_verdict = last_report is None or notice.verdict != last_report.verdict
                is_new_report = last_report is None or notice.report != last_report.report
                # A released version also took a new transcript for a new read.
                if is_new_verdict or (notice.renews and (is_new_report or event.is_a(ReportSeen))):
                    yield Try(
                        day_of(event), "", "adopted" if is_adopted else "seen", notice.verdict
                    )
                last_report = notice

    def packets(self) -> list[Dispatch]:
        """The dispatches that were made for people, oldest first."""
        return [e for e in self.events if isinstance(e, Dispatch) and e.route == Route.PACKET]


def _is_repair(event: object) -> bool:
    return isinstance(event, Record) and event.is_a(Repaired)


def day_of(record: Record) -> str:
    return record.time[:10]
