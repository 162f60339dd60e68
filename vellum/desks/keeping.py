"""Lasting copies of what an agent is about to overwrite, or has overwritten."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.storage.interruption import change_interrupted
from vellum.core.wording import as_typed
from vellum.desks.guard import Objection, Write


@contextmanager
def keeping(root: Path) -> Iterator[Change]:
    """A change that only keeps copies. Raises if an interrupted change is waiting.

    To finish that one just before a tool runs could put another file where the tool is aimed.
    """
    if waiting := change_interrupted(Files(root)):
        raise VellumError(waiting[0].issue, waiting[0].fix)
    with changing(root) as change:
        yield change


def overwrites_approved(write: Write, what: str) -> Objection:
    """The question about a write to a file of some work that the person has approved."""
    issue = f"This changes {write.path}, of {what}."
    return Objection(issue, asks=True, keep=partial(_keep_file, write.before, write.path))


def _keep_file(files: Files, path: str) -> str:
    data = files.data(path)
    if data is None:
        return ""
    with keeping(files.root) as change:
        copy = f"{objects.FOLDER}/{objects.keep(change, data)}"
    return f"The earlier file is kept, and `cp {copy} {as_typed(path)}` brings it back."
