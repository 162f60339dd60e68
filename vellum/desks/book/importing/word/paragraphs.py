"""Turns a word processor's paragraphs into passages."""

import re
from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element

from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.passages import (
    Passage,
    SourceText,
    is_blank,
    make_passage,
    with_blank_lines_as_breaks,
)
from vellum.desks.book.importing.soft_breaks import parted
from vellum.desks.book.importing.source import Matcher
from vellum.desks.book.importing.word import looks
from vellum.desks.book.importing.word.capitals import drop_display_capitals
from vellum.desks.book.importing.word.document import Document
from vellum.desks.book.importing.word.looks import Line, rank_of
from vellum.desks.book.importing.word.numbering import Numbering
from vellum.desks.book.importing.word.parts import paragraphs_in
from vellum.desks.book.importing.word.runs import RunReader, in_capitals
from vellum.desks.book.importing.word.styles import Properties, Styles, is_on, stated
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain

Rewrite = Callable[[list[TextRun]], list[TextRun]]

_EXPORT_STYLES = {"scene break", "title page note", "end mark"}
"""Every export of vellum's has these, and they outlast its bookmarks."""
_FEWEST_ENTRIES = 3
_TABLES = "the layout of its tables, whose cells are now paragraphs"


def read_passages(
    document: Document, source: SourceText, is_split: Matcher | None = None, rewrite: Rewrite = list
) -> list[Passage]:
    """The passages of a document whose tracked changes are settled. `source` takes the account."""
    if document.body.find(".//tbl") is not None and _TABLES not in source.lost:
        source.lost.append(_TABLES)
    reader = _LineReader(document, source, is_split, rewrite)
    reader.read(document.body)
    lines, is_export = reader.lines, reader.inline.is_export
    source.lacks_export_styles = not is_export
    looks.mark_set_off(lines)
    looks.mark_borders(lines)
    if not is_export:  # In one of vellum's own exports, all is as it was meant.
        drop_display_capitals(lines)
        lines = looks.with_stanzas(lines)
    entries = {} if is_export else _entries(lines)
    passages = [passage for line in lines for passage in _passages(line, entries)]
    if comments := tuple(reader.inline.waiting.comments):
        passages.append(Passage(Kind.PARAGRAPH, " ".join(comments), "", 0, comments=comments))
    return passages if is_export else with_blank_lines_as_breaks(passages)


def _entries(lines: list[Line]) -> dict[str, Line]:
    """The lines of a linked contents list, by the bookmark to which each leads."""
    entries = {line.waiting.leads_to: line for line in lines if line.waiting.leads_to}
    return entries if len(entries) >= _FEWEST_ENTRIES else {}


def _passages(line: Line, entries: dict[str, Line]) -> list[Passage]:
    """Any scene break that is ruled above a line, its passage with its comments, and its notes."""
    waiting = line.waiting
    passage = make_passage(line.kind, in_capitals(line.runs), line.rank)
    between = "\n\n" if passage.kind is Kind.BREAK else " "
    passage = passage._replace(
        markdown=between.join((passage.markdown, *waiting.comments)).strip(),
        stands_out=line.stands_out,
        role=looks.role_of(line.look),
        space=line.space,
        opens_page=line.opens_page,
        division=waiting.division,
        comments=tuple(waiting.comments),
    )
    if entry := next((entries[name] for name in waiting.bookmarks if name in entries), None):
        depth = re.fullmatch(r"(?:toc|contents) ?([1-9])", entry.look["name"])
        label = " ".join(re.sub(r"\t\w+$", "", entry.text).split())  # Less its page's number.
        passage = passage._replace(nav_depth=int(depth[1]) if depth else 1, nav_label=label)
    if line.opens_scene:
        return [Passage(Kind.BREAK, "* * *", "", 0), passage._replace(space=0), *waiting.notes]
    return [passage, *waiting.notes]


def _was_cut(paragraph: Element) -> bool:
    return any(removed.get("cut") for removed in paragraph.iter("del"))


def _unseen_breaks(body: Element) -> set[Element]:
    """The ends of the sections after which the next runs straight on, on the same page."""
    ends = pairwise(body.iter("sectPr"))
    return {end for end, following in ends if stated(following).get("type") == "continuous"}


