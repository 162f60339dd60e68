"""Readers who mark passages, as the reading page would save it."""

from tests.book import readers
from tests.support import chapter
from vellum.desks.book.reads.remarks import Remark, remark_lines


def selected(book, number, words, kind="confused", text="", nth=0):
    """A remark on the nth place where these words stand in a chapter of plain prose."""
    prose = book.read(chapter(number)).partition("\n---\n")[2]
    at = -1
    for _ in range(nth + 1):
        at = prose.index(words, at + 1)
    before, after = prose[:at][-80:], prose[at + len(words) :][:80]
    return Remark(kind, text, words, before, after, f"chapter-{number:02d}", f"{number}-{at}")


def send_back(book, reader, remarks, *, subject="beta", form=None, score=None, **fields):
    """Records an answer file with these remarks. Returns the blank form, to use it again."""
    form = form or book.read(readers.issue(book, subject, reader)[2])
    book.write("answers.txt", form)
    readers.fill(book, "answers.txt", score, **fields)
    book.replace("answers.txt", "\n---\n", f"\n{remark_lines(remarks)}---\n")
    done = readers.record(book, subject, reader, "answers.txt")
    assert done.code in (0, 1), done.out
    return form


def listed(book, options=""):
    return book.ok(f"notes list {options}")["notes"]


def only(book, options=""):
    [note] = listed(book, options)
    return note


def line_of(book, note):
    """The text of the line that a note says it is on."""
    return book.read(note["file"]).split("\n")[note["line"] - 1]
