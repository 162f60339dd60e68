"""Reads what a reader sent back, from a file or from standard input."""

from functools import partial

from vellum.commands.command import Call
from vellum.commands.piped import STANDARD_INPUT, piped
from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import Document
from vellum.core.storage.files import read_bytes
from vellum.core.text.decoding import decode
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.returned import Returned, read_returned


def sent_back(call: Call, typed: str) -> list[Returned]:
    """The answers in the file that an argument names. `-` is standard input."""
    file = STANDARD_INPUT if typed == "-" else str(call.path(typed))
    # A Word copy holds the book's pictures, and has a limit of its own.
    is_word = file.lower().endswith(".docx")
    data = piped(call) if typed == "-" else read_bytes(file, file, any_size=is_word)
    if data is None:
        raise VellumError(f"There is no file {file}.", "Check its name and folder.")
    return read_returned(data, file, partial(_read_word, call))


def handed_in(call: Call, typed: str) -> Document:
    """The text of the file that an argument names. `-` is standard input."""
    file = STANDARD_INPUT if typed == "-" else str(call.path(typed).absolute())
    data = piped(call) if typed == "-" else read_bytes(file, file)
    if data is None:
        raise VellumError(f"There is no file {file}.", "Check its name and folder.")
    return Document(file, body=decode(data, file).content)


def _read_word(call: Call, data: bytes, file: str) -> Message:
    """Reads a Word file, which may have come inside an email and so have no path."""
    from vellum.desks.book.copies.word_answers import read_word_answers

    return read_word_answers(data, file, call.book, call.args.reader)
