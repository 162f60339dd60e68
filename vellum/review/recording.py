"""Reviews, for every desk: a reader is dispatched on sealed text and returns a receipt.

A desk names the subject and the role, and turns a reply into a `Receipt`. This module journals
the steps and reads them back.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from vellum.core.shell import arguments
from vellum.core.storage import objects
from vellum.core.storage.events import event, to_data
from vellum.core.storage.journal import Journal, Record, Recorder, Repaired
from vellum.review import secrecy
from vellum.review.seal import Seal, SealedPart


class Route(StrEnum):
    """How the text went out to its reader."""

    COMMAND = "command"
    PACKET = "packet"
    HOST = "host"


class KnownBy(StrEnum):
    """How vellum knows that a reply is the reader's."""

    WITNESSED = "witnessed"
    """It saw the reader reply."""
    ATTESTED = "attested"
    """The person vouched for it."""


@event("dispatched")
class Dispatched(NamedTuple):
    """The journal event for sealed text going out to a reader."""

    id: str
    subject: str
    role: str
    route: Route
    reader: str
    seal: list[SealedPart]
    details: dict[str, Any]


@event("completed")
class Completed(NamedTuple):
    """The journal event for a usable reply."""

    dispatch: str
    subject: str
    known_by: KnownBy
    reader: str
    reply: str
    verdict: str
    opens: bool


@event("failed")
class Failed(NamedTuple):
    """The journal event for a dispatch that ended without a usable reply."""

    dispatch: str
    subject: str
    cause: str
    reply: str | None
    verdict: str = ""


@event("sitting")
class Sitting(NamedTuple):
    """The journal event for a sitting, other than the last, whose check words came back."""

    dispatch: str
    course: str
    """One hash for the text, the reader and the size of the parts."""
    number: int
    of: int
    notes: str
    """The id of the reader's notes in the object store."""


class About(NamedTuple):
    """The field by which any event, a desk's own too, joins the history of a subject."""

    subject: str = ""


class Receipt(NamedTuple):
    """A reader's reply, and what its desk makes of it."""

    reply: str
    verdict: str
    opens: bool


class Dispatch(NamedTuple):
    """One sending of sealed text to one reader, as read from its `Dispatched` record."""

    record: Record
    id: str
    subject: str
    role: str
    route: Route
    reader: str
    seal: Seal
    details: dict[str, Any]


class Completion(NamedTuple):
    """A `Completed` record, joined to its dispatch. `opens` is true if its verdict passes."""

    record: Record
    dispatch: Dispatch
    known_by: KnownBy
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
    """A `Failed` record, joined to its dispatch."""

    record: Record
    dispatch: Dispatch
    cause: str
    reply: str
    """The faulty reply's id in the object store. Empty if there is none to show."""
    verdict: str = ""
    """An unkind verdict that does not count because its reader did not prove the read."""


def dispatch(
    recorder: Recorder,
    subject: str,
    role: str,
    seal: Seal,
    *,
    route: Route,
    reader: str = "",
    details: Mapping[str, Any] | None = None,
    dispatch_id: str = "",
) -> Dispatch:
    """Records that sealed text went out. `dispatch_id` is for an id given out beforehand."""
    from uuid import uuid4

    dispatch_id = dispatch_id or str(uuid4())
    parts = list(seal.parts)
    sent = Dispatched(dispatch_id, subject, role, route, reader, parts, dict(details or {}))
    return _dispatch(recorder.add(sent))


def complete(
    recorder: Recorder, sent: Dispatch, receipt: Receipt, *, known_by: KnownBy, reader: str
) -> Completion:
    """Records a reply, and keeps its text."""
    kept = objects.keep(recorder.change, receipt.reply)
    done = Completed(sent.id, sent.subject, known_by, reader, kept, receipt.verdict, receipt.opens)
    return _completion(recorder.add(done), sent)


