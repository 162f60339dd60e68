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


def is_author(book: Book, name: str) -> bool:
    """Whether a name is the author's in full, or is a word for oneself."""
    spelt = slug(name)
    is_oneself = set(spelt.split("-")) <= {"me", "myself", "the", "author"}
    return is_oneself or spelt in _author_names(book)


def _author_names(book: Book) -> list[str]:
    authors = [book.story.author, *book.story.author.replace("&", " and ").split(" and ")]
    return [slug(author) for author in authors if slug(author)]


def editor_named(book: Book, typed: str) -> str:
    """An editor's name as it is recorded. Raises if it is the author's own."""
    name = person_named(typed)
    words = set(slug(name).split("-"))
    if is_author(book, name) or any(words <= set(a.split("-")) for a in _author_names(book)):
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
