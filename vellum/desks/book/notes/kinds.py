"""What the app and the map bring out: each kind's symbol and feeling, and where readers agree."""

from collections.abc import Iterable
from typing import Literal

from vellum.desks.book.notes.note import ISSUE, PUT_DOWN, Group, Note, Span

Feeling = Literal["stumble", "love", "other"]

_STUMBLES = ("confused", "bored", PUT_DOWN)
_SYMBOLS = {
    "confused": "?",
    "bored": "z",
    PUT_DOWN: "✗",
    "loved": "♥",
    "typo": "^",
    "change": "±",
    **dict.fromkeys((ISSUE, "blocker", "warning", "suggestion"), "◆"),
}


def symbol_of(label: str) -> str:
    """One character for a note's label."""
    return _SYMBOLS.get(label, "¶")


def feeling_of(label: str) -> Feeling:
    """Whether a note's label says that the reader stumbled, loved it, or neither."""
    if label in _STUMBLES:
        return "stumble"
    return "love" if label == "loved" else "other"


def readers_who(feeling: Feeling, notes: Iterable[Note]) -> set[str]:
    """The readers who felt so in any of these notes."""
    return {note.reader for note in notes if feeling_of(note.label) == feeling}


def most_shared(groups: Iterable[Group]) -> list[Group]:
    """The passages that several readers marked: most readers first, and then most stumbles."""
    shared = (group for group in groups if group.spans and len(group.readers) > 1)
    return sorted(shared, key=lambda g: (-len(g.readers), -len(readers_who("stumble", g.notes))))


def most_marked_words(group: Group) -> tuple[Span, ...]:
    """The words of the note that overlaps most others on its passage."""

    def overlaps(note: Note) -> int:
        theirs = (span for other in group.notes for span in other.place.spans)
        own = note.place.spans[0]
        return sum(
            s.passage == own.passage and s.start < own.end and own.start < s.end for s in theirs
        )

    return max(group.notes, key=overlaps).place.spans
