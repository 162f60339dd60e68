"""One writer at a time in a project. The lock leaves nothing in the project's folder."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.text.decoding import digest

PATIENCE_SECONDS = 60.0

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            raise BlockingIOError from None

else:
    import fcntl

    def _try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def project_lock(root: Path) -> Iterator[None]:
    """Waits for the project's lock, and holds it for the block.

    Not re-entrant. The system frees it if the process dies.
    """
    try:
        descriptor = _acquire(root, os.O_RDONLY)
    except OSError:
        # Windows and some network drives cannot lock a folder.
        from tempfile import gettempdir

        stand_in = Path(gettempdir(), f"vellum-{digest(os.fsencode(root.resolve()))[:24]}.lock")
        descriptor = _acquire(stand_in, os.O_RDWR | os.O_CREAT)
    try:
        yield
    finally:
        os.close(descriptor)


def _acquire(path: Path, flags: int) -> int:
    descriptor = os.open(path, flags, 0o600)
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while time.monotonic() < deadline:
            try:
                _try_lock(descriptor)
            except BlockingIOError:
                time.sleep(0.01)
            else:
                return descriptor
        raise VellumError("Another vellum is still writing here.", "Try again when it is done.")
    except BaseException:
        os.close(descriptor)
        raise
