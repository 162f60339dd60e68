"""How one file of the book differs between two versions, and how its prose is replaced."""

from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import parse_document
from vellum.core.text.decoding import decode
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.diff import DiffPiece, changed_passages
from vellum.desks.book.prose.text import Prose

ADDED, REMOVED, CHANGED = "added", "removed", "changed"


class Revision(NamedTuple):
    file: str
    change: str
    passages: tuple[tuple[DiffPiece, ...], ...] = ()
    """Each run of paragraphs that differs. None do if only comments or frontmatter changed."""

    def words(self, kind: str) -> int:
        pieces = (piece for passage in self.passages for piece in passage)
        return sum(count_words(piece.text) for piece in pieces if piece.kind == kind)


def compare(file: str, old: bytes | None, new: bytes | None) -> Revision:
    if old is None or new is None:
        return Revision(file, ADDED if old is None else REMOVED)
    if not (file.startswith("manuscript/") and file.lower().endswith(".md")):
        return Revision(file, CHANGED)
    try:
        before, after = (Prose(body_of(data, file)).as_read for data in (old, new))
    except UnreadableError:
        return Revision(file, CHANGED)
    return Revision(file, CHANGED, tuple(changed_passages(before, after)))


def body_of(data: bytes, file: str) -> str:
    return parse_document(decode(data, file), file).body


def with_body(data: bytes, file: str, body: str) -> bytes:
    """The frontmatter, line ends and encoding stay, unless that cannot hold the new text."""
    text = decode(data, file)
    lines = text.lines
    head = "".join(lines[: parse_document(text, file).body_line - 1])
    head += text.newline if head and not head.endswith(("\n", "\r")) else ""
    typed = head + body.replace("\n", text.newline)
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode()
