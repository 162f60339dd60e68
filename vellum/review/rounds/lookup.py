"""Finds the work that a command means, and keeps its projections in step with a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from vellum.core.checks.errors import VellumError
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.review.rounds.layout import STATE
from vellum.review.rounds.sealed_work import load_state
from vellum.review.rounds.streams import streams_of
from vellum.review.rounds.work import RunStatus, Work

W = TypeVar("W", bound=Work)
_SHORTEST_ID = 8


def unopened_in_state(kind: type[Work], files: Files) -> str | None:
    """The work that `state.json` names, if it has no run. The next writer adopts it."""
    target = kind.in_state(files)
    if not target or not kind(files, target).is_inside:
        return None
    # A run that has lost its opening record may be this work's.
    return None if any(run.target in (target, "") for run in kind.runs(files)) else target


def has_run_or_will(work: Work) -> bool:
    """Whether it has a run, or will get one from the next writer."""
    return work.is_opened or work.target == unopened_in_state(type(work), work.files)


def all_of(kind: type[W], files: Files) -> list[W]:
    """Each piece of work with its newest run, the one that commands act on first."""
    found: dict[str, W] = {}
    if target := unopened_in_state(kind, files):
        found[target] = kind(files, target)
    for run in kind.runs(files):
        found.setdefault(run.key, kind.of(files, run))
    for target in reversed(kind.on_disk(files)):
        found.setdefault(target, kind(files, target))
    return list(found.values())


def find(kind: type[W], files: Files, wanted: str | None = None) -> W:
    """Finds work by its run's number or id, or by its name or path. By default, the newest."""
    works = all_of(kind, files)
    if not works:
        fix = f"Start one with `vellum {kind.KIND.desk} start NAME --request TEXT`."
        raise VellumError(f"This project has no {kind.KIND.noun}.", fix)
    if wanted is None:
        return works[0]
    for run in kind.runs(files):
        is_its_id = len(wanted) >= _SHORTEST_ID and run.id.startswith(wanted)
        if is_its_id or wanted in (str(run.number), run.stream):
            return kind.of(files, run)
    for work in sorted(works, key=lambda work: work.key != wanted):
        undated = work.run.start.name or work.name[len("YYYY-MM-DD-") :]
        if wanted.rstrip("/") in (work.target, work.name, undated):
            return work
    known = listed((f"{w.run.number} ({w.name})" if w.is_opened else w.name for w in works), "or")
    raise VellumError(f"There is no run {wanted}.", f"Choose {known}.")


@contextmanager
def working_on(kind: type[W], root: Path, wanted: str | None) -> Iterator[tuple[Change, W]]:
    """A change to a run, which ends by bringing `state.json` up to date."""
    with changing(root) as change:
        work = find(kind, change.files, wanted)
        if not has_run_or_will(work):
            work.refuse_unless("Nothing was done.", work.state_check)
        if not work.is_opened:
            request = load_state(change.files).get("request")
            work = kind.open_run(change, work.target, request if isinstance(request, str) else "")
        work.catch_up(change)
        yield change, work
        project_state(change, work.refreshed(change.view()))


def project_state(
    change: Change, work: Work, stop_blocks: int | None = None, *, takes_over: bool = False
) -> None:
    """Writes `state.json`, if this is the desk's newest run and the file is this desk's.

    A new run `takes_over` the file from another desk.
    """
    files = change.view()
    state = load_state(files)
    is_ours = takes_over or state.get("phase", work.KIND.phase) == work.KIND.phase
    if not is_ours or streams_of(files, work.KIND.desk)[-1] != work.run.stream:
        return
    if takes_over:
        state.pop("verification", None)  # It was said of the run before.
    state |= work.state
    state["stopBlocks"] = state.get("stopBlocks", 0) if stop_blocks is None else stop_blocks
    if work.status is RunStatus.DONE:
        state.pop("resume", None)
    change.write(STATE, to_json_bytes(state))
