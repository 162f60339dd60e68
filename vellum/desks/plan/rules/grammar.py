"""Whether a plan's header and tasks are well formed."""

import re
from collections.abc import Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import MarkdownLine
from vellum.core.patterns import regex
from vellum.core.wording import listed, shortened
from vellum.desks.plan.baseline import misspelling
from vellum.desks.plan.graph import TaskGraph
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import GOAL, HEADER, LEVELS, STRATEGY, PlanTask, PlanText
from vellum.desks.plan.rules.wording import has_phrase

FINAL = "Final Verification"

_BLOCKER = Severity.BLOCKER
# What was meant as a step: `- [ ] **Step 1: Write the test**`, `**Steps:**`.
_NEAR_STEP = regex(
    r"""
    [\s#*+\[\]x-]{0,12}   # any indent, heading, bullet or checkbox
    \*\*Step
    (?: s: | s\*\* | [ ]?[0-9] )
    """,
    re.VERBOSE,
)
# An escape, and the spaces that look like an ordinary one or like nothing.
_INVISIBLE = regex(r"[\x1b\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff]")


def _fault(rule_id: str, plan: PlanText, line: MarkdownLine | None, issue: str, fix: str) -> Fault:
    """Makes a fault on a line. Its fix names any invisible character, which may be the cause."""
    where = plan.at(line)
    found = _INVISIBLE.search(line.text) if line else None
    if found:
        fix = f"{fix} The line holds the invisible character U+{ord(found[0]):04X}: retype it."
    return Fault(f"{rule_id}:{where.line}", where, issue, fix)


@rule("plan.header", DESK, _BLOCKER, dismissible=False)
def plan_header(plan: PlanText) -> Iterator[Fault]:
    """Goal, Architecture, Tech Stack, Work Scope or Verification Strategy is missing or empty.

    All five come before Task 1, each as `**Goal:** …`, which may sit in a bullet, or as a heading
    that begins `## Goal`.
    """
    for name in HEADER:
        found = plan.header.get(name)
        if found is None:
            issue = f"There is no {name} before Task 1."
            fix = f"Add `**{name}:** …` or `## {name}`."
            yield Fault(f"plan.header:{name}", plan.at(), issue, fix)
        elif found.is_empty:
            issue = f"The {name} is empty."
            yield Fault(f"plan.header:{name}", plan.at(found.line), issue, "Write it.")


@rule("plan.strategy", DESK, _BLOCKER, dismissible=False)
def plan_strategy(plan: PlanText) -> Iterator[Fault]:
    """The Verification Strategy lacks a level, a command, or what passing proves.

    Give `**Level:**` (`e2e`, `integration`, `test-suite` or `build-only`), `**Command:**` and
    `**What passing proves:**`.
    """
    section = plan.header.get(STRATEGY)
    where = plan.at(section.line if section else None)
    if not plan.strategy.level:
        fix = f"Add `**Level:**` with {listed(LEVELS, 'or')}."
        yield Fault("plan.strategy:level", where, f"The {STRATEGY} gives no level.", fix)
    if not plan.strategy.commands:
        fix = "Add `**Command:**` with the command in backticks."
        yield Fault("plan.strategy:command", where, f"The {STRATEGY} gives no command.", fix)
    if not plan.strategy.proves:
        issue = f"The {STRATEGY} does not say what passing proves."
        yield Fault("plan.strategy:proof", where, issue, "Add `**What passing proves:** …`.")


@rule("plan.tasks", DESK, _BLOCKER, dismissible=False)
def plan_tasks(plan: PlanText) -> Iterator[Fault]:
    """There is no task, a task's heading is miswritten or out of order, or a fence is not closed.

    A task begins `### Task N: name` in column one, numbered from 1. A near miss such as `## Task
    2:` or `### Task 2 - name` is an error, since whoever carries the plan out would skip it. Its
    body is checked once its heading is right.
    """
    for line in plan.open_fences:
        issue = "This code fence is never closed, so it hides what follows."
        yield _fault("plan.tasks", plan, line, issue, "Close it.")
    if not plan.tasks:
        yield _fault("plan.tasks", plan, None, "There is no task.", "Add `### Task 1: name`.")
    before = 0
    for place, task in enumerate(plan.tasks, 1):
        fix = f"Write `### Task {place}:` in column one, then a space and the name."
        if task.is_near_miss:
            issue = "This looks like a task's heading, but is not one."
            yield _fault("plan.tasks", plan, task.heading, issue, fix)
        elif task.number not in (place, before + 1):  # One gap is one fault.
            issue = f"Task {task.number} stands where Task {place} is due."
            yield _fault("plan.tasks", plan, task.heading, issue, fix)
        before = task.number


