"""Reads an EPUB's own tables: its nav or NCX, and its landmarks or guide."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.web.outline import Entry
from vellum.desks.book.importing.web.pages import Page, Pages
from vellum.desks.book.importing.web.tree import EPUB_TYPE, text_of, types_of, words_in

_STARTS = frozenset({"bodymatter", "text", "start"})
_LONGEST_PAGE = 500
"""Words. A landmark in a longer file may name only its first lines."""


def nav_entries(pages: Pages, nav: Page) -> list[Entry]:
    """The entries of an EPUB 3's table of contents."""

    def entries(listing: Element, depth: int) -> Iterator[Entry]:
        for item in listing.findall("li"):
            name = next((each for each in item if each.tag not in ("ol", "ul")), item)
            link = next(name.iter("a"), name)
            yield Entry(text_of(name), depth, _target(pages, nav.name, link.get("href", "")))
            for inner in item:
                if inner.tag in ("ol", "ul"):
                    yield from entries(inner, depth + 1)

    tables = (each for each in nav.root.iter("nav") if "toc" in types_of(each))
    lists = (each for table in tables for each in table.iter() if each.tag in ("ol", "ul"))
    return list(entries(next(lists, Element("ol")), 1))


def ncx_entries(pages: Pages, ncx: Page) -> list[Entry]:
    """The entries of an EPUB 2's table of contents."""

    def entries(parent: Element, depth: int) -> Iterator[Entry]:
        for point in parent.findall("navpoint"):
            label = " ".join(point.findtext("navlabel/text", "").split())
            address = next((each.get("src", "") for each in point.findall("content")), "")
            yield Entry(label, depth, _target(pages, ncx.name, address))
            yield from entries(point, depth + 1)

    return [entry for table in ncx.root.iter("navmap") for entry in entries(table, 1)]


def _target(pages: Pages, name: str, address: str) -> Element | None:
    """Where an entry leads. If its anchor is gone, that is the top of its file, as in a reader."""
    target = pages.target(name, address)
    return pages.target(name, address.partition("#")[0]) if target is None else target


def landmarks_in(nav: Page) -> Iterator[tuple[str, str, str]]:
    """Each landmark's type and address, and the file to which the address is relative."""
    for table in nav.root.iter("nav"):
        if "landmarks" in types_of(table):
            for link in table.iter("a"):
                yield from ((kind, link.get("href", ""), nav.name) for kind in types_of(link))


def apply_landmarks(pages: Pages, landmarks: list[tuple[str, str, str]]) -> Element | None:
    """Gives short pages the types that their landmarks name. Returns where the story starts."""
    start = None
    for kind, address, name in landmarks:
        target = pages.target(name, address)
        if target is None:
            continue
        if kind in _STARTS:
            start = target if start is None else start
        elif target.tag == "body" and _may_be(target, kind):
            target.set(EPUB_TYPE, f"{target.get(EPUB_TYPE, '')} {kind}")
    return start


def _may_be(body: Element, kind: str) -> bool:
    if any("chapter" in types_of(each) for each in body.iter()):
        return False
    if kind == "toc":
        return sum(map(words_in, body.iter("a"))) * 5 >= words_in(body) * 4
    # Many a guide calls the first file the cover, whatever it holds.
    return words_in(body) <= (3 if kind == "cover" else _LONGEST_PAGE)
