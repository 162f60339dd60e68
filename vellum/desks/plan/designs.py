"""The design that a plan follows, and whether its hand-off still stands."""

from pathlib import Path
from typing import cast

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.storage.files import Files, really_inside
from vellum.desks.registry import DESKS
from vellum.desks.rounds_desk import RoundsDesk
from vellum.review.rounds.delivery_faults import handoff_absent
from vellum.review.rounds.lookup import all_of
from vellum.review.rounds.work import Work

DESK = "tokens"
_INPUTS = ("tokens.json", "design-spec.md")


def _designs(files: Files) -> list[Work]:
    return all_of(cast("type[RoundsDesk]", DESKS[DESK].load()).work_kind(), files)


def _stands(design: Work) -> bool:
    """Whether its newest run has handed it off, and has not been declined."""
    return not design.run.is_ended and any(
        each.run.stream == design.run.stream for each in design.deliveries
    )


def handed_off(files: Files, key: str) -> Work | None:
    """The design of this folder or name, if its hand-off has not been declined or replaced."""
    return next((each for each in _designs(files) if each.key == key and _stands(each)), None)


def inputs_of(files: Files, key: str) -> list[str]:
    """The paths that a plan must cite, if it follows the design of this folder or name."""
    if not key:
        return []
    placed = (each.run.start.in_place for each in _designs(files) if each.key == key)
    return next(placed, None) or [f"{key}/{name}" for name in _INPUTS]


def changed_sources(design: Work) -> list[str]:
    """The design's files that have come, gone or changed since its last hand-off."""
    then = design.deliveries[-1].manifest(design.files)["inputs"]
    now = {design.path_of(name): sha256 for name, sha256 in design.hashes.items()}
    return [path for path in {**then, **now} if then.get(path) != now.get(path)]


def changed_exports(design: Work) -> list[Finding]:
    """What is wrong with its exports. That this checkout cannot have them is no fault."""
    return [each for each in design.handoff_faults if each.technique != handoff_absent.id]


def find_handed_off(files: Files, typed: str, here: Path) -> str:
    """Returns the folder or name of the design that was typed: its name, or its path from `here`.

    Raises unless it has been handed off, and is unchanged since.
    """
    path = really_inside(files.root, here / Path(typed).expanduser())
    for design in filter(_stands, _designs(files)):
        undated = design.run.start.name or design.name[len("YYYY-MM-DD-") :]
        if path == design.target or typed.rstrip("/") in (design.target, design.name, undated):
            if changed := changed_sources(design):
                cause = "It has changed since the design was handed off."
                raise VellumError(cause, "Put it back, or hand it off again.", file=changed[0])
            if spoiled := changed_exports(design):
                raise VellumError(spoiled[0].issue, spoiled[0].fix)
            return design.key
    cause = f"No design in {typed} has been handed off by its newest run."
    raise VellumError(
        cause, "`vellum tokens gate` shows what is due before `vellum tokens handoff`."
    )
