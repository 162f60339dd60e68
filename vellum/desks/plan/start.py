"""Opening a run: on a new plan, or on one that is there."""

import os
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.files import Files, read_given, really_inside
from vellum.desks.plan import designs, layout
from vellum.desks.plan.outline import within_limit
from vellum.desks.plan.plan import Plan
from vellum.desks.plan.scaffold import scaffold
from vellum.desks.registry import DESIGN_PHASE
from vellum.review.rounds.events import Started
from vellum.review.rounds.handoff import is_record, manifests
from vellum.review.rounds.sealed_work import load_state
from vellum.review.rounds.starting import checked_request, dated, opened, opening


def start(
    root: Path, name: str, request: str, design: str = "", here: Path | None = None
) -> Outcome:
    """`name` is a new plan's name, or the path of a file from `here` (default: the root)."""
    here = here or root
    request, target = checked_request(Plan, request), _target(root, name, here)
    with opening(Plan, root, target) as change:
        files = change.files
        design = designs.named(files, design, here) if design else _design_due(files, target)
        if change.staged(target) is None:
            change.create(target, scaffold(Plan(files, target).name, design).encode())
        plan = Plan.open_run(change, target, request, design)
    follows = f" It follows the design in {design}." if design else ""
    message = f"{opened(plan)}{follows} {plan.next_step}"
    faults = (f for check in plan.file_checks for f in check.findings)
    return Outcome(message, change.written, () if target in change.written else tuple(faults))


def _target(root: Path, name: str, here: Path) -> str:
    given = here / os.path.expanduser(name)
    if "/" in name or os.sep in name or (name.endswith(".md") and os.path.isfile(given)):
        target = really_inside(root, given)
        if not target or is_record(target):
            cause = f"{name} is not a file of its own inside the project, {root}."
            raise VellumError(cause, f"Move the plan into {layout.PLANS}/, or give a name.")
        within_limit(read_given(given).content, name)
        return target
    stem = name.removesuffix(".md")
    is_there = os.path.isfile(root / layout.PLANS / f"{stem}.md")
    return f"{layout.PLANS}/{stem if is_there else dated(stem, 'file')}.md"


def _design_due(files: Files, target: str) -> str:
    """That of an earlier run on this plan, or the one whose hand-off came just before."""
    plans = list(Plan.runs(files))
    if earlier := next((run for run in plans if run.target == target), None):
        return Plan.of(files, earlier).design
    state, handoffs = load_state(files), manifests(files, designs.DESK)
    if "phase" in state:
        meant = state.get("design") if state["phase"] == DESIGN_PHASE else None
        return next((str(meant) for each in handoffs if each["design"] == meant), "")
    # A clone has no state.json, so the journal says which came last.
    last_plan = max(
        (record.time for run in plans for record in run.journal.of(Started)), default=""
    )
    return next((str(each["design"]) for each in handoffs if each["approved_at"] > last_plan), "")
