"""What only a plan's journal holds: generations, dispatch ids, questions and an override."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.core.storage.journal import Record, Repaired
from vellum.review.recording import Completed, Dispatch, Dispatched, Failed, Sitting, shown_data
from vellum.review.rounds.events import (
    RESUMING,
    Approved,
    Continued,
    Declined,
    HandedOff,
    Paused,
    Sealed,
    Started,
)
from vellum.review.rounds.runs import Run
from vellum.review.seal import SealedPart

UNVERIFIED = "UNVERIFIED"


class AskedBy(StrEnum):
    """Who put a question to the person: the agent's host, or vellum in a terminal."""

    HOST = "host"
    TERMINAL = "terminal"


@event("baseline_recorded")
class BaselineRecorded(NamedTuple):
    """The declared paths were surveyed, just before a seal."""

    generation: int
    baseline: str
    """Its id in the object store."""


@event("sealed")
class PlanSealed(NamedTuple):
    """A plan's seal, which begins a generation."""

    seal: list[SealedPart]
    generation: int
    baseline: str


@event("allocated")
class Allocated(NamedTuple):
    """A dispatch id was given out with a prompt."""

    id: str
    role: str
    generation: int
    round: int
    shows_revision: bool = False
    """Whether its prompt told of any changes and open findings. The first release's did not."""


@event("question_observed")
class QuestionObserved(NamedTuple):
    """A question was put to the person, so the run may be paused or overridden."""

    generation: int
    source: AskedBy


@event("ended_unverified")
class EndedUnverified(NamedTuple):
    """The person ended the run without its review."""

    generation: int


class _PlanDetails(NamedTuple):
    generation: int


def generation_of(sent: Dispatch) -> int:
    """The generation on which a critic was dispatched."""
    return sent.record.read(_PlanDetails, within="details").generation


class PlanHistory:
    """The state that a plan's own events add up to. `Run` has what every desk shares."""

    def __init__(self, run: Run) -> None:
        self.sealing: Record | None = None
        """The record that began this generation."""
        self.generation = 0
        self.baseline_id = ""
        """The id of this generation's baseline in the object store."""
        self.proof: Record | None = None
        """A question that was put to the person in this generation, and is not used up."""
        self.is_judged = False
        """Whether a critic has been dispatched on this generation."""
        self.allocations = {given.id: given for given in run.journal.read(Allocated)}
        self.is_overridden = bool(run.journal.of(EndedUnverified))
        self.is_handed_off = bool(run.journal.of(HandedOff))
        self._is_paused = False
        for record in run.journal.records:
            if record.hash not in run.aside:
                self._apply(record)

    def _apply(self, record: Record) -> None:
        if record.is_a(PlanSealed, Dispatched) and not record.read(Sealed).seal:
            raise record.unreadable("seal")
        if record.is_a(PlanSealed):
            sealed = record.read(PlanSealed)
            self.sealing = record
            self.generation = sealed.generation
            self.baseline_id = sealed.baseline
            self.proof = None
            self.is_judged = False
        elif record.is_a(QuestionObserved):
            if record.read(QuestionObserved).generation == self.generation:
                self.proof = record
        elif record.is_a(Dispatched):
            self.is_judged = True
        elif record.is_a(Paused):
            self._is_paused = True
        if self._is_paused and record.is_a(*RESUMING):
            self.proof = None
            self._is_paused = False


class PlanEvent(NamedTuple):
    """A line of a plan's log."""

    record: Record
    generation: int
    what: str

    def to_json(self) -> dict[str, object]:
        return {
            "time": self.record.time,
            "event": self.record.event,
            "generation": self.generation,
            "data": shown_data(self.record),
        }


_WORDS: dict[type[NamedTuple], str] = {
    Started: "run started on {target}",
    BaselineRecorded: "baseline recorded",
    PlanSealed: "sealed",
    Allocated: "dispatch id given out for the {role}, round {round}",
    Dispatched: "{role} dispatched to {reader}",
    Completed: "{subject}: {verdict}, from {reader} ({known_by})",
    Failed: "{subject} gave no receipt: {cause}",
    Sitting: "sitting {number} of {of} read",
    QuestionObserved: "question put to you ({source})",
    Paused: "paused",
    Approved: "approved by you",
    Declined: "declined by you",
    Continued: "continued by you: {reason}",
    HandedOff: "handed off",
    EndedUnverified: f"ended {UNVERIFIED}",
    Repaired: "journal repaired",
}


def _in_words(record: Record) -> str:
    for kind, words in _WORDS.items():
        if record.is_a(kind):
            fields = record.read(kind)._asdict() | shown_data(record)
            return words.format(**fields)
    return record.event


def entries(run: Run) -> Iterator[PlanEvent]:
    """The run's log, oldest first."""
    generation = 0
    for record in run.journal.records:
        if record.is_a(BaselineRecorded, PlanSealed):
            generation = record.read(BaselineRecorded).generation
        yield PlanEvent(record, generation, _in_words(record))
