"""The rows, pages and forms that only a plan has."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from vellum.core.checks.finding import Location
from vellum.core.checks.gate import Gate
from vellum.core.wording import counted
from vellum.desks.plan import layout
from vellum.desks.plan.history import UNVERIFIED, entries
from vellum.desks.plan.plan import Plan
from vellum.review.rounds.lookup import all_of
from vellum.tui.design.forms import REQUEST, name_field, run_name, words
from vellum.tui.design.rows import DesignRow, Forms, listed_findings
from vellum.tui.design.work_rows import work_rows
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, dropped_path, filled, spell
from vellum.tui.project_view import ProjectView
from vellum.tui.text import BLANK, QUIET, Block, Hanging, dotted, heading, joined, line, mark, plain

_MOST_LINES = 300


def rows(snapshot: ProjectView) -> Iterator[DesignRow]:
    """The rows of every plan in the project."""
    for plan in all_of(Plan, snapshot.files):
        yield from work_rows(plan, plan.target, tuple, _own_rows(plan), _forms(plan))


def _forms(plan: Plan) -> Forms:
    live: Forms = {"override": lambda _: _override_form(plan)}
    return {
        "start_plan": lambda _: start_form(plan.files.root, plan),
        "handoff": lambda _: _handoff_form(plan),
        **(live if plan.is_opened and not plan.is_over else {}),
    }


def _own_rows(plan: Plan) -> Iterator[DesignRow]:
    here = Location(plan.target)
    if plan.is_inside and plan.is_opened:
        gate = Gate(plan.KIND.desk, plan.draft.checks)
        errors = gate.failures and counted(len(gate.failures), "error")
        state = plain(dotted(counted(len(plan.draft.outline.tasks), "task"), errors), QUIET)
        where = gate.failures[0].location if errors else here
        page = partial(_tasks_page, plan, gate)
        yield DesignRow(
            plan.target,
            "tasks",
            "tasks",
            gate.is_open,
            state,
            where,
            page,
            command=words(plan, "graph"),
        )
    if plan.is_opened:
        state = plain(f"generation {plan.history.generation}", QUIET)
        yield DesignRow(
            plan.target,
            "log",
            "log",
            None,
            state,
            here,
            partial(_log_page, plan),
            command=words(plan, "log"),
        )


def _tasks_page(plan: Plan, gate: Gate) -> Iterator[Block]:
    verdict = "well formed" if gate.is_open else "at fault"
    yield joined(heading("Tasks"), "  ", mark(gate.is_open), verdict)
    yield from listed_findings("plan check", "Errors", gate.failures)
    waves = plan.draft.graph.waves if plan.draft.graph else []
    for number, wave in enumerate(waves[:_MOST_LINES], 1):
        yield from (BLANK, heading(dotted(f"Wave {number}", len(wave) > 1 and "side by side")))
        for task in wave[:_MOST_LINES]:
            after = task.dependencies and f"after {', '.join(map(str, task.dependencies))}"
            about = line(dotted(counted(len(task.files), "file"), after), QUIET)
            yield Hanging(plain(f"{task.number:>2}  "), joined(line(task.name), "  ", about))
    yield from listed_findings("plan check", "Warnings", gate.remarks)


def _log_page(plan: Plan) -> Iterator[Block]:
    yield from (joined(heading("Log"), "  ", line("newest first", QUIET)), BLANK)
    for entry in list(entries(plan.run))[::-1][:_MOST_LINES]:
        when = entry.record.time[:16].replace("T", " ")
        yield Hanging(plain(f"{when}  gen {entry.generation}  ", QUIET), line(entry.what))


def start_form(root: Path, plan: Plan | None = None, design: str = "") -> Form:
    """The form for `plan start`."""

    def job(values: Values) -> Job:
        name, request = values["name"], values["request"]
        return Job(spell("plan start", name, request=request, **filled(values, "design")))

    follows = Field("design", "Design", design, hint="a handed-off design that it must cite")
    fields = (name_field(plan), REQUEST, follows)
    return Form(
        "Start a plan", "Every critic is given your request word for word.", fields, job, "Start"
    )


def _handoff_form(plan: Plan) -> Form:
    def job(values: Values) -> Job:
        out = dropped_path(values["out"]) or None
        return Job(words(plan, "handoff", out=out), lists_files=True)

    fields = [Field("out", "Folder", hint=f"{layout.HANDOFFS}/{plan.name}")]
    intro = "Writes the plan, its tasks and a manifest, if the gate is open and you have approved."
    return Form(f"Hand off {plan.name}", intro, fields, job, "Hand off")


def _override_form(plan: Plan) -> Form:
    generation = plan.history.generation
    job = Job(spell("plan override-unverified", run_name(plan), str(generation)))
    intro = f"End the run without its review? It reads {UNVERIFIED} for good, and never hands off."
    return confirmation(f"Override {plan.name}", intro, job, "End it")
