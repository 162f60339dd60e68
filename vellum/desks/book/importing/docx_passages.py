"""Turns a word processor's paragraphs into passages."""

import re
from collections import Counter
from collections.abc import Callable
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.document import Document
from vellum.desks.book.importing.docx_parts import UNSEEN, paragraphs_in
from vellum.desks.book.importing.docx_runs import RunReader
from vellum.desks.book.importing.docx_styles import Numbering, Properties, Styles, is_on, stated
from vellum.desks.book.importing.passages import (
    Passage,
    PassageStyle,
    SourceText,
    is_all_bold,
    is_blank,
    make_passage,
    with_blank_lines_as_breaks,
)
from vellum.desks.book.importing.soft_breaks import parted
from vellum.desks.book.importing.source import Matcher
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain

_ROLES = {
    "title": PassageStyle.TITLE,
    "subtitle": PassageStyle.SUBTITLE,
    "author": PassageStyle.BYLINE,
    "byline": PassageStyle.BYLINE,
    "contact": PassageStyle.CONTACT,
    "part title": PassageStyle.PART,
    "title page note": PassageStyle.FURNITURE,
    "end mark": PassageStyle.FURNITURE,
}
_CONTENTS_STYLE = regex(r"(toc|contents) ?(\d|heading)")
_QUOTE_STYLE = regex(r"quot|block ?text|verse|poe[mt]|epigraph|extract")
_EXPORT_STYLES = {"scene break", "title page note", "end mark"}
"""Every export of vellum's has these, and they outlast its bookmarks."""
_HALF_INCH = 700
"""In twentieths of a point, less a little for those who measure in centimetres."""


Rewrite = Callable[[list[TextRun]], list[TextRun]]


def read_passages(
    document: Document, source: SourceText, is_split: Matcher | None = None, rewrite: Rewrite = list
) -> list[Passage]:
    """The passages of a document whose tracked changes are settled. `source` takes the account."""
    return _DocxReader(document, source, is_split, rewrite).read(document.body)


def _was_cut(paragraph: Element) -> bool:
    return any(removed.get("cut") for removed in paragraph.iter("del"))


def _length(holder: Element) -> int:
    """The characters in an element, less those that a tracked change takes out."""
    if holder.tag in ("t", "delText"):
        return len(holder.text or "")
    return sum(_length(child) for child in holder if child.tag not in UNSEEN)


def _indent(look: Properties) -> int:
    typed = look.get("ind-left", look.get("ind-start", ""))
    return int(typed) if typed.isdecimal() else 0


