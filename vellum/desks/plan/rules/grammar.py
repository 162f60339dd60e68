"""Whether a plan's header and tasks are well formed."""

import re
from collections.abc import Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import MarkdownLine
from vellum.core.wording import listed, shortened
from vellum.desks.plan.baseline import misspelling
from vellum.desks.plan.graph import Graph
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import GOAL, HEADER, LEVELS, STRATEGY, PlanTask, PlanText

FINAL = "Final Verification"

_BLOCKER = Severity.BLOCKER
_NEAR_STEP = re.compile(r"[\s#*+\[\]x-]{0,12}\*\*Step(?:s:|s\*\*| ?[0-9])")
_UNSEEN = re.compile(r"[\x1b\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff]")


def _fault(rule_id: str, plan: PlanText, line: MarkdownLine | None, issue: str, fix: str) -> Fault:
    where = plan.at(line)
    if unseen := line and _UNSEEN.search(line.text):
        fix = f"{fix} The line holds the invisible character U+{ord(unseen[0]):04X}: retype it."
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
            issue, fix = (
                f"There is no {name} before Task 1.",
                f"Add `**{name}:** …` or `## {name}`.",
            )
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
    section, strategy = plan.header.get(STRATEGY), plan.strategy
    for name, given, fix in (
        ("level", strategy.level, f"Add `**Level:**` with {listed(LEVELS, 'or')}."),
        ("command", strategy.commands, "Add `**Command:**` with the command in backticks."),
        ("proof", strategy.proves, "Add `**What passing proves:** …`."),
    ):
        if not given:
            lack = "does not say what passing proves" if name == "proof" else f"gives no {name}"
            where = plan.at(section.line if section else None)
            yield Fault(f"plan.strategy:{name}", where, f"The {STRATEGY} {lack}.", fix)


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


def _one_of(rule_id: str, plan: PlanText, task: PlanTask, label: str, fix: str) -> Iterator[Fault]:
    found = task.labelled(label)
    if not found:
        issue = f"Task {task.number} has no `**{label}:**` line."
        yield _fault(rule_id, plan, task.heading, issue, fix)
    for again in found[1:]:
        issue = f"Task {task.number} has a second `**{label}:**` line."
        yield _fault(rule_id, plan, again.line, issue, "Keep one.")


@rule("plan.goal", DESK, _BLOCKER, dismissible=False)
def plan_goal(plan: PlanText) -> Iterator[Fault]:
    """A task does not have exactly one `**Goal:**`, or it is empty."""
    fix = "Say after `**Goal:**`, in column one, what is true when the task is done."
    for task in plan.read_tasks:
        yield from _one_of("plan.goal", plan, task, GOAL, fix)
        for goal in (each for each in task.labelled(GOAL)[:1] if each.is_empty):
            yield _fault("plan.goal", plan, goal.line, f"Task {task.number}'s goal is empty.", fix)


@rule("plan.dependencies", DESK, _BLOCKER, dismissible=False)
def plan_dependencies(plan: PlanText) -> Iterator[Fault]:
    """A task's `**Dependencies:**` line is missing or miswritten.

    It is exactly `None`, or earlier tasks in rising order, as in `Task 1, Task 3`: no ranges and
    no remarks.
    """
    for task in plan.read_tasks:
        usual = "Write `**Dependencies:** None`, or list earlier tasks as `Task 1, Task 3`."
        yield from _one_of("plan.dependencies", plan, task, "Dependencies", usual)
        lines, numbers = task.labelled("Dependencies"), task.dependencies
        if len(lines) != 1:
            continue
        if numbers is None:
            issue, fix = "are not just `None` or a list", f"{usual} Put remarks on another line."
        elif any(number >= task.number for number in numbers):
            issue, fix = "name itself or a later task", "Move the task that it needs before it."
        elif numbers != (due := sorted(set(numbers))):
            issue = "are repeated or out of order"
            fix = f"Write `{', '.join(f'Task {number}' for number in due)}`."
        else:
            continue
        issue = f"Task {task.number}'s dependencies {issue}."
        yield _fault("plan.dependencies", plan, lines[0].line, issue, fix)


@rule("plan.file", DESK, _BLOCKER, dismissible=False)
def plan_file(plan: PlanText) -> Iterator[Fault]:
    """A task lists no file, or a bullet under `**Files:**` is miswritten.

    Each is `- Create:`, `- Modify:` or `- Test:` and one path in backticks, with nothing after it.
    The path is relative to the project and in NFC, with forward slashes and no `.` or `..`.
    """
    fix = "Write one bullet a file, as in: - Modify: `src/app.py`"
    for task in plan.read_tasks:
        if not task.file_bullets:
            line = next((each.line for each in task.labelled("Files")), task.heading)
            issue = f"Task {task.number} has no bullets under `**Files:**`."
            yield _fault("plan.file", plan, line, issue, fix)
        for line, declared in task.file_bullets:
            if declared is None:
                issue = "This is not just Create, Modify or Test, a colon and one backticked path."
                yield _fault("plan.file", plan, line, issue, fix)
            elif wrong := misspelling(declared.path):
                issue = f"The path {shortened(declared.path)} {wrong}."
                yield _fault("plan.file", plan, line, issue, "Write it as in `src/app.py`.")


