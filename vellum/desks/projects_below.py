"""For someone who is one folder above their work, as they are just after making it."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path

from vellum.core.wording import as_typed, listed

_LOOKED_AT, _SHOWN = 500, 3


def way_in(start: Path, tests: Collection[Callable[[Path], bool]]) -> str:
    """How to get into a folder here that passes one of the tests, if there is any."""
    found: list[str] = []
    with suppress(OSError):
        folders = islice(start.iterdir(), _LOOKED_AT)
        found = sorted(folder.name for folder in folders if any(test(folder) for test in tests))
    ways = listed((f"`cd {as_typed(name)}`" for name in found[:_SHOWN]), "or")
    return f"Go into its folder first: {ways}." if found else ""
