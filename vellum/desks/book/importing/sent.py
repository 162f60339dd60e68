"""The book as it was exported or imported, which tells later changes here from those there."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.editing import new_document
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder, load_journal
from vellum.core.text.decoding import digest
from vellum.desks.book.export.manifest import ExportManifest, load_manifest
from vellum.desks.book.importing.matching import likeness, phrases
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.model import layout
from vellum.desks.book.revising.revision import body_of


@event("imported")
class Imported(NamedTuple):
    """The journal event for an import."""

    source: str
    """The file's name."""
    pages: list[str]
    """The id in the object store of each page as it came in."""


class Sent:
    """The version of the book that a returned file was made from.

    That is the version which the file's bookmarks name. Failing that, it is the file as it was last
    imported, and failing that, the newest export.
    """

    def __init__(self, files: Files, named: list[str], source: Path) -> None:
        as_it_came = [] if named else _last_import(files, source)
        newest = as_it_came or _newest_export(files, source.suffix.lower())
        self._hashes = tuple(named or newest)
        self._bodies = {body: phrases(body) for _, body in _bodies(files, self._hashes)}
        # A heading that the editor deleted took its bookmark with it.
        unnamed = tuple(hashed for hashed in newest if not hashed.startswith(self._hashes))
        for hashed, body in _bodies(files, unnamed):
            if self.original_of(body) is None:
                self._hashes += (hashed,)
                self._bodies[body] = phrases(body)

    def lacks(self, data: bytes) -> bool:
        """Whether this version of a file is known not to be one that was sent."""
        return bool(self._hashes) and not digest(data).startswith(self._hashes)

    def original_of(self, body: str) -> str | None:
        """The sent text of which this is a revision, if any.

        It is found by its prose, since the chapters may have been renumbered.
        """
        own = phrases(body)
        scores = {sent: likeness(own, theirs) for sent, theirs in self._bodies.items()}
        alike = [sent for sent, score in scores.items() if score]
        return max(alike, key=lambda sent: scores[sent], default=None)


def note_import(change: Change, source: Path, pieces: Iterable[Piece]) -> None:
    """Records the pages as they came in, so that the author may go on in that file and here too."""
    pages = [objects.keep(change, new_document({"title": p.name}, p.body)) for p in pieces]
    if pages != _last_import(change.files, source):
        Recorder(change, layout.STREAM).add(Imported(source.name, pages))


def _last_import(files: Files, source: Path) -> list[str]:
    imports = load_journal(files, layout.STREAM).read(Imported)
    return next((each.pages for each in reversed(imports) if each.source == source.name), [])


def _manifests(files: Files) -> Iterator[ExportManifest]:
    for name in files.names(layout.EXPORT):
        if name.startswith("manifest") and name.endswith(".json"):
            try:
                manifest = load_manifest(files.root / layout.EXPORT / name)
            except VellumError:
                continue
            if isinstance(manifest, ExportManifest):
                yield manifest


def _newest_export(files: Files, suffix: str) -> list[str]:
    def recency(manifest: ExportManifest) -> tuple[bool, str]:
        return any(name.endswith(suffix) for name in manifest.outputs), manifest.built_at

    newest = max(_manifests(files), key=recency, default=None)
    inputs = newest.inputs.items() if newest else ()
    return [h for path, h in inputs if path.startswith("manuscript/") and path.endswith(".md")]


def _bodies(files: Files, hashes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for object_id in (name for name in files.names(objects.FOLDER) if name.startswith(hashes)):
        try:
            yield object_id, body_of(objects.fetch(files, object_id), object_id)
        except UnreadableError:
            continue