@rule("plan.file-duplicate", DESK, _BLOCKER, dismissible=False)
def plan_file_duplicate(plan: PlanText) -> Iterator[Fault]:
    """One task lists a path twice."""
    for task in plan.read_tasks:
        first: dict[str, MarkdownLine] = {}
        for _, path, line in task.files:
            if first.setdefault(path, line) is not line:
                issue = f"Task {task.number} lists {path} already, on line {first[path].number}."
                yield _fault("plan.file-duplicate", plan, line, issue, "Keep one of the two.")


@rule("plan.acceptance", DESK, _BLOCKER, dismissible=False)
def plan_acceptance(plan: PlanText) -> Iterator[Fault]:
    """A task has no acceptance criterion, or one is empty or ticked already."""
    fix = "Under `**Acceptance Criteria:**`, write `- [ ] ` and something that can be checked."
    for task in plan.read_tasks:
        if not (criteria := task.criteria):
            line = next((each.line for each in task.labelled("Acceptance Criteria")), task.heading)
            issue = f"Task {task.number} has no acceptance criterion."
            yield _fault("plan.acceptance", plan, line, issue, fix)
        for mark, text, line in criteria:
            if mark.strip():
                issue = "This criterion is ticked before the work is done."
                yield _fault("plan.acceptance", plan, line, issue, "Write `- [ ] `.")
            elif not (text and mark):
                issue = "This criterion is empty, or its box is miswritten."
                yield _fault("plan.acceptance", plan, line, issue, fix)


@rule("plan.steps", DESK, _BLOCKER, dismissible=False)
def plan_steps(plan: PlanText) -> Iterator[Fault]:
    """A task has no step, or its steps are empty, miswritten or not numbered from 1."""
    fix = "Begin each step `**Step 1:**`, `**Step 2:**` and so on, in column one."
    for task in plan.read_tasks:
        steps = task.steps
        starts = {step.line.number for step in steps}
        others = (line for line in task.lines if not line.fenced and line.number not in starts)
        near = [line for line in others if _NEAR_STEP.match(line.text)]
        if not steps:
            issue = f"Task {task.number} has no `**Step 1:**`."
            yield _fault("plan.steps", plan, near[0] if near else task.heading, issue, fix)
            continue
        for line in (line for line in near if "**Steps" not in line.text):
            yield _fault("plan.steps", plan, line, "This looks like a step, but is not one.", fix)
        for place, step in enumerate(steps, 1):
            if step.label != f"Step {place}":
                issue = f"{step.label} stands where Step {place} is due."
                yield _fault("plan.steps", plan, step.line, issue, fix)
            elif step.is_empty:
                yield _fault("plan.steps", plan, step.line, f"{step.label} is empty.", "Write it.")


@rule("plan.final", DESK, _BLOCKER, dismissible=False)
def plan_final(plan: PlanText, graph: Graph | None) -> Iterator[Fault]:
    """The last task is not a Final Verification of all the others.

    It has that name, depends on every other task, directly or through others, and quotes the
    strategy's command or names the Verification Strategy.
    """
    if not plan.tasks or (last := plan.tasks[-1]).is_near_miss:
        return
    where = plan.at(last.heading)
    if not last.name.casefold().startswith(FINAL.casefold()):
        fix = f"End the plan with `### Task {len(plan.tasks) + 1}: {FINAL}`."
        yield Fault("plan.final:name", where, f"The last task is not the {FINAL}.", fix)
        return
    others = range(1, len(plan.tasks))
    if graph and (loose := [f"Task {n}" for n in others if not graph.follows(last.number, n)]):
        issue = f"The {FINAL} does not wait for {shortened(listed(loose), 200)}."
        yield Fault("plan.final:dependencies", where, issue, "Add to its dependencies.")
    text, commands = (
        " ".join(" ".join(line.text for line in last.lines).split()),
        plan.strategy.commands,
    )
    quotes = commands and all(_quotes(text, command) for command in commands)
    if not quotes and not (commands and STRATEGY.casefold() in text.casefold()):
        issue = f"The {FINAL} does not run the strategy's command."
        fix = f"Quote the command in a step, or name the {STRATEGY}."
        if not commands:
            issue, fix = f"The {FINAL} has no command to match.", f"Give the {STRATEGY} one."
        yield Fault("plan.final:command", where, issue, fix)


def _quotes(text: str, command: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(' '.join(command.split()))}(?![\w-])", text))
