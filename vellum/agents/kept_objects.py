"""Notices a command that deletes or alters what vellum keeps in `.vellum/objects/`.

An object is named by its hash, so no copy is needed: only the names, and when they were listed.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from vellum.core.storage.files import RECORD_FOLDER
from vellum.core.text.decoding import digest
from vellum.core.wording import counted

_FOLDER = f"{RECORD_FOLDER}/objects"
_COARSEST_CLOCK_SECONDS = 2
_MOST_NAMED = 3

Listing = tuple[float, list[str]]
"""A time, and the objects that were there then."""


def listing(root: Path) -> Listing:
    try:
        return time.time(), [name for name in os.listdir(root / _FOLDER) if name.isalnum()]
    except OSError:
        return time.time(), []


def harm_since(root: Path, earlier: Listing) -> str:
    """A line on the objects that have gone or changed since they were listed. Empty if none has."""
    then, names = earlier
    folder = os.path.join(root, _FOLDER)
    harmed = sorted(name for name in names if not _is_whole(folder, name, then))
    if not harmed:
        return ""
    named = ", ".join(name[:12] for name in harmed[:_MOST_NAMED])
    more = ", …" if len(harmed) > _MOST_NAMED else ""
    return (
        f"{_FOLDER}/: The command deleted or altered {counted(len(harmed), 'file')} "
        f"({named}{more}). This folder holds snapshots, and what readers read and said. "
        "Restore it from git or a backup."
    )


def _is_whole(folder: str, name: str, listed_at: float) -> bool:
    path = os.path.join(folder, name)
    with suppress(OSError):
        status = os.stat(path)
        if max(status.st_mtime, status.st_ctime) < listed_at - _COARSEST_CLOCK_SECONDS:
            return True
        return os.path.isfile(path) and digest(Path(path).read_bytes()) == name
    return False
