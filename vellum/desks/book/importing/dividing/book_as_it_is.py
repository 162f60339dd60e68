"""What an update knows of the book, so that it divides a file as the book is divided."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.edition.names import named_pages
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.merging.version import plain_text
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.text import Prose

_TOP = 1500
"""Characters of a chapter, enough to hold the start of its first paragraph."""


class BookAsItIs(NamedTuple):
    """Slugs of a book's paragraphs. All are empty for a first import."""

    chapter_openings: frozenset[str] = frozenset()
    """The first paragraph of each chapter."""
    lines: frozenset[str] = frozenset()
    """Every heading, and every paragraph of its front and back matter."""
    within_pages: frozenset[str] = frozenset()
    """The paragraphs of matter that do not open their page."""
    title: str = ""

    def likeness(self, pieces: Sequence[Piece]) -> float:
        """From 0 to 1, how far these pieces' chapters begin where the book's do."""
        texts = (
            next((passage.text for passage in piece.passages if passage.words), "")
            for piece in pieces
            if piece.division == BODY
        )
        theirs = set(map(_opening, filter(None, texts)))
        return len(theirs & self.chapter_openings) / max(len(theirs | self.chapter_openings), 1)


NO_BOOK = BookAsItIs()


def as_it_is(book: Book) -> BookAsItIs:
    if any(page.document.problem for page in book.pages):
        return NO_BOOK  # The update refuses such a book, and says why.
    openings: set[str] = set()
    lines: set[str] = set()
    within: set[str] = set()
    for page in named_pages(book):
        prose = Prose(page.body[:_TOP] if page.is_chapter else page.body)
        texts = [plain_text(block.text) for block in prose.blocks]
        texts = [text for text in texts if any(map(str.isalnum, text))]
        lines.update(map(slug, (page.names.heading, page.names.label, page.names.title)))
        if page.is_chapter:
            openings.update(map(_opening, texts[:1]))
        else:
            lines.update(map(slug, texts))
            within.update(map(slug, texts[1:]))
    title = slug(book.story.title)
    return BookAsItIs(frozenset(openings), frozenset(lines), frozenset(within), title)


def _opening(text: str) -> str:
    """Only the first words, so that an edit further on does not hide the likeness."""
    return slug(text[:200])[:30]
