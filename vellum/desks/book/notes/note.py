"""A note: what someone said about the book, where that now stands, and if it is dealt with."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

PUT_DOWN, FINDING, ISSUE = "put-down", "finding", "issue"
"""The kinds besides a remark's: a put-down point, a critic's finding and a cold read's issue."""
LOVED = "loved"
_FEW_WORDS = 30
"""Characters."""


class Status(StrEnum):
    OPEN = "open"
    DONE = "done"
    DECLINED = "declined"


class Anchor(StrEnum):
    """How the text that a note is about stands now."""

    EXACT = "exact"
    CHANGED = "changed"
    GONE = "gone"


class Span(NamedTuple):
    """Some characters of one passage's printed words. See `Printed`."""

    passage: int
    start: int
    end: int

    def is_beside(self, other: "Span") -> bool:
        """Whether the two overlap, or only a few words lie between them."""
        gap = max(self.start, other.start) - min(self.end, other.end)
        return self.passage == other.passage and gap <= _FEW_WORDS


class Place(NamedTuple):
    """Where a note belongs in the book as it is now."""

    anchor: Anchor = Anchor.EXACT
    file: str = ""
    """Empty for a note on the whole book, or if no trace of its place is left."""
    line: int | None = None
    chapter: int | None = None
    page: int | None = None
    """Its page's index in the present text, which counts the front matter too."""
    spans: tuple[Span, ...] = ()
    """The words that it is about, or what took their place. None if it is about no passage."""
    is_misquoted: bool = False
    """Whether its quote was not in the text at all."""


class Note(NamedTuple):
    id: str
    reader: str
    kind: str
    text: str
    """The reader's own words, as typed. A bare mark has none."""
    quote: str
    place: Place
    date: str = ""
    source: str = ""
    """Where it came from, in words: `beta read`, or a critic's file."""
    question: str = ""
    """The author's question, of which it is the answer."""
    status: Status = Status.OPEN
    reason: str = ""
    """Why the author declined it."""
    earlier: tuple[str, ...] = ()
    """What the reader wrote here before they reworded it."""
    blocker: str = ""
    """If it shuts the export, the step that opens it again."""
    severity: str = ""
    """A critic's severity, or a cold read's grade, in lower case."""
    is_praise: bool = False
    """Whether it says that its words work, and should be kept."""

    @property
    def label(self) -> str:
        """What it is shown as: its kind, but for a critic's finding, how much that matters."""
        if self.is_praise:
            return LOVED
        return self.severity if self.kind == FINDING else self.kind

    @property
    def is_perhaps_done(self) -> bool:
        """Whether it is open, asks for a change, and its passage has changed or gone since."""
        has_changed = self.place.anchor is not Anchor.EXACT and not self.place.is_misquoted
        return self.status is Status.OPEN and has_changed and not self.is_praise


class Group(NamedTuple):
    """The notes on one passage. A note that is on no passage is a group of its own."""

    notes: tuple[Note, ...]
    spans: tuple[Span, ...] = ()
    """All the words that they are about, one span to a passage."""

    @property
    def place(self) -> Place:
        return self.notes[0].place

    @property
    def readers(self) -> list[str]:
        return list(dict.fromkeys(note.reader for note in self.notes))

    @property
    def is_disputed(self) -> bool:
        """Whether one reader loved the very words that confused or bored another."""
        loved = [note for note in self.notes if note.is_praise]
        stumbled = [note for note in self.notes if note.kind in ("confused", "bored")]
        return any(
            first.is_beside(second)
            for one, other in product(loved, stumbled)
            if one.reader != other.reader
            for first, second in product(one.place.spans, other.place.spans)
        )
