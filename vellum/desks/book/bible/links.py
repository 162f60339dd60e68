"""Who refers to what."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT


class BibleLink(NamedTuple):
    """One id in a field of a chapter or an entry. `source` is the id of that chapter or entry."""

    source: str
    field: str
    target: str
    kind: str
    """The kind of entry that the field calls for; empty if any will do."""
    document: Document
    chapter: int | None = None
    trail: tuple[str | int, ...] = ()
    position: int = 0
    """Its index among the field's targets."""

    @property
    def location(self) -> Location:
        if self.trail:
            return self.document.at(*self.trail, quote=self.target)
        return self.document.at_item(self.field, self.target, self.position)


def links(book: Book) -> Iterator[BibleLink]:
    """Yields every reference to a bible entry, from the chapters and then from other entries."""
    for chapter in book.chapters.values():
        narrator = () if chapter.pov in ("", OMNISCIENT) else (chapter.pov,)
        for field, kind, targets in (
            ("pov", "character", narrator),
            ("characters", "character", chapter.characters),
            ("flashback", "character", chapter.flashback),
            ("mentions", "", chapter.mentions),
            ("promises-advanced", "promise", chapter.promises_advanced),
            ("custody", "prop", chapter.custody),
        ):
            for position, target in enumerate(targets):
                yield BibleLink(
                    chapter.id, field, target, kind, chapter.document, chapter.number, (), position
                )
    for page in book.bible.pages:
        for trail, target, kind in page.entry.references():
            yield BibleLink(page.id, str(trail[0]), target, kind, page.document, trail=trail)
