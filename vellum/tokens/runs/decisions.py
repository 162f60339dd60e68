"""Sealing, and what the person decides about a run."""

from collections.abc import Container
from pathlib import Path

from vellum.core import runs
from vellum.core.change import Change
from vellum.core.errors import VellumError
from vellum.core.outcome import Outcome
from vellum.core.seal import Seal, seal
from vellum.core.wording import listed
from vellum.tokens import layout
from vellum.tokens.runs.design import Design, sealed_parts
from vellum.tokens.runs.lookup import refuse_unless, require_live, working_on


def reseal(change: Change, design: Design, names: Container[str] = layout.SEALED) -> str:
    """Seal these files as they stand, and say so; or say nothing if they have not changed."""
    run, old = design.run, runs.hashes(design.run.seal)
    changed = [n for n in layout.SEALED if n in names and old.get(n) != design.hashes.get(n)]
    if not changed:
        return ""
    fresh = seal(
        change, (p for p in sealed_parts(design.files, design.folder) if p.name in changed)
    )
    parts = {
        p.name: p for p in (*(p for p in run.seal.parts if p.name not in changed), *fresh.parts)
    }
    sealed = Seal(tuple(parts[name] for name in layout.SEALED if name in parts))
    run.record(change, runs.SEALED, seal=sealed.to_json())
    had_verdicts = any(design.seats[role].role.checks for role in run.standing)
    return f"Sealed {listed(changed)}.{' The earlier approvals are void.' * had_verdicts}"


def seal_design(root: Path, wanted: str | None = None) -> Outcome:
    with working_on(root, wanted) as (change, design):
        refuse_unless("Nothing was sealed.", design.state_check)
        message = reseal(change, design) or "Nothing has changed since the files were sealed."
    return Outcome(
        message, change.written, tuple(f for c in design.file_checks for f in c.findings)
    )


def pause(root: Path, wanted: str | None = None) -> Outcome:
    with working_on(root, wanted) as (change, design):
        require_live(design)
        if not design.run.is_paused:
            design.run.record(change, runs.PAUSED)
    return Outcome("The run waits for you. The next edit or dispatch resumes it.", change.written)


def approve(root: Path, wanted: str | None = None, seen: str | None = None) -> Outcome:
    """`seen` is the hash of the seal that the person was shown, if they were shown one."""
    with working_on(root, wanted) as (change, design):
        require_live(design)
        if seen not in (None, design.run.seal.hash):
            raise VellumError("The design has changed since you opened this.", "Look at it again.")
        refuse_unless("The gate is shut, so nothing was approved.", *design.gate.checks)
        if design.run.approval is None:
            design.run.record(change, runs.APPROVED, seal=design.run.seal.hash)
    return Outcome(f"Approved {design.name}. Next: `vellum tokens handoff`.", change.written)


def decline(root: Path, wanted: str | None = None) -> Outcome:
    with working_on(root, wanted) as (change, design):
        if not design.run.is_ended:
            design.run.record(change, runs.DECLINED)
    return Outcome(f"Run {design.run.number} is over. Its files stay as they are.", change.written)


def continue_run(root: Path, reason: str, wanted: str | None = None) -> Outcome:
    if not reason.strip():
        raise VellumError("The reason is empty.", "Say why more rounds will help.")
    with working_on(root, wanted) as (change, design):
        require_live(design)
        if not (stages := design.run.deadlocked):
            raise VellumError(
                "The run is not deadlocked.", "`vellum tokens gate` shows what is due."
            )
        design.run.record(change, runs.CONTINUED, stages=stages, reason=reason.strip())
    return Outcome(f"The {listed(stages)} may run {runs.ROUNDS} more rounds.", change.written)
