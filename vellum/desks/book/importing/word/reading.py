"""Reads a Word document as it would stand with each tracked change accepted or rejected."""

from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.desks.book.importing.archive import damaged, explaining_damage, opened
from vellum.desks.book.importing.passages import (
    SourceText,
)
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.tracked import Decided
from vellum.desks.book.importing.word.changes import TrackedDocument
from vellum.desks.book.importing.word.document import Document
from vellum.desks.book.importing.word.marked import MarkedDocument
from vellum.desks.book.importing.word.paragraphs import read_passages
from vellum.desks.book.importing.word.parts import Parts
from vellum.desks.book.importing.word.remarks import editors_remarks
from vellum.desks.book.importing.word.restyled import restore_styles
from vellum.desks.book.importing.word.revisions import has_marks
from vellum.desks.book.importing.word.styles import Styles

_NOT_AUTHORS = ("python-docx", "unknown", "microsoft office user")
_PACKET_STYLE = "answer from the reader"


def read_docx(path: Path, options: ReadOptions) -> SourceText:
    # It is closed before any review, which may take an hour: Word cannot save a file held open.
    with opened(path) as archive:
        parts = Parts(archive)
        body = archive.xml(parts.main, required=True).find("body")
        if body is None:
            raise damaged(archive.file, "it holds no Word document")
        document = Document.of(parts, body)
        if has_marks(body):
            restore_styles(body, Styles(document.parts["styles"]))
    return read_document(document, options)


def read_document(document: Document, options: ReadOptions) -> SourceText:
    """Settles its tracked changes, then reads its passages and its comments."""
    with explaining_damage(document.file):
        styles = Styles(document.parts["styles"])
        _refuse_readers_copy(styles, document.file)
        tracked = TrackedDocument(document.body, document.notes)
    name = Path(document.file).name
    decisions = options.decide(name, tracked.changes) if tracked.changes else ()
    tracked.settle(decisions)
    source = SourceText(document.file, facts=_facts(document, styles))
    with explaining_damage(document.file):
        source.passages = read_passages(document, source, options.is_split)
        if len(document.parts["comments"]):
            comments = [*document.parts["comments"], *document.parts["commentsExtended"]]
            marked = MarkedDocument(document.body, document.notes, comments)
            source.comments = editors_remarks(marked)
    source.tracked = list(map(Decided, tracked.changes, decisions))
    return source


def _facts(document: Document, styles: Styles) -> dict[str, str]:
    facts = document.facts | {"language": document.facts["language"] or styles.language}
    if facts["author"].lower() in _NOT_AUTHORS:
        del facts["author"]
    return facts


def _refuse_readers_copy(styles: Styles, file: str) -> None:
    """A packet has a request and questions, and may hold only pieces of the book."""
    if _PACKET_STYLE in styles.names:
        raise VellumError(
            "It is a reader's copy, and not a manuscript.",
            "`vellum read record` takes its comments and changes as notes. An editor whose "
            "changes you will merge needs `vellum export build --draft --docx`.",
            file=file,
        )


SOURCE = Source("Word", (".docx",), read_docx)
