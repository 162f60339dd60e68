"""The folders that a piece of work has been handed off to, and what each should hold."""

import json
import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage import objects
from vellum.core.storage.files import Files, is_under
from vellum.core.storage.outputs import RECORDS, has_hash
from vellum.review.rounds.events import Forgotten, HandedOff
from vellum.review.rounds.layout import MANIFEST
from vellum.review.rounds.runs import Run

_PUBLIC_FIELDS = (
    *("notice", "schema_version", "vellum", "built_at", "outputs"),
    *("reviewed", "approved_at", "source", "generation", "baseline_sha256"),
)


class Delivery(NamedTuple):
    """The last hand-off to one folder."""

    run: Run
    event: HandedOff
    folder: str
    """From the project's root. It begins with `..` if it is outside."""

    @property
    def is_outside(self) -> bool:
        return is_under(self.folder, "..") or os.path.isabs(self.folder)

    @property
    def is_unplaced(self) -> bool:
        """Whether an earlier release sent it outside. `folder` then holds only its record."""
        return self.event.folder is None and is_under(self.folder, RECORDS)

    def path(self, name: str) -> str:
        return posixpath.normpath(f"{self.folder}/{name}")

    def manifest(self, files: Files) -> dict[str, Any]:
        """Its manifest, from vellum's own copy. Raises if that is lost."""
        return dict(json.loads(objects.fetch(files, self.event.manifest)))

    def is_in_place(self, files: Files) -> bool:
        """Whether any of its outputs is still there as written. Raises if that cannot be told."""
        return any(
            has_hash(files.data(self.path(name), any_size=True) or b"", [sha256])
            for name, sha256 in self.manifest(files)["outputs"].items()
        )

    def manifest_file(self, files: Files) -> bytes:
        """What was written as the manifest in its folder."""
        if self.is_outside:
            return public_manifest(self.manifest(files), self.event.manifest)
        return objects.fetch(files, self.event.manifest)


def public_manifest(manifest: Mapping[str, object], record: str) -> bytes:
    """The manifest for a folder outside the project. It says nothing of the request or readers."""
    public = {field: value for field, value in manifest.items() if field in _PUBLIC_FIELDS}
    return to_json_bytes({**public, "record": record})


def as_recorded(root: Path, folder: str) -> str:
    """A folder as the journal has it: from the root, so that it holds in another checkout."""
    if os.path.isabs(folder):
        with suppress(ValueError):  # On Windows, it may be on another drive.
            return Path(os.path.relpath(folder, root.resolve())).as_posix()
    return folder


def deliveries(files: Files, runs: Sequence[Run], usual: str) -> list[Delivery]:
    """The last hand-off to each folder that has not been forgotten, with the newest last.

    `runs` are the work's, oldest first. `usual` is where it goes if no folder is named.
    """
    found: dict[str, Delivery] = {}
    events = [event for run in runs for event in run.journal.read(HandedOff)]
    for run in runs:
        for record in run.handoffs:
            if record.is_a(Forgotten):
                found.pop(record.read(Forgotten).folder, None)
                continue
            event = record.read(HandedOff)
            folders = [event.folder] if event.folder else _traced(files, run, event, events, usual)
            for folder in folders:
                found.pop(folder, None)
                found[folder] = Delivery(run, event, folder)
    return list(found.values())


def _traced(
    files: Files, run: Run, event: HandedOff, events: Sequence[HandedOff], usual: str
) -> list[str]:
    """Where a hand-off went whose release recorded no folder, going by where its manifest is."""
    if len(events) == 1 and has_hash(_manifest_in(files, usual), [event.manifest]):
        return [usual]
    there = files.load(".", _manifests)
    folders = [folder for folder, data in there.items() if has_hash(data, [event.manifest])]
    if folders or event != events[-1]:
        return folders
    # The last one's manifest has been edited or deleted.
    known = [each.manifest for each in events]
    own = (folder for folder, data in there.items() if run.id.encode() in data)
    return [folder for folder in own if not has_hash(there[folder], known)] or [usual]


def _manifest_in(files: Files, folder: str) -> bytes:
    with suppress(VellumError):
        return files.data(posixpath.normpath(f"{folder}/{MANIFEST}")) or b""
    return b""


def _manifests(files: Files, top: str) -> dict[str, bytes]:
    return {folder: _manifest_in(files, folder) for folder in _with_manifests(files.root / top)}


def _with_manifests(top: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "node_modules")
        if MANIFEST in names:
            yield Path(folder).relative_to(top).as_posix()
