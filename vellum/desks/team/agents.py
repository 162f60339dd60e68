"""What a coding agent may write in a project with a team, and what it is told."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.checks.finding import told
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files, is_under
from vellum.desks.guard import Objection, Write, ask, not_its_report
from vellum.desks.keeping import overwrites_approved
from vellum.desks.team import layout
from vellum.desks.team.contract import Contract, is_contract
from vellum.desks.team.emitting.dashboard import refresh_dashboard
from vellum.desks.team.lookup import all_teams, working_on
from vellum.desks.team.progress import team_line
from vellum.desks.team.source import TeamFile
from vellum.desks.team.team import Team, lint


def objections(write: Write) -> Iterator[Objection]:
    """Yields what is wrong with an agent's write to a lens's report, an agent or a skill."""
    files = write.after if write.is_done and write.after else write.before
    for team in all_teams(files).values():
        if is_under(write.path, team.hub.lenses):
            lens = write.path.rpartition("/")[2].removesuffix(".yaml")
            is_filed = write.is_done and lens in team.reports and team.is_witnessed(lens)
            if not is_filed:
                yield _to_lens(team, write, lens)
        elif not (write.removes or team.manifest.is_foreign):
            yield from _shortcuts(team, write)
    for team in all_teams(write.before).values():
        if write.path in (source.file for source in team.sources) and team.approval:
            yield overwrites_approved(write, f"the team {team.name}, which you have approved")


def _to_lens(team: Team, write: Write, lens: str) -> Objection:
    """What stands against a write to a lens's report that is not the lens's own reply."""
    if write.by_subagent:
        return not_its_report(write)
    earlier = team.seen_in(write.before)
    if lens in earlier.current and earlier.is_witnessed(lens) and not write.removes:
        return Objection(
            f"{write.path} is the lens's reply, as vellum filed it.", "Leave it as it is."
        )
    return ask(f"{write.path} counts as a review of {team.name}, and no lens sent this.")


def _shortcuts(team: Team, write: Write) -> Iterator[Objection]:
    """Objects to a write that would skip a promotion or an emit."""
    design = team.design
    for name in team.drafts:
        if is_under(write.path, f"{layout.SKILLS}/{name}"):
            fix = f"Work on {team.hub.draft(name)}; `vellum team promote` is the person's."
            yield Objection(f"{name} is a draft that has not been promoted.", fix)
    paths = [layout.agent_file(design.agent(member)) for member in design.members]
    paths.append(layout.skill_file(design.launcher))
    # A file that is there already is the person's own, and theirs to have moved or mended.
    if write.path.casefold() in map(str.casefold, paths) and write.before.data(write.path) is None:
        issue = f"{write.path} comes from the design of {team.name}, once that is approved."
        yield Objection(issue, "`vellum team emit` writes it.")


def after_writes(root: Path, paths: Sequence[str]) -> Iterator[str]:
    """Tells the agent what its writes did to a design or contract, and redraws the dashboard."""
    files = Files(root)
    unclaimed = set(paths)
    for team in all_teams(files).values():
        own = {source.file for source in team.sources}
        unclaimed -= own
        if own & set(paths):
            if team.history.verdict and not team.history.rejections and not team.approval:
                yield f"The approval of {team.name} is void, so its gates will not run."
            yield from map(told, Gate(layout.DESK, team.checks).findings)
        if {team.hub.status, team.hub.tasks} & set(paths) and team.approval:
            with working_on(team, "The dashboard was not drawn.") as (change, now):
                refresh_dashboard(change, now)
    for path in sorted(unclaimed):  # A contract may be written before its design.
        if path.endswith(f"/{layout.CONTRACT}") and files.data(path) is not None:
            source = TeamFile.read(files, path)
            if is_contract(source):
                yield from map(told, lint(Contract(source)).findings)


def briefing(files: Files) -> str:
    """Returns a line for each team, with its status and its next step."""
    return "\n".join(team_line(team) for team in all_teams(files).values())
