"""The skill that starts a team or workflow, and the page that tells people about it."""

from vellum.core.wording import listed, shortened
from vellum.desks.team import layout, parts
from vellum.desks.team.design import SEQUENTIAL, TeamDesign
from vellum.desks.team.emitting.agents import goal_sections
from vellum.desks.team.emitting.markdown import bullets, code, definition, sections, without_html
from vellum.desks.team.summary import step_line
from vellum.desks.team.team import Team

_TEAM_LOOP = """\
1. Read {status} and the durable state, to learn where the work stands. Start the teammates in the
   order below.
2. Take the first milestone that is not complete and whose dependencies are. Give each teammate a
   brief that stands alone.
3. Have a verifier who did not do the work check it.
4. Run `vellum team gate --team {team} MILESTONE`. A go/no-go in prose waits for the user.
5. When it passes, log the milestone as complete and go on. Stop when all of “Done when” holds."""
_SEQUENTIAL_LOOP = """\
1. Read {tasks} and {status}, to learn where the work stands.
2. Take the first task whose `status` is not `done` and whose dependencies are, and set it to
   `in_progress`. Its `dispatch` says who does it: you (`inline`), {worker} (`worker`), or a new
   session (`fresh_session`).
3. With its work in this checkout, run `vellum team gate --team {team} --task TASK`.
4. If that exits 0, set the task to `done`. If not, mend the work, never the gate.
5. Go on until every task is done and all of “Done when” holds."""
_DRAIN_LOOP = """\
1. Read {tasks} and {status}, and take up first what the last cycle carried over.
2. List the items that the queue's `eligibility` admits. Give each a route by its `triage`.
3. Give them to {worker}, one item to a run, and no more at once than `wave_size`.
4. With an item's work in this checkout, run `vellum team gate --team {team} GATE…` for the gates
   that it needs. It is done only if that exits 0. Park what waits for a person.
5. Go on until the queue is empty or the cycle's box is reached, then record what carries over."""
_RULES = (
    "A gate that fails, waits or could not run has not passed.",
    "Only the user approves a design, promotes a skill or confirms a gate in prose.",
    "To change the gates, the agents or this skill, edit {design}, get it approved again, and run "
    "`vellum team emit {team}`. That keeps the progress.",
)


def _ledger(team: Team) -> str:
    """Tells the lead who keeps the ledger, and what goes in it."""
    design = team.design
    keeper = next((design.agent(each) for each in design.with_role(parts.TRACKER)), "you")
    lines = [f"{team.hub.status} is kept by {keeper}, and by nobody else."]
    if design.state:
        fields = ", ".join(f"{field.id} ({field.type})" for field in design.state)
        lines.append(f"Its fields: {fields}.")
    if design.events:
        lines.append(
            "Add each event to `events` as `{kind, ts, id, summary}`, where `id` names its task, "
            f"milestone or item. The kinds: {', '.join(design.events)}."
        )
    if not design.is_team:
        lines.append(
            "When you change the plan, set `current_plan` and add the old one, "
            "with the reason, to `plan_history`."
        )
    if design.has_dashboard:
        lines.append(f"`vellum team emit {team.name}` draws {team.hub.dashboard} again.")
    return bullets(lines)


def _roster(design: TeamDesign) -> str:
    """Lists the agents in the order in which they are started."""
    order = [member for entry in design.respawn for member in design.meant_by(entry)]
    members = {member.name: member for member in (*order, *design.members)}
    lines = []
    for member in members.values():
        line = f"{design.agent(member)} ({listed(member.roles)})"
        if parts.ORCHESTRATOR in member.roles:
            line += ": this is you, so do not start it"
        if member.is_blind:
            line += ": start it afresh for each job, and not before"
        lines.append(line)
    return bullets(lines)


