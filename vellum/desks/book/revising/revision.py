"""How one file of the book differs between two versions, and how its prose is replaced."""

from enum import StrEnum
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import parse_document
from vellum.core.text.decoding import decode
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.diff import DiffPiece, changed_passages
from vellum.desks.book.prose.text import Prose


class FileChange(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Revision(NamedTuple):
    """How one file differs between two versions."""

    file: str
    change: FileChange
    passages: tuple[tuple[DiffPiece, ...], ...] = ()
    """Each run of paragraphs that differs. None do if only comments or frontmatter changed."""

    def words(self, kind: str) -> int:
        """Counts the inserted or the deleted words."""
        pieces = (piece for passage in self.passages for piece in passage)
        return sum(count_words(piece.text) for piece in pieces if piece.kind == kind)


def compare(file: str, old: bytes | None, new: bytes | None) -> Revision:
    """Compares two versions of a file, where None is no file. Prose is compared word by word."""
    if old is None:
        return Revision(file, FileChange.ADDED)
    if new is None:
        return Revision(file, FileChange.REMOVED)
    if not (file.startswith("manuscript/") and file.lower().endswith(".md")):
        return Revision(file, FileChange.CHANGED)
    try:
        before, after = (Prose(body_of(data, file)).as_read for data in (old, new))
    except UnreadableError:
        return Revision(file, FileChange.CHANGED)
    return Revision(file, FileChange.CHANGED, tuple(changed_passages(before, after)))


def body_of(data: bytes, file: str) -> str:
    return parse_document(decode(data, file), file).body


def with_body(data: bytes, file: str, body: str) -> bytes:
    """The file with a new body, and with its own frontmatter, line ends and encoding.

    If that encoding cannot hold the new text, the file becomes UTF-8.
    """
    text = decode(data, file)
    lines = text.lines
    head = "".join(lines[: parse_document(text, file).body_line - 1])
    if head and not head.endswith(("\n", "\r")):
        head += text.newline
    typed = head + body.replace("\n", text.newline)
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode()
