"""What has changed in the prose since it was read, word by word, and whether that is little."""

from typing import NamedTuple

from vellum.core.wording import listed
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.diff import DELETED, INSERTED, DiffPiece, changed_passages
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.history import Reading, reading_of
from vellum.desks.book.reads.sealed import is_same_story, sealed_text

LEAST_ALLOWANCE = 50


class ChapterChange(NamedTuple):
    """How one chapter differs from the text that was read."""

    chapter: int
    name: str
    passages: tuple[tuple[DiffPiece, ...], ...]
    """Each run of paragraphs that changed."""
    allowance: int
    """The most words by which it may differ, if its verdict is to be carried."""

    def words(self, kind: str) -> int:
        """Counts the inserted or the deleted words.

        A change to punctuation alone counts as one word.
        """
        pieces = (piece for passage in self.passages for piece in passage if piece.kind == kind)
        return sum(max(count_words(piece.text), 1) for piece in pieces)

    @property
    def difference(self) -> int:
        """The words inserted or the words deleted, whichever are more."""
        return max(self.words(INSERTED), self.words(DELETED))


class Changes(NamedTuple):
    """All that has changed since one reading."""

    reading: Reading
    chapters: tuple[ChapterChange, ...]
    rearranged: str
    """How the list of chapters changed, if it did."""

    @property
    def obstacle(self) -> str:
        """Why the verdict cannot be carried over these changes. Empty if it can."""
        excess = (
            f"{c.name} differs by {c.difference:,} words ({c.allowance:,} are allowed)"
            for c in self.chapters
            if c.difference > c.allowance
        )
        return self.rearranged or next(excess, "")


def changes_since(read: Read) -> list[Changes]:
    """What has changed since each reading that the report rests on, or that a carry could add."""
    readings = read.readings
    if read.completions and read.history.is_pooled and read.history.answers:
        readings = [reading_of(answer) for answer in read.history.answers]
    return [_changes(read, reading) for reading in readings]


def _as_printed(read: Read, names: list[str]) -> str:
    """Lists the parts of a seal by what the book prints for them."""
    printed = read.book.printed
    return ", ".join(printed.short(int(name)) if name.isdecimal() else name for name in names)


def _changes(read: Read, reading: Reading) -> Changes:
    if read.history.is_present(reading.seal):
        return Changes(reading, (), "")
    then = {part.name: part for part in reading.seal.parts}
    now = {part.name: part for part in read.subject.parts(read.book)}
    old_hashes = {part.hash for part in then.values()}
    differing = [
        name
        for name in now
        if name in then and not is_same_story(read.book, then[name], now[name].hash)
    ]
    moved = [name for name in differing if now[name].hash in old_hashes]
    chapters = []
    for name in differing:
        if name in moved:
            continue
        old = sealed_text(read.book, then[name])
        allowance = max(LEAST_ALLOWANCE, int(count_words(old) * read.book.config.carry_limit))
        passages = tuple(changed_passages(old, now[name].text))
        number = int(name)
        chapters.append(ChapterChange(number, read.book.chapter_name(number), passages, allowance))
    rearrangements = {
        "added": [name for name in now if name not in then],
        "removed": [name for name in then if name not in now],
        "reordered": moved,
    }
    words = [
        f"{verb} ({_as_printed(read, names)})" for verb, names in rearrangements.items() if names
    ]
    return Changes(reading, tuple(chapters), f"chapters were {listed(words)}" if words else "")
