"""The versions of the book that were imported or sent, any of which a file may come back from."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.formats.editing import new_document
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder, load_journal
from vellum.desks.book.edition.edition import BODY, Section
from vellum.desks.book.merging.version import Names, Page
from vellum.desks.book.model import layout


@event("imported")
class Imported(NamedTuple):
    """The journal event for an import or an update."""

    source: str
    """The file's name."""
    listing: str = ""
    """The `Listing`, in the object store."""
    pages: list[str] = []  # noqa: RUF012
    """In a record without a listing, an object for each page."""


@event("sent")
class Sent(NamedTuple):
    """The journal event for an export."""

    listing: str


class KeptPage(NamedTuple):
    """A page whose file is in the object store."""

    object: str
    division: str
    names: Names


class Listing(NamedTuple):
    """One version's pages, in order."""

    pages: tuple[KeptPage, ...]
    marks: tuple[str, ...] = ()
    """For an imported file, the hashes in its bookmarks."""
    is_excerpt: bool = False

    @property
    def stored(self) -> str:
        pages = [
            {"object": p.object, "division": p.division, **p.names._asdict()} for p in self.pages
        ]
        fields = {"pages": pages, "marks": self.marks, "excerpt": self.is_excerpt}
        return json.dumps({"schema_version": 1, **fields})


def load_listing(files: Files, object_id: str) -> Listing:
    stored = json.loads(objects.fetch(files, object_id))
    refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{object_id}")
    pages = (
        KeptPage(page["object"], page["division"], Names(*(page[name] for name in Names._fields)))
        for page in stored["pages"]
    )
    return Listing(tuple(pages), tuple(stored["marks"]), stored["excerpt"])


def keep_page(change: Change, page: Page) -> KeptPage:
    kept = objects.keep(change, new_document({"title": page.names.heading}, page.body))
    return KeptPage(kept, page.division, page.names)


def note_import(change: Change, source_name: str, listing: Listing) -> None:
    """Records a file as it came in, so that the author may go on in that file and here too."""
    kept = objects.keep(change, listing.stored)
    Recorder(change, layout.STREAM).add(Imported(source_name, kept))


def note_sent(change: Change, sections: Sequence[Section], *, is_excerpt: bool) -> None:
    """Records what an export holds, unless an earlier one held the same."""
    pages, part = [], ""
    for section in sections:
        part = (section.part or part) if section.division == BODY else ""
        kept = objects.keep(change, change.staged(section.document.file) or b"")
        names = Names(section.label, section.title, section.subtitle, part)
        pages.append(KeptPage(kept, section.division, names))
    sent = Sent(objects.keep(change, Listing(tuple(pages), (), is_excerpt).stored))
    journal = load_journal(change.view(), layout.STREAM)
    # A damaged journal takes no record, and a draft must still be able to go out.
    if not journal.damage and sent not in journal.read(Sent):
        Recorder(change, layout.STREAM).add(sent)
