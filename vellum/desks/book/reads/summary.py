"""A read as `vellum provenance` and the export manifest describe it."""

from collections.abc import Iterator
from typing import Any

from vellum.desks.book.reads.coverage_summary import CoverageSummary
from vellum.desks.book.reads.events import ReaderRenamed, VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding, day_of
from vellum.desks.book.reads.in_brief import all_tries, has_overall_mark
from vellum.desks.book.reads.voices import Tier, answers_of
from vellum.review.recording import Completion, KnownBy

_TIERS = {Tier.PERSON: "people", Tier.MODEL: "models", Tier.ELSEWHERE: "elsewhere"}


def describe(read: Read) -> dict[str, Any]:
    """A read as JSON data: its verdict, its records, its history and whether it holds."""
    check, tries = read_check(read), read.tries
    summary = CoverageSummary(read) if read.coverage else None
    carried_words = summary.carried_by if summary else {}
    said = read.said
    return {
        "kind": read.subject.kind,
        "chapter": read.subject.chapter,
        "file": read.file,
        "required": read.required,
        "verdict": read.verdict or None,
        "axes": said.axes if said else {},
        "reader": read.reader or None,
        "date": read.date or None,
        "records": read.records,
        "binding": read.binding or None,
        "first_seen": read.first_seen or None,
        "adopted": read.is_adopted,
        "carried": [
            {
                "date": c.time[:10],
                "reason": c.read(VerdictCarried).reason,
                "words": carried_words.get(c.hash, 0),
            }
            for c in read.carries
        ],
        "history": [attempt.verdict for attempt in tries if attempt.verdict],
        "tries": [{**attempt._asdict(), "kind": kind} for kind, attempt in all_tries(read)],
        "round": _round(read),
        "awaited": awaited_json(read),
        "set_aside": set_asides(read),
        "renamed": list(_renames(read)),
        "coverage": summary and {**summary.sums, "readers": [s._asdict() for s in summary.shares]},
        "packets": list(_packets(read)),
        "answers": list(_answers(read)),
        "ok": check.passed,
        "problems": [finding.issue for finding in check.failures],
    }


def _round(read: Read) -> dict[str, Any] | None:
    """The answers that decide, or that did until they lapsed."""
    if read.round is None:
        return None
    readers = []
    for voice in read.round.counted:
        said = answers_of(read.book).said(voice)
        readers.append(
            {
                "reader": voice.name,
                "date": day_of(voice.record),
                "verdict": voice.verdict,
                "axes": said.axes if said else {},
                "overall": has_overall_mark(read, voice),
            }
        )
    return {"of": _TIERS[read.round.tier], "lapsed": read.round.has_lapsed, "readers": readers}


def awaited_json(read: Read) -> dict[str, list[str]] | None:
    """Who has answered and who has not. None unless a packet is out."""
    awaited = read.awaited
    return {"back": awaited.back, "out": list(awaited.out)} if awaited.out else None


def set_asides(read: Read) -> list[dict[str, Any]]:
    """The author's decisions that leave out an answer to a read, as JSON data."""
    return [
        {"reader": reader, "date": day_of(record), "chapter": chapter, "reason": reason}
        for record, reader, reason, chapter in read.set_aside
    ]


def _renames(read: Read) -> Iterator[dict[str, str]]:
    """The names that the author changed. They hold for every read, and the beta read lists them."""
    for record in answers_of(read.book).roster.renames if read.subject.is_beta else ():
        old, new, _ = record.read(ReaderRenamed)
        yield {"date": day_of(record), "old": old, "new": new}


def _packets(read: Read) -> Iterator[dict[str, Any]]:
    unanswered = {sent.id for sent in read.book.reviews.unanswered(read.subject.id)}
    for sent in read.history.packets():
        yield {
            "id": sent.id,
            "reader": sent.reader or None,
            "date": sent.record.time[:10],
            "reread": "reread" in sent.details,
            "answered": sent.id not in unanswered,
        }


def _answers(read: Read) -> Iterator[dict[str, Any]]:
    """Every answer that a person gave, whether or not it still counts."""
    for event in read.history.events:
        if isinstance(event, Completion) and event.known_by is KnownBy.ATTESTED:
            yield {
                "reader": event.reader,
                "date": event.record.time[:10],
                "verdict": event.verdict,
                "reread": "reread" in event.dispatch.details,
                "binding": read.binding if event in read.completions else _own_binding(read, event),
                "counted": event in read.completions,
            }


def _own_binding(read: Read, answer: Completion) -> Binding:
    is_as_read = answers_of(read.book).texts.is_present(read.subject, answer.dispatch.seal)
    return Binding.BOUND if is_as_read else Binding.STALE
