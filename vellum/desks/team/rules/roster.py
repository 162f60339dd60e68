"""The rules for a team of lasting peers."""

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, did_you_mean, listed
from vellum.desks.team.design import LEAD, TeamDesign
from vellum.desks.team.layout import DESK
from vellum.desks.team.parts import ADVISE, MONITOR, ORCHESTRATOR, ROLES, TRACKER, VERIFY, WORK
from vellum.desks.team.rules.faults import Faults, fault_at

_MOST_MILESTONES = 5


@rule("team.milestones", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def milestones(design: TeamDesign) -> Faults:
    """A team has no milestone, or more than five.

    A longer list of steps is a workflow's tasks.
    """
    count = len(design.top["milestones"].items())
    if "milestones" in design.top and not 1 <= count <= _MOST_MILESTONES:
        issue = f"The team has {counted(count, 'milestone')}."
        yield Fault("", design.top["milestones"].at, issue, "Give it one to five.")


@rule("team.roles", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def roles(design: TeamDesign) -> Faults:
    """A roster lacks a work, verify or advise role, or has not exactly one orchestrator.

    A small team can give one teammate several, under `combined_roles`.
    """
    for role in (ORCHESTRATOR, WORK, VERIFY, ADVISE):
        if design.top["roster"] and not design.with_role(role):
            fix = "Add a teammate, or give it to one under `combined_roles`."
            yield Fault(role, design.top["roster"].at, f"Nobody has the role {role}.", fix)
    leads = [member.name for member in design.with_role(ORCHESTRATOR)]
    for second in leads[1:]:
        issue = f"{leads[0]} and {second} are both orchestrators."
        yield fault_at(second, issue, "Keep one, and give the other a different role.")


@rule("team.self-verify", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def self_verify(design: TeamDesign) -> Faults:
    """Every verifier also does work, so someone checks their own."""
    verifiers = design.with_role(VERIFY)
    if verifiers and all(WORK in member.roles for member in verifiers):
        issue = "Every verifier also does work."
        yield fault_at(verifiers[0].name, issue, "Add a teammate who only verifies.")


@rule("team.comms", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def comms(design: TeamDesign) -> Faults:
    """A state field's `source` is neither `lead` nor a teammate, so nobody would report it."""
    known = {LEAD, *(member.name for member in design.members)}
    for field in design.state:
        if not field.source or field.source in known:
            continue
        issue = f"{field.id} is to be reported by {field.source}, who is not on the roster."
        fix = f"{did_you_mean(field.source, known)}Name `lead` or a teammate."
        yield Fault(field.id, field.source.at, issue, fix)


@rule("team.respawn", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def respawn(design: TeamDesign) -> Faults:
    """`respawn_order` names no teammate or role, leaves out a teammate other than the
    orchestrator, or does not have the tracker first and the monitor last.

    The tracker holds the state that the others start from, and the monitor shows theirs.
    """
    order = design.respawn
    node = design.top["rehydrate"]
    if "respawn_order" not in node:
        return
    at = node["respawn_order"].at
    names = [member.name for member in design.members]
    for entry in order:
        if not design.meant_by(entry) and entry not in (LEAD, *ROLES):
            fix = f"{did_you_mean(entry, names)}Name a teammate or a role."
            yield fault_at(entry, f"{entry} is not on the roster.", fix)
    started = [member for entry in order for member in design.meant_by(entry)]
    left = [m.name for m in design.members if m not in started and ORCHESTRATOR not in m.roles]
    if left:
        yield Fault("left-out", at, f"{listed(left)} would not be started again.", "List them.")
    if any(TRACKER in each.roles for each in started) and TRACKER not in started[0].roles:
        yield Fault(TRACKER, at, "The tracker is not first.", "Move it to the front.")
    # One teammate who is both cannot also come last.
    monitors = [each for each in started if MONITOR in each.roles and TRACKER not in each.roles]
    if monitors and MONITOR not in started[-1].roles:
        yield Fault(MONITOR, at, "The monitor is not last.", "Move it to the end.")


@rule("team.respawn-order", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def respawn_order(design: TeamDesign) -> Faults:
    """A work role is started again before an advise role, whom it may need at once."""
    worker = ""
    for entry in design.respawn:
        held = {role for member in design.meant_by(entry) for role in member.roles}
        if worker and ADVISE in held and WORK not in held:
            issue = f"{worker} starts before {entry}, who advises."
            yield fault_at(entry, issue, f"Move {entry} before {worker}.")
        elif WORK in held:
            worker = worker or entry


ALL = (milestones, roles, self_verify, comms, respawn, respawn_order)
