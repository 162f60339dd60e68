"""The pages of one source, with their styles, and where the links among them lead."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.archive import Archive, beside
from vellum.desks.book.importing.web.css import Cascade, Style
from vellum.desks.book.importing.web.files import is_elsewhere
from vellum.desks.book.importing.web.tree import names_of


class Page(NamedTuple):
    name: str
    root: Element

    @property
    def body(self) -> Element:
        body = self.root.find("body")
        return self.root if body is None else body


class Pages:
    """Pages in reading order. What is learnt of them before they are read is noted here."""

    def __init__(self, archive: Archive, pages: list[Page]) -> None:
        self.archive = archive
        self.all = pages
        self.left_out: dict[Element, str] = {}
        """The elements that are no part of the book, each with the reason."""
        self.styles: dict[Element, Style] = {}
        self.parents: dict[Element, Element] = {}
        self.order: dict[Element, int] = {}
        self._named: dict[tuple[str, str], Element] = {}
        cascade = Cascade(archive)
        for page in pages:
            self.styles |= cascade.styles_in(page.name, page.root)
            self._named[page.name, ""] = page.body
            for element in page.body.iter():
                self.order[element] = len(self.order)
                self.parents.update(dict.fromkeys(element, element))
                for name in names_of(element):
                    self._named.setdefault((page.name, name), element)

    def target(self, page: str, address: str) -> Element | None:
        """The element that a link on a page leads to, if it is in the book."""
        if address in ("", "#") or is_elsewhere(address):
            return None
        name, fragment = beside(page, address), address.partition("#")[2]
        return self._named.get((name, fragment), self._named.get((name, unquote(fragment))))

    def around(self, element: Element) -> Iterator[Element]:
        """The element, and then those that it stands in, as far as its page's body."""
        yield element
        while element in self.parents:
            element = self.parents[element]
            yield element

    def elements(self) -> Iterator[tuple[str, Element]]:
        """Every element in reading order, with the name of its page."""
        for page in self.all:
            for element in page.body.iter():
                yield page.name, element
