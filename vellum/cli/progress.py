"""Says what a long job is doing, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vellum.core.wording import printable

_QUIET_SECONDS = 2


@contextmanager
def steps() -> Iterator[Callable[[str], None]]:
    """A spinner in a terminal. Elsewhere a line, but only once the job has proved slow."""
    last = time.monotonic()

    def log(step: str) -> None:
        nonlocal last
        if time.monotonic() - last > _QUIET_SECONDS:
            last = time.monotonic()
            print(f"{printable(step)}…", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield log
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as spinner:
        yield lambda step: spinner.update(Text(f"{printable(step)}…"))
