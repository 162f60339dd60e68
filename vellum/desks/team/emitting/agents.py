"""A teammate's or a profile's agent file."""

from vellum.desks.team import parts
from vellum.desks.team.emitting.markdown import bullets, definition, sections
from vellum.desks.team.parts import Member
from vellum.desks.team.team import Team

_DUTIES = {
    parts.ORCHESTRATOR: "Lead by the loop in the skill {launcher}. Give each teammate a brief "
    "that stands alone, and settle disputes between them.",
    parts.WORK: "Do the one piece of work that you are given. Report what you changed, which "
    "checks you ran and what they gave; never call a check passed that you did not run.",
    parts.VERIFY: "Check work that you did not do, against what was asked. Say whether it "
    "passes, with the evidence. Mend nothing yourself.",
    parts.ADVISE: "Answer the question that you are asked, with your reasons. The work stays "
    "with whoever asked.",
    parts.TRACKER: "You alone write {status}. Record what its sources report, and add to "
    "`events` without changing an earlier one.",
    parts.MONITOR: "When {status} changes, run `vellum team emit {team}` to draw the dashboard "
    "again. Tell the lead of anything that has stalled.",
}


def goal_sections(team: Team) -> dict[str, str]:
    """Returns the sections on the goal that agents, the launcher and the README share."""
    goal = team.goal
    return {
        "Goal": goal.statement,
        "Done when": bullets(goal.done_when),
        "The lead decides": bullets(goal.lead_decides),
        "Stop and ask the user about": bullets(goal.user_decides),
        "Constraints": bullets(team.design.constraints),
    }


def _body(team: Team, member: Member) -> str:
    """Words an agent's instructions: who it is, its duties and the team's goal."""
    design = team.design
    names = {"launcher": design.launcher, "status": team.hub.status, "team": team.name}
    duties = [_DUTIES[role].format(**names) for role in member.roles]
    if reported := [field.id for field in design.state if field.source == member.name]:
        duties.append(f"Report each change to: {', '.join(reported)}.")
    if escalation := member.node["escalation"].text():
        duties.append(f"If you are stuck, stop and ask the lead to escalate: {escalation}")
    if member.isolation not in ("", "worktree"):
        duties.append(f"Isolation: {member.isolation}")
    gaps = (g for g in design.gaps if {member.name, design.agent(member)} & {*g.consumers})
    return sections(
        f"You are {design.agent(member)}, of “{design.title}”.\n\n{design.brief}",
        {
            "Your purpose" if design.is_team else "Your procedure": member.purpose,
            "Your duties": bullets(duties),
            "Skills that count only once promoted": bullets(f"{g.name}: {g.trigger}" for g in gaps),
            **goal_sections(team),
        },
    )


def agent_file(team: Team, member: Member) -> bytes:
    """Returns a member's agent file. A blind member is told only its purpose."""
    design = team.design
    summary = member.node["description"].text() or member.purpose.partition("\n\n")[0]
    return definition(
        design.agent(member),
        f"The {member.name} of the {design.launcher}. {summary}",
        sections(member.purpose, {}) if member.is_blind else _body(team, member),
        model=member.model or "inherit",
        skills=member.skills,
        tools=", ".join(member.tools),
        memory=member.memory,
        isolation="worktree" if member.isolation == "worktree" else "",
        omitClaudeMd=member.is_blind,
    )
