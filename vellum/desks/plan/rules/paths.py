"""The tasks, replayed in order over the baseline."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import listed, shortened
from vellum.desks.plan.baseline import Baseline, PathState, misspelling, why_invalid
from vellum.desks.plan.graph import TaskGraph
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import FileAction, PlanText

_BLOCKER = Severity.BLOCKER
_VERBS = {
    FileAction.CREATE: "creates",
    FileAction.MODIFY: "modifies",
    FileAction.TEST: "tests",
    FileAction.DELETE: "deletes",
}


class PathUse(NamedTuple):
    """One task's declaration of one path."""

    task: int
    action: FileAction
    path: str
    where: Location

    def fault(self, rule_id: str, issue: str, fix: str) -> Fault:
        return Fault(f"{rule_id}:{self.task}:{self.path}", self.where, issue, fix)


def uses_by_path(plan: PlanText) -> dict[str, list[PathUse]]:
    """Each well-written path, with the first use of it by each task."""
    uses: dict[str, list[PathUse]] = {}
    for task in plan.parsed_tasks:
        for action, path, line in task.files:
            if not misspelling(path):
                earlier = uses.setdefault(path, [])
                if not earlier or earlier[-1].task != task.number:
                    earlier.append(PathUse(task.number, action, path, plan.at(line)))
    return uses


class Replay:
    """The uses of each declared path in the order of the tasks, beside the baseline."""

    def __init__(self, plan: PlanText, baseline: Baseline) -> None:
        self.plan = plan
        self.baseline = baseline
        self.uses = uses_by_path(plan)

    def histories(self) -> Iterator[tuple[bool, list[PathUse]]]:
        """For each path with a sound entry: whether it was there at first, and its uses."""
        for path, uses in self.uses.items():
            if path in self.baseline and not why_invalid(self.baseline[path]):
                yield self.baseline[path]["state"] != PathState.ABSENT, uses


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
    """A task creates a file that is there by then, or modifies, tests or deletes one that is not.

    A sealed plan is judged against the files as they stood when it was sealed, so carrying it out
    changes nothing. If it is the files that were wrong, mend them and run `vellum plan seal`.
    """
    for is_there, uses in replay.histories():
        deleter = None
        for use in uses:
            creates = use.action == FileAction.CREATE
            does = f"Task {use.task} {_VERBS[use.action]} {use.path}"
            if creates and is_there:
                fix = "Write `Modify`, or correct the path."
                yield use.fault("plan.path-transition", f"{does}, which exists by then.", fix)
            elif creates:
                is_there = True
            elif not is_there and deleter:
                issue = f"{does}, which Task {deleter} has deleted by then."
                fix = "Delete it in a later task, or take it out of this one."
                yield use.fault("plan.path-transition", issue, fix)
            elif not is_there:
                issue = f"{does}, which does not exist by then."
                fix = "Have a task `Create` it first, or correct the path."
                yield use.fault("plan.path-transition", issue, fix)
            elif use.action == FileAction.DELETE:
                is_there = False
                deleter = use.task


@rule("plan.path-gone", DESK, _BLOCKER, dismissible=False)
def path_gone(replay: Replay, root: Path) -> Iterator[Fault]:
    """A file that a task needs was there when the plan was sealed, and has gone.

    The plan could not be carried out, so it is not approved or handed off. Put the file back and
    the approvals hold, or revise the plan and seal it again.
    """
    for was_there, uses in replay.histories():
        first = uses[0]
        if (
            was_there
            and first.action != FileAction.CREATE
            and not os.path.isfile(root / first.path)
        ):
            verb = _VERBS[first.action]
            issue = (
                f"Task {first.task} {verb} {first.path}, which has gone since the plan was sealed."
            )
            yield first.fault("plan.path-gone", issue, "Put the file back, or revise the plan.")


@rule("plan.path-dependency", DESK, _BLOCKER, dismissible=False)
def path_dependency(replay: Replay, graph: TaskGraph) -> Iterator[Fault]:
    """A task uses a file that another creates, without depending on that task."""
    for is_there, uses in replay.histories():
        creator = None
        for use in uses:
            if creator and not graph.follows(use.task, creator):
                issue = f"Task {use.task} uses {use.path}, maybe before Task {creator} creates it."
                fix = f"Add Task {creator} to its dependencies."
                yield use.fault("plan.path-dependency", issue, fix)
            if use.action == FileAction.CREATE and not is_there:
                is_there = True
                creator = use.task
            elif use.action == FileAction.DELETE:
                is_there = False
                creator = None


@rule("plan.delete-dependency", DESK, _BLOCKER, dismissible=False)
def delete_dependency(replay: Replay, graph: TaskGraph) -> Iterator[Fault]:
    """A task deletes a file that an earlier one tests, without depending on that task.

    They could be run side by side, and the file would be gone before it was tested.
    """
    for uses in replay.uses.values():
        testers: list[int] = []
        for use in uses:
            if use.action == FileAction.TEST:
                testers.append(use.task)
            elif use.action == FileAction.DELETE:
                unfollowed = [task for task in testers if not graph.follows(use.task, task)]
                testers = []
                if unfollowed:
                    names = _named(unfollowed)
                    issue = f"Task {use.task} may delete {use.path} before it is tested by {names}."
                    fix = f"Add {names} to its dependencies."
                    yield use.fault("plan.delete-dependency", issue, fix)


@rule("plan.writer-dependency", DESK, _BLOCKER, dismissible=False)
def writer_dependency(replay: Replay, graph: TaskGraph) -> Iterator[Fault]:
    """Two tasks write one file, and the later does not depend on the earlier.

    They could be run side by side, and one would undo the other.
    """
    for uses in replay.uses.values():
        unfollowed: list[int] = []  # Whoever follows these follows every earlier writer.
        writes = [use for use in uses if use.action != FileAction.TEST]
        for use in writes:
            unfollowed = [task for task in unfollowed if not graph.follows(use.task, task)]
            if unfollowed:
                names = _named(unfollowed)
                issue = f"Task {use.task} may write {use.path} at the same time as {names}."
                yield use.fault(
                    "plan.writer-dependency", issue, f"Add {names} to its dependencies."
                )
            unfollowed.append(use.task)


def _named(tasks: list[int]) -> str:
    return shortened(listed(f"Task {task}" for task in tasks[:20]), 200)
