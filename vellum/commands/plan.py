"""`vellum plan`. Each command imports its part of the desk when it runs."""

from pathlib import Path
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg, command
from vellum.commands.readers import READER, names_a_program
from vellum.commands.result import Block, Findings, Line, Result, Table, outcome_result
from vellum.commands.reviewing import (
    REASON,
    REQUEST,
    REVIEW,
    Verbs,
    root_for_start,
    run_option,
)
from vellum.core.checks.errors import RefusedError
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files, inside, read_given
from vellum.core.wording import counted
from vellum.desks.plan import layout
from vellum.desks.registry import find_project

if TYPE_CHECKING:
    from vellum.desks.plan.draft import PlanDraft
    from vellum.desks.plan.plan import Plan

_VERBS = Verbs(layout.DESK)
_RUN = run_option("plan")
_FILE = arg("file", "a plan (default: the newest run's)", nargs="?", type=Path, metavar="FILE")
_ROLE = arg("role", "feasibility-critic, integration-critic or coverage-critic", metavar="ROLE")


def _plan(call: Call) -> "Plan":
    from vellum.desks.plan.plan import Plan
    from vellum.review.rounds.lookup import find

    return find(Plan, Files(_VERBS.root(call)), call.args.run)


def _draft(call: Call) -> "tuple[PlanDraft, Plan | None]":
    """With its run, if it has one."""
    from vellum.desks.plan.draft import PlanDraft
    from vellum.desks.plan.outline import PlanText, within_limit
    from vellum.desks.plan.plan import Plan
    from vellum.review.rounds.lookup import all_of

    if call.args.file is None:
        plan = _plan(call)
        within_limit(read_given(plan.files.root / plan.target).content, plan.target)
        return plan.draft, plan if plan.is_opened else None
    file = call.args.file.expanduser()
    text, real = within_limit(read_given(file).content, str(file)), file.resolve()
    root = find_project(real.parent, layout.DESK) or root_for_start(call.folder)
    for plan in all_of(Plan, Files(root)):
        if plan.is_opened and plan.target == inside(root.resolve(), str(real)):
            return plan.draft, plan
    return PlanDraft(root, PlanText(file.as_posix(), text)), None


def _about(draft: "PlanDraft", plan: "Plan | None") -> tuple[list[Block], dict[str, object]]:
    state = plan.state if plan else {}
    data = {key: value for key, value in state.items() if key in ("status", "verification")}
    view: list[Block] = [Line(plan.headline, "title")] if plan else []
    return view, {"plan": draft.outline.path, **data}


@command("plan check", _FILE, _RUN, example="vellum plan check plan.md", personal=False)
def check(call: Call) -> Result:
    """Check a plan's grammar and its paths. It needs no project, and opens no gate.

    The paths of a sealed plan are judged as they stood when it was sealed, and those of any other
    against the files as they are now.
    """
    from vellum.desks.plan.rules.paths import uses_by_path

    draft, plan = _draft(call)
    gate = Gate(layout.DESK, draft.checks)
    findings = sorted(gate.findings, key=lambda finding: finding.location.line)
    tasks, paths = len(draft.outline.tasks), len(uses_by_path(draft.outline))
    errors = counted(len(gate.failures), "error") if gate.failures else "no errors"
    summary = f"{counted(tasks, 'task')}, {counted(paths, 'path')}, {errors}."
    view, data = _about(draft, plan)
    view += (Findings(findings), Line(summary, "good" if gate.is_open else "bad"))
    return Result(gate.is_open, view, findings, {**data, "tasks": tasks, "paths": paths})


@command("plan graph", _FILE, _RUN, example="vellum plan graph", personal=False)
def graph(call: Call) -> Result:
    """Show the tasks in waves. Those of one wave may run side by side."""
    draft, plan = _draft(call)
    gate = Gate(layout.DESK, (draft.task_check,))
    if draft.graph is None or not gate.is_open:
        raise RefusedError("The tasks do not parse, so there is no graph.", gate)
    rows = [
        (number, task.number, task.name, ", ".join(map(str, task.dependencies or ())))
        for number, wave in enumerate(draft.graph.waves, 1)
        for task in wave
    ]
    clashes = [f for f in draft.path_check.failures if f.technique.endswith("-dependency")]
    view, data = _about(draft, plan)
    view += (Table(("Wave", "Task", "Name", "After"), rows, ("Wave", "Task")), Findings(clashes))
    return Result(not clashes, view, clashes, {**data, **draft.graph.to_json()})


@command(
    "plan start",
    arg("name", "a name for a new plan, or the file of one", metavar="NAME|FILE"),
    REQUEST,
    arg("--design", "a handed-off design that the plan must cite", default="", metavar="DIR"),
    example='vellum plan start version-flag --request "Add a --version flag."',
    personal=False,
)
def start(call: Call) -> Result:
    """Open a run: make a plan's file, or adopt one and seal it.

    Every critic is given the request word for word. The first plan after a design's hand-off
    follows that design, even without --design.
    """
    from vellum.desks.plan.start import start as open_run

    args = call.args
    return outcome_result(
        open_run(root_for_start(call.folder), args.name, args.request, args.design)
    )


@command("plan seal", _RUN, example="vellum plan seal", personal=True)
def seal(call: Call) -> Result:
    """Register the edits that you made in your own editor.

    It begins a generation, takes the baseline of the declared paths afresh, and voids every
    approval. A plan whose tasks do not parse is not sealed.
    """
    return _VERBS.seal(call)


