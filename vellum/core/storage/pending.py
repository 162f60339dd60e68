"""The note that a change to several files leaves while it renames them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vellum.core.storage import disk

PENDING = ".vellum/pending.json"


class PendingFile(NamedTuple):
    """One file of a change, with its hashes before and after. None stands for no file."""

    path: str
    old: str | None
    new: str | None
    follow: bool
    """A symlink here is written through."""
    in_place: bool
    """The new text is the old one edited, and not another text that takes its name."""


def write_note(root: Path, entries: Iterable[PendingFile]) -> None:
    """Records which files a change is about to replace, so that it can be finished later."""
    files = {
        e.path: {"old": e.old, "new": e.new, "follow": e.follow, "in_place": e.in_place}
        for e in entries
    }
    with disk.reporting(PENDING):
        disk.write_whole(root / PENDING, json.dumps({"schema_version": 1, "files": files}).encode())


def retire_note(root: Path) -> None:
    """Deletes the note, and its folder if nothing else is in it."""
    with disk.reporting(PENDING, disk.FINISH_LATER):
        (root / PENDING).unlink()
    with suppress(OSError):
        (root / PENDING).parent.rmdir()
