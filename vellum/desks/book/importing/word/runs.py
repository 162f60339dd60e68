"""Reads what is inside a Word paragraph: styled text, notes, comments and pictures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.core.wording import shortened
from vellum.desks.book.importing.passages import (
    Passage,
    SourceText,
    note_passage,
)
from vellum.desks.book.importing.word.document import Document, pictures_in
from vellum.desks.book.importing.word.parts import UNSEEN, paragraphs_in
from vellum.desks.book.importing.word.styles import Properties, Styles, is_on, stated
from vellum.desks.book.importing.word.symbols import character
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain
from vellum.desks.book.prose.markdown import as_comment

CAPITALS = "caps"
"""The style of a run that is shown in capitals, until it is settled whether they are meant."""

_DIVISION = regex(r"_?vellum_(\w+matter)_\d+")
_VERSION = regex(r"_?vellum_\d+_([\da-f]{20})")
_CHARACTERS = {"tab": "\t", "cr": "\n", "noBreakHyphen": "\u2011", "ptab": "\t"}
_STYLES = {
    "i": "em",
    "u": "em",
    "b": "strong",
    "strike": "s",
    "dstrike": "s",
    "smallCaps": "sc",
    "caps": CAPITALS,
}
_SHIFTS = {"superscript": "sup", "subscript": "sub"}


def _text(element: Element) -> str:
    """All the text in an element, deleted text too, with a space between paragraphs."""
    pieces = []
    for inner in element.iter():
        if inner.tag in ("t", "delText"):
            pieces.append(inner.text or "")
        elif inner.tag == "p":
            pieces.append(" ")
    return "".join(pieces).strip()


def in_capitals(runs: Iterable[TextRun]) -> list[TextRun]:
    """The runs, with what is only shown as capitals typed as capitals."""
    return [_in_capitals(run) if CAPITALS in run.styles else run for run in runs]


def _in_capitals(run: TextRun) -> TextRun:
    styles = tuple(style for style in run.styles if style not in (CAPITALS, "sc"))
    return run._replace(text=run.text.upper(), styles=styles)


def _leads_to(paragraph: Element) -> str:
    """The bookmark to which all of a paragraph's words link, as in a contents list."""
    links = paragraph.findall("hyperlink[@anchor]")
    anchors = {link.get("anchor", "") for link in links}
    if len(anchors) != 1 or any(_text(run).strip(". 0123456789") for run in paragraph.findall("r")):
        return ""
    return anchors.pop()


@dataclass
class Waiting:
    """What has been met since the last passage, and belongs to the next."""

    notes: list[Passage] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    division: str = ""
    bookmarks: list[str] = field(default_factory=list)
    leads_to: str = ""
    """The bookmark, if the whole paragraph is a link to one."""


