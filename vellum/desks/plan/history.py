"""What only a plan's journal holds: generations, dispatch ids, questions and an override."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.storage import journal
from vellum.core.storage.journal import Record
from vellum.review.recording import shown_data
from vellum.review.rounds import runs
from vellum.review.rounds.runs import Run

BASELINE = "baseline_recorded"
ALLOCATED = "allocated"
QUESTION = "question_observed"
OVERRIDDEN = "ended_unverified"

UNVERIFIED = "UNVERIFIED"


class PlanHistory:
    def __init__(self, run: Run) -> None:
        self.sealing: Record | None = None
        """The record that began this generation."""
        self.generation = 0
        self.proof: Record | None = None
        """A question that was put to the person in this generation, and is not used up."""
        self.allocations: dict[str, Record] = {}
        self.is_judged = False
        """Whether a critic has been dispatched on this generation."""
        self.is_overridden = bool(run.events(OVERRIDDEN))
        self.is_handed_off = bool(run.events(runs.HANDED_OFF))
        is_paused = False
        for record in run.journal.records:
            event = record.event
            if event == runs.SEALED:
                self.sealing, self.generation = record, record.data["generation"]
                self.proof, self.is_judged = None, False
            elif event == QUESTION and record.data["generation"] == self.generation:
                self.proof = record
            elif event == ALLOCATED:
                self.allocations[record.data["id"]] = record
            self.is_judged |= event == "dispatched"
            if is_paused and event in runs.RESUMING:
                self.proof, is_paused = None, False
            is_paused |= event == runs.PAUSED


class PlanEvent(NamedTuple):
    record: Record
    generation: int
    what: str

    def to_json(self) -> dict[str, object]:
        time, event, data = self.record.time, self.record.event, shown_data(self.record)
        return {"time": time, "event": event, "generation": self.generation, "data": data}


_WORDS = {
    runs.STARTED: "run started on {target}",
    BASELINE: "baseline recorded",
    runs.SEALED: "sealed",
    ALLOCATED: "dispatch id given out for the {role}, round {round}",
    "dispatched": "{role} dispatched to {reader}",
    "completed": "{subject}: {verdict}, from {reader} ({known_by})",
    "failed": "{subject} gave no receipt: {cause}",
    QUESTION: "question put to you ({source})",
    runs.PAUSED: "paused",
    runs.APPROVED: "approved by you",
    runs.DECLINED: "declined by you",
    runs.CONTINUED: "three more rounds allowed: {reason}",
    runs.HANDED_OFF: "handed off",
    OVERRIDDEN: f"ended {UNVERIFIED}",
    journal.REPAIRED: "journal repaired",
}


def entries(run: Run) -> Iterator[PlanEvent]:
    generation = 0
    for record in run.journal.records:
        if record.event in (BASELINE, runs.SEALED):
            generation = record.data["generation"]
        words = _WORDS.get(record.event, record.event)
        yield PlanEvent(record, generation, words.format(**shown_data(record)))
