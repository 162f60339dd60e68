"""After a hand-off, a review may be of the change alone. This says of which hand-off."""

from collections.abc import Iterable
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Record
from vellum.review.recording import Dispatch
from vellum.review.rounds.events import HandedOff, Sealed
from vellum.review.rounds.runs import Run
from vellum.review.seal import Seal


class Baseline(NamedTuple):
    """A hand-off, as what a later version is compared with."""

    run: Run
    record: Record
    seal: Seal

    @property
    def name(self) -> str:
        return f"the hand-off of {self.record.time[:10]} at {self.record.time[11:16]} UTC"

    def precedes(self, record: Record) -> bool:
        """Whether it was made before this record of its run."""
        return self.run.journal.position(self.record) < self.run.journal.position(record)

    @property
    def details(self) -> dict[str, str]:
        """What a dispatch's `details` say of a review of the change since this hand-off."""
        return {"change_of": self.record.hash}

    def to_json(self) -> dict[str, object]:
        handed = self.record.read(HandedOff)
        return {"run": self.run.id, "time": self.record.time, **handed._asdict()}


class _Details(NamedTuple):
    change_of: str = ""


def baselines(run: Run) -> list[Baseline]:
    """The run's hand-offs, oldest first, each with the seal that it was of."""
    seals: dict[str, Seal] = {}
    found = {}
    for record in run.journal.of(Sealed, HandedOff):
        if record.is_a(Sealed):
            sealed = Seal(tuple(record.read(Sealed).seal))
            seals[sealed.hash] = sealed
        elif (handed := record.read(HandedOff).seal) in seals:
            found[record.hash] = Baseline(run, record, seals[handed])
    return [found[record.hash] for record in run.handoffs if record.hash in found]


def last_baseline(run: Run, newest_first: Iterable[Run]) -> Baseline | None:
    """The latest hand-off of a run's work, by that run or by one of these before it."""
    earlier = (each for each in newest_first if each.key == run.key and each.number < run.number)
    return next((found[-1] for each in (run, *earlier) if (found := baselines(each))), None)


def reviewable_baseline(files: Files, run: Run, *, seal_holds: bool) -> Baseline | None:
    """The hand-off that the run's present reviews start from, if vellum's copy of it is whole.

    While a hand-off is current, the reviews that stand are those that led to it.
    """
    found = baselines(run)
    if seal_holds and run.approval:
        found = [each for each in found if each.precedes(run.approval)]
    if not found:
        return None
    try:
        for part in found[-1].seal.parts:
            objects.fetch(files, part.object)
    except UnreadableError:
        return None
    return found[-1]


def baseline_judged(run: Run, sent: Dispatch) -> Baseline | None:
    """The hand-off from which a judge was shown the change. None if it was shown the whole."""
    named = sent.record.read(_Details, within="details").change_of
    if not named:
        return None
    return next((each for each in baselines(run) if each.record.hash == named), None)


def change_json(run: Run, *sent: Dispatch) -> dict[str, object]:
    """The field `change_of`, if any of these reviews was of a change. Otherwise no field."""
    baseline = next(filter(None, (baseline_judged(run, each) for each in sent)), None)
    return {"change_of": baseline.to_json()} if baseline else {}
