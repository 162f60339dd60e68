"""The tasks, replayed in order over the baseline."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import listed, shortened
from vellum.desks.plan.baseline import ABSENT, Baseline, misspelling, why_invalid
from vellum.desks.plan.graph import Graph
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import CREATE, TEST, PlanText

_BLOCKER = Severity.BLOCKER


class Use(NamedTuple):
    task: int
    action: str
    path: str
    where: Location

    def fault(self, rule_id: str, issue: str, fix: str) -> Fault:
        return Fault(f"{rule_id}:{self.task}:{self.path}", self.where, issue, fix)


def uses_by_path(plan: PlanText) -> dict[str, list[Use]]:
    """Each well-written path, with the first use of it by each task."""
    uses: dict[str, list[Use]] = {}
    for task in plan.read_tasks:
        for action, path, line in task.files:
            if not misspelling(path):
                earlier = uses.setdefault(path, [])
                if not earlier or earlier[-1].task != task.number:
                    earlier.append(Use(task.number, action, path, plan.at(line)))
    return uses


class Replay:
    def __init__(self, plan: PlanText, baseline: Baseline) -> None:
        self.plan = plan
        self.baseline = baseline
        self.uses = uses_by_path(plan)

    def histories(self) -> Iterator[tuple[bool, list[Use]]]:
        """For each path with a sound entry: whether it was there at first, and its uses."""
        for path, uses in self.uses.items():
            if path in self.baseline and not why_invalid(self.baseline[path]):
                yield self.baseline[path]["state"] != ABSENT, uses


@rule("plan.path-baseline-missing", DESK, _BLOCKER, dismissible=False)
def path_baseline_missing(replay: Replay) -> Iterator[Fault]:
    """The sealed baseline does not hold exactly the paths that the plan declares."""
    for path in sorted(replay.uses.keys() ^ replay.baseline.keys()):
        uses = replay.uses.get(path)
        yield Fault(
            f"plan.path-baseline-missing:{path}",
            uses[0].where if uses else replay.plan.at(),
            f"The baseline {'lacks' if uses else 'has the undeclared path'} {path}.",
            "Restore .vellum/ from git or a backup, or take a new one with `vellum plan seal`.",
        )


@rule("plan.path-baseline-invalid", DESK, _BLOCKER, dismissible=False)
def path_baseline_invalid(replay: Replay) -> Iterator[Fault]:
    """A declared path is a directory or a special file, or is reached through a symbolic link.

    A task declares files, each by its real path in the project. The file itself may be a link, if
    that stays inside the project.
    """
    for path, uses in replay.uses.items():
        if path in replay.baseline and (why := why_invalid(replay.baseline[path])):
            fix = "Declare a file by its real path inside the project."
            yield uses[0].fault("plan.path-baseline-invalid", f"{path} {why}.", fix)


@rule("plan.path-transition", DESK, _BLOCKER, dismissible=False)
def path_transition(replay: Replay) -> Iterator[Fault]:
    """A task creates a file that is there by then, or modifies or tests one that is not.

    A sealed plan is judged against the files as they stood when it was sealed, so carrying it out
    changes nothing. If it is the files that were wrong, mend them and run `vellum plan seal`.
    """
    for is_there, uses in replay.histories():
        for use in uses:
            if is_there == (use.action == CREATE):
                verb = {CREATE: "creates", TEST: "tests"}.get(use.action, "modifies")
                state = "exists" if is_there else "does not exist"
                issue = f"Task {use.task} {verb} {use.path}, which {state} by then."
                fix = "Write `Modify`" if is_there else "Have a task `Create` it first"
                yield use.fault("plan.path-transition", issue, f"{fix}, or correct the path.")
            is_there = is_there or use.action == CREATE


@rule("plan.path-gone", DESK, _BLOCKER, dismissible=False)
def path_gone(replay: Replay, root: Path) -> Iterator[Fault]:
    """A file that a task modifies or tests was there when the plan was sealed, and has gone.

    The plan could not be carried out, so it is not approved or handed off. Put the file back and
    the approvals hold, or revise the plan and seal it again.
    """
    for was_there, uses in replay.histories():
        first = uses[0]
        if was_there and first.action != CREATE and not os.path.isfile(root / first.path):
            verb = "tests" if first.action == TEST else "modifies"
            issue = (
                f"Task {first.task} {verb} {first.path}, which has gone since the plan was sealed."
            )
            yield first.fault("plan.path-gone", issue, "Put the file back, or revise the plan.")


@rule("plan.path-dependency", DESK, _BLOCKER, dismissible=False)
def path_dependency(replay: Replay, graph: Graph) -> Iterator[Fault]:
    """A task uses a file that another creates, without depending on that task."""
    for is_there, uses in replay.histories():
        creator = None
        for use in () if is_there else uses:
            if creator and not graph.follows(use.task, creator):
                issue = f"Task {use.task} uses {use.path}, maybe before Task {creator} creates it."
                fix = f"Add Task {creator} to its dependencies."
                yield use.fault("plan.path-dependency", issue, fix)
            creator = creator or (use.task if use.action == CREATE else None)


@rule("plan.writer-dependency", DESK, _BLOCKER, dismissible=False)
def writer_dependency(replay: Replay, graph: Graph) -> Iterator[Fault]:
    """Two tasks write one file, and the later does not depend on the earlier.

    They could be run side by side, and one would undo the other.
    """
    for uses in replay.uses.values():
        unfollowed: list[int] = []  # Whoever follows these follows every earlier writer.
        for use in (use for use in uses if use.action != TEST):
            unfollowed = [task for task in unfollowed if not graph.follows(use.task, task)]
            if unfollowed:
                names = shortened(listed(f"Task {task}" for task in unfollowed[:20]), 200)
                issue = f"Task {use.task} may write {use.path} at the same time as {names}."
                yield use.fault(
                    "plan.writer-dependency", issue, f"Add {names} to its dependencies."
                )
            unfollowed.append(use.task)
