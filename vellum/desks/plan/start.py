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
    """Opens a run on a plan, and makes its file if that is missing.

    `name` is a new plan's name, or the path of a file from `here` (default: the root).
    """
    here = here or root
    request = checked_request(Plan, request)
    target = _target(root, name, here)
    with opening(Plan, root, target) as change:
        files = change.files
        if design:
            design = designs.find_handed_off(files, design, here)
        else:
            design = _design_due(files, target)
        if change.staged(target) is None:
            inputs = designs.inputs_of(files, design)
            change.create(target, scaffold(Plan(files, target).name, inputs).encode())
        plan = Plan.open_run(change, target, request, design)
    follows = f" It follows the design in {design}." if design else ""
    message = f"{opened(plan)}{follows} {plan.next_step}"
    if target in change.written:  # A blank plan's faults are no news.
        return Outcome(message, change.written)
    findings = tuple(finding for check in plan.file_checks for finding in check.findings)
    return Outcome(message, change.written, findings)


def _target(root: Path, name: str, here: Path) -> str:
    """The file that `name` means: a path, a plan that is there, or else a new one."""
    given = here / os.path.expanduser(name)
    if "/" in name or os.sep in name or (name.endswith(".md") and os.path.isfile(given)):
        target = really_inside(root, given)
        if not target or is_record(target):
            cause = f"{name} is not a file of its own inside the project, {root}."
            raise VellumError(cause, f"Move the plan into {layout.PLANS}/, or give a name.")
        within_limit(read_given(given).content, name)
        return target
    stem = name.removesuffix(".md")
    if not os.path.isfile(root / layout.PLANS / f"{stem}.md"):
        stem = dated(stem, "file")
    return f"{layout.PLANS}/{stem}.md"


def _design_due(files: Files, target: str) -> str:
    """The folder of the design that a plan follows when none is named. Empty if there is none.

    It is that of an earlier run on this plan, or else the one whose hand-off came just before.
    """
    plan_runs = list(Plan.runs(files))
    for run in plan_runs:
        if run.target == target:
            return Plan.of(files, run).design
    state = load_state(files)
    # Tokens in place are handed off week after week, which says nothing of what a plan is for.
    handoffs = (each for each in manifests(files, designs.DESK) if not each.get("in_place"))
    if "phase" in state:
        meant = state.get("design") if state["phase"] == DESIGN_PHASE else None
        is_handed_off = any(manifest["design"] == meant for manifest in handoffs)
        return str(meant) if is_handed_off else ""
    # A clone has no state.json, so the journal says which came last.
    starts = (record.time for run in plan_runs for record in run.journal.of(Started))
    last_start = max(starts, default="")
    for manifest in handoffs:
        if manifest["approved_at"] > last_start:
            return str(manifest["design"])
    return ""
