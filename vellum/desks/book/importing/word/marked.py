"""A Word document as plain text, with the places of its comments and tracked changes."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.archive import damaged
from vellum.desks.book.importing.word.parts import Parts
from vellum.desks.book.importing.word.revisions import RevisionFinder, Stretch

_WORDLESS = ("footnoteReference", "endnoteReference", "blip")
_NOBODY = ("author", "unknown", "unknown author", "microsoft office user", "someone unnamed")


class View(NamedTuple):
    """The document's text, one paragraph to a line, with its footnotes last."""

    text: str
    offsets: list[int]
    """Where each stretch begins in it, and then its length."""

    def span(self, stretches: range) -> range:
        return range(self.offsets[stretches.start], self.offsets[stretches.stop])


class Comment(NamedTuple):
    author: str
    text: str
    stretches: range | None
    """What it is about, which may be a mere point. None if it is tied to no place in the text."""


class MarkedDocument:
    """A document whose places are all given as indexes of its `stretches`."""

    def __init__(self, body: Element, notes: list[Element], comments: list[Element]) -> None:
        """`comments` holds the comments, and then what says which are replies."""
        found = RevisionFinder(body, notes)
        self.stretches = found.stretches
        self.revisions = found.revisions
        self._starts = found.starts
        self._notes = notes
        self._comments = comments

    @classmethod
    def of(cls, parts: Parts, body: Element | None = None) -> "MarkedDocument":
        """Reads an open document. `body` is for one that has been parsed already."""
        if body is None:
            body = parts.archive.xml(parts.main, required=True).find("body")
        if body is None:
            raise damaged(parts.archive.file, "it holds no Word document")
        notes = [*parts.xml("footnotes"), *parts.xml("endnotes")]
        return cls(body, notes, [*parts.xml("comments"), *parts.xml("commentsExtended")])

    def each(self, *tags: str) -> Iterator[tuple[Element, int]]:
        """Yields these elements in reading order, each with the stretch at which it stands."""
        return ((element, at) for element, at in self._starts.items() if element.tag in tags)

    def stretches_of(self, holder: Element) -> range:
        """The stretches of a run's or a paragraph's own text."""
        texts = (inner for inner in holder.iter() if inner.tag in ("t", "delText") and inner.text)
        places = [self._starts[inner] for inner in texts if inner in self._starts]
        return range(places[0], places[-1] + 1) if places else range(0)

    @cached_property
    def note_starts(self) -> dict[int, int]:
        """For the stretch at which each footnote begins, the one at which it is cited."""
        markers = self.each("footnoteReference", "endnoteReference")
        cited = {(marker.tag, marker.get("id")): at for marker, at in markers}
        return {
            self._starts[note[0]]: cited[f"{note.tag}Reference", note.get("id")]
            for note in self._notes
            if len(note) and note[0] in self._starts
        }

    @cached_property
    def printed(self) -> list[str]:
        """Each stretch's text. A footnote's marker or a picture has none."""
        texts = [
            "\n" if each.ends_paragraph else each.text.replace("\n", " ") for each in self.stretches
        ]
        for _, at in self.each(*_WORDLESS):
            texts[at] = ""
        return texts

    @cached_property
    def as_sent(self) -> View:
        """The text with every tracked change rejected."""
        return self._view(lambda stretch: stretch.added_by is None)

    @cached_property
    def as_changed(self) -> View:
        """The text with every tracked change accepted."""
        return self._view(lambda stretch: stretch.removed_by is None)

    def _view(self, is_shown: Callable[[Stretch], bool]) -> View:
        pairs = zip(self.printed, self.stretches, strict=True)
        texts = [text if is_shown(stretch) else "" for text, stretch in pairs]
        return View("".join(texts), list(accumulate(map(len, texts), initial=0)))

    @cached_property
    def comments(self) -> list[Comment]:
        """Every comment that says anything. A reply is about what its first comment is about."""
        places = self._comment_places()
        written = [element for element in self._comments if element.tag == "comment"]
        by_paragraph = {p.get("paraId"): each.get("id") for each in written for p in each.iter("p")}
        for link in self._comments:
            parent = by_paragraph.get(link.get("paraIdParent", ""))
            if parent in places:
                places[by_paragraph.get(link.get("paraId"))] = places[parent]
        comments = (
            Comment(person(each.get("author", "")), _said(each), places.get(each.get("id")))
            for each in written
        )
        return [comment for comment in comments if comment.text]

    def _comment_places(self) -> dict[str | None, range]:
        starts = {mark.get("id"): at for mark, at in self.each("commentRangeStart")}
        ends = {mark.get("id"): at for mark, at in self.each("commentReference")}
        ends |= {mark.get("id"): at for mark, at in self.each("commentRangeEnd")}
        places = {
            name: range(min(starts.get(name, end), end), end)
            for name, end in (starts | ends).items()
        }
        # LibreOffice saves a reply as a bare point, just after the comment that it answers.
        ending_at = {place.stop: place for place in places.values() if place}
        return {name: place or ending_at.get(place.stop, place) for name, place in places.items()}


def person(author: str) -> str:
    """The name on a comment or a change. Empty if it only stands in for one."""
    name = " ".join(author.split())
    return "" if name.lower() in _NOBODY else name


def _said(comment: Element) -> str:
    """A comment's words, with its own line breaks."""
    breaks = {"p": "\n", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
    pieces = []
    for inner in comment.iter():
        if inner.tag == "t":
            pieces.append(inner.text or "")
        elif inner.tag == "tab" and not inner.attrib:  # One with a position is only a tab stop.
            pieces.append("\t")
        else:
            pieces.append(breaks.get(inner.tag, ""))
    return "".join(pieces).strip()
