"""The steps of a safe write: fill a temporary file, sync it, and rename it into place."""

import os
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError

RETRY = "Check the free space and your permissions, then run the command again."
FINISH_LATER = (
    "Nothing is lost. Check the free space and your permissions; "
    "the next command that writes then finishes this change."
)
_MANY_FILES = 100
_FLUSHERS = 16
# On Windows a file cannot be replaced while a virus scanner or a sync tool has it open.
_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()


def temporary(target: Path) -> Path:
    """The hidden file beside a target in which its new content is prepared."""
    return target.with_name(f".{target.name}.vellum-tmp")


def stage(target: Path, data: bytes, origin: Path | None = None, *, flush: bool = True) -> None:
    """Write the target's temporary file, with the mode of `origin` or else of the target."""
    if not os.path.isdir(os.path.dirname(target)):
        target.parent.mkdir(parents=True, exist_ok=True)
    replaces = target.exists()
    if replaces and not os.access(target, os.W_OK):
        raise PermissionError(0, "it is read-only")
    staged = temporary(target)
    staged.unlink(missing_ok=True)
    with staged.open("xb") as stream:
        if replaces or origin:
            staged.chmod(stat.S_IMODE((origin or target).stat().st_mode))
        stream.write(data)
        if flush:
            stream.flush()
            os.fsync(stream.fileno())


def flushes_together(files: int) -> bool:
    """Whether so many files are best staged unflushed, and then given to `flush_staged`.

    Windows cannot flush a file that it has opened only to read.
    """
    return files >= _MANY_FILES and os.name != "nt"


def flush_staged(targets: Mapping[str, Path]) -> None:
    """Flushes these paths' temporary files side by side, which a disk does in the time of a few."""
    from concurrent.futures import ThreadPoolExecutor

    staged = [(path, os.fspath(temporary(target))) for path, target in targets.items()]

    def flush(share: list[tuple[str, str]]) -> None:
        for path, file in share:
            with reporting(path):
                _flush(file)

    with ThreadPoolExecutor(_FLUSHERS) as pool:
        list(pool.map(flush, (staged[first::_FLUSHERS] for first in range(_FLUSHERS))))


def _flush(path: Path | str) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def put_in_place(target: Path) -> None:
    """Rename the target's temporary file over it."""
    for seconds in _WAITS:
        try:
            return os.replace(temporary(target), target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(temporary(target), target)


def write_whole(target: Path, data: bytes) -> None:
    """Write one file so that it is on the disk, whole, before anything else happens."""
    stage(target, data)
    put_in_place(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Flushes a folder's entries, so that a rename in it outlasts a power cut."""
    with suppress(OSError):  # Windows cannot open a folder.
        _flush(folder)


@contextmanager
def reporting(path: str, fix: str = RETRY) -> Iterator[None]:
    """Turn an `OSError` in the block into a `VellumError` about writing this path."""
    try:
        yield
    except OSError as error:
        cause = f"It could not be written ({error.strerror or error})."
        raise VellumError(cause, fix, file=path) from None
