"""Reads Rich Text Format, as Word, LibreOffice, TextEdit, WordPad and Scrivener write it."""

from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from vellum.core import limits
from vellum.desks.book.importing.archive import explaining_damage, read_whole, refuse_old_word
from vellum.desks.book.importing.passages import Passage, SourceText
from vellum.desks.book.importing.rtf.document import rtf_document
from vellum.desks.book.importing.rtf.syntax import parse
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.word.changes import TrackedDocument
from vellum.desks.book.importing.word.document import Document
from vellum.desks.book.importing.word.paragraphs import Rewrite, read_passages
from vellum.desks.book.importing.word.reading import read_document
from vellum.desks.book.importing.word.restyled import restore_styles
from vellum.desks.book.importing.word.revisions import has_marks
from vellum.desks.book.importing.word.styles import Styles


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
        root = parse(data, file)
        document = rtf_document(root, file)
        if has_marks(document.body) and b"LibreOffice" in root.first("generator").typed:
            _mark_paragraph_ends(document.body)
            restore_styles(document.body, Styles(document.parts["styles"]))
        return document


def _mark_paragraph_ends(body: Element) -> None:
    """LibreOffice never says that the end of a paragraph was inserted or deleted.

    It was, if all of the paragraph's text was, or if the change runs on into the next paragraph.
    """
    for paragraph, following in pairwise(body.findall("p")):
        own, after = _with_text(paragraph), _with_text(following)
        if not own or own[-1].tag not in ("ins", "del"):
            continue
        last = own[-1]
        if _are_one_change(last, own) or (after and _are_one_change(last, after[:1])):
            SubElement(SubElement(paragraph[0], "rPr"), last.tag, last.attrib)


def _with_text(paragraph: Element) -> list[Element]:
    return [child for child in paragraph if child.find(".//t") is not None]


def _are_one_change(mark: Element, others: list[Element]) -> bool:
    return all((each.tag, each.attrib) == (mark.tag, mark.attrib) for each in others)


SOURCE = Source("RTF", (".rtf",), read_rtf_file)
