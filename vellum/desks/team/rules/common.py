"""The rules for a design of either archetype."""

import os
from collections.abc import Collection, Iterable, Sequence

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.field_reader import Said
from vellum.core.storage.files import Files
from vellum.core.wording import counted, did_you_mean, listed, shortened, slug
from vellum.desks.ordering import dependency_order, loop_text
from vellum.desks.team import layout
from vellum.desks.team.contract import DIRECT, Contract, Goal
from vellum.desks.team.design import TEAM, WORKFLOW, TeamDesign
from vellum.desks.team.layout import DESK
from vellum.desks.team.rules.faults import Faults, fault_at

PANELS = {
    TEAM: {
        "milestone_timeline": "",
        "team_roster_and_status": "",
        "current_pointers": "",
        "recent_events": "",
    },
    WORKFLOW: {
        "task_timeline": "tasks",
        "gate_matrix": "gate_results",
        "integration_branch_status": "project.integration_branch",
        "queue_state": "queue_*",
        "ticket_table": "tickets",
        "recent_events": "",
    },
}
"""Each archetype's dashboard panels, with the state that each one shows."""


def _names(design: TeamDesign) -> dict[str, list[Said]]:
    return {
        "teammate": [member.name for member in design.members if member.name],
        "task": [task.id for task in design.tasks if task.id],
        "milestone": [each.id for each in design.milestones if each.id],
        "gap": [gap.name for gap in design.gaps if gap.name],
    }


