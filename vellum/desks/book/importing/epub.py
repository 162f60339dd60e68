"""Reads an EPUB: its pages in reading order, with their notes and pictures."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.text.outside import decode_outside
from vellum.desks.book.edition.edition import BACK, FRONT
from vellum.desks.book.importing.archive import Archive, beside, damaged, opened
from vellum.desks.book.importing.html import Stylesheet, kinds_of, parse_html
from vellum.desks.book.importing.passages import (
    Passage,
    PassageStyle,
    SourceText,
    is_all_bold,
    is_blank,
    make_passage,
    note_passage,
)
from vellum.desks.book.importing.soft_breaks import parted
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain

_BLOCK_TAGS = (
    "address article aside blockquote body center dd div dl dt figcaption figure footer h1 h2 h3 "
    "h4 h5 h6 header hgroup hr li main nav ol p pre section table tbody td th thead tr ul"
)
_BLOCKS = frozenset(_BLOCK_TAGS.split())
_UNSEEN = frozenset({"head", "script", "style", "rt", "rp", "svg"})
_NOTES = frozenset({"footnote", "endnote", "rearnote"})
_BACKLINKS = frozenset({"backlink", "footnote-back", "marker"})
_ROLES = {
    "toc": PassageStyle.CONTENTS,
    "landmarks": PassageStyle.CONTENTS,
    "page-list": PassageStyle.CONTENTS,
    "cover": PassageStyle.FURNITURE,
    "titlepage": PassageStyle.FURNITURE,
    "subtitle": PassageStyle.SUBTITLE,
}
_NOTICE = regex(r" \((?:DRAFT|Excerpt: )[^()]*\)$")
_FONT_SCRAMBLING = ("idpf.org/2008/embedding", "ns.adobe.com/pdf/enc")


class _Context(NamedTuple):
    """What an element inherits from those around it."""

    page: str
    styles: tuple[str, ...] = ()
    link: str = ""
    kind: Kind = Kind.PARAGRAPH
    rank: int = 0
    role: PassageStyle = PassageStyle.NONE
    centred: bool = False
    keeps_lines: bool = False


def read_epub(path: Path, options: ReadOptions) -> SourceText:
    """Reads an EPUB into passages. Raises if anything but its fonts is encrypted."""
    with opened(path) as archive:
        for method in archive.xml("META-INF/encryption.xml").iter("EncryptionMethod"):
            if not any(name in method.get("Algorithm", "") for name in _FONT_SCRAMBLING):
                fix = "Import your own unprotected copy, or the manuscript that it was made from."
                raise UnreadableError("It is encrypted (DRM).", fix, file=archive.file)
        rootfile = archive.xml("META-INF/container.xml", required=True).find(".//rootfile")
        if rootfile is None:
            raise damaged(archive.file, "it names no package")
        return _EpubReader(archive, rootfile.get("full-path", "")).read()


class _EpubReader:
    def __init__(self, archive: Archive, package: str) -> None:
        self._archive = archive
        self._source = SourceText(archive.file)
        self._package = archive.xml(package, required=True)
        self._items = {item.get("id"): item for item in self._package.iter("item")}
        self._paths = {key: beside(package, i.get("href", "")) for key, i in self._items.items()}
        spine = [self._paths[entry.get("idref")] for entry in self._package.iter("itemref")]
        self._pages = {name: parse_html(self._text(name)) for name in spine}
        sheets = (
            self._text(n) for n in self._paths.values() if n.endswith(".css") and archive.data(n)
        )
        inline = (s.text or "" for page in self._pages.values() for s in page.iter("style"))
        self._sheet = Stylesheet("\n".join((*sheets, *inline)))
        self._cited = dict(self._citations())
        self._note_bodies = {note for _, note in self._cited.values()}
        self._labels: dict[Element, str] = {}
        self._notes: list[Passage] = []
        self._runs: list[TextRun] = []
        self._is_divided = False
        self._note: list[list[TextRun]] | None = None
        """The paragraphs so far of the note that is being read, if one is."""
        # What has been met since the last passage, and belongs to the next.
        self._space = 0
        self._opens_page = False
        self._division = ""

    def _text(self, name: str) -> str:
        shown_as = f"{self._archive.file} ({name})"
        return decode_outside(self._archive.require(name), shown_as).content

    def _citations(self) -> Iterator[tuple[Element, tuple[str, Element]]]:
        """Each footnote marker, with the page and the element of its note."""
        by_id = {(n, e.get("id")): e for n, page in self._pages.items() for e in page.iter()}
        for name, page in self._pages.items():
            for link in page.iter("a"):
                address = link.get("href", "")
                there = beside(name, address)
                note = by_id.get((there, address.partition("#")[2]))
                if note is None or note.tag not in _BLOCKS:
                    continue
                if "noteref" in kinds_of(link) or kinds_of(note) & _NOTES:
                    yield link, (there, note)

    def read(self) -> SourceText:
        """Reads the book's metadata and cover, then its pages in order."""
        source, package = self._source, self._package
        source.facts = {name: package.findtext(f".//{name}", "") for name in ("title", "language")}
        source.facts["title"] = _NOTICE.sub("", source.facts["title"])
        source.facts["author"] = " and ".join(c.text or "" for c in package.iter("creator"))
        named = [
            meta.get("content") for meta in package.iter("meta") if meta.get("name") == "cover"
        ]
        for key, item in self._items.items():
            if "cover-image" in item.get("properties", "") or key in named:
                name = self._paths[key]
                source.facts["cover"] = source.keep_picture(name, self._archive.data(name))
        for name, page in self._pages.items():
            self._opens_page = True
            self._division = ""
            self._walk(page, _Context(name))
            self._flush(_Context(name))
        return source

    def _walk(self, element: Element, outer: _Context) -> None:
        kinds, is_block = kinds_of(element), element.tag in _BLOCKS
        if element.tag in _UNSEEN or element in self._note_bodies:
            return
        if element in self._cited and self._note is None:
            self._cite(*self._cited[element])
            return
        if kinds & {"pagebreak", "pagenum"} or (self._note is not None and kinds & _BACKLINKS):
            return
        if is_block:
            self._flush(outer)
        context = self._within(element, kinds, outer)
        self._division = next((d for d in (FRONT, BACK) if d in kinds), self._division)
        self._runs += self._own_runs(element, context)
        self._children(element, context)
        if "label" in kinds and context.rank:
            self._runs.append(TextRun("\n"))
        if is_block:
            if element.tag == "p" and not plain(self._runs).strip():
                self._space += 1
            self._flush(context)

    def _children(self, element: Element, context: _Context) -> None:
        self._add_text(element.text, context)
        holds_notes = bool(kinds_of(element) & {"footnotes", "endnotes"})
        for child in element:
            if not (holds_notes and child.tag == "hr"):
                self._walk(child, context)
            self._add_text(child.tail, context)

    def _add_text(self, text: str | None, context: _Context) -> None:
        if text:
            shown = text if context.keeps_lines else text.replace("\n", " ")
            self._runs.append(TextRun(shown, context.styles, context.link))

    def _own_runs(self, element: Element, context: _Context) -> list[TextRun]:
        if element.tag == "img" and context.role is not PassageStyle.FURNITURE:
            name = beside(context.page, element.get("src", ""))
            return self._source.picture_runs(name, self._archive.data(name), element.get("alt", ""))
        stands_for = {"br": "\n", "hr": "* * *"}
        return [TextRun(stands_for[element.tag])] if element.tag in stands_for else []

    def _within(self, element: Element, kinds: set[str], outer: _Context) -> _Context:
        """The context inside an element."""
        tag, look = element.tag, self._sheet.look(element)
        role = next((role for name, role in _ROLES.items() if name in kinds), outer.role)
        if "part" in kinds:
            role = PassageStyle.PART
        elif outer.role is PassageStyle.PART and "chapter" in kinds:
            role = PassageStyle.NONE
        is_set_off = tag in ("blockquote", "pre") or kinds & {"verse", "poem", "stanza"}
        rank = int(tag[1]) if re.fullmatch(r"h\d", tag) else outer.rank
        styles = set(outer.styles)
        if tag == "p" or tag not in _BLOCKS:
            styles |= look.styles
        if look.upright or role is PassageStyle.SUBTITLE:
            styles.discard("em")
        address = element.get("href", "")
        return _Context(
            page=outer.page,
            styles=tuple(styles),
            link=address if re.match("https?:|mailto:", address) else outer.link,
            kind=Kind.QUOTE if is_set_off else outer.kind,
            rank=rank,
            role=role,
            centred=look.centred or outer.centred,
            keeps_lines=tag == "pre" or outer.keeps_lines,
        )

    def _cite(self, page: str, note: Element) -> None:
        """Adds a footnote's marker, and reads its note if this is the first."""
        if note not in self._labels:
            self._labels[note] = str(len(self._labels) + 1)
            interrupted = self._runs
            self._runs = []
            self._note = []
            self._children(note, _Context(page))
            self._flush(_Context(page))
            self._notes.append(note_passage(self._labels[note], self._note))
            self._runs = interrupted
            self._note = None
        self._runs.append(TextRun("", note=self._labels[note]))

    def _flush(self, context: _Context) -> None:
        """Ends the paragraph so far, which becomes a passage or a part of the note being read."""
        runs, self._runs = self._runs, []
        if is_blank(runs):
            return
        self._source.words += count_words(plain(runs))
        self._is_divided |= bool(self._division)
        if self._note is not None:
            self._note.append(runs)
            return
        # A page that says what it is, as vellum's own do, means its line breaks.
        first, *rest = [runs] if self._is_divided else parted(runs, bool(context.rank), None)
        self._add(first, context)
        for line in rest:
            if not is_blank(line):
                self._add(line, _Context(context.page))

    def _add(self, runs: list[TextRun], context: _Context) -> None:
        is_under_part_title = context.role is PassageStyle.PART and not context.rank
        passage = make_passage(context.kind, runs, context.rank)._replace(
            stands_out=context.centred or is_all_bold(runs),
            opens_scene=bool(self._space),
            opens_page=self._opens_page,
            division=self._division,
            role=PassageStyle.NONE if is_under_part_title else context.role,
        )
        self._source.passages += (passage, *self._notes)
        self._notes = []
        self._space = 0
        self._opens_page = False
        self._division = ""


SOURCE = Source("EPUB", (".epub",), read_epub)
