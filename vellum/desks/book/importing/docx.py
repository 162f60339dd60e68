"""Reads a Word document as it would stand with every tracked change accepted."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from vellum.core.wording import shortened
from vellum.desks.book.importing.archive import Archive, beside, damaged, opened
from vellum.desks.book.importing.docx_styles import Numbering, Properties, Styles, is_on, stated
from vellum.desks.book.importing.soft_breaks import parted
from vellum.desks.book.importing.source import (
    Passage,
    PassageStyle,
    SourceText,
    comment_markdown,
    make_passage,
    note_passage,
    with_blank_lines_as_breaks,
)
from vellum.desks.book.importing.symbols import character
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
_CONTENTS_STYLE = re.compile(r"(toc|contents) ?(\d|heading)")
_QUOTE_STYLE = re.compile(r"quot|block ?text|verse|poe[mt]|epigraph|extract")
_DIVISION = re.compile(r"_?vellum_(\w+matter)_\d+")
_VERSION = re.compile(r"_?vellum_\d+_([\da-f]{20})")
_CHARACTERS = {"tab": "\t", "cr": "\n", "noBreakHyphen": "\u2011", "ptab": "\t"}
_STYLES = {"i": "em", "u": "em", "b": "strong", "strike": "s", "dstrike": "s"}
_SHIFTS = {"superscript": "sup", "subscript": "sub"}
_UNSEEN = ("pPr", "rPr", "Fallback", "moveFrom", "instrText", "sdtPr", "rt")
_HALF_INCH = 700
"""In twentieths of a point, less a little for those who measure in centimetres."""


def read_docx(path: Path, is_split: Callable[[str], object] | None) -> SourceText:
    with opened(path) as archive:
        return _DocxReader(archive, is_split).read()


def _targets(archive: Archive, part: str) -> dict[str, str]:
    """What a part refers to, by id and by kind."""
    folder, name = posixpath.split(part)
    targets = {}
    for link in archive.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
        target = link.get("Target", "")
        target = target if link.get("TargetMode") == "External" else beside(part, target)
        targets[link.get("Id", "")] = targets[link.get("Type", "").rpartition("/")[2]] = target
    return targets


def _text(element: Element) -> str:
    pieces = (
        (e.text or "") if e.tag in ("t", "delText") else " " * (e.tag == "p")
        for e in element.iter()
    )
    return "".join(pieces).strip()


def _indent(look: Properties) -> int:
    typed = look.get("ind-left", look.get("ind-start", ""))
    return int(typed) if typed.isdecimal() else 0


def _paragraphs(holder: Element) -> Iterator[Element]:
    for child in holder:
        if child.tag == "p":
            yield child
        elif child.tag not in _UNSEEN:
            yield from _paragraphs(child)


class _DocxReader:
    def __init__(self, archive: Archive, is_split: Callable[[str], object] | None) -> None:
        self._archive, self._is_split = archive, is_split
        self._is_export = False
        self._source = SourceText(archive.file)
        self._main = _targets(archive, "").get("officeDocument", "word/document.xml")
        self._targets = _targets(archive, self._main)
        self._styles = Styles(self._part("styles"))
        self._numbering = Numbering(self._part("numbering"))
        self._asides = {
            (f"{aside.tag}Reference", aside.get("id")): aside
            for name in ("footnotes", "endnotes", "comments")
            for aside in self._part(name)
        }
        self._note_count = self._margin = 0
        self._anchors: dict[str | None, list[str]] = {}
        self._open_anchors: set[str | None] = set()
        # What has been met since the last passage, and belongs to the next.
        self._notes: list[Passage] = []
        self._comments: list[str] = []
        self._boxes: list[Element] = []
        self._space, self._opens_page, self._division = 0, False, ""

    def _part(self, kind: str) -> Element:
        return self._archive.xml(self._targets.get(kind, f"word/{kind}.xml"))

    def read(self) -> SourceText:
        source, body = self._source, self._archive.xml(self._main, required=True).find("body")
        if body is None:
            raise damaged(source.name, "it holds no Word document")
        core = self._archive.xml("docProps/core.xml")
        for name, tag in (("title", "title"), ("author", "creator"), ("language", "language")):
            source.facts[name] = core.findtext(tag, "").strip()
        source.facts["language"] = source.facts["language"] or self._styles.language
        if source.facts["author"].lower() in ("python-docx", "unknown", "microsoft office user"):
            del source.facts["author"]
        if body.find(".//tbl") is not None:
            source.lost.append("the layout of its tables, whose cells are now paragraphs")
        self._margin = self._usual_indent(body)
        self._read_all(body)
        if self._comments:
            self._add(Passage(Kind.PARAGRAPH, "", "", 0))
        source.passages = with_blank_lines_as_breaks(source.passages)
        return source

    def _usual_indent(self, body: Element) -> int:
        """The least that much of the text has. Headings and blank lines count for little."""
        lengths: Counter[int] = Counter()
        for paragraph in _paragraphs(body):
            look = self._look(paragraph)
            if not self._rank(look) and look.get("jc") != "center":
                lengths[_indent(look)] += sum(len(t.text or "") for t in paragraph.iter("t"))
        return min((i for i, n in lengths.items() if n * 5 >= lengths.total()), default=0)

    def _read_all(self, holder: Element) -> None:
        runs: list[TextRun] = []
        for paragraph in _paragraphs(holder):
            look = self._look(paragraph)
            rank = self._rank(look)
            # A heading or a quotation owes its slant to its design, not to the author's stress.
            designed = rank or _QUOTE_STYLE.search(look["name"]) or look["name"] in _ROLES
            runs += self._runs(paragraph, {} if designed else look)
            if any(paragraph.find(f"pPr/rPr/{gone}") is not None for gone in ("del", "moveFrom")):
                continue  # Its paragraph mark was deleted, so it runs into the next.
            if runs or paragraph.find("del") is None:  # Emptied by a cut, it is no blank line.
                self._lines(runs, look, rank)
            runs = []
            self._opens_page |= "sectPr" in look
            boxes, self._boxes = self._boxes, []
            for box in boxes:
                self._read_all(box)
        if runs:
            self._paragraph(runs, {"name": ""}, 0)

    def _look(self, paragraph: Element) -> Properties:
        own = stated(paragraph.find("pPr"))
        return self._styles.of(own.get("pStyle", "Normal")) | own

    def _rank(self, look: Properties) -> int:
        if named := re.fullmatch(r"heading ?(\d)", look["name"]):
            return int(named[1])
        level = int(look.get("outlineLvl", "9"))
        return (
            level + 1 if level < 9 else int(bool(re.match(r"chapter ?(title|head)", look["name"])))
        )

    def _lines(self, runs: list[TextRun], look: Properties, rank: int) -> None:
        """In one of vellum's own exports, every line break is meant."""
        first, *rest = [runs] if self._is_export else parted(runs, bool(rank), self._is_split)
        self._paragraph(first, look, rank)
        for line in rest:
            self._paragraph(line, {"name": ""}, 0)

    def _paragraph(self, runs: list[TextRun], look: Properties, rank: int) -> None:
        turns_page = plain(runs).rstrip(" ").endswith("\f")
        self._opens_page |= is_on(look, "pageBreakBefore") or plain(runs).startswith("\f")
        label = self._numbering.next_label(look) if is_on(look, "numId") else ""
        if label and (rank or plain(runs).strip()):
            runs = [TextRun(label + ("\n" if rank else " ")), *runs]
        if not any(run.text.strip() or run.image or run.note for run in runs):
            self._space += 1
            return
        self._source.words += count_words(plain(runs))
        is_inset = _indent(look) >= self._margin + _HALF_INCH and not label
        is_quote = _QUOTE_STYLE.search(look["name"]) or (is_inset and "ind-hanging" not in look)
        passage = make_passage(Kind.QUOTE if is_quote else Kind.PARAGRAPH, runs, rank)
        is_bold = all("strong" in run.styles for run in runs if run.text.strip())
        is_listed = _CONTENTS_STYLE.fullmatch(look["name"])
        role = PassageStyle.CONTENTS if is_listed else _ROLES.get(look["name"], PassageStyle.NONE)
        self._add(passage._replace(stands_out=is_bold or look.get("jc") == "center", role=role))
        self._opens_page = turns_page

    def _add(self, passage: Passage) -> None:
        marked = passage._replace(
            markdown=" ".join((passage.markdown, *self._comments)).strip(),
            space=self._space,
            opens_page=self._opens_page,
            division=self._division,
            comments=tuple(self._comments),
        )
        if passage.kind is Kind.BREAK and self._comments:
            marked = marked._replace(markdown="\n\n".join((passage.markdown, *self._comments)))
        self._source.passages += (marked, *self._notes)
        self._notes, self._comments, self._space, self._division = [], [], 0, ""

    def _runs(self, holder: Element, look: Properties) -> Iterator[TextRun]:
        for child in holder:
            if child.tag == "r":
                yield from self._run(child, look)
            elif child.tag == "del":
                self._source.set_aside("tracked deletions", _text(child))
                for mark in child.iter("commentReference"):
                    yield from self._aside(mark)
            elif child.tag == "hyperlink":
                link = self._targets.get(child.get("id", ""), "")
                for run in self._runs(child, look | {"link": "1"}):
                    yield run._replace(link=link)
            elif child.tag == "commentRangeStart":
                self._open_anchors.add(child.get("id"))
            elif child.tag == "commentRangeEnd":
                self._open_anchors.discard(child.get("id"))
            elif child.tag == "bookmarkStart":
                division = _DIVISION.fullmatch(child.get("name", ""))
                self._division = division[1] if division else self._division
                self._is_export |= bool(division)
                self._source.exported_from += _VERSION.findall(child.get("name", ""))
            elif child.tag not in _UNSEEN:
                yield from self._runs(child, look)

    def _run(self, run: Element, inherited: Properties) -> Iterator[TextRun]:
        own = stated(run.find("rPr"))
        named = self._styles.of(own["rStyle"]) if "rStyle" in own else {"name": ""}
        look = inherited | ({"i": "1"} if named["name"] == "emphasis" else {}) | named | own
        if is_on(look, "vanish"):
            self._source.set_aside("hidden text", _text(run))
            return
        if "link" in look:
            look["u"] = "0"
        styles = [style for name, style in _STYLES.items() if is_on(look, name)]
        styles += filter(None, [_SHIFTS.get(look.get("vertAlign", ""))])
        for child in run:
            if child.tag == "t":
                text = (child.text or "").replace("\n", " ")
                for anchor in self._open_anchors:
                    self._anchors.setdefault(anchor, []).append(text)
                yield TextRun(text, tuple(styles))
            elif child.tag == "br":
                yield TextRun("\f" if child.get("type") == "page" else "\n")
            elif child.tag in _CHARACTERS:
                yield TextRun(_CHARACTERS[child.tag])
            elif child.tag.endswith("Reference"):
                yield from self._aside(child)
            elif child.tag not in _UNSEEN:
                yield from self._embedded(child, look)

    def _aside(self, mark: Element) -> Iterator[TextRun]:
        aside = self._asides.pop((mark.tag, mark.get("id")), None)
        if aside is None:
            return
        if aside.tag == "comment":
            about = shortened("".join(self._anchors.get(aside.get("id"), ())), 60)
            who = aside.get("author") or "Comment"
            text = f"{who}{f' on “{about}”' if about else ''}: {_text(aside)}"
            self._comments.append(comment_markdown(text))
            return
        self._note_count += 1
        label = str(self._note_count)
        paragraphs = [list(self._runs(paragraph, {})) for paragraph in _paragraphs(aside)]
        self._source.words += count_words("\n".join(map(plain, paragraphs)))
        self._notes.append(note_passage(label, paragraphs))
        yield TextRun("", note=label)

    def _symbol(self, font: str, code: str) -> str:
        known = re.fullmatch(r"[\dA-Fa-f]{1,4}", code) and character(font, int(code, 16))
        if not known:
            self._source.lost.append(f"the symbol {code} of the font {font}; a • marks its place")
        return known or "•"

    def _embedded(self, element: Element, look: Properties) -> Iterator[TextRun]:
        """Pictures, text boxes and the like."""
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
            for picture in (*element.iter("blip"), *element.iter("imagedata")):
                name = self._targets.get(picture.get("embed") or picture.get("id", ""), "")
                alt = "" if about is None else about.get("descr", "")
                yield from self._source.picture_runs(name, self._archive.data(name), alt)
        elif element.tag not in _UNSEEN:
            for child in element:
                yield from self._embedded(child, look)
