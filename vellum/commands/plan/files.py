"""The `vellum plan` commands that look at a plan's file, with or without a run.

Each command imports its part of the desk when it runs.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result, Table
from vellum.commands.reviewing import root_for_start, run_option
from vellum.core.checks.errors import RefusedError
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files, inside, read_given
from vellum.core.wording import counted
from vellum.desks.plan import layout
from vellum.desks.registry import find_project, require_project

if TYPE_CHECKING:
    from vellum.desks.plan.draft import PlanDraft
    from vellum.desks.plan.plan import Plan

RUN = run_option("plan")
_FILE = arg("file", "a plan (default: the newest run's)", nargs="?", type=Path, metavar="FILE")


def plan_of(call: Call) -> "Plan":
    """The plan of the run that `--run` names."""
    from vellum.desks.plan.plan import Plan
    from vellum.review.rounds.lookup import find

    return find(Plan, Files(require_project(call.folder, layout.DESK)), call.args.run)


def _draft(call: Call) -> "tuple[PlanDraft, Plan | None]":
    """Returns the draft of the file or run that was named, and its `Plan` if it has a run."""
    from vellum.desks.plan.draft import PlanDraft
    from vellum.desks.plan.outline import PlanText, within_limit
    from vellum.desks.plan.plan import Plan
    from vellum.review.rounds.lookup import all_of

    if call.args.file is None:
        plan = plan_of(call)
        # Raises if the file is missing, unreadable or too long.
        within_limit(read_given(plan.files.root / plan.target).content, plan.target)
        return plan.draft, plan if plan.is_opened else None
    file = call.args.file
    text = within_limit(read_given(file).content, str(file))
    real = file.resolve()
    root = find_project(real.parent, layout.DESK) or root_for_start(call.folder)
    for plan in all_of(Plan, Files(root)):
        if plan.is_opened and plan.target == inside(root.resolve(), str(real)):
            return plan.draft, plan
    return PlanDraft(root, PlanText(file.as_posix(), text)), None


def result_head(draft: "PlanDraft", plan: "Plan | None") -> tuple[list[Block], dict[str, object]]:
    """Returns the view and the data that every result about a plan begins with."""
    state = plan.state if plan else {}
    data = {key: value for key, value in state.items() if key in ("status", "verification")}
    view: list[Block] = [Line(plan.headline, "title")] if plan else []
    return view, {"plan": draft.outline.path, **data}


@command("plan check", _FILE, RUN, example="vellum plan check plan.md", personal=False)
def check(call: Call) -> Result:
    """Check a plan's grammar and its paths. It needs no project, and opens no gate.

    The paths of a sealed plan are judged as they stood when it was sealed, and those of any other
    against the files as they are now.
    """
    from vellum.desks.plan.rules.paths import uses_by_path

    draft, plan = _draft(call)
    gate = Gate(layout.DESK, draft.checks)
    findings = sorted(gate.findings, key=lambda finding: finding.location.line)
    tasks = len(draft.outline.tasks)
    paths = len(uses_by_path(draft.outline))
    errors = counted(len(gate.failures), "error") if gate.failures else "no errors"
    summary = f"{counted(tasks, 'task')}, {counted(paths, 'path')}, {errors}."
    view, data = result_head(draft, plan)
    view += (Findings(findings), Line(summary, "good" if gate.is_open else "bad"))
    return Result(gate.is_open, view, findings, {**data, "tasks": tasks, "paths": paths})


@command("plan graph", _FILE, RUN, example="vellum plan graph", personal=False)
def graph(call: Call) -> Result:
    """Show the tasks in waves. Those of one wave may run side by side."""
    draft, plan = _draft(call)
    gate = Gate(layout.DESK, (draft.task_check,))
    if draft.graph is None or not gate.is_open:
        raise RefusedError("The tasks do not parse, so there is no graph.", gate)
    rows = []
    for number, wave in enumerate(draft.graph.waves, 1):
        for task in wave:
            after = ", ".join(map(str, task.dependencies or ()))
            rows.append((number, task.number, task.name, after))
    failures = draft.path_check.failures
    clashes = [finding for finding in failures if finding.technique.endswith("-dependency")]
    view, data = result_head(draft, plan)
    view += (Table(("Wave", "Task", "Name", "After"), rows, ("Wave", "Task")), Findings(clashes))
    return Result(not clashes, view, clashes, {**data, **draft.graph.to_json()})
