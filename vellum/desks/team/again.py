"""Keeps a design that has been judged from being judged again, until the person asks for that."""

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.desks.team.events import JudgedAgain, LensWritten, TeamHashes
from vellum.desks.team.lookup import working_on
from vellum.desks.team.team import Team


def typed_reason(typed: str, option: str) -> str:
    """Returns a typed reason on one line. Raises if it is blank."""
    if not typed.strip():
        raise VellumError("The reason is empty.", f"Say why, after `{option}`.")
    return " ".join(typed.encode(errors="replace").decode().split())


def with_written_reports(change: Change, team: Team) -> Team:
    """Journals the reports that a person wrote, so that they outlast their files.

    Returns the team as it then stands.
    """
    for lens, report in team.reports.items():
        source = report.source
        if source.faults or team.past.knows_report(source.hash) or team.unanswered(lens):
            continue
        hashes = TeamHashes(report.about, report.contract_hash)
        asked = []
        if lens in team.current:
            hashes = team.hashes
            if report.met:
                asked = [finding.key for finding in team.past.open_findings(lens)]
            for each in team.sources:
                objects.keep(change, each.text)
        written = LensWritten(*hashes, lens, objects.keep(change, source.text), asked)
        Recorder(change, team.hub.stream).add(written)
    return team.seen_in(change.view())


def allow_again(team: Team, reason: str) -> Outcome:
    """Records the person's reason for having the lenses review the same design again."""
    reason = typed_reason(reason, "--reason")
    refusal = "Nothing was recorded."
    with working_on(team, refusal) as (change, team):
        team.refuse_unless(refusal, *team.checks)
        team = with_written_reports(change, team)
        answered = [verdict.record.hash for verdict in team.past.standing]
        Recorder(change, team.hub.stream).add(JudgedAgain(*team.hashes, reason, answered))
    run, dispatch = team.command("run lenses"), team.command("dispatch LENS")
    return Outcome(f"The lenses may review it again. Next: {run}, or for an agent {dispatch}.")
