"""Finds the revision marks in a Word document, and gathers them into the changes an author sees."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.tracked import PARAGRAPH_MARK
from vellum.desks.book.importing.word.styles import stated

ADDING = ("ins", "moveTo")
REMOVING = ("del", "moveFrom")
FORMATTING = ("rPrChange", "pPrChange")
_MOVING = ("moveFrom", "moveTo")
_SKIPPED = ("pPr", "rPr", "trPr", "Fallback", "sdtPr", "rt")
_SHOWN_AS = {
    "tab": " ",
    "br": " ",
    "cr": " ",
    "noBreakHyphen": "-",
    "sym": "•",
    "blip": "[picture]",
}
_NOTE_REFERENCES = ("footnoteReference", "endnoteReference")
_SHORTEST_MOVE = 20
"""Characters. The same few words, cut here and typed there, are more likely two changes."""


class Mark(NamedTuple):
    """One revision mark in the XML, and the element that holds it."""

    element: Element
    parent: Element


@dataclass(eq=False)
class Revision:
    """The marks that make one change, and the stretches of text that they cover."""

    author: str
    heading: str
    marks: list[Mark] = field(default_factory=list)
    stretches: list[int] = field(default_factory=list)
    is_move: bool = False


class Stretch(NamedTuple):
    """Some text, with the change that added it and the one that removed it, if any."""

    text: str
    added_by: Revision | None = None
    removed_by: Revision | None = None
    ends_paragraph: bool = False


def has_marks(root: Element) -> bool:
    return any(next(root.iter(tag), None) is not None for tag in (*ADDING, *REMOVING, *FORMATTING))


class RevisionFinder:
    """Walks a document once. `revisions` are then its changes, and `stretches` all its text."""

    def __init__(self, body: Element, notes: list[Element]) -> None:
        self.revisions: list[Revision] = []
        self.stretches: list[Stretch] = []
        self.starts: dict[Element, int] = {}
        """For each element that was met, how many stretches come before it."""
        self._heading = ""
        # By author, the change that a mark continues if no untouched text has come between.
        self._editing: dict[str, Revision] = {}
        self._formatting: dict[str, Revision] = {}
        self._move_names: dict[str, str] = {}
        self._moves: dict[str, Revision] = {}
        self._citations: dict[tuple[str, str | None], tuple[str, Stretch]] = {}
        self._citation = Stretch("")
        """While a note is read: its marker, with which all its text came or went."""
        self._walk(body, Stretch(""))
        for note in notes:
            if cited := self._citations.get((f"{note.tag}Reference", note.get("id"))):
                self._heading, self._citation = cited
                self._editing.clear()
                self._walk(note, self._citation)
        self._pair_cuts_with_pastes()

    def _walk(self, holder: Element, state: Stretch) -> None:
        for child in holder:
            tag = child.tag
            self.starts[child] = len(self.stretches)
            if tag in ("t", "delText"):
                self._add(child.text or "", state)
            elif tag == "r":
                self._run(child, state)
            elif tag == "p":
                self._paragraph(child, state)
            elif tag in ADDING or tag in REMOVING:
                self._walk(child, self._within(Mark(child, holder), state))
            elif tag in ("moveFromRangeStart", "moveToRangeStart"):
                self._move_names[tag.removesuffix("RangeStart")] = child.get("name", "")
            elif tag in ("moveFromRangeEnd", "moveToRangeEnd"):
                self._move_names.pop(tag.removesuffix("RangeEnd"), None)
            elif tag in _NOTE_REFERENCES:
                self._citations[tag, child.get("id")] = self._heading, state
                self._add("[note]", state)
            elif tag in _SHOWN_AS:
                self._add(_SHOWN_AS[tag], state)
            elif tag == "tr":
                self._walk(child, self._marked_in(child.find("trPr"), child, state))
            elif tag not in _SKIPPED:
                self._walk(child, state)

    def _add(self, text: str, state: Stretch) -> None:
        if not text:
            return
        owners = [each for each in (state.added_by, state.removed_by) if each]
        for owner in owners:
            owner.stretches.append(len(self.stretches))
        if not owners:
            self._editing.clear()
        self.stretches.append(state._replace(text=text))

    def _new(self, author: str) -> Revision:
        self.revisions.append(Revision(author, self._heading))
        return self.revisions[-1]

    def _within(self, mark: Mark, state: Stretch, *, is_paragraph_end: bool = False) -> Stretch:
        """Files a mark under its change, and returns the state of the text that it covers."""
        tag, author = mark.element.tag, _author(mark.element)
        is_adding = tag in ADDING
        revision = self._citation.added_by if is_adding else self._citation.removed_by
        # LibreOffice names a move just inside its first mark, and Word just before it.
        if (start := mark.element.find(f"{tag}RangeStart")) is not None:
            self._move_names[tag] = start.get("name", "")
        name = self._move_names.get(tag, "") if tag in _MOVING else ""
        if revision is None and name:
            if name not in self._moves:
                self._moves[name] = self._new(author)
            revision = self._moves[name]
            revision.is_move = True
        elif revision is None:
            revision = self._editing.get(author)
            if revision is None or (revision.is_move and not is_paragraph_end):
                revision = self._new(author)
        self._editing[author] = revision
        revision.marks.append(mark)
        if is_adding:
            return state._replace(added_by=revision)
        return state._replace(removed_by=revision)

    def _marked_in(self, settings: Element | None, parent: Element, state: Stretch) -> Stretch:
        """The state of a paragraph's end or a table's row, whose marks are among its settings."""
        for element in () if settings is None else settings:
            if element.tag in ADDING or element.tag in REMOVING:
                state = self._within(Mark(element, parent), state, is_paragraph_end=True)
        return state

    def _run(self, run: Element, state: Stretch) -> None:
        first = len(self.stretches)
        self._walk(run, state)
        if first == len(self.stretches):
            return
        settings = run.find("rPr")
        changed = None if settings is None else settings.find("rPrChange")
        if settings is None or changed is None:
            self._formatting.clear()
            return
        author = _author(changed)
        revision = state.added_by
        if revision is None or revision.author != author:
            revision = self._formatting.get(author) or self._new(author)
            self._formatting[author] = revision
            revision.stretches += range(first, len(self.stretches))
        revision.marks.append(Mark(changed, settings))

    def _paragraph(self, paragraph: Element, state: Stretch) -> None:
        first = len(self.stretches)
        settings = paragraph.find("pPr")
        if stated(settings).get("pStyle", "").lower().startswith("heading"):
            words = (e.text or " " for e in paragraph.iter() if e.tag in ("t", "br"))
            self._heading = " ".join("".join(words).split()) or self._heading
        self._walk(paragraph, state)
        inside = self.stretches[first:]
        end = self._marked_in(paragraph.find("pPr/rPr"), paragraph, state)
        self._add(PARAGRAPH_MARK, end._replace(ends_paragraph=True))
        changed = paragraph.find("pPr/pPrChange")
        if settings is None or changed is None:
            return
        # The style of a paragraph that is all new comes and goes with it.
        revision = inside[0].added_by if inside else end.added_by
        if revision is None or any(each.added_by is not revision for each in inside):
            revision = self._new(_author(changed))
            revision.stretches += range(first, len(self.stretches))
        revision.marks.append(Mark(changed, settings))

    def _pair_cuts_with_pastes(self) -> None:
        """Makes one move of a deletion and an insertion of the same passage."""
        cuts = dict(self._only(REMOVING))
        pasted = set()
        for passage, paste in list(self._only(ADDING)):
            if cut := cuts.pop(passage, None):
                cut.is_move = True
                cut.marks += paste.marks
                cut.stretches = sorted(cut.stretches + paste.stretches)
                for index in paste.stretches:
                    self.stretches[index] = self.stretches[index]._replace(added_by=cut)
                pasted.add(paste)
        self.revisions = [revision for revision in self.revisions if revision not in pasted]

    def _only(self, tags: tuple[str, ...]) -> Iterator[tuple[tuple[str, str], Revision]]:
        """Yields, by author and text, each change of only these marks that may be half a move."""
        for revision in self.revisions:
            if all(mark.element.tag in tags for mark in revision.marks):
                text = "".join(self.stretches[index].text for index in revision.stretches)
                text = text.strip(f" {PARAGRAPH_MARK}")
                is_called_a_move = any(mark.element.tag in _MOVING for mark in revision.marks)
                if is_called_a_move or len(text) >= _SHORTEST_MOVE:
                    yield (revision.author, text), revision


def _author(mark: Element) -> str:
    return " ".join(mark.get("author", "").split()) or "someone unnamed"
