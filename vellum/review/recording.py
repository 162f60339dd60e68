"""Reviews, for every desk: a reader is dispatched on sealed text and returns a receipt.

A desk names the subject and the role, and turns a reply into a `Receipt`. This module journals
the steps and reads them back.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from vellum.core.storage import objects
from vellum.core.storage.journal import REPAIRED, Journal, Record, Recorder
from vellum.review import secrecy
from vellum.review.seal import Seal

WITNESSED = "witnessed"
ATTESTED = "attested"


class Receipt(NamedTuple):
    """A reader's reply, and what its desk makes of it."""

    reply: str
    verdict: str
    opens: bool


class Dispatch(NamedTuple):
    record: Record
    id: str
    subject: str
    role: str
    route: str
    """How the text went out: `command`, `packet` or `host`."""
    reader: str
    seal: Seal
    details: dict[str, Any]


class Completion(NamedTuple):
    record: Record
    dispatch: Dispatch
    known_by: str
    """`witnessed` if vellum saw the reader reply, `attested` if the person vouched for it."""
    reader: str
    reply: str
    """The reply's id in the object store."""
    verdict: str
    opens: bool

    @property
    def run_id(self) -> str:
        """Names the dispatch and this reply to it: one packet may get several."""
        return f"{self.dispatch.id}/{self.record.hash[:12]}"


class Failure(NamedTuple):
    record: Record
    dispatch: Dispatch
    cause: str
    reply: str
    """The faulty reply's id in the object store. Empty if there is none to show."""


def dispatch(
    recorder: Recorder,
    subject: str,
    role: str,
    seal: Seal,
    *,
    route: str,
    reader: str = "",
    details: Mapping[str, Any] | None = None,
    dispatch_id: str = "",
) -> Dispatch:
    """`dispatch_id` is for an id that was given out beforehand."""
    from uuid import uuid4

    data = {
        "id": dispatch_id or str(uuid4()),
        "subject": subject,
        "role": role,
        "route": route,
        "reader": reader,
        "seal": seal.to_json(),
        "details": dict(details or {}),
    }
    return _dispatch(recorder.append("dispatched", data))


def complete(
    recorder: Recorder, sent: Dispatch, receipt: Receipt, *, known_by: str, reader: str
) -> Completion:
    data = {
        "dispatch": sent.id,
        "subject": sent.subject,
        "known_by": known_by,
        "reader": reader,
        "reply": objects.keep(recorder.change, receipt.reply),
        "verdict": receipt.verdict,
        "opens": receipt.opens,
    }
    return _completion(recorder.append("completed", data), sent)


def fail(recorder: Recorder, sent: Dispatch, cause: str, reply: str = "") -> None:
    kept = objects.keep(recorder.change, reply) if reply else None
    cause = secrecy.storable_cause(cause)
    data = {"dispatch": sent.id, "subject": sent.subject, "cause": cause, "reply": kept}
    recorder.append("failed", data)


def shown_data(record: Record) -> dict[str, Any]:
    """A record's fields, less any key that an earlier release stored from a failed reader."""
    data = dict(record.data)
    if record.event == "dispatched" and data["route"] == "command":
        data["reader"] = secrecy.storable_name(data["reader"])
    elif record.event == "failed":
        data["cause"] = secrecy.storable_cause(data["cause"])
        if data["cause"].startswith(secrecy.COMMAND_FAILED):
            data["reply"] = None
    return data


def _dispatch(record: Record) -> Dispatch:
    data = shown_data(record)
    names = (data[name] for name in ("id", "subject", "role", "route", "reader"))
    return Dispatch._make((record, *names, Seal.from_json(data["seal"]), data["details"]))


def _completion(record: Record, sent: Dispatch) -> Completion:
    names = ("known_by", "reader", "reply", "verdict", "opens")
    return Completion._make((record, sent, *(record.data[name] for name in names)))


class Reviews:
    """Every dispatch in a stream and what came of it, in the journal's order."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.dispatches: dict[str, Dispatch] = {}
        self.by_run_id: dict[str, Completion] = {}
        self._events: dict[str, list[Dispatch | Completion | Failure | Record]] = {}
        for record in journal.records:
            if record.event == REPAIRED:
                for subject in self._voided_by(record):
                    self._events.setdefault(subject, []).append(record)
            elif "subject" in record.data:
                self._events.setdefault(record.data["subject"], []).append(self._event(record))

    def _voided_by(self, repair: Record) -> set[str]:
        subjects = set(repair.data["voids"])
        if repair.data["unknown"]:
            # A record of which nothing is left may have been the reply to any open dispatch.
            subjects.update(s for s in self._events if self.unanswered(s))
        return subjects

    def unanswered(self, subject: str) -> list[Dispatch]:
        events = self.events(subject)
        ended = {e.dispatch.id for e in events if isinstance(e, Completion | Failure)}
        return [e for e in events if isinstance(e, Dispatch) and e.id not in ended]

    def _event(self, record: Record) -> Dispatch | Completion | Failure | Record:
        if record.event == "dispatched":
            self.dispatches[record.data["id"]] = made = _dispatch(record)
            return made
        sent = self.dispatches.get(record.data.get("dispatch", ""))
        if sent and record.event == "completed":
            completion = _completion(record, sent)
            self.by_run_id[completion.run_id] = completion
            return completion
        if sent and record.event == "failed":
            data = shown_data(record)
            return Failure(record, sent, data["cause"], data["reply"] or "")
        return record

    def events(self, subject: str) -> Sequence[Dispatch | Completion | Failure | Record]:
        """What happened to a subject. A bare record is a repair or the desk's own event."""
        return self._events.get(subject, ())

    def newest(self, completions: Sequence[Completion]) -> list[Completion]:
        """Those that no other follows. The last one stands: it shuts the gate if any does."""
        latest = {r.hash for r in self.journal.latest([c.record for c in completions])}
        found = [completion for completion in completions if completion.record.hash in latest]
        return sorted(found, key=lambda completion: not completion.opens)
