"""Walks through pages in reading order, and gathers their text into blocks."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.passages import (
    Declared,
    PassageStyle,
    SourceText,
    is_blank,
)
from vellum.desks.book.importing.web import inline, look
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.css import Style
from vellum.desks.book.importing.web.files import picture_runs
from vellum.desks.book.importing.web.look import Look
from vellum.desks.book.importing.web.meaning import Meaning, marks_scene
from vellum.desks.book.importing.web.notes import (
    NOTE_LISTS,
    is_page_number,
)
from vellum.desks.book.importing.web.pages import Pages
from vellum.desks.book.importing.web.tree import BLOCKS, UNSEEN, kinds_of, text_of
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun


class Context(NamedTuple):
    """What an element inherits from those around it."""

    page: str
    look: Look = Look()
    meaning: Meaning = Meaning()
    link: str = ""
    parent: Element | None = None


class Walker:
    """Gathers blocks. It leaves footnotes to its subclasses."""

    def __init__(self, pages: Pages, source: SourceText) -> None:
        self._pages = pages
        self._source = source
        self.blocks: list[Block] = []
        self._next = Block()
        self._anchors: list[Element] = []
        """The elements that have begun since the last text."""
        self._initial = ""
        """A drop cap that is a picture or a block, and waits for the rest of its word."""

    def walk(self, element: Element, outer: Context) -> None:
        style = self._pages.styles.get(element, {})
        self._next.opens_page |= look.breaks_page(style, "before")
        if element.tag in UNSEEN or self._is_taken(element, outer):
            return
        self._anchors.append(element)
        if self._is_left_out(element, style):
            return
        if look.is_drop_cap(element, style):
            self._drop_cap(element, outer)
        elif element.tag in BLOCKS:
            self._block(element, style, outer)
        else:
            self._inline(element, style, outer)
        if look.breaks_page(style, "after"):
            self.flush(outer)
            self._next.opens_page = True

    def _is_taken(self, element: Element, context: Context) -> bool:
        """Deals with an element that belongs to a note's machinery, and says whether it did."""
        return False

    def _is_left_out(self, element: Element, style: Style) -> bool:
        reason = self._pages.left_out.get(element)
        if is_page_number(element):
            reason = "page and line numbers"
        elif reason is None and look.is_hidden(element, style):
            if look.is_initial(text_of(element)) and is_blank(self._next.runs):
                self._initial = text_of(element)  # The letter that a picture stands in for.
                return True
            reason = "hidden text"
        if reason:
            self._source.set_aside(reason, text_of(element))
        if element in self._pages.left_out:
            self._anchors.clear()
        elif reason:
            self._anchors += element.iter()
        return bool(reason)

    def _block(self, element: Element, style: Style, outer: Context) -> None:
        self.flush(outer)
        declared = outer.meaning.declared_by(element)
        if declared is not Declared.NONE:
            self._next.declared = declared
        self._next.gap = max(self._next.gap, look.margin(element, style, "top"))
        meaning = outer.meaning.within(element, declared)
        parent = self._pages.parents.get(element)
        context = Context(
            outer.page, outer.look.within(element, style), meaning, outer.link, parent
        )
        before = len(self.blocks)
        if element.tag == "hr" or (marks_scene(element) and not text_of(element)):
            if not kinds_of(element if parent is None else parent) & NOTE_LISTS:
                self._add_break(context)
        else:
            self._next.opens_scene |= marks_scene(element)
            self.children(element, context)
            self.flush(context)
        if len(self.blocks) == before and inline.is_empty_line(element):
            self._next.space += 1
        if declared is not Declared.NONE:  # If it held nothing, what follows is not it.
            self._next.declared = Declared.NONE
        self._next.gap = max(self._next.gap, look.margin(element, style, "bottom"))

    def _drop_cap(self, element: Element, outer: Context) -> None:
        """Adds a drop cap as a plain letter. One in a block of its own waits for its word."""
        if element.tag in BLOCKS:
            self.flush(outer)
            self._initial = text_of(element)
        else:
            self._add_text(text_of(element), outer)

    def _add_break(self, context: Context) -> None:
        self.blocks.append(
            Block([TextRun("* * *")], meaning=context.meaning._replace(kind=Kind.BREAK))
        )

    def _inline(self, element: Element, style: Style, outer: Context) -> None:
        context = outer._replace(look=outer.look.within(element, style))
        address = element.get("href", "") if element.tag == "a" else ""
        if address:
            context = context._replace(link=inline.web_address(address))
            if (target := self._pages.target(outer.page, address)) is not None:
                self._next.links.append((target, text_of(element)))
        is_line = style.get("display") == "block" or (
            bool(outer.meaning.rank) and "label" in element.get("class", "").split()
        )
        if is_line:
            self._end_line()
        if element.tag == "br":
            self._break_line(outer)
        elif marks_scene(element) and not text_of(element):
            self.flush(outer)
            self._add_break(outer)
        elif element.tag in ("img", "image"):
            self._picture(element, context)
        elif element.tag == "ruby":
            for base, reading in inline.ruby_pairs(element):
                self._add([TextRun(base, tuple(context.look.styles), context.link, ruby=reading)])
        elif element.tag == "q" and not text_of(element).startswith(tuple('“‘"«»„')):
            self._add_text("“", outer)
            self.children(element, context)
            self._add_text("”", outer)
        else:
            self.children(element, context)
        if is_line:
            self._end_line()

    def _end_line(self) -> None:
        self._next.runs.append(inline.END_OF_LINE)

    def _break_line(self, context: Context) -> None:
        """Adds a line break. A second one ends the paragraph, as on many an old page."""
        if inline.ends_in_break(self._next.runs) and not context.meaning.rank:
            self.flush(context)
        else:
            self._next.runs.append(TextRun("\n"))

    def _picture(self, element: Element, context: Context) -> None:
        alt = " ".join(element.get("alt", "").split())
        if look.is_initial(alt) and not context.meaning.rank and is_blank(self._next.runs):
            self._initial = alt
        elif context.meaning.role is not PassageStyle.FURNITURE:
            address = inline.picture_address(element)
            self._add(picture_runs(self._source, self._pages.archive, context.page, address, alt))

    def children(self, element: Element, context: Context) -> None:
        self._add_text(element.text, context)
        for child in element:
            self.walk(child, context)
            self._add_text(child.tail, context)

    def _add_text(self, text: str | None, context: Context) -> None:
        if not text:
            return
        styles = context.look.styles - {"u"} if context.link else context.look.styles
        if self._initial and text.strip():
            text = inline.with_initial(self._initial, text)
            self._initial = ""
        lines = text.split("\n") if context.look.keeps_lines else [inline.on_one_line(text)]
        for place, line in enumerate(lines):
            if place:
                self._break_line(context)
            if line:
                self._add([TextRun(line, tuple(styles), context.link)])

    def _add(self, runs: list[TextRun]) -> None:
        self._next.runs += runs
        if not is_blank(runs):
            self._next.anchors += self._anchors
            self._anchors = []

    def flush(self, context: Context) -> None:
        """Ends the block so far. If it is blank, what it has met goes to the next."""
        block = self._next
        if is_blank(block.runs):
            block.runs = []
            return
        block.look = context.look
        block.meaning = context.meaning
        block.parent = context.parent
        self.blocks.append(block)
        self._next = Block()