class RunReader:
    """Turns a paragraph's XML into runs, and keeps what it refers to until that is taken."""

    def __init__(self, document: Document, styles: Styles, source: SourceText) -> None:
        self.waiting = Waiting()
        self.is_export = False
        """Whether its styles or a bookmark have shown that vellum made the document."""
        self._document = document
        self._styles = styles
        self._source = source
        self._asides = {
            (f"{aside.tag}Reference", aside.get("id")): aside
            for name in ("footnotes", "endnotes", "comments")
            for aside in document.parts[name]
        }
        self._note_count = 0
        self._anchors: dict[str | None, list[str]] = {}
        """The text that each comment is about."""
        self._open_anchors: set[str | None] = set()
        self._boxes: list[Element] = []

    def take_waiting(self) -> Waiting:
        waiting, self.waiting = self.waiting, Waiting()
        return waiting

    def take_boxes(self) -> list[Element]:
        """The text boxes met since the last call, whose paragraphs are still to be read."""
        boxes, self._boxes = self._boxes, []
        return boxes

    def runs(self, holder: Element, look: Properties) -> Iterator[TextRun]:
        """Yields the runs in a paragraph, or in a part of one, whose formatting is `look`."""
        if holder.tag == "p" and (anchor := _leads_to(holder)):
            self.waiting.leads_to = anchor
        for child in holder:
            if child.tag == "r":
                yield from self._run(child, look)
            elif child.tag == "del":
                yield from self._removed(child)
            elif child.tag == "hyperlink":
                link = self._document.targets.get(child.get("id", ""), "")
                for run in self.runs(child, look | {"link": "1"}):
                    yield run._replace(link=link)
            elif child.tag == "commentRangeStart":
                self._open_anchors.add(child.get("id"))
            elif child.tag == "commentRangeEnd":
                self._open_anchors.discard(child.get("id"))
            elif child.tag == "bookmarkStart":
                self._bookmark(child.get("name", ""))
            elif child.tag not in UNSEEN:
                yield from self.runs(child, look)

    def _removed(self, removed: Element) -> Iterator[TextRun]:
        """Accounts for the words that a tracked change takes out, and keeps their comments."""
        if reason := removed.get("reason"):
            self._source.set_aside(reason, _text(removed))
        for reference in removed.iter("commentReference"):
            yield from self._aside(reference)
        for bookmark in removed.iter("bookmarkStart"):
            self._bookmark(bookmark.get("name", ""))

    def _bookmark(self, name: str) -> None:
        """Notes a bookmark by which vellum's exports name a section's division or version."""
        self.waiting.bookmarks.append(name)
        if division := _DIVISION.fullmatch(name):
            self.waiting.division = division[1]
            self.is_export = True
        self._source.exported_from += _VERSION.findall(name)

    def _run(self, run: Element, inherited: Properties) -> Iterator[TextRun]:
        own = stated(run.find("rPr"))
        named = self._styles.of(own["rStyle"]) if "rStyle" in own else {"name": ""}
        look = dict(inherited)
        if named["name"] == "emphasis":
            look["i"] = "1"
        look |= named | own
        if is_on(look, "vanish"):
            self._source.set_aside("hidden text", _text(run))
            return
        if "link" in look:
            look["u"] = "0"
        styles = [style for name, style in _STYLES.items() if is_on(look, name)]
        if shift := _SHIFTS.get(look.get("vertAlign", "")):
            styles.append(shift)
        yield from self._contents(run, look, tuple(styles))

    def _contents(
        self, run: Element, look: Properties, styles: tuple[str, ...]
    ) -> Iterator[TextRun]:
        for child in run:
            if child.tag in ("t", "delText"):
                text = (child.text or "").replace("\n", " ")
                for anchor in self._open_anchors:
                    self._anchors.setdefault(anchor, []).append(text)
                yield TextRun(text, styles)
            elif child.tag == "br":
                yield TextRun("\f" if child.get("type") == "page" else "\n")
            elif child.tag in _CHARACTERS:
                yield TextRun(_CHARACTERS[child.tag])
            elif child.tag == "ruby":
                yield from self._ruby(child, look)
            elif child.tag.endswith("Reference"):
                yield from self._aside(child)
            elif child.tag not in UNSEEN:
                yield from self._embedded(child, look)

    def _ruby(self, ruby: Element, look: Properties) -> Iterator[TextRun]:
        """Yields the words that have a reading set over them, as one run."""
        base, reading = (
            [run for part in ruby.findall(tag) for run in self.runs(part, look)]
            for tag in ("rubyBase", "rt")
        )
        if words := plain(base):
            yield TextRun(words, base[0].styles, ruby=plain(reading))

    def _aside(self, reference: Element) -> Iterator[TextRun]:
        """Reads the note or comment that a reference refers to. Only a note leaves a marker."""
        aside = self._asides.pop((reference.tag, reference.get("id")), None)
        if aside is None:
            return
        if aside.tag == "comment":
            about = shortened("".join(self._anchors.get(aside.get("id"), ())), 60)
            who = aside.get("author") or "Comment"
            place = f" on “{about}”" if about else ""
            text = f"{who}{place}: {_text(aside)}"
            self.waiting.comments.append(as_comment(text))
            return
        self._note_count += 1
        label = str(self._note_count)
        paragraphs = [in_capitals(self.runs(paragraph, {})) for paragraph in paragraphs_in(aside)]
        self._source.words += count_words("\n".join(map(plain, paragraphs)))
        self.waiting.notes.append(note_passage(label, paragraphs))
        yield TextRun("", note=label)

    def _symbol(self, font: str, code: str) -> str:
        is_hexadecimal = re.fullmatch(r"[\dA-Fa-f]{1,4}", code)
        if is_hexadecimal and (known := character(font, int(code, 16))):
            return known
        self._source.lost.append(f"the symbol {code} of the font {font}; a • marks its place")
        return "•"

    def _embedded(self, element: Element, look: Properties) -> Iterator[TextRun]:
        """Yields the runs for a picture, a symbol or a rule. A text box is kept for later."""
        if element.tag == "txbxContent":
            self._boxes.append(element)
        elif element.tag == "r":
            yield from self._run(element, look)
        elif element.get("hr"):
            yield TextRun("* * *")
        elif element.tag == "sym":
            yield TextRun(self._symbol(element.get("font", ""), element.get("char", "")))
        elif (
            element.tag in ("inline", "anchor", "shape") and element.find(".//txbxContent") is None
        ):
            about = element.find("docPr")
            for picture in pictures_in(element):
                name = self._document.name_of(picture)
                alt = "" if about is None else about.get("descr", "")
                yield from self._source.picture_runs(name, self._document.pictures.get(name), alt)
        elif element.tag not in UNSEEN:
            for child in element:
                yield from self._embedded(child, look)
