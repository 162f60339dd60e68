"""What is done when the note of a change stays behind, because vellum was stopped.

A face runs whatever may write inside `finishing_first`, and tells the person what that yields.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.files import Files
from vellum.core.storage.lock import project_lock
from vellum.core.storage.pending import PENDING, retire_note


class Finished(NamedTuple):
    """An interrupted change that has been dealt with."""

    root: Path
    message: str
    needs_a_look: bool
    """Files had changed in the meantime, so the person has something to sort out."""


_finished: ContextVar[list[Finished] | None] = ContextVar("finished", default=None)


def finish(root: Path) -> bool:
    """Finish the interrupted change, and say whether there was one. Needs the project's lock."""
    note = Files(root).data(PENDING)
    if note is None:
        return False
    # Only after a kill does anything pay for this, and for pydantic with it.
    from vellum.core.storage.finishing import finish_entries, read_note

    finished = Finished(root, *finish_entries(root, read_note(root, note)))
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
