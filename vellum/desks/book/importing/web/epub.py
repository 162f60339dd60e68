"""Reads an EPUB, packed or unpacked: its metadata, its tables and its pages in reading order."""

from pathlib import Path
from xml.etree.ElementTree import Element

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.desks.book.edition.edition import BACK, FRONT
from vellum.desks.book.importing.archive import Archive, beside, damaged, explaining_damage, opened
from vellum.desks.book.importing.passages import Declared, SourceText
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.web import nav
from vellum.desks.book.importing.web.files import Folder, page_text
from vellum.desks.book.importing.web.inline import picture_address
from vellum.desks.book.importing.web.outline import Entry
from vellum.desks.book.importing.web.pages import Page, Pages
from vellum.desks.book.importing.web.reading import read_pages
from vellum.desks.book.importing.web.tree import EPUB_TYPE, parse_page, text_of, types_of

_CONTAINER = "META-INF/container.xml"
_NOTICE = regex(r" \((?:DRAFT|Excerpt: )[^()]*\)$")
_FONT_SCRAMBLING = ("idpf.org/2008/embedding", "ns.adobe.com/pdf/enc")
_PUBLISHERS_PAGES = frozenset({"imprint", "colophon", "copyright-page"})
_DIVISIONS = {Declared.FRONT: FRONT, Declared.BACK: BACK}
_PLACED = frozenset({"cover", "titlepage", "toc", "frontmatter", "bodymatter", "chapter"})


def read_epub(path: Path, options: ReadOptions) -> SourceText:
    """Reads an EPUB into passages. Raises if anything but its fonts is encrypted."""
    if path.is_dir():
        with explaining_damage(str(path)):
            return _read(Folder(path, str(path)), options)
    with opened(path) as archive:
        return _read(archive, options)


def _read(archive: Archive, options: ReadOptions) -> SourceText:
    for method in archive.xml("META-INF/encryption.xml").iter("EncryptionMethod"):
        if not any(name in method.get("Algorithm", "") for name in _FONT_SCRAMBLING):
            fix = "Import your own unprotected copy, or the manuscript that it was made from."
            raise UnreadableError("It is encrypted (DRM).", fix, file=archive.file)
    rootfile = archive.xml(_CONTAINER, required=True).find(".//rootfile")
    if rootfile is None:
        raise damaged(archive.file, "it names no package")
    return _Package(archive, rootfile.get("full-path", "")).read(options)


class _Package:
    """An EPUB's package document, which says what the book holds and in what order."""

    def __init__(self, archive: Archive, name: str) -> None:
        self._archive = archive
        self._name = name
        self._root = archive.xml(name, required=True)
        self._items = {item.get("id"): item for item in self._root.iter("item")}

    def read(self, options: ReadOptions) -> SourceText:
        source = SourceText(self._archive.file)
        title = _NOTICE.sub("", self._said("title"))
        source.facts = {"title": title, "language": self._said("language")}
        source.facts["author"] = " and ".join(self._authors())
        pages = Pages(self._archive, self._spine())
        if cover := self._cover():
            source.facts["cover"] = source.keep_picture(cover, self._archive.data(cover))
            _leave_out_cover(pages, cover)
        if self._said("publisher") == "Standard Ebooks":
            for _, element in pages.elements():
                if element.tag == "section" and types_of(element) & _PUBLISHERS_PAGES:
                    pages.left_out[element] = "the imprint, colophon and licence of Standard Ebooks"
        entries, start = self._tables(pages)
        read_pages(pages, source, options.is_split, entries, start)
        if self._is_own_export():
            source.passages = [
                passage._replace(division=_DIVISIONS.get(passage.declared, ""))
                for passage in source.passages
            ]
        return source

    def _is_own_export(self) -> bool:
        """Whether vellum made it, so that each page of its matter was one file."""
        return self._name == "EPUB/package.opf" and self._root.get("unique-identifier") == "book-id"

    def _said(self, name: str) -> str:
        return " ".join(self._root.findtext(f".//{name}", "").split())

    def _authors(self) -> list[str]:
        """Its creators, less those who are said to be translators, illustrators and the like."""
        others = {
            meta.get("refines", "").lstrip("#")
            for meta in self._root.iter("meta")
            if meta.get("property") == "role" and meta.text in ("trl", "ill", "edt")
        }
        creators = list(self._root.iter("creator"))
        authors = [
            c for c in creators if c.get("role", "aut") == "aut" and c.get("id") not in others
        ]
        return [text_of(each) for each in authors or creators]

    def _path(self, item: Element) -> str:
        return beside(self._name, item.get("href", ""))

    def _page(self, item: Element) -> Page:
        name = self._path(item)
        if item.get("media-type", "").startswith("image/"):  # A picture may stand for a page.
            body = Element("body")
            body.append(Element("img", src=item.get("href", "").rpartition("/")[2]))
            return Page(name, body)
        shown_as = f"{self._archive.file} ({name})"
        return Page(name, parse_page(page_text(self._archive, name), shown_as, is_xml=True))

    def _spine(self) -> list[Page]:
        """The pages in reading order. One that is outside that order becomes back matter."""
        entries = {entry.get("idref"): entry for entry in self._root.iter("itemref")}
        has_order = any(entry.get("linear") != "no" for entry in entries.values())
        pages: list[Page] = []
        extras = []
        for key, entry in entries.items():
            page = self._page(self._items[key])
            is_extra = has_order and entry.get("linear") == "no" and bool(pages)
            if is_extra and not any(types_of(each) & _PLACED for each in page.body.iter()):
                page.body.set(EPUB_TYPE, "backmatter")
                extras.append(page)
            else:
                pages.append(page)
        return pages + extras

    def _cover(self) -> str:
        metas = self._root.iter("meta")
        named = [meta.get("content") for meta in metas if meta.get("name") == "cover"]
        for key, item in self._items.items():
            if "cover-image" in item.get("properties", "") or key in named:
                return self._path(item)
        return ""

    def _tables(self, pages: Pages) -> tuple[list[Entry], Element | None]:
        """The entries of its nav or else of its NCX, and where it says that the story starts."""
        entries: list[Entry] = []
        older: list[Entry] = []
        landmarks: list[tuple[str, str, str]] = []
        for item in self._items.values():
            is_nav = "nav" in item.get("properties", "").split()
            is_ncx = item.get("media-type") == "application/x-dtbncx+xml"
            if not ((is_nav or is_ncx) and self._archive.data(self._path(item))):
                continue
            table = self._page(item)
            if is_nav:
                entries = nav.nav_entries(pages, table)
                landmarks += nav.landmarks_in(table)
            else:
                older = nav.ncx_entries(pages, table)
        for reference in self._root.iter("reference"):
            landmarks.append((reference.get("type", ""), reference.get("href", ""), self._name))
        return entries if len(entries) > 1 else older, nav.apply_landmarks(pages, landmarks)


def _leave_out_cover(pages: Pages, cover: str) -> None:
    """Notes where the first pages show the cover, which an export sets by itself."""
    for page in pages.all[:2]:
        for element in page.body.iter():
            is_picture = element.tag in ("img", "image")
            if is_picture and beside(page.name, picture_address(element)) == cover:
                pages.left_out[element] = "the cover"


class _Epub(Source):
    def recognises(self, path: Path) -> bool:
        """Whether it is an EPUB file, or a folder of any name that holds an unpacked one."""
        if not path.is_dir():
            return super().recognises(path)
        return path.suffix.lower() in self.suffixes or (path / _CONTAINER).is_file()


SOURCE = _Epub("EPUB", (".epub",), read_epub)
