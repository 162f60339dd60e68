"""The files that the runs' journals name, for the hooks. No token is parsed, so it is quick."""

import json
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.files import Files, inside
from vellum.review.rounds.events import Forgotten, HandedOff
from vellum.review.rounds.layout import MANIFEST
from vellum.review.rounds.runs import Run


def places_of(run: Run) -> list[str]:
    """The files and folders in which a change could touch tokens in place, if the run has any."""
    if not run.start.in_place or run.is_ended:
        return []
    sealed = (part.name for part in run.seal.parts)
    return [*run.start.in_place, *sealed, *run.lacking, run.start.config or ""]


def exported(files: Files, runs: Sequence[Run]) -> Iterator[str]:
    """Yields the project's files that these runs, oldest first, have handed off and still keep."""
    last: dict[tuple[str, str], str] = {}
    for run in runs:
        for record in run.journal.of(HandedOff, Forgotten):
            if record.is_a(Forgotten):
                last.pop((run.key, record.read(Forgotten).folder), None)
            elif folder := record.read(HandedOff).folder:
                last[run.key, folder] = record.read(HandedOff).manifest
    declined = {run.key: run.is_ended for run in runs}
    for (key, folder), manifest in last.items():
        with suppress(UnreadableError):  # `verify` says that the copy is lost.
            names = (*json.loads(objects.fetch(files, manifest))["outputs"], MANIFEST)
            paths = (inside(files.root, posixpath.join(folder, name)) for name in names)
            yield from (path for path in paths if path and not declined[key])
