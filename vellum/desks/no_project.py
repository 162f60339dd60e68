"""What to tell someone who runs a command where there is no work for it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.wording import as_typed, listed
from vellum.desks.desk import Desk

_LOOKED_AT = 500
_SHOWN = 3


def no_project(
    start: Path, desks: Sequence[type[Desk]], tests: Collection[Callable[[Path], bool]]
) -> VellumError:
    """Makes the error that says there is no work here, and how to reach or start some.

    `tests` tell whether a folder holds work of one of these desks.
    """
    missing = listed((desk.NOUN for desk in desks), "or")
    fix = way_in(start, tests) or how_to_start(desks)
    return VellumError(f"There is no {missing} in {start} or above it.", fix)


def how_to_start(desks: Sequence[type[Desk]]) -> str:
    """A sentence that gives the first command of each desk."""
    if len(desks) == 1:
        return f"Start one with {desks[0].START}."
    return "Start " + "; ".join(f"a {desk.NOUN} with {desk.START}" for desk in desks) + "."


def way_in(start: Path, tests: Collection[Callable[[Path], bool]]) -> str:
    """Suggests going into a folder just below that holds work. Empty if none does.

    People are one folder above their work just after making it.
    """
    found: list[str] = []
    with suppress(OSError):
        folders = islice(start.iterdir(), _LOOKED_AT)
        found = sorted(folder.name for folder in folders if any(test(folder) for test in tests))
    ways = listed((f"`cd {as_typed(name)}`" for name in found[:_SHOWN]), "or")
    return f"Go into its folder first: {ways}." if found else ""
