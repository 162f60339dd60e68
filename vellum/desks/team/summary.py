"""What the person is shown before they approve."""

from collections.abc import Iterator, Sequence
from typing import Literal

from vellum.core.wording import listed
from vellum.desks.team import commands, scripts
from vellum.desks.team.answers import LensAnswer
from vellum.desks.team.design import TeamDesign
from vellum.desks.team.parts import Member, Milestone, TeamTask
from vellum.desks.team.team import Team
from vellum.review.rounds.open_findings import keys_met

LensState = Literal["witnessed", "written", "not reviewed", "unreadable", "stale"]


def step_line(step: TeamTask | Milestone) -> str:
    """Describes a task or a milestone in one line."""
    after = f", after {listed(step.needs)}" if step.needs else ""
    if isinstance(step, TeamTask):
        return f"{step.id} ({step.tier}{after}), gated by {listed(step.gates)}"
    return f"{step.id}{after}: {step.output}"


def _member_line(member: Member) -> str:
    traits = ", ".join((*member.roles, member.model or "inherit"))
    skills = f": {listed(member.skills)}" if member.skills else ""
    return f"{member.name} ({traits}){skills}"


def _gates(design: TeamDesign) -> Iterator[str]:
    for name, command in design.gates.items():
        waits = "" if commands.is_runnable(command, design.tools) else " (waits for a person)"
        yield f"{name}{waits}: {command}"


def _left_open(team: Team, lens: str) -> list[str]:
    """The open findings of a lens that its current report neither has nor calls met."""
    findings = team.past.open_findings(lens)
    report = team.current.get(lens)
    if report and not team.past.knows_report(report.source.hash):
        met = keys_met([each.key for each in findings], report.met)
        findings = [each for each in findings if each.key not in met]
    told = LensAnswer.of(report).findings if report else []
    return [each.text for each in findings if each.text not in told]


def _lenses(team: Team) -> Iterator[str]:
    for name, report in team.current.items():
        yield from (f"{name} raises: {issue}" for issue in report.issues)
        yield from (f"{name} proposes {each.path}: {each.shown}" for each in report.proposals)
    for name in (lens.name for lens in team.lenses):
        left = _left_open(team, name)
        yield from (f"{name} raised, and has not called met: {text}" for text in left)
    for conflict in team.conflicts:
        if lens := team.choice(conflict):
            yield f"You chose {lens} for {conflict.path}; the design is as you see it here."


def summary(team: Team) -> dict[str, list[str]]:
    """Returns the lines of the summary, by section title. Warnings are left to the gate."""
    design = team.design
    queue = design.queue.value if isinstance(design.queue.value, dict) else {}
    script_hashes = scripts.of_design(team.files, design)
    script_paths = {path for hashes in script_hashes.values() for path in hashes}
    sections: dict[str, Sequence[str]] = {
        "Goal": [team.goal.statement, *(f"Done when: {each}" for each in team.goal.done_when)],
        "Writes to": [str(team.files.root)] if not team.target_fault else [],
        "Milestones" if design.is_team else "Tasks": list(map(step_line, design.ordered_steps)),
        "Queue": [f"{key}: {listed(v) if isinstance(v, list) else v}" for key, v in queue.items()],
        "Roster" if design.is_team else "Profiles": list(map(_member_line, design.members)),
        "Gates, which will run as written": list(_gates(design)),
        "Scripts, which you approve as they are now": sorted(script_paths),
        "Reuse: confirm that none is tied to another project": [
            each.name for each in design.reused
        ],
        "No skills": [listed(member.name for member in design.members if not member.skills)],
        "Skill gaps: confirm that each is one capability, and anchored in this work": [
            f"{gap.name} backs {gap.backing}. {gap.trigger} Acceptance: {gap.acceptance}"
            for gap in design.gaps
        ],
        "Constraints": [*design.constraints],
        "Lenses": list(_lenses(team)),
        "You rejected it before": [v.reason or "" for v in team.past.unsettled if v.is_rejection],
    }
    return {title: [*filter(None, lines)] for title, lines in sections.items() if any(lines)}


def lens_state(team: Team, lens: str) -> LensState:
    """Says how a lens's report stands. A current one is "written" if vellum did not file it."""
    if lens in team.current:
        return "witnessed" if team.is_witnessed(lens) else "written"
    if lens not in team.reports:
        return "not reviewed"
    return "unreadable" if team.reports[lens].source.faults else "stale"
