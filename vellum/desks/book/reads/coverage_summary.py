"""Adds coverage up: each page's read, carried and unread words, and who read them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from vellum.core.wording import sentence_case
from vellum.desks.book.reads.coverage import Coverage
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gaps import Change
from vellum.desks.book.reads.passages import EDGE
from vellum.desks.book.reads.readings import Reading

State = Literal["read", "carried", "unread"]


class Stretch(NamedTuple):
    """Passages that follow one another in a page, and are all read, carried or unread."""

    state: State
    words: int
    line: int
    """Where it begins."""


class Share(NamedTuple):
    """How much of the present text one reader covers."""

    reader: str
    way: str
    """`round`, `editor` or `changes`."""
    words: int


class PageCoverage(NamedTuple):
    """One chapter, or one page of matter."""

    file: str
    name: str
    number: int | None
    stretches: list[Stretch]
    """In reading order."""
    readers: list[str]

    def words_that_are(self, state: State) -> int:
        return sum(each.words for each in self.stretches if each.state == state)

    @property
    def words(self) -> int:
        return sum(each.words for each in self.stretches)

    def to_json(self) -> dict[str, object]:
        return {
            "file": self.file,
            "chapter": self.number,
            "words": self.words,
            "read": self.words_that_are("read"),
            "carried": self.words_that_are("carried"),
            "unread": self.words_that_are("unread"),
            "readers": self.readers,
            "stretches": [each._asdict() for each in self.stretches],
        }


class UnreadPassage(NamedTuple):
    """A passage that nobody has read as it stands, or one beside a cut or a move."""

    file: str
    line: int
    words: int
    change: Change
    can_carry: bool


class CoverageSummary:
    """One read's coverage, in words. A passage counts whole, however little of it has changed."""

    def __init__(self, read: Read) -> None:
        self._read = read
        # With no round, only an editor or a reader of changes can have read anything.
        self._coverage = read.coverage or Coverage(read.book, read.subject, [])
        self._text = self._coverage.text

    @cached_property
    def _words(self) -> dict[int, int]:
        """The words of each passage that must be read."""
        passages, printed = self._text.passages, self._read.printed
        pages = {
            at for at, p in enumerate(self._text.pages) if printed is None or p.file in printed
        }
        scope = (at for at in self._coverage.scope if passages[at].page in pages)
        return {at: passages[at].words for at in scope}

    @cached_property
    def _unread(self) -> dict[int, UnreadPassage]:
        found: dict[int, UnreadPassage] = {}
        # A passage that has changed is called so, even if it also stands beside a cut.
        for each in sorted(self._coverage.unread, key=lambda each: each.gap.join is not None):
            for at in (at for at in each.gap.places if at in self._words):
                passage = self._text.passages[at]
                file, can_carry = self._text.pages[passage.page].file, bool(self._read.coverage)
                first = UnreadPassage(
                    file, passage.line, self._words[at], each.gap.change, can_carry
                )
                found.setdefault(at, first)
                if each.obstacle:
                    found[at] = found[at]._replace(can_carry=False)
        return found

    @cached_property
    def _states(self) -> dict[int, State]:
        states: dict[int, State] = dict.fromkeys(self._words, "read")
        carried = (at for gap, _ in self._coverage.carried for at in gap.places if at in states)
        states.update(dict.fromkeys(carried, "carried"))
        states.update(dict.fromkeys(self._unread, "unread"))
        return states

    def _in_order(self, indexes: Sequence[int]) -> list[int]:
        passages = self._text.passages
        return sorted(indexes, key=lambda at: (passages[at].page, passages[at].line))

    @property
    def passages(self) -> list[UnreadPassage]:
        """The unread passages, in reading order."""
        return [self._unread[at] for at in self._in_order(list(self._unread))]

    @property
    def words(self) -> int:
        return sum(self._words.values())

    def words_that_are(self, state: State) -> int:
        return sum(self._words[at] for at, own in self._states.items() if own == state)

    @cached_property
    def _reached(self) -> dict[tuple[str, str], set[int]]:
        """The read passages that each reader covers, by their name and their way."""
        coverage = self._coverage
        read = {at for at, state in self._states.items() if state == "read"}
        reached: dict[tuple[str, str], set[int]] = {}
        for reading in coverage.readings:
            own = reached.setdefault((reading.reader, reading.way), set())
            own.update(filter(reading.has_read, read), read.intersection(_beside_joins(reading)))
        if not coverage.is_unchanged:  # An editor also covers a mix of two wordings.
            for at, reading in coverage.gaps.readers.items():
                if at in read and reading.way == "editor":
                    reached[reading.reader, reading.way].add(at)
        return {who: own for who, own in reached.items() if own}

    @property
    def shares(self) -> list[Share]:
        """Who read what: the round's readers, then editors, then readers of changes."""
        return [
            Share(reader, way, sum(self._words[at] for at in own))
            for (reader, way), own in self._reached.items()
        ]

    @property
    def carried_by(self) -> Counter[str]:
        """The carried words, by the hash of the carry that signed for them."""
        carries = {at: record for gap, record in self._coverage.carried for at in gap.places}
        words: Counter[str] = Counter()
        for at, record in carries.items():
            if self._states.get(at) == "carried":
                words[record.hash] += self._words[at]
        return words

    @cached_property
    def pages(self) -> list[PageCoverage]:
        """The pages that hold anything to read, in the book's order."""
        pages = []
        for page, indexes in zip(self._text.pages, self._text.by_page, strict=True):
            if own := self._in_order([at for at in indexes if at in self._words]):
                name = page.file.rpartition("/")[2]
                if page.number is not None:
                    name = sentence_case(self._read.book.chapter_name(page.number))
                names = (who for (who, _), got in self._reached.items() if not got.isdisjoint(own))
                stretches, readers = list(self._stretches(own)), list(dict.fromkeys(names))
                pages.append(PageCoverage(page.file, name, page.number, stretches, readers))
        return pages

    def _stretches(self, indexes: Sequence[int]) -> Iterator[Stretch]:
        for state, group in groupby(indexes, self._states.__getitem__):
            own = list(group)
            words = sum(self._words[at] for at in own)
            yield Stretch(state, words, self._text.passages[own[0]].line)

    @property
    def sums(self) -> dict[str, int]:
        states: tuple[State, ...] = ("read", "carried", "unread")
        return {"words": self.words, **{state: self.words_that_are(state) for state in states}}


def _beside_joins(reading: Reading) -> Iterator[int]:
    """The present paragraphs on either side of the joins that a reader of changes was shown."""
    for join in reading.listed_joins or ():
        for old in (at for at in join if at != EDGE):
            yield from reading.comparison.heirs.get(old, ())
