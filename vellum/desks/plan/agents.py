"""What follows a coding agent's writes to a plan, its questions, and the person's override."""

import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from vellum.core.checks.errors import RefusedError
from vellum.core.checks.finding import told
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.plan import questions
from vellum.desks.plan.header import UUID
from vellum.desks.plan.history import AskedBy
from vellum.desks.plan.layout import OVERRIDE_PHRASE
from vellum.desks.plan.plan import Plan
from vellum.review.rounds.agents import untracked
from vellum.review.rounds.faults import rejection_checks
from vellum.review.rounds.lookup import all_of, has_run_or_will, working_on

# `glm-hammer override-unverified 0b9e6c1a-5d2f-4e57-9a40-7c3d1f8e2b66 4`
_OVERRIDE = regex(
    rf"""
    {re.escape(OVERRIDE_PHRASE)}
    [ ] (?P<run> {UUID.pattern} )
    [ ] (?P<generation> 0 | [1-9][0-9]{{0,8}} )
    """,
    re.VERBOSE,
)


def after_writes(
    root: Path, paths: Sequence[str], before: Files | None, *, tracked: bool
) -> Iterator[tuple[str, list[str]]]:
    """Yields the stream of each run whose plan was written, with lines to tell the agent.

    The stream is empty for a new plan with no run. A `tracked` write, one made with the agent's
    editing tools, is resealed.
    """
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
    """Seals a plan if it parses. Returns its run's stream, and the news with any findings."""
    with working_on(Plan, root, handle) as (change, plan):
        if plan.state_check.passed and plan.draft.task_check.passed:
            news = plan.seal_as(change, plan.history.generation + 1)
        else:
            news = "The plan was not sealed, and no verdict counts until this is mended."
    plan = plan.refreshed(change.view())
    lines = [news]
    for check in (plan.state_check, *plan.file_checks, *rejection_checks(plan)):
        lines.extend(told(finding) for finding in check.findings)
    return plan.run.stream, lines


def question_asked(root: Path, worked_on: Container[str], *, has_explored: bool) -> Iterator[str]:
    """Records that the agent asked the person a question, and yields any lines for the agent.

    The question counts for the live runs that this session worked on, or else for the newest.
    """
    live = [plan for plan in all_of(Plan, Files(root)) if plan.is_opened and not plan.is_over]
    in_session = [plan for plan in live if plan.run.stream in worked_on]
    for plan in in_session or live[:1]:
        if has_explored or plan.run.completions:
            questions.note_question(root, plan.run.stream, AskedBy.HOST)
        elif plan.run.stream in worked_on:
            yield "No subagent has explored yet, so this question does not let the plan pause."


def prompt_heard(root: Path, prompt: str) -> Iterator[str]:
    """Ends a run UNVERIFIED if the person's prompt is just the override, and yields the result.

    Any other prompt, or the id of an unknown run, does nothing.
    """
    said = _OVERRIDE.fullmatch(prompt.strip())
    if said and any(run.id == said["run"] for run in Plan.runs(Files(root))):
        try:
            yield questions.override(root, said["run"], int(said["generation"])).message
        except RefusedError as refusal:
            yield f"The override did nothing. {refusal.gate.failures[0].issue}"
