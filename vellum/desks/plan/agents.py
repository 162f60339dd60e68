"""What follows a coding agent's writes to a plan, its questions, and the person's override."""

import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from vellum.core.checks.errors import RefusedError
from vellum.core.checks.finding import told
from vellum.core.storage.files import Files
from vellum.desks.plan import questions
from vellum.desks.plan.header import UUID
from vellum.desks.plan.history import AskedBy
from vellum.desks.plan.layout import OVERRIDE_PHRASE
from vellum.desks.plan.plan import Plan
from vellum.review.rounds.agents import untracked
from vellum.review.rounds.lookup import all_of, has_run_or_will, working_on

_OVERRIDE = re.compile(rf"{OVERRIDE_PHRASE} ({UUID.pattern}) (0|[1-9][0-9]{{0,8}})")


def after_writes(
    root: Path, paths: Sequence[str], before: Files | None, *, tracked: bool
) -> Iterator[tuple[str, list[str]]]:
    """Each run whose plan was written, if it has one, with lines for the agent."""
    written = {path.casefold() for path in paths}
    for plan in all_of(Plan, Files(root)):
        if plan.target.casefold() not in written or plan.is_over:
            continue
        if not has_run_or_will(plan):
            if before and before.data(plan.target) is None:
                yield "", [f"This plan has no run, so nothing reviews it. Run {plan.again}."]
        elif tracked:
            yield _resealed(root, plan.handle)
        elif plan.history.sealing:
            yield plan.run.stream, untracked(plan.seal_check)


def _resealed(root: Path, handle: str) -> tuple[str, list[str]]:
    with working_on(Plan, root, handle) as (change, plan):
        if plan.state_check.passed and plan.draft.task_check.passed:
            news = plan.seal_as(change, plan.history.generation + 1)
        else:
            news = "The plan was not sealed, and no verdict counts until this is mended."
    plan = plan.refreshed(change.view())
    checks = (plan.state_check, *plan.file_checks)
    return plan.run.stream, [news, *(told(f) for check in checks for f in check.findings)]


def question_asked(root: Path, worked_on: Container[str], *, has_explored: bool) -> Iterator[str]:
    """It counts for the live runs of this session, or else for the newest."""
    live = [plan for plan in all_of(Plan, Files(root)) if plan.is_opened and not plan.is_over]
    for plan in [plan for plan in live if plan.run.stream in worked_on] or live[:1]:
        if has_explored or plan.run.completions:
            questions.note_question(root, plan.run.stream, AskedBy.HOST)
        elif plan.run.stream in worked_on:
            yield "No subagent has explored yet, so this question does not let the plan pause."


def prompt_heard(root: Path, prompt: str) -> Iterator[str]:
    """Anything but the exact phrase, for a run that may be overridden, does nothing."""
    said = _OVERRIDE.fullmatch(prompt.strip())
    if said and any(run.id == said[1] for run in Plan.runs(Files(root))):
        try:
            yield questions.override(root, said[1], int(said[2])).message
        except RefusedError as refusal:
            yield f"The override did nothing. {refusal.gate.failures[0].issue}"
