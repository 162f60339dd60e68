"""Finds what a set of readings leaves unread: passages that are new or changed, and joins."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from vellum.desks.book.prose.diff import is_mix
from vellum.desks.book.reads.comparing import Size
from vellum.desks.book.reads.objections import Objection
from vellum.desks.book.reads.passages import EDGE, BookText
from vellum.desks.book.reads.readings import Join, Reading

Change = Literal["new", "changed", "cut", "moved"]


class Gap(NamedTuple):
    """Something in the present text that nobody has read as it stands."""

    change: Change
    places: tuple[int, ...]
    """The indexes of its passages. For a cut or a move, the paragraph on either side."""
    before: str = ""
    """The earlier wording, or what was cut, as Markdown."""
    size: Size = Size()
    join: Join | None = None
    cut_from: tuple[Reading, int] | None = None
    """The reading that had what was cut, and its first paragraph there."""


def in_reading_order(text: BookText, gap: Gap) -> tuple[int, int]:
    """A key by which to sort gaps."""
    first = text.passages[gap.places[0]]
    return first.page, first.line


class Gaps:
    """Holds the present text against these readings.

    `scope` is the passages that must be read. With `is_chapter` they are a blind read's, for which
    it does not matter what stands before and after the chapter.
    """

    def __init__(
        self,
        text: BookText,
        readings: Sequence[Reading],
        objections: Sequence[Objection],
        scope: Sequence[int],
        *,
        is_chapter: bool,
    ) -> None:
        self._text, self._readings, self._objections = text, readings, objections
        self._scope, self._is_chapter = set(scope), is_chapter
        self.readers = self._first_readers(scope)
        """For each passage that was read as it stands, the first who did."""
        unread = [at for at in scope if at not in self.readers]
        self.unknown = {at for at in unread if not any(each.knows(at) for each in readings)}
        """The passages that nobody has read in any wording."""
        self.joiners: set[Reading] = set()
        """The readings without which some join would be unread."""
        unseen = [join for join in self.joins(self.unknown) if not self._is_seen(join)]
        self.all = [*self._unread(unread), *map(self._unseen, unseen)]

    def joins(self, skipped: Collection[int]) -> Iterator[Join]:
        """The joins that must be read, once these paragraphs are passed over."""
        for run in self._text.runs:
            for is_in_scope, stretch in groupby(run, key=self._scope.__contains__):
                kept = [at for at in stretch if at not in skipped]
                if is_in_scope and kept:
                    yield from pairwise((EDGE, *kept, EDGE))

    def in_the_book(self, join: Join) -> Join:
        """A join, with a blind chapter's edge named by the paragraph beyond it, if there is one."""
        above, below = join
        if self._is_chapter and above == EDGE and self._is_in_chapters(below - 1):
            return below - 1, below
        if self._is_chapter and below == EDGE and self._is_in_chapters(above + 1):
            return above, above + 1
        return join

    def _is_in_chapters(self, index: int) -> bool:
        return index in self._text.paragraphs and self._text.in_chapter(index)

    def _first_readers(self, scope: Sequence[int]) -> dict[int, Reading]:
        readers: dict[int, Reading] = {}
        left = list(scope)
        for objection in self._objections:
            left = [at for at in left if not objection.refuses(at)]
        for reading in self._readings:
            readers |= dict.fromkeys(filter(reading.has_read, left), reading)
            left = [at for at in left if at not in readers]
        for reading in (each for each in self._readings if each.rival):
            readers |= {at: reading for at in left if self._is_mix(reading, at)}
        return readers

    def _is_mix(self, reading: Reading, index: int) -> bool:
        """Whether a passage has, at each place, one of two wordings that an editor saw."""
        own, rival = reading.comparison, reading.rival
        if rival is None or index not in own.reworded or index not in rival.reworded:
            return False
        if own.reworded[index].new != rival.reworded[index].new:
            return False
        first, second = (" ".join(c.old.keys[at] for at in c.olds_of(index)) for c in (own, rival))
        return is_mix(first, second, " ".join(own.new.keys[at] for at in own.reworded[index].new))

    def _unread(self, unread: Sequence[int]) -> Iterator[Gap]:
        done: set[int] = set()
        for index in unread:
            if index not in done:
                gap = self._changed(index)
                done.update(gap.places)
                yield gap

    def _changed(self, index: int) -> Gap:
        """An unread passage, set against the closest other wording of it that was read."""
        known = (each.comparison for each in self._readings if each.knows(index))
        earlier = [comparison for comparison in known if index in comparison.reworded]
        if not earlier:
            return Gap("new", (index,), size=Size(self._text.passages[index].words))
        comparison = min(earlier, key=lambda each: each.size_of(each.reworded[index]).difference)
        rewording = comparison.reworded[index]
        before = "\n\n".join(comparison.old.passages[at].text for at in rewording.old)
        return Gap("changed", tuple(rewording.new), before, comparison.size_of(rewording))

    def _is_seen(self, join: Join) -> bool:
        for objection in self._objections:
            if objection.refuses_join(self.in_the_book(join)):
                return False
        for reading in self._readings:
            if reading.has_seen(join) and not (
                self._is_stand_in(join[0], reading) or self._is_stand_in(join[1], reading)
            ):
                self.joiners.add(reading)
                return True
        return self._is_chapter and self._ends_well(join[0], 1) and self._ends_well(join[1], -1)

    def _is_stand_in(self, index: int, reading: Reading) -> bool:
        """Whether a paragraph read elsewhere has merely taken the place of one of theirs."""
        comparison = reading.comparison
        if index not in comparison.reworded or index not in self.readers:
            return False
        rewording, reader = comparison.reworded[index], self.readers[index]
        words = sum(comparison.new.passages[at].words for at in rewording.new)
        if comparison.size_of(rewording).put_in * 2 <= words:
            return False
        return any(reader.comparison.same.get(index) in join for join in reader.old_joins)

    def _ends_well(self, index: int, step: int) -> bool:
        """Whether a paragraph was seen to end its chapter, or to lead to where it leads now."""
        if index == EDGE:
            return True
        onward = self.in_the_book((index, EDGE) if step > 0 else (EDGE, index))
        return any(each.saw_end(index, step) or each.has_seen(onward) for each in self._readings)

    def _unseen(self, join: Join) -> Gap:
        """The gap at a join: a cut, if all that a reader had between the two is gone."""
        places = tuple(at for at in join if at != EDGE)
        cuts = []
        for reading in self._readings:
            if between := self._between(reading, join):
                passages = [reading.comparison.old.passages[at] for at in between]
                size = Size(0, sum(passage.words for passage in passages))
                before = "\n\n".join(passage.text for passage in passages)
                cuts.append(Gap("cut", places, before, size, join, (reading, between[0])))
        if cuts:
            return min(cuts, key=lambda gap: gap.size)
        if self._text.shares_page(*self.in_the_book(join)):  # Other prose has come between.
            places = join = self.in_the_book(join)
        return Gap("moved", places, join=join)

    def _between(self, reading: Reading, join: Join) -> list[int]:
        """The paragraphs that a reader had between these two, if every one of them is gone."""
        comparison, text = reading.comparison, reading.comparison.old
        above, below = (comparison.olds_of(at) for at in join)
        if (join[0] != EDGE and not above) or (join[1] != EDGE and not below):
            return []
        known = above[-1] if above else below[0]
        run = next((run for run in text.runs if run[0] <= known <= run[-1]), [])
        if self._is_chapter:
            run = [at for at in run if text.shares_page(at, known)]
        if not run or (above and below and not known < below[0] <= run[-1]):
            return []
        first = above[-1] + 1 if above else run[0]
        last = below[0] - 1 if below else run[-1]
        between = list(range(first, last + 1))
        has_read_any = reading.listed_joins is None or any(map(reading.has_reached, between))
        is_gone = not any(at in comparison.heirs for at in between)
        return between if has_read_any and is_gone else []