def _exactly_one(
    rule_id: str, plan: PlanText, task: PlanTask, label: str, fix: str
) -> Iterator[Fault]:
    """Yields a fault if a task has no field with this label, and one for each repeat."""
    found = task.labelled(label)
    if not found:
        issue = f"Task {task.number} has no `**{label}:**` line."
        yield _fault(rule_id, plan, task.heading, issue, fix)
    for again in found[1:]:
        issue = f"Task {task.number} has a second `**{label}:**` line."
        yield _fault(rule_id, plan, again.line, issue, "Keep one.")


def _line_of(task: PlanTask, label: str) -> MarkdownLine:
    """The line of a task's field, or the task's heading if it has no such field."""
    fields = task.labelled(label)
    return fields[0].line if fields else task.heading


@rule("plan.goal", DESK, _BLOCKER, dismissible=False)
def plan_goal(plan: PlanText) -> Iterator[Fault]:
    """A task does not have exactly one `**Goal:**`, or it is empty."""
    fix = "Say after `**Goal:**`, in column one, what is true when the task is done."
    for task in plan.parsed_tasks:
        yield from _exactly_one("plan.goal", plan, task, GOAL, fix)
        goals = task.labelled(GOAL)
        if goals and goals[0].is_empty:
            issue = f"Task {task.number}'s goal is empty."
            yield _fault("plan.goal", plan, goals[0].line, issue, fix)


@rule("plan.dependencies", DESK, _BLOCKER, dismissible=False)
def plan_dependencies(plan: PlanText) -> Iterator[Fault]:
    """A task's `**Dependencies:**` line is missing or miswritten.

    It is exactly `None`, or earlier tasks in rising order, as in `Task 1, Task 3`: no ranges and
    no remarks.
    """
    usual = "Write `**Dependencies:** None`, or list earlier tasks as `Task 1, Task 3`."
    for task in plan.parsed_tasks:
        yield from _exactly_one("plan.dependencies", plan, task, "Dependencies", usual)
        fields = task.labelled("Dependencies")
        if len(fields) != 1:
            continue
        numbers = task.dependencies
        in_order = sorted(set(numbers or ()))
        if numbers is None:
            wrong = "are not just `None` or a list"
            fix = f"{usual} Put remarks on another line."
        elif any(number >= task.number for number in numbers):
            wrong = "name itself or a later task"
            fix = "Move the task that it needs before it."
        elif numbers != in_order:
            wrong = "are repeated or out of order"
            corrected = ", ".join(f"Task {number}" for number in in_order)
            fix = f"Write `{corrected}`."
        else:
            continue
        issue = f"Task {task.number}'s dependencies {wrong}."
        yield _fault("plan.dependencies", plan, fields[0].line, issue, fix)


@rule("plan.file", DESK, _BLOCKER, dismissible=False)
def plan_file(plan: PlanText) -> Iterator[Fault]:
    """A task lists no file, or a bullet under `**Files:**` is miswritten.

    Each is `- Create:`, `- Modify:`, `- Test:` or `- Delete:` and one path in backticks, with
    nothing after it. The path is relative to the project and in NFC, with forward slashes and no
    `.` or `..`.
    """
    fix = "Write one bullet a file, as in: - Modify: `src/app.py`"
    for task in plan.parsed_tasks:
        if not task.file_bullets:
            line = _line_of(task, "Files")
            issue = f"Task {task.number} has no bullets under `**Files:**`."
            yield _fault("plan.file", plan, line, issue, fix)
        for line, declared in task.file_bullets:
            if declared is None:
                issue = "This is not Create, Modify, Test or Delete, a colon and just one `path`."
                yield _fault("plan.file", plan, line, issue, fix)
            elif wrong := misspelling(declared.path):
                issue = f"The path {shortened(declared.path)} {wrong}."
                yield _fault("plan.file", plan, line, issue, "Write it as in `src/app.py`.")


