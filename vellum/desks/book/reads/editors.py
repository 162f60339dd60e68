"""An editor's reading of the file that they sent back, which counts on the author's word."""

from collections.abc import Iterable, Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.wording import slug
from vellum.desks.book.merging.version import Page
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads.events import CHANGES, EditorRead
from vellum.desks.book.reads.passages import BookText, TextPage
from vellum.desks.book.reads.sealed import Texts, keep_text, titles_in
from vellum.review.people import person_named


def editor_named(book: Book, typed: str) -> str:
    """An editor's name as it is recorded. Raises if it is the author's own."""
    name = person_named(typed)
    authors = [book.story.author, *book.story.author.replace("&", " and ").split(" and ")]
    words = set(slug(name).split("-"))
    if words <= {"me", "myself", "the", "author"} or any(
        words <= set(slug(a).split("-")) for a in authors if a
    ):
        cause = f"“{name}” is the author, whose own reading does not count."
        raise VellumError(cause, "Give the editor's full name, or leave out `--read-by`.")
    return name


def note_editor(change: Change, name: str, source: str, versions: Iterable[Sequence[Page]]) -> None:
    """Records that an editor read these versions: what they were sent, and what they made of it."""
    book = Book(change.view())
    texts = Texts(book)

    def kept(pages: Sequence[Page]) -> str:
        read = [TextPage(p.division, titles_in(p.names), Prose(p.body).as_read) for p in pages]
        return keep_text(change, BookText(read, texts.picture_hash))

    listings = list(dict.fromkeys(kept(pages) for pages in versions if pages))
    event = EditorRead(CHANGES, name, source, listings)
    if event not in book.reviews.journal.read(EditorRead)[-1:]:
        Recorder(change, layout.STREAM).add(event)
