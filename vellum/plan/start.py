"""Opening a run: on a new plan, or on one that is there."""

import os
from pathlib import Path

from vellum.core.errors import VellumError
from vellum.core.files import Files, inside, read_given
from vellum.core.outcome import Outcome
from vellum.core.work.handoff import is_record, manifests
from vellum.core.work.starting import checked_request, dated, opening
from vellum.core.work.work import load_state, part_of
from vellum.marks import DESIGN_PHASE
from vellum.plan import layout
from vellum.plan.outline import within_limit
from vellum.plan.plan import Plan
from vellum.plan.scaffold import scaffold

_DESIGN_DESK = "tokens"


def start(root: Path, name: str, request: str, design: str = "") -> Outcome:
    """`name` is a new plan's name, or the path of a file from the working folder."""
    request, target = checked_request(Plan, request), _target(root, name)
    with opening(Plan, root, target) as change:
        design = _design(change.files, design) if design else _design_due(change.files, target)
        if change.staged(target) is None:
            change.create(target, scaffold(Plan(change.files, target).name, design).encode())
        plan = Plan.open_run(change, target, request, design)
    follows = f" It follows the design in {design}." * bool(design)
    message = f"Opened run {plan.run.number} on {target}.{follows} {plan.next_step}"
    faults = (f for check in plan.file_checks for f in check.findings)
    return Outcome(message, change.written, () if target in change.written else tuple(faults))


def _target(root: Path, name: str) -> str:
    given = Path(name).expanduser()
    if "/" in name or os.sep in name or (name.endswith(".md") and os.path.isfile(given)):
        target = inside(root.resolve(), str(given.resolve()))
        if not target or is_record(target):
            cause = f"{name} is not a file of its own inside the project, {root}."
            raise VellumError(cause, f"Move the plan into {layout.PLANS}/, or give a name.")
        within_limit(read_given(given).content, name)
        return target
    stem = name.removesuffix(".md")
    is_there = os.path.isfile(root / layout.PLANS / f"{stem}.md")
    return f"{layout.PLANS}/{stem if is_there else dated(stem, 'file')}.md"


def _design(files: Files, typed: str) -> str:
    """By its folder or its name. It must be as it was handed off."""
    path = inside(files.root.resolve(), str(Path(typed).expanduser().resolve()))
    for manifest in manifests(files, _DESIGN_DESK):
        folder = str(manifest["design"])
        name = folder.rpartition("/")[2]
        if path == folder or typed.rstrip("/") in (folder, name, name[len("YYYY-MM-DD-") :]):
            for file, sha256 in manifest["inputs"].items():
                if (part := part_of(files, file, file)) is None or part.hash != sha256:
                    cause = "It has changed since the design was handed off."
                    raise VellumError(cause, "Put it back, or hand it off again.", file=file)
            return folder
    cause = f"No design in {typed} has been handed off by its newest run."
    raise VellumError(
        cause, "`vellum tokens gate` shows what is due before `vellum tokens handoff`."
    )


def _design_due(files: Files, target: str) -> str:
    """That of an earlier run on this plan, or the one whose hand-off came just before."""
    for run in Plan.runs(files):
        if run.target == target:
            return Plan.of(files, run).design
    state = load_state(files)
    if state.get("phase") != DESIGN_PHASE:
        return ""
    folders = (str(manifest["design"]) for manifest in manifests(files, _DESIGN_DESK))
    return next((folder for folder in folders if folder == state.get("design")), "")
