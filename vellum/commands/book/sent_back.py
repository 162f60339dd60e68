"""Reads what a reader sent back, from a file or from standard input."""

import os
from functools import partial
from pathlib import Path

from vellum.commands.command import Call
from vellum.commands.piped import STANDARD_INPUT, piped
from vellum.commands.result import Line
from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import Document
from vellum.core.storage.files import is_under, read_bytes
from vellum.core.text.decoding import decode
from vellum.desks.book.model import layout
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
    file = STANDARD_INPUT if typed == "-" else str(_hand_in_path(call, typed))
    data = piped(call) if typed == "-" else read_bytes(file, file)
    if data is None:
        raise VellumError(f"There is no file {file}.", "Check its name and folder.")
    return Document(file, body=decode(data, file).content)


def _hand_in_path(call: Call, typed: str) -> Path:
    """A path under `work/hand-in/` is the book's from any folder, unless this one has the file."""
    here = call.path(typed).absolute()
    is_the_books = is_under(Path(os.path.normpath(typed)).as_posix(), layout.HAND_IN)
    return call.root / typed if is_the_books and not os.path.lexists(here) else here


def whereabouts(call: Call) -> list[Line]:
    """Tells one who works from a subfolder where to leave their work."""
    if call.folder == call.root:
        return []
    folder = call.root / layout.HAND_IN
    return [Line(f"\nYou are below the book's own folder, so {layout.HAND_IN} is {folder}")]


def _read_word(call: Call, data: bytes, file: str) -> Message:
    """Reads a Word file, which may have come inside an email and so have no path."""
    from vellum.desks.book.copies.word_answers import read_word_answers

    return read_word_answers(data, file, call.book, call.args.reader)