def _milestones(design: TeamDesign) -> str:
    items = []
    for step in design.ordered_steps:
        if isinstance(step, parts.Milestone):
            item = f"{step_line(step)}\nGo/no-go: {code(step.go_no_go)}"
            if step.next_check:
                item += f"\nBefore the next: {step.next_check}"
            if step.hands_on:
                item += f"\nIt hands on: {step.hands_on}"
            items.append(item)
    return bullets(items)


def _recurring(design: TeamDesign) -> str:
    recurring = design.recurring
    if not recurring:
        return ""
    lines = [f"Schedule: {recurring.schedule}", f"Carry over in: {recurring.carry_over}"]
    if recurring.cycle_box:
        lines.append(f"Start no new work past: {recurring.cycle_box}")
    if recurring.unattended:
        lines.append("Nobody is watching. Park whatever is the user's to decide.")
    return bullets(lines)


def _gaps(team: Team) -> str:
    return bullets(
        f"{gap.name} backs {gap.backing}. Until it is in {layout.SKILLS}/, finish "
        f"{team.hub.draft(gap.name)} and ask the user to promote it."
        for gap in team.design.gaps
    )


def launcher(team: Team) -> bytes:
    """Returns the skill file that tells the lead how to start or resume the team."""
    design = team.design
    hub = team.hub
    names = {"team": team.name, "status": hub.status, "tasks": hub.tasks}
    names |= {"design": team.file, "worker": f"{team.name}-worker"}
    workflow_loop = _SEQUENTIAL_LOOP if design.shape == SEQUENTIAL else _DRAIN_LOOP
    rules = [rule.format(**names) for rule in _RULES]
    if design.branch:
        rules.append(f"All work goes to the branch {design.branch}.")
    leads = design.with_role(parts.ORCHESTRATOR)
    body = sections(
        f"# {shortened(design.title, 200)}\n\nYou lead this {design.archetype}.\n\n{design.brief}",
        {
            "Your purpose": "\n".join(lead.purpose for lead in leads),
            **goal_sections(team),
            "Loop": (_TEAM_LOOP if design.is_team else workflow_loop).format(**names),
            "Rules": bullets(rules),
            "Agents": _roster(design),
            "Milestones": _milestones(design),
            "Durable state": bullets(map(code, design.durable_state)),
            "Fan-out": bullets(
                f"When {each.when}: {each.n} agents ({each.shape}), into {each.synthesize_to}"
                for each in design.fan_outs
            ),
            "Cycle": _recurring(design),
            "Ledger": _ledger(team),
            "Skills to build": _gaps(team),
            "Reuse": bullets(each.name for each in design.reused),
        },
    )
    about = f"Use when the user asks to start or resume “{design.title}”. {design.brief}"
    return definition(design.launcher, about, body)


def readme(team: Team) -> bytes:
    """Returns the README that tells people what the team is, and how to start it."""
    design = team.design
    progress = [f"`{team.hub.status}`"]
    if not design.is_team:
        progress.append(f"`{team.hub.tasks}`")
    if design.has_dashboard:
        progress.append(f"`{team.hub.dashboard}`, in a browser")
    steps_title = "Milestones" if design.is_team else "Tasks"
    page = sections(
        f"# {shortened(design.title, 200)}\n\n{design.brief}\n\nStart or resume it in your agent "
        f"with `/{design.launcher}`. `vellum team emit` wrote this page from {code(team.file)}.",
        {
            **goal_sections(team),
            "Agents": bullets(f"`{design.agent(m)}` ({listed(m.roles)})" for m in design.members),
            steps_title: bullets(map(step_line, design.ordered_steps)),
            "Gates": bullets(f"{name}: {code(gate)}" for name, gate in design.gates.items()),
            "Skills to build": bullets(f"`{gap.name}`: {gap.trigger}" for gap in design.gaps),
            "Adapted from": bullets(f"{each.name} ({each.source})" for each in design.adapted),
            "Progress": bullets(progress),
        },
    )
    return without_html(page).encode()
