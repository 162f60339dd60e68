"""Groups the notes that are on the same passage."""

from collections.abc import Iterable

from vellum.desks.book.notes.note import Group, Note
from vellum.desks.book.notes.printed import joined


def grouped(notes: Iterable[Note]) -> list[Group]:
    """Groups notes, given in reading order, by the paragraph in which they start.

    Readers who stumble over one thing seldom select the very same words.
    """
    groups: dict[object, list[Note]] = {}
    for note in notes:
        spans = note.place.spans
        groups.setdefault(spans[0].passage if spans else note.id, []).append(note)
    return [
        Group(tuple(each), tuple(joined([span for note in each for span in note.place.spans])))
        for each in groups.values()
    ]
