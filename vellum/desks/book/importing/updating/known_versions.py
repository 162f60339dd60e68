"""Lists every version of the book that vellum has imported or sent."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Record, load_journal
from vellum.core.text.decoding import decode
from vellum.desks.book.merging.version import CHAPTERS, Names
from vellum.desks.book.model import layout
from vellum.desks.book.prose.printed_fields import as_printed
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.revising.taken_back import taken_back
from vellum.desks.book.revising.versions import Imported, KeptPage, Listing, Sent, load_listing


class KnownVersion(NamedTuple):
    """A version that a returned file may have been made from."""

    listing: Listing
    kind: Literal["imported", "sent"]
    time: str = ""
    source: str = ""
    """The name of the file that was imported."""

    def bears(self, marks: Sequence[str]) -> bool:
        """Whether a file with these bookmarks was made from this version, or is of its line."""
        own = {*self.listing.marks, *(page.object[: len(marks[0])] for page in self.listing.pages)}
        # A heading that was deleted took its bookmark with it, so either may have fewer.
        return own.issuperset(marks) or set() < set(self.listing.marks) <= set(marks)


def known_versions(files: Files) -> list[KnownVersion]:
    """The versions, oldest first. An import that was undone is none, since the book lacks it."""
    journal = load_journal(files, layout.STREAM)
    undone = taken_back(journal)
    known = []
    for record in journal.of(Imported, Sent):
        if record.is_a(Sent) or record.hash not in undone:
            with suppress(UnreadableError):  # Without it there are more conflicts, and no loss.
                known.append(_recorded(files, record))
    sent = [{page.object for page in each.listing.pages} for each in known if each.kind == "sent"]
    for exported in _in_manifests(files, sent):
        known.insert(sum(each.time <= exported.time for each in known), exported)
    return known


def _recorded(files: Files, record: Record) -> KnownVersion:
    if record.is_a(Sent):
        return KnownVersion(load_listing(files, record.read(Sent).listing), "sent", record.time)
    source, listing, pages = record.read(Imported)
    if listing:
        return KnownVersion(load_listing(files, listing), "imported", record.time, source)
    kept = tuple(_page(files, object_id) for object_id in pages)
    return KnownVersion(Listing(kept), "imported", record.time, source)


def _in_manifests(files: Files, recorded: list[set[str]]) -> Iterator[KnownVersion]:
    """The exports that only a manifest tells of. `recorded` are the others' pages."""
    for name in files.names(layout.EXPORT):
        if name.startswith("manifest") and name.endswith(".json"):
            with suppress(VellumError):
                path = f"{layout.EXPORT}/{name}"
                hashes = set(re.findall(r"[\da-f]{64}", str(files.data(path))))
                if not any(pages <= hashes for pages in recorded):
                    yield from _in_manifest(files, path)


def _in_manifest(files: Files, path: str) -> Iterator[KnownVersion]:
    from vellum.desks.book.export.manifest import ExportManifest, load_manifest

    manifest = load_manifest(files.root / path)
    if isinstance(manifest, ExportManifest):
        pages = (
            _page(files, kept)
            for folder in (layout.FRONT_MATTER, layout.CHAPTERS, layout.BACK_MATTER)
            for file, kept in manifest.inputs.items()
            if file.startswith(folder) and file.endswith(".md")
        )
        yield KnownVersion(Listing(tuple(pages)), "sent", manifest.built_at)


def named_by(files: Files, marks: Sequence[str]) -> KnownVersion:
    """The version that only a file's bookmarks tell of, as far as its pages were kept."""
    kept = {name[: len(marks[0])]: name for name in files.names(objects.FOLDER)}
    pages = []
    for object_id in (kept[mark] for mark in marks if mark in kept):
        with suppress(UnreadableError):
            pages.append(_page(files, object_id))
    return KnownVersion(Listing(tuple(pages), tuple(marks)), "sent")


def kept_document(files: Files, object_id: str) -> Document:
    return parse_document(decode(objects.fetch(files, object_id), object_id), object_id)


def _page(files: Files, object_id: str) -> KeptPage:
    """A page that was kept with no listing, named by its own frontmatter."""
    document = kept_document(files, object_id)
    read = FieldReader(document)
    title = read.get("title", as_printed, "") or Prose(document.body).title
    number = read.get("number", layout.as_chapter, None)
    label = read.get("label", as_printed, "") or (f"Chapter {number}" if number else "")
    is_said = title.lower().startswith(label.lower())
    return KeptPage(object_id, CHAPTERS, Names("" if is_said else label, title))