def _is_drop_cap(look: Properties, runs: list[TextRun]) -> bool:
    """Word keeps a large first letter as a framed paragraph of its own."""
    letter = plain(runs).strip()
    is_framed_letter = "framePr-wrap" in look and len(letter) == 1 and letter.isalpha()
    return bool(letter) and (is_on(look, "framePr-dropCap") or is_framed_letter)


def _with_initial(initial: list[TextRun], runs: list[TextRun]) -> list[TextRun]:
    """Puts a drop cap back in its word, and sets it as the rest of that word is set."""
    styles = next((run.styles for run in runs if run.text.strip()), ())
    return [*(run._replace(styles=styles) for run in initial), *runs]


class _LineReader:
    """Gathers the paragraphs that have text. What is inside each is left to a `RunReader`."""

    def __init__(
        self, document: Document, source: SourceText, is_split: Matcher | None, rewrite: Rewrite
    ) -> None:
        self.lines: list[Line] = []
        self._is_split = is_split
        self._rewrite = rewrite
        self._source = source
        self._styles = Styles(document.parts["styles"])
        self._numbering = Numbering(document.parts["numbering"])
        self.inline = RunReader(document, self._styles, source)
        self.inline.is_export = self._styles.names >= _EXPORT_STYLES
        self._unseen_breaks = _unseen_breaks(document.body)
        # What has been met since the last line, and belongs to the next.
        self._space = 0
        self._opens_page = False
        self._opens_scene = False

    def read(self, holder: Element) -> None:
        runs: list[TextRun] = []
        initial: list[TextRun] = []
        look: Properties = {}
        for paragraph in paragraphs_in(holder):
            own = self._look(paragraph)
            inherited = {"vanish": own.get("vanish", "0")} if looks.is_designed(own) else own
            added = self._rewrite(list(self.inline.runs(paragraph, inherited)))
            if is_blank(runs) or not is_blank(added):  # Joined, they look like the last with text.
                look = own
            if _is_drop_cap(own, added):
                initial += added
                self._opens_page |= is_on(own, "pageBreakBefore")
                continue
            runs += _with_initial(initial, added)
            initial = []
            was_heading = rank_of(own) or self.inline.waiting.division == BODY
            if is_blank(added) and was_heading:
                self.inline.waiting.division = ""  # The heading is gone, and left its bookmark.
            if paragraph.find("pPr/rPr/del") is not None:
                continue  # Its paragraph mark is gone, so it runs into the next.
            runs_on = paragraph.find("pPr/sectPr") in self._unseen_breaks
            if not (is_blank(runs) and (runs_on or _was_cut(paragraph))):  # Else no blank line.
                self._paragraph(runs, look)
            runs = []
            self._opens_page |= ("sectPr" in own and not runs_on) or is_on(own, "pageBreakAfter")
            for box in self.inline.take_boxes():
                self.read(box)
        if runs or initial:
            self._line(runs + initial, look, rank_of(look))

    def _look(self, paragraph: Element) -> Properties:
        """A paragraph's formatting: its style's, with its own laid over that."""
        own = stated(paragraph.find("pPr"))
        return self._styles.of(own.get("pStyle", "Normal")) | own

    def _paragraph(self, runs: list[TextRun], look: Properties) -> None:
        """Adds a paragraph, split at its line breaks if they divide a heading from prose."""
        rank = rank_of(look)
        is_meant = self.inline.is_export
        first, *rest = [runs] if is_meant else parted(runs, bool(rank), self._is_split)
        self._line(first, look, rank)
        for line in rest:
            self._line(line, {"name": ""}, 0)

    def _line(self, runs: list[TextRun], look: Properties, rank: int) -> None:
        text = plain(runs)
        self._opens_page |= is_on(look, "pageBreakBefore") or text.startswith("\f")
        label = self._numbering.next_label(look) if is_on(look, "numId") else look.get("label", "")
        if label and (rank or text.strip()):
            runs = [TextRun(label + ("\n" if rank else " ")), *runs]
        if is_blank(runs):
            self._space += 1
            self._opens_scene |= looks.is_rule(look)
            return
        self._source.words += count_words(plain(runs))
        line = Line(runs, look, rank, bool(label), self._space, self._opens_page, self._opens_scene)
        line.waiting = self.inline.take_waiting()
        self.lines.append(line)
        self._space, self._opens_scene = 0, False
        self._opens_page = text.rstrip(" ").endswith("\f")
