"""A read as `vellum provenance` and the export manifest describe it."""

from collections.abc import Iterator
from typing import Any

from vellum.desks.book.reads.events import VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.sealed import is_present
from vellum.review.recording import Completion, KnownBy


def describe(read: Read) -> dict[str, Any]:
    """A read as JSON data: its verdict, its records, its history and whether it holds."""
    check, tries = read_check(read), read.tries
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
            {"date": c.time[:10], "reason": c.read(VerdictCarried).reason} for c in read.carries
        ],
        "history": [attempt.verdict for attempt in tries if attempt.verdict],
        "tries": [attempt._asdict() for attempt in tries],
        "packets": list(_packets(read)),
        "answers": list(_answers(read)),
        "ok": check.passed,
        "problems": [finding.issue for finding in check.failures],
    }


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
    is_as_read = is_present(read.book, read.subject, answer.dispatch.seal)
    return Binding.BOUND if is_as_read else Binding.STALE
