"""The note that a change leaves while it renames its files, and what is done if it stays.

A face runs whatever may write inside `finishing_first`, and tells the person what that yields.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.jsonfile import load_object, refuse_newer
from vellum.core.storage import disk
from vellum.core.storage.files import Files, inside
from vellum.core.storage.lock import project_lock

PENDING = ".vellum/pending.json"


class Entry(NamedTuple):
    """One file of a change, with its hashes before and after. None stands for no file."""

    path: str
    old: str | None
    new: str | None
    follow: bool
    """A symlink here is written through."""
    in_place: bool
    """The new text is the old one edited, and not another text that takes its name."""


class Finished(NamedTuple):
    """An interrupted change that has been dealt with."""

    root: Path
    message: str
    needs_a_look: bool
    """Files had changed in the meantime, so the person has something to sort out."""


_finished: ContextVar[list[Finished] | None] = ContextVar("finished", default=None)


def write_note(root: Path, entries: Iterable[Entry]) -> None:
    files = {
        e.path: {"old": e.old, "new": e.new, "follow": e.follow, "in_place": e.in_place}
        for e in entries
    }
    with disk.reporting(PENDING):
        disk.write_whole(root / PENDING, json.dumps({"schema_version": 1, "files": files}).encode())


def _read_note(root: Path) -> list[Entry] | None:
    note = load_object(Files(root), PENDING)
    if note is None:
        return None
    refuse_newer(note.get("schema_version", 1), 1, PENDING)
    files = note.get("files")
    if not isinstance(files, dict) or not all(isinstance(e, dict) for e in files.values()):
        cause = "This note of an interrupted change is damaged."
        fix = (
            "Delete it, and run that command again. Look through your files first: "
            "any text that was not yet in place is in a hidden .NAME.vellum-tmp beside them."
        )
        raise VellumError(cause, fix, file=PENDING)
    return [
        Entry(path, e.get("old"), e.get("new"), bool(e.get("follow")), bool(e.get("in_place")))
        for path, e in files.items()
        if inside(root, path) == path
    ]


def retire_note(root: Path) -> None:
    with disk.reporting(PENDING, disk.FINISH_LATER):
        (root / PENDING).unlink()
    with suppress(OSError):
        (root / PENDING).parent.rmdir()


def finish(root: Path) -> bool:
    """Finish the interrupted change, and say whether there was one. Needs the project's lock."""
    entries = _read_note(root)
    if entries is None:
        return False
    from vellum.core.storage.finishing import finish_entries

    finished = finish_entries(root, entries)
    retire_note(root)
    if (told := _finished.get()) is not None:
        told.append(finished)
    return True


def was_just_finished(root: Path) -> bool:
    """Whether the command that is running has finished an interrupted change here."""
    return any(each.root.resolve() == root.resolve() for each in _finished.get() or ())


@contextmanager
def finishing_first(roots: Iterable[Path], finished: list[Finished]) -> Iterator[None]:
    """Finish what was interrupted in these projects, before the block reads anything.

    Each is added to `finished`, as is any that the block itself finishes in another folder.
    """
    token = _finished.set(finished)
    try:
        for root in roots:
            if os.path.exists(root / PENDING):
                with project_lock(root):
                    finish(root)
        yield
    finally:
        _finished.reset(token)


@rule("change-interrupted", "structure", Severity.BLOCKER, dismissible=False)
def change_interrupted(files: Files) -> Iterator[Fault]:
    """vellum was stopped in the middle of a change to several files.

    Nothing is lost, but the files may disagree, so no gate opens. The next command that writes
    finishes the change: in a book, `vellum state rebuild`.
    """
    if files.data(PENDING) is not None:
        issue = "A change to several files was interrupted."
        fix = "Run `vellum state rebuild`, or outside a book `vellum journal repair`, to finish it."
        yield Fault("state:interrupted", Location(PENDING), issue, fix)


def interruption_checks(files: Files) -> tuple[Check, ...]:
    """A failing check for a gate while a change is half finished, and otherwise none."""
    findings = tuple(change_interrupted(files))
    return (Check("finished", "No change is half finished", findings),) if findings else ()
