"""Whether files may be written where they are to go."""

import os
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault
from vellum.core.storage.files import Files
from vellum.desks.team.rules import release
from vellum.desks.team.team import check, link_out_of_repository


def _obstacle(files: Files, path: str, may_replace: Callable[[str], bool]) -> Fault | None:
    """Returns a fault if something is in the way of a file at this path."""
    for folder in map(str, PurePosixPath(path).parents):
        if os.path.lexists(files.root / folder) and not os.path.isdir(files.root / folder):
            return Fault(folder, Location(folder), "This should be a folder.", "Move it away.")
    try:
        if files.data(path) is None or may_replace(path):
            return None
    except UnreadableError as problem:
        return Fault(path, Location(path, problem.line), problem.cause, problem.fix)
    issue = "This is in the way: vellum did not write it, or it has been edited since."
    return Fault(path, Location(path), issue, "Move it away. An edit belongs in the design.")


def place_checks(
    files: Files, paths: Iterable[str], may_replace: Callable[[str], bool]
) -> tuple[Check, Check]:
    """Checks that each path stays in the repository, and that nothing is in its way."""
    escapes = []
    obstacles = []
    for path in paths:
        if escape := link_out_of_repository(files, path):
            escapes.append(escape)
        elif obstacle := _obstacle(files, path, may_replace):
            obstacles.append(obstacle)
    return (
        check("paths", "Every file stays in the repository", release.path(escapes)),
        check("room", "No file of yours is in the way", release.clobber(obstacles)),
    )
