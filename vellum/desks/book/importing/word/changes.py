"""Describes a Word document's tracked changes, and accepts or rejects each in its XML.

Afterwards the only mark left is `del`, around whatever is not part of the text.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from vellum.core.patterns import regex
from vellum.desks.book.importing.tracked import ChangeKind, TrackedChange
from vellum.desks.book.importing.word.revisions import (
    ADDING,
    FORMATTING,
    Mark,
    Revision,
    RevisionFinder,
    Stretch,
    has_marks,
)
from vellum.desks.book.importing.word.styles import is_on, stated
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.prose.diff import DELETED, INSERTED, SAME, DiffPiece, in_context

_REASONS = {"del": "tracked deletions", "ins": "rejected insertions", "moveFrom": "", "moveTo": ""}
"""Why words are left out. Those of a move are not: they stand in their other place."""
_REACH = 200
_BETWEEN_WORDS = regex(rf"[\W{HAN_AND_KANA}]")
_LOOKS = {"i": "italic", "b": "bold", "u": "underlined", "strike": "struck out"}


class TrackedDocument:
    """A document's tracked changes, in reading order, with those in its notes last."""

    def __init__(self, body: Element, notes: list[Element]) -> None:
        self._revisions: list[Revision] = []
        self._stretches: list[Stretch] = []
        if any(map(has_marks, (body, *notes))):
            found = RevisionFinder(body, notes)
            # Marks around nothing that a reader sees, such as a field's code, are just accepted.
            for unseen in (each for each in found.revisions if not each.stretches):
                _settle(unseen, is_accepted=True)
            self._revisions = [each for each in found.revisions if each.stretches]
            self._stretches = found.stretches
        self.changes = [self._described(revision) for revision in self._revisions]

    def settle(self, decisions: Sequence[bool]) -> None:
        """Accepts or rejects each of the `changes`."""
        for revision, is_accepted in zip(self._revisions, decisions, strict=True):
            _settle(revision, is_accepted=is_accepted)

    def _described(self, revision: Revision) -> TrackedChange:
        places = [self._place(revision, span) for span in unbroken(revision.stretches)]
        passages = tuple(tuple(in_context(place)) for place in places)
        if all(mark.element.tag in FORMATTING for mark in revision.marks):
            kind = ChangeKind.FORMATTING
            old, new = looks_of(revision.marks[0])
        else:
            kind = _kind(revision, places)
            old, new = _words(places[0], without=INSERTED), _words(places[0], without=DELETED)
        return TrackedChange(kind, revision.author, old, new, revision.heading, passages)

    def _place(self, revision: Revision, span: range) -> list[DiffPiece]:
        """One place of a change, between the rest of its paragraph on either side."""
        pieces = [_piece(self._stretches[index], revision) for index in span]
        joined = [
            DiffPiece(kind, "".join(piece.text for piece in run))
            for kind, run in groupby(pieces, key=lambda piece: piece.kind)
        ]
        before = "".join(reversed(list(self._beside(range(span.start - 1, -1, -1)))))
        after = ""
        if not self._stretches[span[-1]].ends_paragraph or not pieces[:-1]:
            after = "".join(self._beside(range(span.stop, len(self._stretches))))
        return [DiffPiece(SAME, before), *joined, DiffPiece(SAME, after)]

    def _beside(self, indexes: range) -> Iterator[str]:
        """Yields the text up to the paragraph's edge, as if other changes were accepted."""
        length = 0
        for index in indexes[:_REACH]:
            stretch = self._stretches[index]
            if stretch.ends_paragraph or length > _REACH:
                return
            if not stretch.removed_by:
                length += len(stretch.text)
                yield stretch.text


def unbroken(indexes: list[int]) -> Iterator[range]:
    """Yields each unbroken run of the numbers."""
    for _, run in groupby(enumerate(sorted(set(indexes))), key=lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        yield range(numbers[0], numbers[-1] + 1)


def _piece(stretch: Stretch, revision: Revision) -> DiffPiece:
    """A stretch as a change shows it. Text that is only formatted anew is marked as inserted."""
    return DiffPiece(DELETED if stretch.removed_by is revision else INSERTED, stretch.text)


def _kind(revision: Revision, places: list[list[DiffPiece]]) -> ChangeKind:
    kinds = {piece.kind for place in places for piece in place}
    if revision.is_move:
        return ChangeKind.MOVE
    if INSERTED in kinds:
        return ChangeKind.REPLACEMENT if DELETED in kinds else ChangeKind.INSERTION
    return ChangeKind.DELETION


def _words(place: list[DiffPiece], without: str) -> str:
    """One side of a change, with the rest of any word that it starts or ends in."""
    before, *changed, after = place
    text = "".join(piece.text for piece in changed if piece.kind != without)
    head = tail = ""
    if any(piece.text[0].isalnum() for piece in changed[:2]):
        head = _BETWEEN_WORDS.split(before.text[-40:])[-1]
    if any(piece.text[-1].isalnum() for piece in changed[-2:]):
        tail = _BETWEEN_WORDS.split(after.text[:40])[0]
    return head + text + tail


def looks_of(formatting: Mark) -> tuple[str, str]:
    """Names the formatting before a tracked change of it, and after."""
    changed, settings = formatting
    return _look(changed.find(settings.tag)), _look(settings)


def _look(settings: Element | None) -> str:
    """Names the formatting of a run or a paragraph, as far as a book keeps it."""
    look = stated(settings)
    names = [name for setting, name in _LOOKS.items() if is_on(look, setting)]
    names += (look[each] for each in ("pStyle", "rStyle", "vertAlign", "jc") if each in look)
    return ", ".join(names) or "plain"


def _settle(revision: Revision, *, is_accepted: bool) -> None:
    for mark in revision.marks:
        tag = mark.element.tag
        if tag in FORMATTING:
            _settle_formatting(mark, is_accepted=is_accepted)
        elif (tag in ADDING) == is_accepted:
            mark.element.tag = "kept"
        else:
            _remove(mark, "" if revision.is_move else _REASONS[tag], is_cut=is_accepted)


def _remove(mark: Mark, reason: str, *, is_cut: bool) -> None:
    """Marks text as gone. What `is_cut` was once there, and the rest never was."""
    element, parent = mark
    settings = {"reason": reason, "cut": "yes" if is_cut else ""}
    element.tag = "del"
    element.attrib = settings
    if parent.tag != "tr":
        return
    for paragraph in list(parent.iter("p")):
        contents = list(paragraph)
        paragraph.clear()
        SubElement(paragraph, "del", settings | {"cut": "yes"}).extend(contents)


def _settle_formatting(mark: Mark, *, is_accepted: bool) -> None:
    changed, settings = mark
    settings.remove(changed)
    if not is_accepted:
        earlier = changed.find(settings.tag)
        # A paragraph's earlier settings leave out those of its end mark and its section.
        own = ("rPr", "sectPr")
        restored = [] if earlier is None else [each for each in earlier if each.tag not in own]
        settings[:] = restored + [each for each in settings if each.tag in own]