@rule("plan.file-duplicate", DESK, _BLOCKER, dismissible=False)
def plan_file_duplicate(plan: PlanText) -> Iterator[Fault]:
    """One task lists a path twice."""
    for task in plan.parsed_tasks:
        first: dict[str, MarkdownLine] = {}
        for _, path, line in task.files:
            if path not in first:
                first[path] = line
            else:
                issue = f"Task {task.number} lists {path} already, on line {first[path].number}."
                yield _fault("plan.file-duplicate", plan, line, issue, "Keep one of the two.")


@rule("plan.acceptance", DESK, _BLOCKER, dismissible=False)
def plan_acceptance(plan: PlanText) -> Iterator[Fault]:
    """A task has no acceptance criterion, or one is empty or ticked already."""
    fix = "Under `**Acceptance Criteria:**`, write `- [ ] ` and something that can be checked."
    for task in plan.parsed_tasks:
        criteria = task.criteria
        if not criteria:
            line = _line_of(task, "Acceptance Criteria")
            issue = f"Task {task.number} has no acceptance criterion."
            yield _fault("plan.acceptance", plan, line, issue, fix)
        for tick, text, line in criteria:
            if tick.strip():
                issue = "This criterion is ticked before the work is done."
                yield _fault("plan.acceptance", plan, line, issue, "Write `- [ ] `.")
            elif not (text and tick):
                issue = "This criterion is empty, or its box is miswritten."
                yield _fault("plan.acceptance", plan, line, issue, fix)


@rule("plan.steps", DESK, _BLOCKER, dismissible=False)
def plan_steps(plan: PlanText) -> Iterator[Fault]:
    """A task has no step, or its steps are empty, miswritten or not numbered from 1."""
    fix = "Begin each step `**Step 1:**`, `**Step 2:**` and so on, in column one."
    for task in plan.parsed_tasks:
        steps = task.steps
        starts = {step.line.number for step in steps}
        others = (line for line in task.lines if not line.fenced and line.number not in starts)
        near = [line for line in others if _NEAR_STEP.match(line.text)]
        if not steps:
            issue = f"Task {task.number} has no `**Step 1:**`."
            yield _fault("plan.steps", plan, near[0] if near else task.heading, issue, fix)
            continue
        # Beside real steps, a `**Steps:**` line is only their title.
        miswritten = [line for line in near if "**Steps" not in line.text]
        for line in miswritten:
            yield _fault("plan.steps", plan, line, "This looks like a step, but is not one.", fix)
        for place, step in enumerate(steps, 1):
            if step.label != f"Step {place}":
                issue = f"{step.label} stands where Step {place} is due."
                yield _fault("plan.steps", plan, step.line, issue, fix)
            elif step.is_empty:
                yield _fault("plan.steps", plan, step.line, f"{step.label} is empty.", "Write it.")


@rule("plan.final", DESK, _BLOCKER, dismissible=False)
def plan_final(plan: PlanText, graph: TaskGraph | None) -> Iterator[Fault]:
    """The last task is not a Final Verification of all the others.

    It has that name, depends on every other task, directly or through others, and quotes the
    strategy's command or names the Verification Strategy.
    """
    if not plan.tasks or plan.tasks[-1].is_near_miss:
        return
    last = plan.tasks[-1]
    where = plan.at(last.heading)
    if not last.name.casefold().startswith(FINAL.casefold()):
        fix = f"End the plan with `### Task {len(plan.tasks) + 1}: {FINAL}`."
        yield Fault("plan.final:name", where, f"The last task is not the {FINAL}.", fix)
        return
    if graph:
        others = range(1, len(plan.tasks))
        skipped = [f"Task {number}" for number in others if not graph.follows(last.number, number)]
        if skipped:
            issue = f"The {FINAL} does not wait for {shortened(listed(skipped), 200)}."
            yield Fault("plan.final:dependencies", where, issue, "Add to its dependencies.")
    commands = plan.strategy.commands
    if not commands:
        issue = f"The {FINAL} has no command to match."
        yield Fault("plan.final:command", where, issue, f"Give the {STRATEGY} one.")
    elif not _runs_commands(last, commands):
        issue = f"The {FINAL} does not run the strategy's command."
        fix = f"Quote the command in a step, or name the {STRATEGY}."
        yield Fault("plan.final:command", where, issue, fix)


def _runs_commands(task: PlanTask, commands: list[str]) -> bool:
    """Whether a task names the Verification Strategy, or quotes all of its commands."""
    text = _single_spaced(" ".join(line.text for line in task.lines))
    if STRATEGY.casefold() in text.casefold():
        return True
    return all(has_phrase(text, _single_spaced(command)) for command in commands)


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
