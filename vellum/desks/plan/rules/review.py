"""Whether a plan has been reviewed as it now stands."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.journal import Record
from vellum.core.system import times
from vellum.desks.plan import designs
from vellum.desks.plan.history import UNVERIFIED, PlanHistory
from vellum.desks.plan.layout import DESK
from vellum.review.recording import Completion, Dispatch
from vellum.review.rounds import faults
from vellum.review.rounds.events import details_of
from vellum.review.rounds.past import Objection
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.sealed_work import SealedWork

_BLOCKER = Severity.BLOCKER
_SLACK = timedelta(seconds=2)


@rule("plan.state", DESK, _BLOCKER, dismissible=False)
def plan_state(plan: SealedWork) -> Iterator[Fault]:
    """The plan has no run, has a newer run than this one, or is no readable file in the project.

    Receipts count only through a run's own journal, so a plan that was reviewed elsewhere starts
    afresh.
    """
    yield from faults.unopened("plan.state", plan)
    if damage := plan.damage:
        issue = f"The plan cannot be read. {damage.cause}"
        yield Fault("plan.state:unreadable", Location(plan.target, damage.line), issue, damage.fix)


@rule("plan.seal", DESK, _BLOCKER, dismissible=False)
def plan_seal(plan: SealedWork) -> Iterator[Fault]:
    """The plan has not been sealed, or has changed since.

    The hooks reseal what an agent writes with its editing tools. After an edit of your own, run
    `vellum plan seal`. Either begins a generation, and voids every approval. A plan whose tasks do
    not parse is not sealed.
    """
    return faults.broken_seals("plan.seal", plan)


@rule("plan.design-changed", DESK, _BLOCKER, dismissible=False)
def plan_design_changed(plan: SealedWork, design: str) -> Iterator[Fault]:
    """The design that the plan follows is no longer as it was handed off.

    It has been edited, declined, or taken into a new run, or its exports have been changed.
    Whoever carried the plan out would build from tokens that nobody has approved.
    """
    due = f"`vellum {designs.DESK} gate --run {design.rpartition('/')[2]}` shows what is due."
    try:
        followed = designs.handed_off(plan.files, design)
        changed = designs.changed_sources(followed) if followed else []
    except UnreadableError as error:
        yield Fault("plan.design-changed", Location(error.file), error.cause, error.fix)
        return
    if followed is None:
        issue = "The design's hand-off no longer stands: its run was declined or replaced."
        fix = f"Hand it off again; {due} To do without it, start the plan under another name."
        yield Fault("plan.design-changed", Location(design), issue, fix)
        return
    for file in changed:
        name = file.rpartition("/")[2]
        yield Fault(
            f"plan.design-changed:{name}",
            Location(file),
            f"The design's {name} has changed since it was handed off.",
            f"Put it back, or hand the design off again; {due}",
        )
    for spoiled in () if changed else designs.changed_exports(followed):
        key = f"plan.design-changed:{spoiled.location.file}"
        yield Fault(key, spoiled.location, spoiled.issue, spoiled.fix)


@rule("plan.panel", DESK, _BLOCKER, dismissible=False)
def plan_panel(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """The three critics have not all approved this generation, in one round.

    A REJECT from any closes the round: revise, then run all three again.
    """
    return faults.vacant("plan.panel", reviewers)


@rule("plan.finding", DESK, Severity.WARNING, dismissible=False, confidence="judgment")
def plan_finding(objections: Sequence[Objection]) -> Iterator[Fault]:
    """A critic rejected the plan for this reason. It is shown until that critic calls it met."""
    fix = "Revise the plan to meet it, or dispute it under `## Critic Responses`."
    return faults.objections("plan.finding", objections, fix)


@rule("plan.deadlock", DESK, _BLOCKER, dismissible=False)
def plan_deadlock(plan: SealedWork) -> Iterator[Fault]:
    """The panel has rejected three rounds since the plan was last handed off, in any run.

    The person decides: read the open findings, then `vellum plan continue --reason TEXT` for three
    more rounds, or `vellum plan decline`.
    """
    return faults.deadlocks("plan.deadlock", plan)


@rule("plan.claim", DESK, Severity.WARNING, dismissible=False)
def plan_claim(plan: SealedWork, derived: Mapping[str, Any]) -> Iterator[Fault]:
    """`state.json` claims a status or count for the plan that the journal does not bear out.

    The file is only a projection for other tools, and earns nothing.
    """
    return faults.claims("plan.claim", plan, derived)


@rule("plan.approval", DESK, _BLOCKER, dismissible=False)
def plan_approval(plan: SealedWork) -> Iterator[Fault]:
    """The person has not approved this generation of the plan, or has declined it.

    The critics open the gate; only you send the plan through it, with `vellum plan approve`.
    """
    return faults.unapproved("plan.approval", plan)


@rule("plan.transition", DESK, _BLOCKER, dismissible=False)
def plan_transition(plan: SealedWork, history: PlanHistory) -> Iterator[Fault]:
    """The run is over, so nothing more can be done in it.

    A run ends when it is handed off, declined or overridden. One that was overridden is
    UNVERIFIED for good, whatever its critics said. Open another on the same file to go on.
    """
    if plan.is_over:
        if history.is_overridden:
            how = f"was ended {UNVERIFIED}"
        elif plan.run.is_ended:
            how = "was declined"
        else:
            how = "was handed off"
        issue = f"Run {plan.run.number} {how}, and is over."
        yield Fault("plan.transition", Location(plan.target), issue, f"{plan.again} opens another.")


@rule("plan.question-proof", DESK, _BLOCKER, dismissible=False)
def plan_question_proof(plan: SealedWork, history: PlanHistory) -> Iterator[Fault]:
    """A run is to be paused or overridden, but no question has been put to the person.

    The proof is the host's question tool, used once a subagent has explored, or vellum's own
    question in a terminal; never something that an agent merely says. It holds for one generation,
    and leaving the pause uses it up.
    """
    if history.proof is None:
        yield Fault(
            "plan.question-proof",
            Location(plan.target),
            f"No question to the user is open in generation {history.generation}.",
            "In an agent, explore with a subagent and then ask with the question tool. "
            "Otherwise run this command in a terminal.",
        )


@rule("dispatch.missing", DESK, _BLOCKER, dismissible=False)
def dispatch_missing(reviewers: Sequence[Reviewer]) -> Iterator[Fault]:
    """A critic's receipt lies in the evidence folder, but no dispatch brought it back.

    Anyone can write a file. A receipt counts when vellum ran its critic, when the hooks saw that
    critic start and reply, or when you recorded a named person's review.
    """
    return faults.unbacked("dispatch.missing", reviewers)


def _when(record: Record) -> datetime:
    return datetime.fromisoformat(record.time)


@rule("dispatch.time-order", DESK, _BLOCKER, dismissible=False)
def dispatch_time_order(sealing: Record, done: Completion) -> Iterator[Fault]:
    """A review's times are out of order.

    The generation begins, then the critic is dispatched, then it replies, and none of that is in
    the future.
    """
    moments = [
        _when(sealing),
        _when(done.dispatch.record),
        _when(done.record),
        times.now() + _SLACK,
    ]
    if moments != sorted(moments):
        role = done.dispatch.role
        yield Fault(
            f"dispatch.time-order:{role}",
            Location(details_of(done.dispatch).evidence),
            f"The {role}'s review is dated out of order, or in the future.",
            "Check this machine's clock, then run the critic again.",
        )


@rule("dispatch.receipt-time", DESK, _BLOCKER, dismissible=False)
def dispatch_receipt_time(sent: Dispatch, written_ns: int) -> Iterator[Fault]:
    """A critic pointed to an evidence file that was not written while it was at work.

    This is judged once, when the critic returns, with two seconds of slack; a clone changes file
    times. The critic may be dispatched again in the same round.
    """
    written = datetime.fromtimestamp(written_ns / 1e9, UTC)
    if not _when(sent.record) - _SLACK <= written <= times.now() + _SLACK:
        yield Fault(
            f"dispatch.receipt-time:{sent.role}",
            Location(details_of(sent).evidence),
            "Its evidence file was not written while it was at work.",
            "Dispatch it again.",
        )


@rule("plan.override", DESK, _BLOCKER, dismissible=False)
def plan_generation_named(plan: SealedWork, history: PlanHistory, named: int) -> Iterator[Fault]:
    """An override names another generation than the current one.

    The person gives up the review of the text that they saw, and of no other.
    """
    if named != history.generation:
        issue = f"The plan is at generation {history.generation}, not {named}."
        yield Fault("plan.override", Location(plan.target), issue, "Read it as it is now.")