@command(
    "plan run",
    arg("stage", "the stage whose roles to run", choices=("panel",)),
    *READER,
    _RUN,
    example="vellum plan run panel --command 'llm -m MODEL'",
    personal=names_a_program,
)
def run(call: Call) -> Result:
    """Have a model play the three critics, through a command of yours.

    The command gets the prompt and the plan on standard input and the role in $VELLUM_ROLE, and
    prints the receipt. Exits 1 on a REJECT, and 2 if a critic gives no valid receipt; running it
    again then repeats only those critics.
    """
    return _VERBS.run(call)


@command(
    "plan dispatch", _ROLE, _RUN, example="vellum plan dispatch coverage-critic", personal=False
)
def dispatch(call: Call) -> Result:
    """Give out a dispatch id, and print the prompt for a subagent or a person.

    The hooks see a subagent start and reply, and file its receipt: see `vellum hooks install`. For
    a person's review there is `vellum plan record`.
    """
    return _VERBS.dispatch(call)


@command(
    "plan record",
    _ROLE,
    *REVIEW,
    _RUN,
    example="vellum plan record coverage-critic --reader Sam review.md",
    personal=True,
)
def record(call: Call) -> Result:
    """Record a named person's review of the plan as it is sealed now.

    `vellum plan dispatch ROLE` prints the questions, and the header that the receipt begins with.
    """
    return _VERBS.record(call)


@command("plan gate", _RUN, example="vellum plan gate", personal=False)
def gate(call: Call) -> Result:
    """Show every check that stands between the plan and your approval."""
    return _VERBS.gate(call)


@command("plan log", _RUN, example="vellum plan log", personal=False)
def log(call: Call) -> Result:
    """Show the run's journal. Exits 1 if it is damaged."""
    from vellum.core.storage.journal import journal_damaged
    from vellum.desks.plan.history import entries

    plan = _plan(call)
    events, damage = list(entries(plan.run)), journal_damaged(plan.run.journal)
    rows = [(each.record.time, each.generation, each.what) for each in events]
    view, data = _about(plan.draft, plan)
    view += (
        Line(plan.run.id, "quiet"),
        Table(("Time", "Generation", "Event"), rows, ("Generation",)),
        Findings(damage),
    )
    data |= {"run": plan.run.id or None, "events": [each.to_json() for each in events]}
    return Result(not damage, view, damage, data)


@command("plan pause", _RUN, example="vellum plan pause", personal=False)
def pause(call: Call) -> Result:
    """Mark the run as waiting for you, so that an agent may stop. It opens no gate.

    An agent must first have put a question to you with its question tool. In a terminal, vellum
    asks you itself.
    """
    from vellum.desks.plan.questions import TERMINAL, note_question

    plan = _plan(call)
    lacks_proof = plan.is_opened and not (plan.is_over or plan.history.proof)
    if call.can_ask and lacks_proof and call.face.confirm("Let the run wait for you?"):
        note_question(plan.files.root, plan.handle, TERMINAL)
    return _VERBS.pause(call)


@command(
    "plan continue",
    REASON,
    _RUN,
    example='vellum plan continue --reason "Only the migration is left."',
    personal=True,
)
def continue_(call: Call) -> Result:
    """Allow three more rounds after a deadlock."""
    return _VERBS.continue_(call)


@command("plan approve", _RUN, example="vellum plan approve", personal=True)
def approve(call: Call) -> Result:
    """Say yes to the plan as it stands. The gate must be open."""
    return _VERBS.approve(call)


@command("plan decline", _RUN, example="vellum plan decline", personal=True)
def decline(call: Call) -> Result:
    """Say no, and end the run. The plan's file stays."""
    return _VERBS.decline(call)


@command(
    "plan handoff",
    arg("--out", f"the folder (default: {layout.HANDOFFS}/PLAN/)", type=Path, metavar="DIR"),
    _RUN,
    example="vellum plan handoff",
    personal=False,
)
def handoff(call: Call) -> Result:
    """Write the sealed plan, its tasks as JSON and a manifest, and end the run.

    Unless the gate is open and you have approved, it exits 1 and writes nothing. vellum does not
    carry the plan out.
    """
    from vellum.desks.plan.handoff import hand_off

    return outcome_result(hand_off(_VERBS.root(call), call.args.out, call.args.run))


@command(
    "plan override-unverified",
    arg("run", "the run's number or id", metavar="RUN"),
    arg(
        "generation",
        "its current generation; `vellum plan log` shows both",
        type=int,
        metavar="GENERATION",
    ),
    example="vellum plan override-unverified 1 4",
    personal=True,
)
def override_unverified(call: Call) -> Result:
    """End the run without its review. It reads UNVERIFIED for good, and is never handed off.

    An agent must first have put a question to you with its question tool. In a terminal, vellum
    asks you itself.
    """
    from vellum.desks.plan.questions import override

    plan, generation = _plan(call), call.args.generation
    asks = call.can_ask and not plan.is_over and generation == plan.history.generation
    if asks and not call.face.confirm(f"End the run on {plan.name} UNVERIFIED, for good?"):
        return Result(False, [Line("The run goes on.")])
    return outcome_result(override(plan.files.root, plan.handle, generation, was_asked=asks))
