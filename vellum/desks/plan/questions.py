"""Questions that were put to the person, and the two things that need one: a pause, an override."""

from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.desks.plan.history import UNVERIFIED, AskedBy, EndedUnverified, QuestionObserved
from vellum.desks.plan.plan import Plan
from vellum.desks.plan.rules.review import plan_generation_named
from vellum.review.rounds.lookup import working_on


def _record(change: Change, plan: Plan, source: AskedBy) -> None:
    plan.run.record(change, QuestionObserved(plan.history.generation, source))


def note_question(root: Path, wanted: str | None, source: AskedBy) -> None:
    """Records that a question was put to the person. Raises if the run is over."""
    with working_on(Plan, root, wanted) as (change, plan):
        plan.require_live()
        _record(change, plan, source)


def override(root: Path, wanted: str, generation: int, *, was_asked: bool = False) -> Outcome:
    """Ends the run UNVERIFIED. Pass `was_asked` if vellum has just put the question itself."""
    with working_on(Plan, root, wanted) as (change, plan):
        plan.require_live()
        stale = plan_generation_named(plan, plan.history, generation)
        proof = () if was_asked else plan.pause_checks
        current = plan.check("plan.override", "The generation is the current one", stale)
        plan.refuse_unless("The run goes on.", current, *proof)
        if was_asked:
            _record(change, plan, AskedBy.TERMINAL)
        plan.run.record(change, EndedUnverified(generation))
    message = (
        f"Run {plan.run.number} has ended {UNVERIFIED}. It is no pass, and cannot be handed off."
    )
    return Outcome(message, change.written)
