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
from vellum.desks.team.team import check, way_out


def _obstacle(files: Files, path: str, may_replace: Callable[[str], bool]) -> Fault | None:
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
    strays, obstacles = [], []
    for path in paths:
        if stray := way_out(files, path):
            strays.append(stray)
        elif obstacle := _obstacle(files, path, may_replace):
            obstacles.append(obstacle)
    return (
        check("paths", "Every file stays in the repository", release.path(strays)),
        check("room", "No file of yours is in the way", release.clobber(obstacles)),
    )
