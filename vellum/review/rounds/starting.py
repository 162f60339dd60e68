"""What opening a run takes, on any design desk."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change, changing
from vellum.core.text.decoding import decode
from vellum.core.wording import slug
from vellum.review.rounds.layout import FOLDER
from vellum.review.rounds.lookup import project_state
from vellum.review.rounds.work import Work

_LONGEST_NAME = 80


def root_for(start: Path) -> Path:
    """Where a first run goes: the top of the repository, if this is in one."""
    # A repository in the home folder is for the person's dotfiles.
    above = (folder for folder in (start, *start.parents) if folder != Path.home())
    return next((folder for folder in above if (folder / ".git").exists()), start)


def dated(name: str, kind: Literal["folder", "file"]) -> str:
    """The name for new work: today's date and a slug."""
    if not slug(name):
        raise VellumError(f"“{name}” cannot name a {kind}.", "Use some letters or digits.")
    return f"{date.today().isoformat()}-{slug(name)[:_LONGEST_NAME]}"


def checked_request(kind: type[Work], request: str) -> str:
    """The request as it can be stored. Raises if it is empty."""
    if not request.strip():
        fix = f"Say what the {kind.KIND.noun} is for, in your own words."
        raise VellumError("The request is empty.", fix)
    return request.encode(errors="replace").decode()


@contextmanager
def opening(kind: type[Work], root: Path, key: str) -> Iterator[Change]:
    """A change in which the caller opens a run, which then takes over `state.json`.

    `key` is the work's path, or its name if it is reviewed in place.
    """
    with changing(root) as change:
        run = next((run for run in kind.runs(change.files) if run.key == key), None)
        earlier = kind.of(change.files, run) if run else None
        if earlier and not earlier.is_over:
            earlier.refuse_unless("A new run cannot get round a deadlock.", earlier.deadlock_check)
        yield change
        _ignore_evidence(change)
        work = kind.of(change.view(), next(kind.runs(change.view())))
        project_state(change, work, stop_blocks=0, takes_over=True)


def opened(work: Work) -> str:
    """Announces a new run, and any earlier run whose reviews it has displaced."""
    older = (r for r in work.runs(work.files) if r.stream != work.run.stream)
    run = next((run for run in older if run.key == work.key), None)
    said = f"Opened run {work.run.number} on {work.target}."
    if run and run.standing:
        said += f" It takes the place of run {run.number}, whose reviews no longer count."
    if work.past.summary:
        said += f" This work has had {work.past.summary}."
    return said


def _ignore_evidence(change: Change) -> None:
    """Adds the evidence folder to any `.gitignore`, since the journal keeps the evidence."""
    data = change.files.data(".gitignore")
    if data is not None and FOLDER.encode() not in data:
        text = decode(data, ".gitignore")
        gap = "" if not text.content or text.content.endswith("\n") else text.newline
        change.edit(".gitignore", text.encode(f"{text.typed}{gap}{FOLDER}/{text.newline}"))
