"""Where a team stands, and what to do next."""

from collections.abc import Iterable

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.gate import Gate
from vellum.core.wording import counted
from vellum.desks.team import layout
from vellum.desks.team.events import TeamApproved
from vellum.desks.team.team import Team


def team_line(team: Team) -> str:
    status, next_step = progress_of(team)
    return f"Team {team.name}: {status}. {next_step}"


def team_json(team: Team) -> dict[str, object]:
    """Returns a team's status, next step and hashes, as the commands give them in JSON."""
    status, next_step = progress_of(team)
    return {
        "team": team.name,
        "design": team.file,
        "archetype": str(team.design.archetype),
        "status": status,
        "next": next_step,
        **team.hashes._asdict(),
    }


def progress_of(team: Team) -> tuple[str, str]:
    """Returns a team's status in a word or two, and the next step."""
    verdict = team.history.verdict
    command = team.command
    if errors := Gate(layout.DESK, (*team.checks, team.place_check)).failures:
        return counted(len(errors), "error"), f"{command('review')} lists what to mend."
    if team.lost_its_record:
        lost = team.approval_check.failures[0]
        return "checked", f"{lost.issue} {lost.fix}"
    if team.approval and not team.is_emitted:
        return "approved", f"Run {command('emit')}."
    if changed := team.unapproved_gate_scripts():
        return "edited since approval", f"{changed[0].issue} {changed[0].fix}"
    if team.approval:
        if spoiled := _spoiled(team):
            return "changed since emit", spoiled
        return "emitted", _after_emitting(team)
    if team.past.against():
        again = "To have it judged again as it is, add `--again --reason TEXT`."
        return "rejected", f"Revise it, then run {command('run lenses')}. {again}"
    if barred := team.again_check(*team.due).failures:
        return "checked", f"{barred[0].issue} {barred[0].fix}"
    if team.undecided:
        return "in conflict", f"{command('review')} shows what to choose between."
    if any(map(team.unanswered, team.current)):
        return "checked", f"{command('review')} lists what to mend."
    if team.due:
        status = "edited since approval" if verdict and verdict.is_a(TeamApproved) else "checked"
        return status, f"Run {command('run lenses')}, or approve with `--waive-lenses REASON`."
    return "reviewed", f"It is for you to run {command('approve')}."


def _spoiled(team: Team) -> str:
    """Says which emitted definition is no longer as it was written. Empty if all of them are."""
    return _first_lacking(team, filter(team.hub.is_definition, team.manifest.files), exactly=True)


def _first_lacking(team: Team, paths: Iterable[str], *, exactly: bool) -> str:
    """Says what to do about the first of these files that is missing or, if `exactly`, edited."""
    emit = team.command("emit")
    for path in paths:
        try:
            if team.files.data(path) is None:
                return f"{path} is missing. Run {emit}."
            is_edited = exactly and not team.manifest.is_untouched(team.files, path)
        except UnreadableError:
            is_edited = True
        if is_edited:
            return f"{path} is not as you approved it. Move it away, then run {emit}."
    return ""


def _after_emitting(team: Team) -> str:
    """Returns the next step for a team that has been emitted."""
    hub = team.hub
    # The tracker is kept out of git, so a clone lacks it.
    if lacking := _first_lacking(team, (hub.status, *map(hub.draft, team.drafts)), exactly=False):
        return lacking
    if team.drafts:
        return f"Finish {team.drafts[0]}, then {team.command(f'promote {team.drafts[0]}')}."
    return f"Start it in your agent with /{team.design.launcher}."
