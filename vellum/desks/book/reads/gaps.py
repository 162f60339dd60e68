"""Finds what a set of readings leaves unread: passages that are new or changed, and joins."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from vellum.desks.book.prose.diff import is_mix
from vellum.desks.book.reads.comparing import Size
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


class Gaps:
    """Holds the present text against these readings.

    `scope` is the passages that must be read. With `is_chapter` they are a blind read's, for which
    it does not matter what stands before and after the chapter.
    """

    def __init__(
        self, text: BookText, readings: Sequence[Reading], scope: Sequence[int], *, is_chapter: bool
    ) -> None:
        self._text, self._readings, self._is_chapter = text, readings, is_chapter
        self.readers: dict[int, Reading] = {}
        """For each passage that was read as it stands, the first who did."""
        unread = list(scope)
        for reading in readings:
            same, reached = reading.comparison.same, reading.reached
            read = (at for at in unread if at in same and (reached is None or same[at] in reached))
            self.readers |= dict.fromkeys(read, reading)
            unread = [at for at in unread if at not in self.readers]
        for reading in (each for each in readings if each.rival):
            self.readers |= {at: reading for at in unread if self._is_mix(reading, at)}
        unread = [at for at in unread if at not in self.readers]
        self.unknown = {at for at in unread if not any(each.knows(at) for each in readings)}
        """The passages that nobody has read in any wording."""
        self.joiners: set[Reading] = set()
        """The readings without which some join would be unread."""
        in_scope = set(scope)
        runs = (
            [at for at in run if at in in_scope and at not in self.unknown] for run in text.runs
        )
        joins = (join for run in runs if run for join in pairwise((EDGE, *run, EDGE)))
        self.all = [
            *self._unread(unread),
            *(self._unseen(j) for j in joins if not self._is_seen(j)),
        ]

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
        left = set(unread)
        for index in unread:
            if index in self.unknown:
                yield Gap("new", (index,), size=Size(self._text.passages[index].words))
            elif index in left:
                comparison = min(
                    (each.comparison for each in self._readings if each.knows(index)),
                    key=lambda each: each.size_of(each.reworded[index]).difference,
                )
                rewording = comparison.reworded[index]
                left -= set(rewording.new)
                before = "\n\n".join(comparison.old.passages[at].text for at in rewording.old)
                yield Gap("changed", tuple(rewording.new), before, comparison.size_of(rewording))

    def _is_seen(self, join: Join) -> bool:
        for reading in self._readings:
            if reading.has_seen(join):
                self.joiners.add(reading)
                return True
        return self._is_chapter and self._ends_well(join[0], 1) and self._ends_well(join[1], -1)

    def _ends_well(self, index: int, step: int) -> bool:
        """Whether a paragraph was seen to end its chapter, or to lead to where it leads now."""
        if index == EDGE:
            return True
        onward = (index, index + step) if step > 0 else (index + step, index)
        is_inside = index + step in self._text.paragraphs
        return any(
            r.saw_end(index, step) or (is_inside and r.has_seen(onward)) for r in self._readings
        )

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
        return min(cuts, key=lambda gap: gap.size, default=Gap("moved", places, join=join))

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
        between = list(
            range(above[-1] + 1 if above else run[0], below[0] if below else run[-1] + 1)
        )
        has_read_any = reading.listed_joins is None or any(
            reading.has_reached(at) for at in between
        )
        is_gone = not any(at in comparison.heirs for at in between)
        return between if has_read_any and is_gone else []
