"""Reads a web page: a Gutenberg book, a download, or what a word processor saves as one."""

import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from vellum.core.patterns import regex
from vellum.core.storage.files import read_bytes
from vellum.core.wording import slug
from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.archive import Archive, damaged, explaining_damage, opened
from vellum.desks.book.importing.passages import PassageStyle, SourceText
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.text_file import read_text_file
from vellum.desks.book.importing.web.files import Folder, page_text, stated_encoding
from vellum.desks.book.importing.web.makers import leave_out_site
from vellum.desks.book.importing.web.pages import Page, Pages
from vellum.desks.book.importing.web.reading import read_pages
from vellum.desks.book.importing.web.tree import parse_page, text_of
from vellum.desks.book.prose.headings import Rank, read_heading

_SUFFIXES = (".html", ".htm", ".xhtml")
_XML = regex(r"\s*<\?xml|.{0,300}?//DTD XHTML", re.DOTALL)
_TITLE_PAGE = 5
"""Passages."""


def read_html(path: Path, options: ReadOptions) -> SourceText:
    """Reads a page, or a zip of one page and its pictures. Nothing is fetched or run."""
    file = str(path)
    if path.suffix.lower() == ".zip":
        with opened(path) as archive:
            name = _only_page(path)
            if not name:
                raise damaged(file, "it holds no web page")
            return _read(archive, name, page_text(archive, name), options)
    encoding = options.encoding or stated_encoding(read_bytes(path, file) or b"")
    folder = Folder(path.parent, file)
    with explaining_damage(file):
        return read_text_file(
            path, encoding, lambda t: _read(folder, path.name, t.content, options)
        )


def _read(archive: Archive, name: str, text: str, options: ReadOptions) -> SourceText:
    is_xml = name.lower().endswith(".xhtml") or bool(_XML.match(text))
    page = Page(name, parse_page(text, archive.file, is_xml=is_xml))
    source = SourceText(archive.file)
    source.facts["language"] = page.root.get("lang", "")
    for meta in page.root.iter("meta"):
        if meta.get("name", "").lower() == "author":
            source.facts["author"] = meta.get("content", "")
    pages = Pages(archive, [page])
    leave_out_site(pages)
    read_pages(pages, source, options.is_split)
    # A `title` is as often a file's name or a site's, so it counts only if the page shows it too.
    title = next(map(text_of, page.root.iter("title")), "")
    shown = {slug(passage.text) for passage in source.passages[:_TITLE_PAGE]}
    if gutenberg.book_title(title) != title:
        _, stated = gutenberg.find_book([p.text for p in source.passages], are_lines=False)
        title = stated.get("title") or gutenberg.book_title(title)
        source.facts.setdefault("title", title)
    elif title and slug(title) in shown and not read_heading(title):
        source.facts.setdefault("title", title)
    _drop_half_title(source, title)
    return source


def _drop_half_title(source: SourceText, title: str) -> None:
    """Marks the book's title where it stands again over chapter 1, lest it be taken for a part."""
    headings = [i for i, passage in enumerate(source.passages) if passage.rank]
    for index, following in pairwise(headings[1:]):
        said = read_heading(source.passages[following].text)
        if not (said and (said.form in (Rank.CHAPTER, Rank.PART) or said.number == 1)):
            continue
        passage = source.passages[index]
        is_bare = not any(each.words for each in source.passages[index + 1 : following])
        line = slug(passage.text)
        is_title = line == slug(title) or (passage.words > 1 and line in slug(title))
        if is_bare and is_title and not passage.nav_depth and not read_heading(passage.text):
            source.passages[index] = passage._replace(role=PassageStyle.FURNITURE)
        return


def _only_page(path: Path) -> str:
    """The name of the web page in a zip. Empty unless it holds just one."""
    with suppress(BadZipFile, OSError, ValueError, NotImplementedError), ZipFile(path) as members:
        names = (name for name in members.namelist() if not name.startswith("__MACOSX/"))
        pages = [name for name in names if name.lower().endswith(_SUFFIXES)]
        return pages[0] if len(pages) == 1 else ""
    return ""


class _Html(Source):
    def recognises(self, path: Path) -> bool:
        """Whether it is a web page, or one that is zipped with its pictures, as Google's are."""
        if path.suffix.lower() == ".zip":
            return path.is_file() and bool(_only_page(path))
        return super().recognises(path)


SOURCE = _Html("HTML", _SUFFIXES, read_html, takes_encoding=True)