def fail(
    recorder: Recorder, sent: Dispatch, cause: str, reply: str = "", verdict: str = ""
) -> None:
    """Records that a dispatch ended without a usable reply."""
    kept = objects.keep(recorder.change, reply) if reply else None
    recorder.add(Failed(sent.id, sent.subject, secrecy.storable_cause(cause), kept, verdict))


def shown_data(record: Record) -> dict[str, Any]:
    """A record's fields, less any key that an earlier release stored from a failed reader."""
    if record.is_a(Dispatched):
        return record.data | {"reader": _dispatch(record).reader}
    if record.is_a(Failed):
        return record.data | to_data(_without_secrets(record.read(Failed)))
    return record.data


def _without_secrets(failed: Failed) -> Failed:
    cause = secrecy.storable_cause(failed.cause)
    reply = None if cause.startswith(secrecy.COMMAND_FAILED) else failed.reply
    return failed._replace(cause=cause, reply=reply)


def _dispatch(record: Record) -> Dispatch:
    sent = record.read(Dispatched)
    reader = arguments.storable_name(sent.reader) if sent.route is Route.COMMAND else sent.reader
    seal = Seal(tuple(sent.seal))
    return Dispatch(
        record, sent.id, sent.subject, sent.role, sent.route, reader, seal, sent.details
    )


def _completion(record: Record, sent: Dispatch) -> Completion:
    done = record.read(Completed)
    return Completion(
        record, sent, done.known_by, done.reader, done.reply, done.verdict, done.opens
    )


class Reviews:
    """Every dispatch in a stream and what came of it, in the journal's order."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.dispatches: dict[str, Dispatch] = {}
        self.by_run_id: dict[str, Completion] = {}
        self._events: dict[str, list[Dispatch | Completion | Failure | Record]] = {}
        for record in journal.records:
            if record.is_a(Repaired):
                for subject in self._voided_by(record.read(Repaired)):
                    self._events.setdefault(subject, []).append(record)
            elif subject := record.read(About).subject:
                self._events.setdefault(subject, []).append(self._event(record))

    def _voided_by(self, repair: Repaired) -> set[str]:
        """The subjects whose verdicts can no longer be trusted after this repair."""
        subjects = set(repair.voids)
        if repair.unknown:
            # A record of which nothing is left may have been the reply to any open dispatch.
            subjects.update(s for s in self._events if self.unanswered(s))
        return subjects

    def unanswered(self, subject: str) -> list[Dispatch]:
        """A subject's dispatches that have neither a reply nor a failure."""
        events = self.events(subject)
        ended = {e.dispatch.id for e in events if isinstance(e, Completion | Failure)}
        return [e for e in events if isinstance(e, Dispatch) and e.id not in ended]

    def _event(self, record: Record) -> Dispatch | Completion | Failure | Record:
        if record.is_a(Dispatched):
            made = _dispatch(record)
            self.dispatches[made.id] = made
            return made
        if record.is_a(Completed):
            sent = self.dispatches.get(record.read(Completed).dispatch)
            if sent:
                completion = _completion(record, sent)
                self.by_run_id[completion.run_id] = completion
                return completion
        if record.is_a(Failed):
            failed = _without_secrets(record.read(Failed))
            if sent := self.dispatches.get(failed.dispatch):
                return Failure(record, sent, failed.cause, failed.reply or "", failed.verdict)
        return record

    def events(self, subject: str) -> Sequence[Dispatch | Completion | Failure | Record]:
        """What happened to a subject. A bare record is a repair or the desk's own event."""
        return self._events.get(subject, ())

    def newest(self, completions: Sequence[Completion]) -> list[Completion]:
        """The completions that no other follows, with any that shuts the gate last.

        The last one is the one that stands.
        """
        latest = {r.hash for r in self.journal.latest([c.record for c in completions])}
        found = [completion for completion in completions if completion.record.hash in latest]
        return sorted(found, key=lambda completion: not completion.opens)
