"""Finds things in a Word document: its parts, and the paragraphs that a reader would see."""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.archive import Archive, beside

UNSEEN = ("pPr", "rPr", "Fallback", "del", "instrText", "delInstrText", "sdtPr", "rt")
"""Elements that hold settings, or text that is not shown."""


class Parts:
    """The members of the archive that the main document refers to."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.main = _targets(archive, "").get("officeDocument", "word/document.xml")
        self.targets = _targets(archive, self.main)
        self._parsed: dict[str, Element] = {}

    def xml(self, kind: str) -> Element:
        """A part such as `styles` or `footnotes`. It is empty if the document has none."""
        if kind not in self._parsed:
            self._parsed[kind] = self.archive.xml(self.targets.get(kind, f"word/{kind}.xml"))
        return self._parsed[kind]


def _targets(archive: Archive, part: str) -> dict[str, str]:
    """What a part refers to, by id and by kind."""
    folder, name = posixpath.split(part)
    targets = {}
    for link in archive.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
        target = link.get("Target", "")
        target = target if link.get("TargetMode") == "External" else beside(part, target)
        targets[link.get("Id", "")] = targets[link.get("Type", "").rpartition("/")[2]] = target
    return targets


def paragraphs_in(holder: Element) -> Iterator[Element]:
    """Yields the paragraphs that a reader would see in an element, with those in its tables."""
    for child in holder:
        if child.tag == "p":
            yield child
        elif child.tag not in UNSEEN:
            yield from paragraphs_in(child)
