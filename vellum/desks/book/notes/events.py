"""The journal events of the notes. They have a stream of their own, which no gate reads."""

from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.core.storage.journal import Journal, load_journal
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.note import Status

STREAM = "notes"


@event("notes-added")
class NotesAdded(NamedTuple):
    """Notes that came with no read: the author's own, or an editor's comments."""

    reader: str
    source: str
    remarks: str
    """The object that holds them, as the lines of an answer file."""
    text: str
    """The listing of the text that they are on."""
    chapters: list[int]
    """The numbers that its chapters had."""


@event("notes-file-kept")
class NotesFileKept(NamedTuple):
    """A copy of a critic's file, a cold read or a report from elsewhere."""

    file: str
    kept: str
    text: str
    """The listing of the book's text when the copy was made."""
    chapters: list[int]
    lines: str
    """An object that lists the line of each passage of that text, since these files name lines."""


@event("notes-decided")
class NotesDecided(NamedTuple):
    ids: list[str]
    status: Status
    reason: str = ""
    settled: list[str] | None = None
    """Those of them that a dismissal or a triage line had settled by then."""


def notes_journal(book: Book) -> Journal:
    return book.remembered(_loaded)


def _loaded(book: Book) -> Journal:
    return load_journal(book.files, STREAM)
