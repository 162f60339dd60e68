"""The rules for the lenses and the person's approval."""

from collections.abc import Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage import objects
from vellum.core.storage.journal import Record
from vellum.core.wording import listed, shortened
from vellum.desks.team.events import TeamRejected
from vellum.desks.team.layout import DESK
from vellum.desks.team.lenses import Conflict, LensReport
from vellum.desks.team.rules.faults import Command, Faults
from vellum.desks.team.verdicts import TeamVerdict


@rule("lens.schema", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def schema(reports: Sequence[LensReport]) -> Faults:
    """A lens's file cannot be read, so a conflict could hide in it.

    It holds `design_hash`, `proposals` (a value for each dotted path) and `issues` (a list).
    """
    for report in reports:
        for fault in report.source.faults:
            yield Fault(f"{report.lens}.{fault.key}", fault.location, fault.issue, fault.fix)


@rule("lens.missing", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def missing(lenses: Sequence[str], file: str, command: Command) -> Faults:
    """A lens has no report on the design as it is now.

    `vellum team run lenses` has a model write them, and `vellum team review` shows a person what
    to write. `vellum team approve --waive-lenses REASON` goes on without them, on the record.
    """
    if lenses:
        issue = f"This design has not been reviewed for {listed(lenses)}."
        fix = f"Run {command('run lenses')}, or approve with `--waive-lenses REASON`."
        yield Fault("", Location(file), issue, fix)


@rule("lens.stale", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def stale(reports: Sequence[LensReport], command: Command) -> Faults:
    """A lens's report is about an earlier design or contract, and no longer counts."""
    for report in reports:
        issue = f"The {report.lens} lens reviewed an earlier text."
        yield Fault(report.lens, report.design_hash.at, issue, f"Run {command('run lenses')}.")


@rule("lens.unanswered", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def unanswered(report: LensReport, labels: Sequence[str], command: Command) -> Faults:
    """A report written by hand does not say whether the lens's earlier findings are met.

    `vellum team review` lists them as O1, O2 and so on, with what has changed. Add a line such as
    `findings: {O1: met, O2: unmet}`.
    """
    if labels:
        issue = f"The {report.lens} report does not answer its open findings: {listed(labels)}."
        fix = f"Add `findings: {{{labels[0]}: met}}`, or `unmet`; {command('review')} lists them."
        yield Fault(report.lens, Location(report.source.file), issue, fix)


@rule("lens.judged", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def judged(standing: Sequence[TeamVerdict], name: str, file: str, command: Command) -> Faults:
    """You have rejected this very design, or a lens has findings on it, so it is not sent again.

    Another name, white space, comments and a deleted report change nothing, and neither does going
    back to it later. Revise it, or give your reason with `vellum team run --again --reason TEXT`.
    """
    again = command("run lenses --again --reason TEXT")
    for lens, verdict in {each.lens: each for each in standing}.items():
        what = "this design" if verdict.team == name else f"this design as {verdict.team}"
        if lens:
            issue = f"The {lens} lens has findings on {what}, and it still says the same."
        else:
            issue = f"You rejected {what} (“{verdict.reason}”), and it still says the same."
        fix = f"Revise it. To have it judged again as it is, run {again}."
        yield Fault(lens, Location(file), issue, fix)


@rule("lens.conflict", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def conflict(undecided: Sequence[Conflict], command: Command) -> Faults:
    """Two lenses propose different values for one path.

    The person chooses, with `vellum team review --choose PATH=LENS`. That records the choice; it
    does not edit the design.
    """
    for path, sides in undecided:
        views = " | ".join(f"{side.lens}: {shortened(side.shown, 60)}" for side in sides)
        fix = f"Choose with {command(f'review --choose {path}=LENS')}."
        yield Fault(path, sides[0].at, f"The lenses differ on {path} ({views}).", fix)


@rule("emit.unapproved", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def unapproved(
    verdict: Record | None, changed: Sequence[str], file: str, command: Command, *, is_lost: bool
) -> Faults:
    """The person has not approved the design and its contract as they are now.

    Nothing is emitted, promoted or run until they have. Any edit to either file voids an approval.
    """
    at = Location(file)
    fix = f"It is for the person to run {command('approve')}."
    if is_lost:
        issue = "The design was approved and emitted, but the hidden folder .vellum/ is missing."
        yield Fault("", at, issue, f"{objects.BRING_BACK} If it is lost, approve the design again.")
    elif verdict is None:
        yield Fault("", at, "The design has not been approved.", fix)
    elif verdict.is_a(TeamRejected):
        yield Fault("", at, f"The design was rejected: “{verdict.read(TeamRejected).reason}”", fix)
    elif changed:
        yield Fault("", at, f"The {listed(changed)} changed after the approval.", fix)
