"""Reads Rich Text Format, as Word, LibreOffice, TextEdit, WordPad and Scrivener write it."""

from pathlib import Path

from vellum.core import limits
from vellum.desks.book.importing.archive import explaining_damage, read_whole, refuse_old_word
from vellum.desks.book.importing.document import Document
from vellum.desks.book.importing.docx import read_document
from vellum.desks.book.importing.docx_changes import TrackedDocument
from vellum.desks.book.importing.docx_passages import Rewrite, read_passages
from vellum.desks.book.importing.passages import Passage, SourceText
from vellum.desks.book.importing.rtf_document import rtf_document
from vellum.desks.book.importing.rtf_syntax import parse
from vellum.desks.book.importing.source import ReadOptions, Source


def read_rtf(data: bytes, source: SourceText, rewrite: Rewrite = list) -> list[Passage]:
    """The passages of one text of a project, with any tracked changes accepted.

    Its words, pictures and losses go into the account of `source`, whose passages are left alone.
    `rewrite` is given each paragraph's runs, with their links, before they are counted.
    """
    document = _document(data, source.name)
    with explaining_damage(source.name):
        tracked = TrackedDocument(document.body, document.notes)
        tracked.settle([True] * len(tracked.changes))
        return read_passages(document, source, rewrite=rewrite)


def read_rtf_file(path: Path, options: ReadOptions) -> SourceText:
    data = read_whole(path, limits.DOCUMENT_BYTES)
    return read_document(_document(data, str(path)), options)


def _document(data: bytes, file: str) -> Document:
    refuse_old_word(data, file)
    with explaining_damage(file):
        return rtf_document(parse(data, file), file)


SOURCE = Source("RTF", (".rtf",), read_rtf_file)
