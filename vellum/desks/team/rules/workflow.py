"""The rules for a workflow: its gates, queue and ledger."""

import re

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import did_you_mean, listed, shortened
from vellum.desks.team import commands
from vellum.desks.team.design import DRAIN, SEQUENTIAL, TeamDesign
from vellum.desks.team.layout import DESK
from vellum.desks.team.parts import ADVISE, TIERS
from vellum.desks.team.rules.faults import Faults, fault_at

_RUNTIME_STATE = {"current_plan": "string", "plan_history": "list"}


@rule("team.gate-unknown", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def gate_unknown(design: TeamDesign) -> Faults:
    """A `gate_set` or `gate_tiers` names a gate that is not under `gates`."""
    for names in (*(task.gates for task in design.tasks), *design.tiers.values()):
        for said in names:
            if said in design.gates:
                continue
            fix = f"{did_you_mean(said, design.gates)}Correct the name, or add it to `gates`."
            yield fault_at(said, f"There is no gate {said}.", fix)


@rule("team.gate-cover", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def gate_cover(design: TeamDesign) -> Faults:
    """A task has no gate, or `gate_tiers` lacks its tier or lists a gate that it lacks.

    Every task passes a gate, and one with a wider blast radius passes all that its tier asks for.
    """
    for task in design.tasks:
        at = task.node["gate_set"].at
        if not task.gates:
            issue = f"Nothing checks the task {task.id}."
            yield Fault(task.id, at, issue, "Put at least one gate in its `gate_set`.")
        elif "gate_tiers" not in design.top or not task.tier:
            continue
        elif task.tier not in design.tiers:
            issue = f"`gate_tiers` does not say what a {task.tier} task like {task.id} must pass."
            yield Fault(task.id, task.tier.at, issue, f"Add `{task.tier}` to `gate_tiers`.")
        elif lacks := [gate for gate in design.tiers[task.tier] if gate not in task.gates]:
            issue = f"{task.id} lacks {listed(lacks)}, which every {task.tier} task must pass."
            yield Fault(task.id, at, issue, "Add that to its `gate_set`.")


@rule("team.gate-weak", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def gate_weak(design: TeamDesign) -> Faults:
    """A task's gates are a strict subset of those of a task with a smaller blast radius."""
    tasks = [task for task in design.tasks if task.tier and task.gates]
    kinds = {(TIERS.index(task.tier), frozenset(task.gates)): task for task in reversed(tasks)}
    for task in tasks:
        tier = TIERS.index(task.tier)
        gates = frozenset(task.gates)
        stricter = (each for (lower, more), each in kinds.items() if lower < tier and gates < more)
        if safer := next(stricter, None):
            issue = f"{task.id} ({task.tier}) passes fewer gates than {safer.id} ({safer.tier})."
            fix = f"Add {listed(gate for gate in safer.gates if gate not in gates)}."
            yield Fault(task.id, task.node["gate_set"].at, issue, fix)


@rule("team.gate-unused", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def gate_unused(design: TeamDesign) -> Faults:
    """No task of a sequential workflow uses a gate."""
    if design.shape != SEQUENTIAL:
        return
    used = {gate for task in design.tasks for gate in task.gates}
    for name in design.gates:
        if name not in used:
            yield fault_at(name, f"No task uses {name}.", "Put it in a `gate_set`, or delete it.")


@rule("team.gate-prose", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def gate_prose(design: TeamDesign) -> Faults:
    """A workflow's gate is not a command, so every run of it waits for a person.

    After `!` and `VAR=x`, a command's first word holds a slash, or is a shell builtin or a
    well-known tool. The design's `runnable_tools` lists any others.
    """
    for name, command in design.gates.items():
        if command and not commands.is_runnable(command, design.tools):
            word = shortened(commands.program(command), 30)
            fix = f"Make it a command; if {word} is a program, add it to `runnable_tools`."
            yield fault_at(name, f"The gate {name} is prose, so it will wait for a person.", fix)


@rule("team.queue", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def queue(design: TeamDesign) -> Faults:
    """A queue's `wave_size` is not a whole number of 1 or more, or it has no `routes`."""
    if design.shape == DRAIN and isinstance(design.queue.value, dict):
        size = design.queue["wave_size"]
        routes = design.queue["routes"]
        if not re.fullmatch(r"0*[1-9][0-9]*", str(size.value)):
            issue = "`wave_size` is not a whole number of 1 or more."
            yield Fault("wave_size", size.at, issue, "Say how many items are worked on at once.")
        if not (routes.value and any(routes.items())):
            fix = "List the ways that triage can send an item."
            yield Fault("routes", routes.at, "The queue has no routes.", fix)


@rule("team.recurring", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def recurring(design: TeamDesign) -> Faults:
    """A recurring workflow is unattended and has no `cycle_box`, so nothing would stop it."""
    if design.recurring and design.recurring.unattended and not design.recurring.cycle_box:
        issue = "It runs unattended, and nothing limits a cycle."
        yield Fault("", design.recurring.at, issue, "Add a `cycle_box`, such as “90 minutes”.")


@rule("team.fan-out", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def fan_out(design: TeamDesign) -> Faults:
    """A fan-out has fewer than two agents."""
    for index, each in enumerate(design.fan_outs):
        if each.n is not None and each.n < 2:
            fix = "Raise `n`, or do the work inline."
            yield Fault(str(index), each.node["n"].at, f"A fan-out of {each.n} is none.", fix)


@rule("team.escalation", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def escalation(design: TeamDesign) -> Faults:
    """A profile escalates to an advisor, and the design has none."""
    if design.with_role(ADVISE):
        return
    for said in design.escalations:
        if re.search(r"(?i)\badvis[oe]r\b", said):
            fix = "Add an `advisor` block, or escalate to the lead."
            yield fault_at(said, "It escalates to an advisor, and there is none.", fix)


@rule("team.ledger-runtime", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def ledger_runtime(design: TeamDesign) -> Faults:
    """A workflow's `current_plan` (string) or `plan_history` (list) is undeclared, or has a value.

    The lead writes both while it works, so the design gives only their types.
    """
    ledger = design.tracking
    if not isinstance(ledger.value, dict):
        return
    for name, kind in _RUNTIME_STATE.items():
        field = next((field for field in design.state if field.id == name), None)
        fix = f"Put just `{{id: {name}, type: {kind}}}` in `state_shape`."
        values = [field.node[key] for key in ("value", "default", "initial")] if field else []
        if field is None or field.type != kind:
            at = field.type.at if field else ledger["state_shape"].at
            yield Fault(name, at, f"`{name}` is not declared as a {kind}.", fix)
        for given in (ledger[name], *values):
            if given.value:
                yield Fault(name, given.at, f"`{name}` has a value before the work has begun.", fix)


ALL = (
    gate_unknown,
    gate_cover,
    gate_weak,
    gate_unused,
    gate_prose,
    queue,
    recurring,
    fan_out,
    escalation,
    ledger_runtime,
)
