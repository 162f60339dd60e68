"""Says what a long job is doing, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from vellum.core.wording import printable

_QUIET_SECONDS = 2


@contextmanager
def steps() -> Iterator[Callable[[str], None]]:
    """A spinner in a terminal. Elsewhere a line for each step that proves slow."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as spinner:
            yield lambda step: spinner.update(Text(f"{printable(step)}…"))
        return
    begun: list[str] = []
    finished = Event()

    def log() -> None:
        said = 0
        while not finished.wait(_QUIET_SECONDS):
            if len(begun) > said:
                said = len(begun)
                print(f"{printable(begun[-1])}…", file=sys.stderr, flush=True)

    Thread(target=log, daemon=True).start()
    try:
        yield begun.append
    finally:
        finished.set()