@rule("team.schema", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def schema(design: TeamDesign) -> Faults:
    """A design is not valid YAML, repeats a key, lacks a field, has a value of the wrong kind, or
    holds a block of the other archetype or shape.

    Keys that vellum does not know are kept, and are no fault.
    """
    yield from design.source.faults


@rule("team.folder", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def folder(design: TeamDesign, files: Files) -> Faults:
    """A team or its hub has been renamed since it was emitted.

    Its agents are emitted as a new team's, and those under the old name are left where they are.
    """
    own_folder = design.source.file.rpartition("/")[0]
    hubs, _, old = own_folder.rpartition("/")
    is_renamed = hubs == layout.HUBS and layout.is_slug(design.name) and old != design.name
    if is_renamed and os.path.isfile(files.root / layout.Hub(old).manifest):
        yield Fault(
            "",
            design.name.at,
            f"The team is called {design.name}, but its folder is {old}.",
            f"Give them one name. To rename a team, also delete its old agents, skill and "
            f"manifest.json, and {layout.Hub(old).readme}.",
        )


@rule("team.name", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def name(design: TeamDesign) -> Faults:
    """The name of a team, teammate, task, milestone or gap is not a slug.

    Names become files. A slug is lower-case letters and digits joined by single hyphens, up to 64
    characters; that limit also holds for a name with the team's before it.
    """
    wrong = []
    for kind, names in {TEAM: [design.name], **_names(design)}.items():
        wrong += [(kind, said) for said in names if said and not layout.is_slug(said)]
    for kind, said in wrong:
        example = slug(said) if layout.is_slug(slug(said)) else "first-pass"
        fix = f"Use lower-case letters, digits and hyphens, up to 64: {example}."
        yield fault_at(said, f"“{shortened(said)}” cannot name a {kind}.", fix)
    if wrong:
        return
    for said in design.emitted_names():
        if len(said) > layout.LONGEST_SLUG:
            yield fault_at(said, f"{said} would be longer than 64 characters.", "Shorten the name.")


@rule("team.duplicate", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def duplicate(design: TeamDesign) -> Faults:
    """Two teammates, tasks, milestones, gaps or state fields have one name.

    One would overwrite the other. Rename or merge them.
    """
    states = [field.id for field in design.state if field.id]
    for kind, names in {**_names(design), "state field": states}.items():
        first = {design.launcher: design.name} if kind == "gap" else {}
        for said in names:
            earlier = first.setdefault(said, said)
            if earlier is not said:
                issue = f"The {kind} {said} has its name from line {earlier.at.line} already."
                yield fault_at(said, issue, "Rename one, or merge the two.")


@rule("team.contract", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def contract(design: TeamDesign, contract: Contract | None, lint: Sequence[Finding]) -> Faults:
    """The contract that a design names is missing, fails its lint, or is not routed to machinery.

    `contract` is a path from the design's own folder.
    """
    said = design.contract
    errors = sum(finding.severity is Severity.BLOCKER for finding in lint)
    if said and contract is None:
        yield fault_at(
            said, f"There is no contract {said}.", "Give its path from this file's folder."
        )
    elif errors:
        yield fault_at(said, f"The contract has {counted(errors, 'error')}.", "Mend those.")
    if contract and contract.source.is_readable and contract.route == DIRECT:
        issue = f"The contract's route is {DIRECT}, which needs no design."
        fix = "Do the work directly, or write `route: machinery` there if it has earned that."
        yield Fault("route", said.at, issue, fix)


@rule("team.no-contract", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def no_contract(design: TeamDesign) -> Faults:
    """A design has no `contract` key.

    Without a contract, nothing has checked that the goal can be told to be met.
    """
    if "contract" not in design.top:
        fix = f"Write {layout.DOCS}/{design.name or 'TEAM'}/{layout.CONTRACT} and name it here."
        yield Fault("", design.top.at, "The design has no contract.", fix)


@rule("team.goal-drift", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def goal_drift(design: TeamDesign, contract: Contract | None) -> Faults:
    """A design has a written `goal` that differs from the one that its contract gives.

    The goal is derived from the contract. Delete the written one.
    """

    def plain(value: str | Iterable[str]) -> list[list[str]]:
        return sorted(text.split() for text in ([value] if isinstance(value, str) else value))

    if design.goal is not None and contract and contract.source.is_readable:
        for key, written, derived in zip(Goal._fields, design.goal, contract.goal, strict=True):
            if plain(written) != plain(derived):
                issue = f"`goal.{key}` is not what the contract says."
                fix = "Delete `goal`, and make any change in the contract."
                yield Fault(key, design.top["goal"][key].at, issue, fix)


@rule("team.dep-unknown", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def dep_unknown(design: TeamDesign) -> Faults:
    """`depends_on` or `hard_dependencies` names no task or milestone."""
    known = {step.id for step in design.steps}
    for step in design.steps:
        for need in step.needs:
            if need in known:
                continue
            issue = f"{step.id} depends on {need}, which is not in the design."
            yield fault_at(
                need, issue, f"{did_you_mean(need, known)}Correct the name, or remove it."
            )


@rule("team.dep-cycle", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def dep_cycle(design: TeamDesign) -> Faults:
    """Tasks or milestones wait for each other, so none of them can start."""
    ids = {step.id: step.id for step in design.steps}
    _, loops = dependency_order({step.id: step.needs for step in design.steps})
    for loop in loops:
        issue = f"These wait for each other: {loop_text([*loop])}."
        yield fault_at(ids[loop[0]], issue, "Remove one of those dependencies.")


@rule("team.panel", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def panel(design: TeamDesign) -> Faults:
    """A dashboard panel is not one of its archetype's ids, or a dashboard has no panels.

    A team has milestone_timeline, team_roster_and_status and current_pointers. A workflow has
    task_timeline, gate_matrix, integration_branch_status, queue_state and ticket_table. Both have
    recent_events.
    """
    known = PANELS[design.archetype]
    fix = f"Choose from {listed(known)}."
    for said in design.panels:
        if said in known:
            continue
        issue = f"“{shortened(said)}” is not a panel of a {design.archetype}."
        yield fault_at(said, issue, did_you_mean(said, known) + fix)
    if design.has_dashboard and not design.panels and design.tracking:
        yield Fault("", design.tracking["dashboard_panels"].at, "The dashboard has no panels.", fix)


@rule("team.panel-state", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def panel_state(design: TeamDesign) -> Faults:
    """A dashboard panel shows state that the design does not declare, so it would stay empty.

    task_timeline needs `tasks`, gate_matrix `gate_results`, ticket_table `tickets`, queue_state
    any `queue_*`, and integration_branch_status `project.integration_branch`.
    """
    declared: set[str] = {"", *(field.id for field in design.state)}
    if any(name.startswith("queue_") for name in declared):
        declared.add("queue_*")
    if design.branch:
        declared.add("project.integration_branch")
    for said in design.panels:
        needed = PANELS[design.archetype].get(said, "")
        if needed not in declared:
            issue = f"The panel {said} shows `{needed}`, which is not declared."
            fix = "Add it" if "." in needed else "Add it to `state_shape`"
            yield fault_at(said, issue, f"{fix}, or drop the panel.")


@rule("team.collision", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def collision(design: TeamDesign, in_repository: Collection[str]) -> Faults:
    """An agent or skill that the design would emit has the name of one that exists.

    The names are those in `asset_discovery.collision_list`, and those in the repository's
    `.claude/` now, apart from the team's own.
    """
    taken = {name.casefold() for name in (*in_repository, *(c.name for c in design.collisions))}
    for said in design.emitted_names():
        if said in taken:
            issue = f"There is already an agent or skill called {said}."
            yield fault_at(said, issue, "Choose another name, or move that one away.")


@rule("team.reuse", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def reuse(design: TeamDesign, other_teams: Collection[str]) -> Faults:
    """A design reuses an agent of another team, or an asset of a reference library.

    Another team's agent carries that team's goal, and a library is not installed. Write your own,
    and cite the original under `adapt_candidates` or `pattern_references`.
    """
    libraries = {library.name for library in design.libraries}
    own = set(design.emitted_names())
    adapted = {each.name for each in design.adapted} - own
    for said, source, _ in design.reused:
        owner = next((team for team in other_teams if said.startswith(f"{team}-")), "")
        if source in libraries or "librar" in source or said in adapted:
            issue = f"{said} is in a reference library, which is not installed."
            yield fault_at(said, issue, "Move it to `adapt_candidates`, and write your own.")
        elif owner and said not in own:
            issue = f"{said} belongs to the team {owner}."
            yield fault_at(said, issue, "Move it to `pattern_references`, and write your own.")
    for said in (skill for member in design.members for skill in member.skills):
        if said in adapted:
            issue = f"The skill {said} is in a reference library, so it will not load."
            yield fault_at(said, issue, "Make it a skill gap with `adapted_from`.")


@rule("team.left-out", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def left_out(copies: Iterable[str], paths: Iterable[str]) -> Faults:
    """A file is not read: a conflict copy of the design, the contract or the team's folder, or a
    file among the lenses' reports that is not named for a lens.

    A copy is an error, since it may hold changes that nobody has reviewed.
    """
    for path in copies:
        issue = "This looks like a conflict copy, and is not read."
        fix = "If it is one, merge what you want from it and delete it. If not, rename it."
        yield Fault(path, Location(path), issue, fix, severity=Severity.BLOCKER)
    for path in paths:
        fix = "Merge it into the file that it is meant as, and delete it."
        yield Fault(path, Location(path), "This file is not read, so it counts for nothing.", fix)


ALONE = (name, duplicate, no_contract, dep_unknown, dep_cycle, panel, panel_state)
"""The rules that need nothing but the design."""
