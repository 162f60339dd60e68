"""A word processor's document, in the terms of Word's XML.

RTF and OpenDocument are put into the same terms, so that one reader judges what a paragraph's
look means, and tracked changes and comments work alike in all three.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from vellum.desks.book.importing.word.parts import Parts
from vellum.desks.book.importing.word.styles import Properties

_PARTS = ("styles", "numbering", "footnotes", "endnotes", "comments", "commentsExtended")
_FACTS = {"title": "title", "author": "creator", "language": "language"}
_BREAKS = {"\n": {}, "\f": {"type": "page"}}


@dataclass
class Document:
    file: str
    body: Element = field(default_factory=lambda: Element("body"))
    parts: dict[str, Element] = field(default_factory=lambda: defaultdict(lambda: Element("part")))
    """Its styles, numbering, footnotes, endnotes and comments."""
    targets: dict[str, str] = field(default_factory=dict)
    """The address of each link and the name of each picture, by id."""
    pictures: dict[str, bytes | None] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, parts: Parts, body: Element) -> "Document":
        """Takes all that is needed from an open Word file."""
        archive = parts.archive
        document = cls(archive.file, body, {kind: parts.xml(kind) for kind in _PARTS})
        document.targets = parts.targets
        core = archive.xml("docProps/core.xml")
        document.facts = {name: core.findtext(tag, "").strip() for name, tag in _FACTS.items()}
        for holder in (body, *document.notes):
            for picture in pictures_in(holder):
                name = document.name_of(picture)
                if name not in document.pictures:
                    document.pictures[name] = archive.data(name)
        return document

    @property
    def notes(self) -> list[Element]:
        return [*self.parts["footnotes"], *self.parts["endnotes"]]

    def name_of(self, picture: Element) -> str:
        return self.targets.get(picture.get("embed") or picture.get("id", ""), "")

    def add_style(self, name: str, look: Properties) -> None:
        style = SubElement(self.parts["styles"], "style", styleId=name, type="paragraph")
        style.append(settings("pPr", look))

    def add_note(self, run: Element) -> Element:
        """Cites a new footnote in a run, and returns the holder of its paragraphs."""
        key = str(len(self.parts["footnotes"]))
        SubElement(run, "footnoteReference", id=key)
        return SubElement(self.parts["footnotes"], "footnote", id=key)

    def add_comment(self, run: Element, key: str, author: str) -> Element:
        """Ties a new comment to a run, and returns the holder of its paragraphs."""
        SubElement(run, "commentReference", id=key)
        return SubElement(self.parts["comments"], "comment", id=key, author=author)

    def add_picture(self, run: Element, name: str, data: bytes | None, alt: str = "") -> None:
        self.pictures[name] = data
        picture = SubElement(SubElement(run, "drawing"), "inline")
        SubElement(picture, "docPr", descr=alt)
        SubElement(picture, "blip", embed=self._key_for(name))

    def add_link(self, holder: Element, address: str) -> Element:
        """Returns the holder of the link's runs. A place in the document itself is no address."""
        if address.startswith("#"):
            return SubElement(holder, "hyperlink", anchor=unquote(address[1:]))
        return SubElement(holder, "hyperlink", id=self._key_for(address))

    def _key_for(self, target: str) -> str:
        key = str(len(self.targets))
        self.targets[key] = target
        return key


def pictures_in(holder: Element) -> list[Element]:
    return [*holder.iter("blip"), *holder.iter("imagedata")]


def settings(tag: str, look: Properties) -> Element:
    """A `pPr` or an `rPr` from which `stated` reads this formatting."""
    holder = Element(tag)
    for name, value in look.items():
        SubElement(holder, name, val=value)
    return holder


def add_run(holder: Element, look: Properties) -> Element:
    run = SubElement(holder, "r")
    if look:
        run.append(settings("rPr", look))
    return run


def add_text(run: Element, text: str) -> None:
    """Adds text, or a line or page break that stands alone."""
    if text in _BREAKS:
        SubElement(run, "br", _BREAKS[text])
    elif text:
        SubElement(run, "t").text = text


def add_ruby(run: Element, reading: str) -> Element:
    """Returns the holder of the runs over which the reading is set."""
    ruby = SubElement(run, "ruby")
    add_text(add_run(SubElement(ruby, "rt"), {}), reading)
    return SubElement(ruby, "rubyBase")
