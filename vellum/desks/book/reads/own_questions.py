"""The author's own questions, which a person's packet asks after vellum's."""

from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.inline import without_controls
from vellum.desks.book.reads.subject import Subject


def questions_for(book: Book, subject: Subject, typed: Sequence[str]) -> tuple[str, ...]:
    """The book's lasting questions and then the typed ones, each once and on one line.

    A blind reader gets only the typed ones, since the others may give the plan away.
    """
    if not all(map(_on_one_line, typed)):
        raise VellumError("A `--question` is empty.", "Put the question after it, in quotes.")
    lasting = book.config.reader_questions if subject.chapter is None else ()
    return tuple(dict.fromkeys(filter(None, map(_on_one_line, (*lasting, *typed)))))


def _on_one_line(question: str) -> str:
    return without_controls(" ".join(question.split())).encode(errors="replace").decode().strip()
