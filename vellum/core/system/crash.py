"""What to tell someone when vellum itself is at fault."""

import sys
import tempfile
import traceback
from collections.abc import Iterator

from vellum import __version__
from vellum.core.checks.errors import VellumError


def crash_error(bug: BaseException) -> VellumError:
    """An error that names a log file with the traceback, in place of the traceback."""
    if isinstance(bug, MemoryError):
        return VellumError("There is not enough memory.", "Close other programs, and try again.")
    cause = f"This is a fault in vellum ({type(bug).__name__}: {bug})."
    try:
        with tempfile.NamedTemporaryFile(
            "w",
            encoding="utf-8",
            errors="replace",
            prefix="vellum-crash-",
            suffix=".log",
            delete=False,
        ) as log:
            log.write(f"vellum {__version__}, Python {sys.version}, {sys.platform}\n")
            log.writelines(_trace(bug))
    except OSError:
        return VellumError(cause, "Please report it.")
    return VellumError(cause, f"Please report it, with {log.name}.")


def _trace(bug: BaseException) -> Iterator[str]:
    """Where each exception in the chain arose, without its message, which may quote a key."""
    seen: list[BaseException] = []
    error: BaseException | None = bug
    while error is not None and error not in seen:
        seen.append(error)
        yield "Traceback (most recent call last):\n"
        yield from traceback.format_tb(error.__traceback__)
        yield f"{type(error).__name__}\n"
        error = error.__cause__ or error.__context__
