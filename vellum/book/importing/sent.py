"""The book as it was exported, which tells the author's later changes from the editor's."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from vellum.book import layout
from vellum.book.export.manifest import Manifest, exported_pages
from vellum.book.export.verify import load_manifest
from vellum.book.importing.matching import likeness, phrases
from vellum.book.revision import body_of
from vellum.core import objects
from vellum.core.errors import UnreadableError, VellumError
from vellum.core.files import Files


class Sent:
    """The newest export in `export/`, of the returned file's format if there is one."""

    def __init__(self, files: Files, suffix: str) -> None:
        def recency(manifest: Manifest) -> tuple[bool, str]:
            return any(name.endswith(suffix) for name in manifest.outputs), manifest.built_at

        newest = max(_manifests(files), key=recency, default=None)
        self.hashes = exported_pages(newest) if newest else {}
        self._bodies = {body: phrases(body) for body in _bodies(files, self.hashes)}

    def original_of(self, body: str) -> str | None:
        """Found by its prose, since the chapters may have been renumbered."""
        own = phrases(body)
        scores = {sent: likeness(own, theirs) for sent, theirs in self._bodies.items()}
        return max(filter(scores.__getitem__, scores), key=scores.__getitem__, default=None)


def _manifests(files: Files) -> Iterator[Manifest]:
    for name in files.names(layout.EXPORT):
        if name.startswith("manifest") and name.endswith(".json"):
            try:
                yield load_manifest(files.root / layout.EXPORT / name)
            except VellumError:
                continue


def _bodies(files: Files, hashes: dict[str, str]) -> Iterator[str]:
    for path, object_id in hashes.items():
        try:
            yield body_of(objects.fetch(files, object_id), path)
        except UnreadableError:
            continue


def combined(original: str, authors: str, editors: str) -> str | None:
    """With the changes of both. None if they changed the same or neighbouring paragraphs."""
    paragraphs = _paragraphs(original)
    edits = sorted({*_edits(paragraphs, authors), *_edits(paragraphs, editors)})
    if any(after[0] <= before[1] for before, after in pairwise(edits)):
        return None
    for start, end, replacement in reversed(edits):
        paragraphs[start:end] = replacement
    return "\n" * authors.startswith("\n") + "\n\n".join(paragraphs) + "\n"


def _paragraphs(body: str) -> list[str]:
    return body.strip("\n").split("\n\n")


def _edits(original: list[str], body: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    revised = _paragraphs(body)
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, original, revised, False).get_opcodes():
        if kind != "equal":
            yield i1, i2, tuple(revised[j1:j2])
