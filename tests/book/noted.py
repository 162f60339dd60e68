"""A small book with its readers' marks, for the tests of the Notes tab and of the map."""

from tests.book.readers import fill, issue, record
from vellum.desks.book.reads.remarks import Remark, remark_lines


def mark(kind, chapter, paragraph, text=""):
    """A remark on the first half of one of the small book's paragraphs."""
    quote = f"crossed bridge {chapter}x{paragraph} and counted"
    after = " the grey boats twice."
    return Remark(kind, text, quote, "Ada ", after, f"chapter-{chapter:02d}")


def send_marks(book, reader, *remarks, **fields):
    form = fill(book, issue(book, "beta", reader)[2], **(fields or {"overall": 8}))
    book.replace(form, "\n---\n", f"\n{remark_lines(remarks)}---\n")
    done = record(book, "beta", reader, form)
    assert done.code != 2, done.out


def with_marks(book):
    """Three readers disagree over one passage of chapter 2. Three other notes stand alone."""
    send_marks(book, "Ann", mark("typo", 1, 3, "A comma?"), mark("confused", 2, 5, "Which bridge?"))
    send_marks(book, "Ben", mark("confused", 2, 5), mark("bored", 3, 7, "Boats again."))
    send_marks(book, "Cy", mark("loved", 2, 5, "Lovely."), mark("note", 5, 1, "Why twice?"))
    return book


def notes_by_text(book):
    return {note["text"]: note for note in book.ok("notes list --all")["notes"]}
