"""A plan's text with everything that can be checked without a run."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check
from vellum.desks.plan.baseline import Baseline, survey
from vellum.desks.plan.graph import TaskGraph
from vellum.desks.plan.outline import PlanText
from vellum.desks.plan.rules import grammar, paths, wording


def _check(check_id: str, title: str, *groups: list[Finding]) -> Check:
    """Makes a check of the findings of several rules, in the order of their lines."""
    findings = [finding for group in groups for finding in group]
    findings.sort(key=lambda finding: finding.location.line)
    return Check(check_id, title, tuple(findings), Severity.BLOCKER)


class PlanDraft:
    """A plan's text, the graph of its tasks, and the checks on its grammar and paths."""

    def __init__(
        self,
        root: Path,
        outline: PlanText,
        sealed: Baseline | None = None,
        design: Sequence[str] = (),
    ) -> None:
        """Without a `sealed` baseline, the paths are judged against the files as they are now.

        `design` has the paths of a design's that the plan must cite.
        """
        self._root = root
        self._sealed = sealed
        self._design = design
        self.outline = outline
        self.graph = TaskGraph.of(outline.tasks)

    @cached_property
    def live_baseline(self) -> Baseline:
        """What is at each declared path now."""
        return survey(self._root, paths.uses_by_path(self.outline))

    @cached_property
    def task_check(self) -> Check:
        """Checks that the tasks parse. A plan that fails this cannot be sealed."""
        rules = (
            grammar.plan_tasks,
            grammar.plan_goal,
            grammar.plan_dependencies,
            grammar.plan_file,
            grammar.plan_file_duplicate,
            grammar.plan_acceptance,
            grammar.plan_steps,
        )
        return _check("plan.tasks", "The tasks parse", *(rule(self.outline) for rule in rules))

    @cached_property
    def path_check(self) -> Check:
        """Checks that the tasks can be done in order, given the files that they start from."""
        baseline = self.live_baseline if self._sealed is None else self._sealed
        replay = paths.Replay(self.outline, baseline)
        found = [
            paths.path_baseline_missing(replay),
            paths.path_baseline_invalid(replay),
            paths.path_transition(replay),
        ]
        if self.graph:
            found.append(paths.path_dependency(replay, self.graph))
            found.append(paths.writer_dependency(replay, self.graph))
            found.append(paths.delete_dependency(replay, self.graph))
        when = "are now" if self._sealed is None else "were when it was sealed"
        return _check("plan.paths", f"The paths fit the files as they {when}", *found)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """Every check that needs no run, in the order in which the gate lists them."""
        plan = self.outline
        header = (grammar.plan_header(plan), grammar.plan_strategy(plan))
        final = grammar.plan_final(plan, self.graph)
        undecided = (wording.plan_placeholder(plan), wording.plan_vague(plan))
        checks = [
            _check("plan.header", "The header and the strategy are whole", *header),
            self.task_check,
            _check("plan.final", "The last task verifies all", final),
            _check("plan.placeholder", "Nothing is left undecided", *undecided),
        ]
        if self._design:
            uncited = wording.plan_design_input(plan, self._design)
            checks.append(_check("plan.design-input", "It cites the design", uncited))
        return (*checks, self.path_check)
