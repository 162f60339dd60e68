"""Finds the design that a command means, and keeps its projections in step with a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vellum.core import runs
from vellum.core.change import Change, changing
from vellum.core.errors import RefusedError, VellumError
from vellum.core.files import Files
from vellum.core.gate import Check, Gate
from vellum.core.jsonfile import to_json_bytes
from vellum.core.runs import Run, streams_of
from vellum.core.seal import seal
from vellum.core.wording import listed
from vellum.tokens import layout
from vellum.tokens.runs.design import (
    DONE,
    PHASE,
    Design,
    design_in_state,
    is_folder_inside,
    load_runs,
    load_state,
    sealed_parts,
)
from vellum.tokens.runs.roles import STAGES


def unopened_in_state(files: Files) -> str | None:
    """The design that `state.json` names, if it has no run. The next writer adopts it."""
    folder = design_in_state(files)
    if not folder or not is_folder_inside(files, folder):
        return None
    # A run that has lost its opening record may be this design's.
    return None if any(run.target in (folder, "") for run in load_runs(files)) else folder


def all_designs(files: Files) -> list[Design]:
    """Each design with its newest run, the one that commands act on first."""
    designs: dict[str, Design] = {}
    if folder := unopened_in_state(files):
        designs[folder] = Design(files, folder)
    for run in load_runs(files):
        designs.setdefault(run.target, Design.of(files, run))
    for name in reversed(files.names(layout.DESIGNS)):
        if name.endswith("/"):
            folder = f"{layout.DESIGNS}/{name[:-1]}"
            designs.setdefault(folder, Design(files, folder))
    return list(designs.values())


def find_design(files: Files, wanted: str | None = None) -> Design:
    """By a run's number or id, or by a design's name or folder. Otherwise the newest."""
    designs = all_designs(files)
    if not designs:
        fix = "Start one with `vellum tokens start NAME --request TEXT`."
        raise VellumError("This project has no design.", fix)
    if wanted is None:
        return designs[0]
    for run in load_runs(files):
        if wanted in (str(run.number), run.stream) or (wanted[7:] and run.id.startswith(wanted)):
            return Design.of(files, run)
    for design in designs:
        if wanted.rstrip("/") in (design.folder, design.name, design.name[len("YYYY-MM-DD-") :]):
            return design
    known = listed((f"{d.run.number} ({d.name})" if d.is_opened else d.name for d in designs), "or")
    raise VellumError(f"There is no run {wanted}.", f"Choose {known}.")


def open_run(change: Change, folder: str, request: str, sources: list[list[str]]) -> Design:
    sealed = seal(change, sealed_parts(change.view(), folder))
    stream = runs.start_run(change, layout.DESK, folder, request, sealed, {"sources": sources})
    files = change.view()
    return Design.of(files, Run.load(files, stream, STAGES))


def adopt_from_state(change: Change) -> Design | None:
    folder = unopened_in_state(change.files)
    request = load_state(change.files).get("request")
    return (
        open_run(change, folder, request if isinstance(request, str) else "", [])
        if folder
        else None
    )


def refuse_unless(message: str, *checks: Check) -> None:
    gate = Gate(layout.DESK, checks)
    if not gate.is_open:
        raise RefusedError(message, gate)


def require_live(design: Design) -> None:
    if design.run.is_ended:
        again = f"`vellum tokens start {design.folder} --request TEXT` opens another."
        raise VellumError(f"Run {design.run.number} was declined, and is over.", again)


@contextmanager
def working_on(root: Path, wanted: str | None) -> Iterator[tuple[Change, Design]]:
    """A change to a design's run, which ends by bringing `state.json` up to date."""
    with changing(root) as change:
        design = find_design(change.files, wanted)
        if not design.is_opened and design.folder == unopened_in_state(change.files):
            design = adopt_from_state(change) or design
        if not design.is_opened:
            refuse_unless("Nothing was done.", design.state_check)
        yield change, design
        project_state(change, design.refreshed(change.view()))


def project_state(
    change: Change, design: Design, stop_blocks: int | None = None, *, takes_over: bool = False
) -> None:
    """Only the newest run is projected, and only a new one takes the file from another phase."""
    files = change.view()
    state = load_state(files)
    is_ours = takes_over or state.get("phase", PHASE) == PHASE
    if not is_ours or streams_of(files, layout.DESK)[-1] != design.run.stream:
        return
    state |= design.state
    state["stopBlocks"] = state.get("stopBlocks", 0) if stop_blocks is None else stop_blocks
    if design.status == DONE:
        state.pop("resume", None)
    change.write(layout.STATE, to_json_bytes(state))
