"""What only the person does: choosing, accepting a warning, approving and rejecting."""

from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.yamlfile import with_item
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import Text
from vellum.core.wording import did_you_mean, listed
from vellum.desks.team import layout, scripts
from vellum.desks.team.again import typed_reason, with_written_reports
from vellum.desks.team.events import Chosen, TeamApproved, TeamRejected
from vellum.desks.team.lookup import working_on
from vellum.desks.team.rules import preflight
from vellum.desks.team.team import Team


def approval_gate(team: Team, *, waived: bool) -> Gate:
    """Returns the checks that must pass before the person may approve."""
    return Gate(layout.DESK, (*team.checks, team.place_check, team.lens_check(waived=waived)))


def _record(change: Change, team: Team, verdict: TeamApproved | TeamRejected) -> None:
    """Journals a verdict, and keeps the texts that it was given on."""
    for source in team.sources:
        objects.keep(change, source.text)
    Recorder(change, team.hub.stream).add(verdict)


def approve(team: Team, waiver: str | None = None) -> Outcome:
    """Approves the files as `team` has read them, and so as the person was shown them."""
    refusal = "Nothing was approved."
    reason = None if waiver is None else typed_reason(waiver, "--waive-lenses")
    shown = scripts.of_design(team.files, team.design)
    with working_on(team, refusal) as (change, team):
        if scripts.of_design(team.files, team.design) != shown:
            raise VellumError(f"A script of its gates has just changed. {refusal}", "Try again.")
        gate = approval_gate(team, waived=bool(reason))
        team.refuse_unless(refusal, *gate.checks)
        lenses = {name: report.source.hash for name, report in team.current.items()}
        waived = reason if team.unreviewed else None
        team = with_written_reports(change, team)
        elsewhere = [v.record.hash for v in team.past.unsettled if v.stream != team.hub.stream]
        _record(change, team, TeamApproved(*team.hashes, lenses, waived, shown, elsewhere or None))
    message = f"{team.name} is approved. Run {team.command('emit')}."
    return Outcome(message, findings=gate.remarks)


def reject(team: Team, reason: str) -> Outcome:
    """Records the person's rejection, with a reason for the next round of lenses."""
    with working_on(team, "Nothing was recorded.") as (change, team):
        team = with_written_reports(change, team)
        _record(change, team, TeamRejected(*team.hashes, typed_reason(reason, "--reject")))
    return Outcome(f"{team.name} is rejected. Once it is revised, the lenses are told why.")


def choose(team: Team, choices: Sequence[str]) -> Outcome:
    """Records the person's choices between conflicting lenses. Each is typed as `PATH=LENS`."""
    lines = []
    with working_on(team, "Nothing was recorded.") as (change, team):
        conflicts = {conflict.path: conflict for conflict in team.conflicts}
        recorder = Recorder(change, team.hub.stream)
        for typed in choices:
            path, _, lens = (part.strip() for part in typed.rpartition("="))
            if path not in conflicts:
                cause = f"The lenses are not in conflict over “{path or typed}”."
                fix = "Write PATH=LENS; `vellum team review` lists the paths."
                raise VellumError(cause, did_you_mean(path, conflicts) + fix)
            sides = {side.lens: side for side in conflicts[path].sides}
            if lens not in sides:
                cause = f"“{lens}” has no proposal for {path}."
                raise VellumError(cause, f"Choose {listed(sides, 'or')}.")
            between = conflicts[path].hash
            recorder.add(Chosen(path, lens, sides[lens].value, between, team.design.source.hash))
            lines.append(f"{path}: you chose {sides[lens].shown}, from {lens}.")
    return Outcome("\n".join((*lines, "The design is unchanged until you edit it.")))


def acceptable(team: Team) -> list[str]:
    """Lists the preflight warnings that a team has now, and that the person may accept."""
    raised = {finding.technique for check in team.checks for finding in check.findings}
    return [name for name in preflight.ACCEPTED if f"preflight.{name}" in raised]


def accept(team: Team, warnings: Sequence[str]) -> Outcome:
    """Adds each preflight warning to the design's constraints, where the agents will read it."""
    with working_on(team, "Nothing was accepted.") as (change, team):
        for name in dict.fromkeys(typed.removeprefix("preflight.") for typed in warnings):
            raised = acceptable(team)
            if name not in raised:
                fix = f"Choose {listed(raised, 'or')}." if raised else "There is none to accept."
                raise VellumError(f"Preflight has no warning “{name}” here.", fix)
            text = change.view().text(team.file) or Text("")
            added = with_item(text, team.file, "constraints", preflight.constraint(name))
            change.edit(team.file, added)
    message = "It is now one of the design's constraints."
    if team.current or team.approval:
        message += " That is an edit, so reviews and approval start again."
    return Outcome(message, change.written)
