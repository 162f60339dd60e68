"""The record of each change to the author's files: what they held before it, and just after."""

import json
from typing import NamedTuple

from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import journal, objects
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files, is_under
from vellum.core.storage.journal import Recorder
from vellum.desks.book.model import layout
from vellum.desks.book.revising.snapshots import is_own

_STREAM_FILE = f"{journal.FOLDER}/{layout.STREAM}.jsonl"


@event("changed")
class Changed(NamedTuple):
    """The journal's event for a change that can be undone."""

    command: str
    files: str
    """The id of an object that maps each path to its objects before and after."""
    records: list[str]
    """The hashes of the other records that the change added."""
    state: bool = False
    """Whether it wrote `state/` anew, as its undo then does."""


@event("undone")
class Undone(NamedTuple):
    """The journal's event for an undo."""

    change: str
    """The hash of the change's record."""


class Versions(NamedTuple):
    """The files that a change touched. One that did not exist is left out of that side."""

    before: dict[str, bytes]
    after: dict[str, bytes]


def stage_record(change: Change, command: str) -> None:
    """Adds to a change its own record, if it touches the author's files."""
    touched = (*change.written, *change.removed)
    own = [p for p in touched if is_own(change.files.root, p) and not is_under(p, layout.PACKETS)]
    if all(map(_is_incidental, own)):
        return

    def kept(data: bytes | None) -> str | None:
        return None if data is None else objects.keep(change, data)

    files = {p: [kept(change.files.data(p, any_size=True)), kept(change.staged(p))] for p in own}
    listing = objects.keep(change, json.dumps({"schema_version": 1, "files": files}))
    wrote_state = any(is_under(path, layout.STATE) for path in touched)
    record = Changed(command, listing, _records_added(change), wrote_state)
    Recorder(change, layout.STREAM).add(record)


def _is_incidental(path: str) -> bool:
    """Whether it is an index, or the settings, where an answer is noted on the way to a change."""
    return path == layout.CONFIG or path.endswith(f"/{layout.INDEX}")


def _records_added(change: Change) -> list[str]:
    earlier = change.files.data(_STREAM_FILE) or b""
    added = (change.staged(_STREAM_FILE) or b"")[len(earlier) :]
    return [json.loads(line)["hash"] for line in added.splitlines() if line]


def versions_of(files: Files, changed: Changed) -> Versions:
    """Fetches what the change's files held before it and just after it."""
    stored = json.loads(objects.fetch(files, changed.files))
    refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{changed.files}")
    versions = Versions({}, {})
    for path, pair in stored["files"].items():
        for side, kept in zip(versions, pair, strict=True):
            if kept and is_own(files.root, path):
                side[path] = objects.fetch(files, kept)
    return versions
