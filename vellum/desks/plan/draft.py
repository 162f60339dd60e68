"""A plan's text with everything that can be checked without a run."""

from functools import cached_property
from pathlib import Path

from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check
from vellum.desks.plan.baseline import Baseline, survey
from vellum.desks.plan.graph import Graph
from vellum.desks.plan.outline import PlanText
from vellum.desks.plan.rules import grammar, paths, wording


def _check(check_id: str, title: str, *groups: list[Finding]) -> Check:
    findings = sorted((f for group in groups for f in group), key=lambda f: f.location.line)
    return Check(check_id, title, tuple(findings), Severity.BLOCKER)


class PlanDraft:
    def __init__(
        self, root: Path, outline: PlanText, sealed: Baseline | None = None, design: str = ""
    ) -> None:
        """Without a `sealed` baseline, the paths are judged against the files as they are now."""
        self._root = root
        self._sealed = sealed
        self._design = design
        self.outline = outline
        self.graph = Graph.of(outline.tasks)

    @cached_property
    def live_baseline(self) -> Baseline:
        return survey(self._root, paths.uses_by_path(self.outline))

    @cached_property
    def task_check(self) -> Check:
        """A plan that fails this does not parse, and cannot be sealed."""
        rules = (
            *(grammar.plan_tasks, grammar.plan_goal, grammar.plan_dependencies, grammar.plan_file),
            *(grammar.plan_file_duplicate, grammar.plan_acceptance, grammar.plan_steps),
        )
        return _check("plan.tasks", "The tasks parse", *(rule(self.outline) for rule in rules))

    @cached_property
    def path_check(self) -> Check:
        baseline = self.live_baseline if self._sealed is None else self._sealed
        replay = paths.Replay(self.outline, baseline)
        alone = (paths.path_baseline_missing, paths.path_baseline_invalid, paths.path_transition)
        found = [rule(replay) for rule in alone]
        if self.graph:
            found += (
                r(replay, self.graph) for r in (paths.path_dependency, paths.writer_dependency)
            )
        when = "are now" if self._sealed is None else "were when it was sealed"
        return _check("plan.paths", f"The paths fit the files as they {when}", *found)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        plan = self.outline
        header = (grammar.plan_header(plan), grammar.plan_strategy(plan))
        undecided = (wording.plan_placeholder(plan), wording.plan_vague(plan))
        cited = wording.plan_design_input(plan, self._design)
        design = [_check("plan.design-input", "It cites the design", cited)] if self._design else []
        return (
            _check("plan.header", "The header and the strategy are whole", *header),
            self.task_check,
            _check(
                "plan.final", "The last task verifies all", grammar.plan_final(plan, self.graph)
            ),
            _check("plan.placeholder", "Nothing is left undecided", *undecided),
            *design,
            self.path_check,
        )