class _DocxReader:
    """Turns the paragraphs into passages. What is inside each is left to a `RunReader`."""

    def __init__(
        self, document: Document, source: SourceText, is_split: Matcher | None, rewrite: Rewrite
    ) -> None:
        self._is_split = is_split
        self._rewrite = rewrite
        self._source = source
        self._passages: list[Passage] = []
        self._styles = Styles(document.parts["styles"])
        self._numbering = Numbering(document.parts["numbering"])
        self._inline = RunReader(document, self._styles, source)
        self._inline.is_export = self._styles.names >= _EXPORT_STYLES
        self._margin = 0
        # What has been met since the last passage, and belongs to the next.
        self._space = 0
        self._opens_page = False

    def read(self, body: Element) -> list[Passage]:
        source = self._source
        if body.find(".//tbl") is not None:
            source.lost.append("the layout of its tables, whose cells are now paragraphs")
        self._margin = self._usual_indent(body)
        self._read_all(body)
        if self._inline.waiting.comments:
            self._add(Passage(Kind.PARAGRAPH, "", "", 0))
        source.lacks_export_styles = not self._inline.is_export
        if self._inline.is_export:
            return self._passages
        return with_blank_lines_as_breaks(self._passages)

    def _usual_indent(self, body: Element) -> int:
        """The smallest indent that a fifth of the text has, less headings and centred lines."""
        lengths: Counter[int] = Counter()
        for paragraph in paragraphs_in(body):
            look = self._look(paragraph)
            if not self._rank(look) and look.get("jc") != "center":
                lengths[_indent(look)] += _length(paragraph)
        common = (indent for indent, length in lengths.items() if length * 5 >= lengths.total())
        return min(common, default=0)

    def _read_all(self, holder: Element) -> None:
        runs: list[TextRun] = []
        look: Properties = {}
        for paragraph in paragraphs_in(holder):
            own = self._look(paragraph)
            # A heading or a quotation owes its slant to its design, not to the author's stress.
            designed = self._rank(own) or _QUOTE_STYLE.search(own["name"]) or own["name"] in _ROLES
            added = self._rewrite(list(self._inline.runs(paragraph, {} if designed else own)))
            if is_blank(runs) or not is_blank(added):  # Joined, they look like the last with text.
                look = own
            runs += added
            was_heading = self._rank(own) or self._inline.waiting.division == BODY
            if is_blank(added) and was_heading:
                self._inline.waiting.division = ""  # The heading is gone, and left its bookmark.
            if paragraph.find("pPr/rPr/del") is not None:
                continue  # Its paragraph mark is gone, so it runs into the next.
            if not (is_blank(runs) and _was_cut(paragraph)):  # Emptied by a cut: no blank line.
                self._lines(runs, look, self._rank(look))
            runs = []
            self._opens_page |= "sectPr" in own
            for box in self._inline.take_boxes():
                self._read_all(box)
        if runs:
            self._paragraph(runs, look, self._rank(look))

    def _look(self, paragraph: Element) -> Properties:
        """A paragraph's formatting: its style's, with its own laid over that."""
        own = stated(paragraph.find("pPr"))
        return self._styles.of(own.get("pStyle", "Normal")) | own

    def _rank(self, look: Properties) -> int:
        """The level of a heading, or 0 for any other paragraph."""
        if named := re.fullmatch(r"heading ?(\d)", look["name"]):
            return int(named[1])
        level = int(look.get("outlineLvl", "9"))
        if level < 9:
            return level + 1
        return 1 if re.match(r"chapter ?(title|head)", look["name"]) else 0

    def _lines(self, runs: list[TextRun], look: Properties, rank: int) -> None:
        """Adds a paragraph, split at its line breaks if they divide a heading from prose."""
        if self._inline.is_export:  # In one of vellum's own exports, every line break is meant.
            self._paragraph(runs, look, rank)
            return
        first, *rest = parted(runs, bool(rank), self._is_split)
        self._paragraph(first, look, rank)
        for line in rest:
            self._paragraph(line, {"name": ""}, 0)

    def _paragraph(self, runs: list[TextRun], look: Properties, rank: int) -> None:
        turns_page = plain(runs).rstrip(" ").endswith("\f")
        self._opens_page |= is_on(look, "pageBreakBefore") or plain(runs).startswith("\f")
        label = self._numbering.next_label(look) if is_on(look, "numId") else look.get("label", "")
        if label and (rank or plain(runs).strip()):
            runs = [TextRun(label + ("\n" if rank else " ")), *runs]
        if is_blank(runs):
            self._space += 1
            return
        self._source.words += count_words(plain(runs))
        is_inset = _indent(look) >= self._margin + _HALF_INCH and not label
        is_quote = _QUOTE_STYLE.search(look["name"]) or (is_inset and "ind-hanging" not in look)
        passage = make_passage(Kind.QUOTE if is_quote else Kind.PARAGRAPH, runs, rank)
        is_bold = is_all_bold(runs)
        is_listed = _CONTENTS_STYLE.fullmatch(look["name"])
        role = PassageStyle.CONTENTS if is_listed else _ROLES.get(look["name"], PassageStyle.NONE)
        self._add(passage._replace(stands_out=is_bold or look.get("jc") == "center", role=role))
        self._opens_page = turns_page

    def _add(self, passage: Passage) -> None:
        """Adds a passage, with the comments, notes and spacing that were waiting for it."""
        waiting = self._inline.take_waiting()
        marked = passage._replace(
            markdown=" ".join((passage.markdown, *waiting.comments)).strip(),
            space=self._space,
            opens_page=self._opens_page,
            division=waiting.division,
            comments=tuple(waiting.comments),
        )
        if passage.kind is Kind.BREAK and waiting.comments:
            marked = marked._replace(markdown="\n\n".join((passage.markdown, *waiting.comments)))
        self._passages += (marked, *waiting.notes)
        self._space = 0
