"""What one reader's answer says, in the words that an author is shown."""

from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import parse_document
from vellum.core.storage import objects
from vellum.core.text.decoding import decode
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.events import CHANGES
from vellum.desks.book.reads.legend import as_printed
from vellum.desks.book.reads.subject import BETA
from vellum.desks.book.reads.voices import Voice, answers_of


def reach_of(book: Book, voice: Voice) -> str:
    """How far they got. Empty if that is not known."""
    if voice.subject == CHANGES:
        return "all of it" if voice.verdict else ""
    said = answers_of(book).said(voice)
    if said is None or voice.completion is None:
        return ""
    if said.stopped_at is not None:
        return f"put it down in {book.chapter_name(said.stopped_at)}"
    if said.ran_out_at is not None:
        return f"ran out of time in {book.chapter_name(said.ran_out_at)}"
    return "to the end" if voice.verdict else ""


def put_downs_of(book: Book, voice: Voice) -> tuple[str, ...]:
    """Where they would have stopped, with chapters named as the book prints them."""
    said = None if voice.subject == CHANGES else answers_of(book).said(voice)
    points = said.put_downs if said else ()
    if voice.subject != BETA.id:
        return points
    return tuple(as_printed(book, point) for point in points)


def notes_of(book: Book, voice: Voice) -> str:
    """Their notes. Empty if they gave none, or if the object store has lost them."""
    if voice.subject != CHANGES:
        said = answers_of(book).said(voice)
        return said.notes if said else ""
    kept = voice.completion.reply if voice.completion else ""
    with suppress(VellumError):
        return parse_document(decode(objects.fetch(book.files, kept), kept), kept).body.strip()
    return ""
