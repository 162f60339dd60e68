"""What has changed in the prose since it was read, word by word, and whether that is little."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from vellum.book.prose.counting import HAN_AND_KANA, count_words
from vellum.book.reads.evidence import Read
from vellum.book.reads.history import Reading, reading_of
from vellum.book.reads.sealed import is_same_story, sealed_text
from vellum.core.wording import listed

LEAST_ALLOWANCE = 50
SAME, DELETED, INSERTED = "same", "deleted", "inserted"

_TOKEN = re.compile(rf"(?:[{HAN_AND_KANA}]|[—–]|--|(?:(?!--)[^\s—–{HAN_AND_KANA}])+)\s*|\s+")
_STRAIGHT = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_EXACT_UP_TO = 3000
"""Tokens. Past this, difflib's shortcut for common words keeps the comparison quick."""


class Piece(NamedTuple):
    kind: str
    text: str


class ChapterChange(NamedTuple):
    chapter: int
    passages: tuple[tuple[Piece, ...], ...]
    """Each run of paragraphs that changed."""
    allowance: int

    def words(self, kind: str) -> int:
        """A change to punctuation alone counts as one word."""
        pieces = (piece for passage in self.passages for piece in passage if piece.kind == kind)
        return sum(max(count_words(piece.text), 1) for piece in pieces)

    @property
    def difference(self) -> int:
        return max(self.words(INSERTED), self.words(DELETED))


class Changes(NamedTuple):
    reading: Reading
    chapters: tuple[ChapterChange, ...]
    rearranged: str
    """How the list of chapters changed, if it did."""

    @property
    def obstacle(self) -> str:
        """Why the verdict cannot be carried over these changes. Empty if it can."""
        excess = (
            f"chapter {c.chapter} differs by {c.difference:,} words ({c.allowance:,} are allowed)"
            for c in self.chapters
            if c.difference > c.allowance
        )
        return self.rearranged or next(excess, "")


def changes_since(read: Read) -> list[Changes]:
    """For each reading that the report rests on, or that carrying could add to it."""
    pool = read.history.answers if read.completions and read.history.is_pooled else None
    readings = [reading_of(answer) for answer in pool] if pool else read.readings
    return [_changes(read, reading) for reading in readings]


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
    for name in (name for name in differing if name not in moved):
        old = sealed_text(read.book, then[name])
        allowance = max(LEAST_ALLOWANCE, int(count_words(old) * read.book.config.carry_limit))
        chapters.append(
            ChapterChange(int(name), tuple(changed_passages(old, now[name].text)), allowance)
        )
    rearrangements = {
        "added": [name for name in now if name not in then],
        "removed": [name for name in then if name not in now],
        "reordered": moved,
    }
    words = [f"{verb} ({', '.join(names)})" for verb, names in rearrangements.items() if names]
    return Changes(reading, tuple(chapters), f"chapters were {listed(words)}" if words else "")


def changed_passages(old: str, new: str) -> Iterator[tuple[Piece, ...]]:
    before, after = old.split("\n\n"), new.split("\n\n")
    for tag, i1, i2, j1, j2 in _opcodes([*map(_plain, before)], [*map(_plain, after)]):
        if tag != "equal":
            yield tuple(_pieces("\n\n".join(before[i1:i2]), "\n\n".join(after[j1:j2])))


def _pieces(old: str, new: str) -> Iterator[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    for tag, i1, i2, j1, j2 in _opcodes([*map(_plain, before)], [*map(_plain, after)]):
        if tag != "equal" and i2 > i1:
            yield Piece(DELETED, "".join(before[i1:i2]))
        if j2 > j1:
            yield Piece(SAME if tag == "equal" else INSERTED, "".join(after[j1:j2]))


def _plain(text: str) -> str:
    """The export sets straight and curly quotes alike, so their style uses up no allowance."""
    return text.strip().translate(_STRAIGHT).replace("--", "—")


def _opcodes(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new, autojunk=len(new) > _EXACT_UP_TO).get_opcodes()


def in_context(passage: Sequence[Piece], reach: int = 160) -> Iterator[Piece]:
    """The passage with its unchanged text cut back to the sentences that changed."""
    for index, piece in enumerate(passage):
        if piece.kind != SAME:
            yield piece
            continue
        ends = [
            m.end() for m in re.finditer(r"[.!?。！？][”’\"')*_]*(?:\s+|(?<=[。！？]))", piece.text)
        ]
        head = min([*ends[:1], reach]) if index else 0
        tail = len(piece.text)
        if index < len(passage) - 1:
            tail = max([*ends[-1:], tail - reach, 0])
        if tail - head < reach // 4:
            yield piece
        else:
            yield Piece(SAME, f"{piece.text[:head]}… {piece.text[tail:]}")
