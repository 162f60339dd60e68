"""Reads a book's pages into blocks, each with the footnotes and comments that it cites."""

from xml.etree.ElementTree import Element

from vellum.desks.book.importing.passages import SourceText, is_blank, note_passage
from vellum.desks.book.importing.web import inline
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.notes import (
    BACKLINKS,
    Note,
    find_notes,
    is_marker,
    is_only_marker,
    without_label,
)
from vellum.desks.book.importing.web.pages import Pages
from vellum.desks.book.importing.web.tree import kinds_of, text_of
from vellum.desks.book.importing.web.walker import Context, Walker
from vellum.desks.book.prose.inline import TextRun, plain


class _NoteWalker(Walker):
    """Reads one note, without its links back to the text."""

    def __init__(self, pages: Pages, source: SourceText, citation: Element) -> None:
        super().__init__(pages, source)
        self._citation = citation

    def read(self, note: Note) -> list[list[TextRun]]:
        context = Context(note.page)
        for element in note.elements:
            self.children(element, context)
            self.flush(context)
        first, *rest = [inline.finished(block.runs) for block in self.blocks] or [[]]
        is_marked = is_only_marker(self._pages, self._citation)
        return [without_label(first, text_of(self._citation) if is_marked else ""), *rest]

    def _is_taken(self, element: Element, context: Context) -> bool:
        text = text_of(element)
        if kinds_of(element) & BACKLINKS:
            return True
        is_first = not self.blocks and is_blank(self._next.runs)
        is_link = element.tag == "a" and "#" in element.get("href", "")
        if not is_link:
            return element.tag == "hr"
        leads_back = self._pages.target(context.page, element.attrib["href"]) is self._citation
        if leads_back and len(text.split()) == 1:
            return True
        return (is_first and is_marker(text)) or inline.is_way_back(text)


class BookWalker(Walker):
    """Reads the pages, and gives each note to the block that cites it."""

    def __init__(self, pages: Pages, source: SourceText) -> None:
        super().__init__(pages, source)
        self._cited = find_notes(pages)
        self._bodies = {element for note in self._cited.values() for element in note.elements}
        self._unread = set(self._bodies)
        self._labels: dict[Note, tuple[str, int]] = {}
        """Each note's last label, and how many blocks stood before that marker."""
        self._count = 0

    def read(self) -> list[Block]:
        for page in self._pages.all:
            self._next = Block(opens_page=True, opens_file=True)
            self._anchors = [each for each in self._anchors if each.tag == "a"]
            self.walk(page.body, Context(page.name))
            self._add([TextRun(self._initial)])
            self._initial = ""
            self.flush(Context(page.name))
        for element in self._unread:
            self._source.set_aside("notes on text that is left out", text_of(element))
        return self.blocks

    def _is_taken(self, element: Element, context: Context) -> bool:
        if element in self._cited:
            self._cite(element, context)
        elif element in self._bodies and self.blocks:
            self.blocks[-1].heads_notes = True
        return element in self._cited or element in self._bodies

    def _cite(self, link: Element, context: Context) -> None:
        note, marker = self._cited[link], text_of(link)
        self._unread.difference_update(note.elements)
        if note.is_comment:
            paragraphs = _NoteWalker(self._pages, self._source, link).read(note)
            comment = " ".join(map(plain, paragraphs)).strip().removeprefix(marker)
            is_alone = bool(self.blocks) and is_blank(self._next.runs)
            commented = self.blocks[-1] if is_alone else self._next
            commented.comments.append(comment)
            return
        if not is_only_marker(self._pages, link):
            self.children(link, context)
        label, place = self._labels.get(note, ("", 0))
        since = (*self.blocks[place + 1 :], self._next) if place < len(self.blocks) else ()
        # A chapter holds its own notes, so one that is cited in another is given again.
        if not label or any(b.meaning.rank or b.opens_page for b in since):
            self._count += 1
            label = str(self._count)
            paragraphs = _NoteWalker(self._pages, self._source, link).read(note)
            self._next.notes.append(note_passage(label, paragraphs))
        self._labels[note] = label, len(self.blocks)
        self._add([TextRun("", note=label)])
