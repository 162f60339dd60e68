"""Sealing, and what the person decides about a run."""

from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.wording import listed
from vellum.review.rounds import faults, runs
from vellum.review.rounds.events import Approved, Continued, Declined, Paused
from vellum.review.rounds.lookup import working_on
from vellum.review.rounds.work import Work


def seal_work(kind: type[Work], root: Path, wanted: str | None = None) -> Outcome:
    """Seals the files as they stand, and reports what their checks find."""
    with working_on(kind, root, wanted) as (change, work):
        work.refuse_unless("Nothing was sealed.", work.state_check)
        since = "handed off" if work.is_taken_back else "sealed"
        message = work.reseal(change) or f"Nothing has changed since it was {since}."
    work = work.refreshed(change.view())
    checks = (*work.file_checks, *faults.rejection_checks(work))
    return Outcome(message, change.written, tuple(f for check in checks for f in check.findings))


def pause(kind: type[Work], root: Path, wanted: str | None = None) -> Outcome:
    """Records that the run waits for the person, so that an agent may stop."""
    with working_on(kind, root, wanted) as (change, work):
        work.require_live()
        if not work.run.is_paused:
            work.refuse_unless("The run was not paused.", *work.pause_checks)
            work.run.record(change, Paused())
    return Outcome("The run waits for you. The next edit or dispatch resumes it.", change.written)


def approve(
    kind: type[Work], root: Path, wanted: str | None = None, seen: str | None = None
) -> Outcome:
    """Records the person's approval. `seen` is the hash of any seal that they were shown."""
    with working_on(kind, root, wanted) as (change, work):
        work.require_live()
        if seen not in (None, work.run.seal.hash):
            raise VellumError(
                f"The {work.KIND.noun} has changed since you opened this.", "Look at it again."
            )
        work.refuse_unless("The gate is shut, so nothing was approved.", *work.gate.checks)
        if work.run.approval is None:
            work.run.record(change, Approved(work.run.seal.hash, work.layout_of))
    if work.is_taken_back:
        return Outcome(work.next_step, change.written)
    return Outcome(f"Approved {work.name}. Next: {work.command('handoff')}.", change.written)


def decline(kind: type[Work], root: Path, wanted: str | None = None) -> Outcome:
    """Ends the run without an approval, and leaves its files as they are."""
    with working_on(kind, root, wanted) as (change, work):
        if not work.run.is_ended:
            work.require_live()
            work.run.record(change, Declined())
    return Outcome(f"Run {work.run.number} is over. Its files stay as they are.", change.written)


def continue_run(kind: type[Work], root: Path, reason: str, wanted: str | None = None) -> Outcome:
    """Allows each deadlocked stage more rounds, and rejected content to be judged again."""
    reason = reason.encode(errors="replace").decode().strip()
    if not reason:
        raise VellumError("The reason is empty.", "Say why another round will help.")
    with working_on(kind, root, wanted) as (change, work):
        work.require_live()
        stages = work.deadlocked
        rejections = [verdict.done.record.hash for verdict in work.past.rejections]
        declines = [record.hash for record in work.past.declines] if work.is_declined else []
        if not (stages or rejections or declines):
            cause = f"The run is not deadlocked, and no REJECT stands on this {work.KIND.noun}."
            raise VellumError(cause, f"{work.command('gate')} shows what is due.")
        work.run.record(change, Continued(stages, reason, [*rejections, *declines]))
    said = [f"The {listed(stages)} may run {runs.ROUNDS} more rounds."] if stages else []
    if declines:
        said.append("The change that you declined is taken up again.")
    if rejections:
        said.append(f"The {work.KIND.noun} may be judged again as it is.")
    return Outcome(" ".join((*said, work.refreshed(change.view()).next_step)), change.written)
