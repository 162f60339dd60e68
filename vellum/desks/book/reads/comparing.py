"""How one version of a book's passages differs from an earlier one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from vellum.desks.book.prose.diff import words_changed
from vellum.desks.book.prose.matching import match
from vellum.desks.book.reads.passages import BookText

LEAST_ALLOWANCE = 50
"""Words. Texts that differ by no more are near, however short they are."""


class Rewording(NamedTuple):
    """Passages, and the other passages that they became."""

    old: Sequence[int]
    new: Sequence[int]


class Size(NamedTuple):
    """How many words were put in and taken out."""

    put_in: int = 0
    taken_out: int = 0

    @property
    def difference(self) -> int:
        return max(self)


def total(sizes: Iterable[Size]) -> Size:
    return Size(*map(sum, zip(*sizes, strict=True)))


def allowance(words: int, share: float) -> int:
    """The most by which a text of this length may differ, under a limit of this share."""
    return max(LEAST_ALLOWANCE, int(round(words * share, 6)))


class Comparison:
    """Says what each passage of the old text has become, wherever it has moved."""

    def __init__(self, old: BookText, new: BookText, pages: Sequence[int] = ()) -> None:
        """If `pages` are given, the old text is looked for only in those of the new."""
        self.old, self.new = old, new
        self.same: dict[int, int] = {}
        """The old index of each passage that is as it was, by its new one."""
        self.reworded: dict[int, Rewording] = {}
        """By the new index of each passage in it."""
        within = sorted(at for page in pages for at in new.by_page[page] if at in new.prose)
        self._match_prose(within if pages else new.prose)
        others = {(p.kind, p.key): at for at, p in enumerate(old.passages) if at not in old.prose}
        for at in range(len(new.prose), len(new.passages)):
            if (kept := others.get((new.passages[at].kind, new.keys[at]))) is not None:
                self.same[at] = kept
        self._sizes: dict[int, Size] = {}

    def _match_prose(self, within: Sequence[int]) -> None:
        before = self.old.keys[: len(self.old.prose)]
        after = [self.new.keys[at] for at in within]
        # Most often little has changed, and the matcher need see only the stretch between.
        start = _alike_from_the_start(before, after)
        end = _alike_from_the_start(before[start:][::-1], after[start:][::-1])
        old, new = range(start, len(before) - end), within[start : len(after) - end]
        self.same.update(zip(within[:start], range(start), strict=True))
        self.same.update(zip(within[len(after) - end :], range(old.stop, len(before)), strict=True))
        for link in match(before[start : old.stop], after[start : start + len(new)]).links:
            if link.is_same:
                self.same[new[link.new.start]] = old[link.old.start]
            else:
                rewording = Rewording(
                    old[link.old.start : link.old.stop], new[link.new.start : link.new.stop]
                )
                self.reworded.update(dict.fromkeys(rewording.new, rewording))

    def olds_of(self, new: int) -> Sequence[int]:
        """The passages that this one was, as it is or in other words."""
        if new in self.same:
            return (self.same[new],)
        return self.reworded[new].old if new in self.reworded else ()

    @cached_property
    def heirs(self) -> dict[int, Sequence[int]]:
        """What each old passage has become. One that was cut is left out."""
        heirs: dict[int, Sequence[int]] = {old: (new,) for new, old in self.same.items()}
        return heirs | {old: each.new for each in self.reworded.values() for old in each.old}

    @property
    def rewordings(self) -> Iterator[Rewording]:
        return (each for at, each in self.reworded.items() if at == each.new[0])

    @cached_property
    def cut(self) -> list[int]:
        return [at for at in self.old.prose if at not in self.heirs]

    @cached_property
    def added(self) -> list[int]:
        return [at for at in self.new.prose if at not in self.same and at not in self.reworded]

    def size_of(self, rewording: Rewording) -> Size:
        first = rewording.new[0]
        if first not in self._sizes:
            before = " ".join(self.old.keys[at] for at in rewording.old)
            after = " ".join(self.new.keys[at] for at in rewording.new)
            size = Size(*words_changed(before, after))
            self._sizes[first] = (
                size if size.difference else Size(1, 1)
            )  # It was only split or joined.
        return self._sizes[first]

    @cached_property
    def size(self) -> Size:
        """What was put in and taken out of the chapters, moves aside."""
        old, new = self.old, self.new
        sizes = [self.size_of(each) for each in self.rewordings if new.in_chapter(each.new[0])]
        put_in = sum(new.passages[at].words for at in self.added if new.in_chapter(at))
        taken_out = sum(old.passages[at].words for at in self.cut if old.in_chapter(at))
        return total((*sizes, Size(put_in, taken_out)))

    @cached_property
    def homes(self) -> dict[int, int]:
        """The old page that each paragraph and footnote belongs to.

        A new one belongs with the one above it in its page, or else below. In a page that is all
        new, it has none.
        """
        homes: dict[int, int] = {}
        for indexes in self.new.by_page:
            prose = [at for at in indexes if at in self.new.prose]
            olds = [self.olds_of(at) for at in prose]
            home = next((self.old.passages[each[0]].page for each in olds if each), None)
            for at, each in zip(prose, olds, strict=True):
                home = self.old.passages[each[0]].page if each else home
                if home is not None:
                    homes[at] = home
        return homes

    def size_of_page(self, page: int) -> Size:
        """What was put in and taken out of one old page, wherever its paragraphs are now."""
        old, new = self.old, self.new
        sizes = [self.size_of(r) for r in self.rewordings if old.passages[r.old[0]].page == page]
        put_in = sum(new.passages[at].words for at in self.added if self.homes.get(at) == page)
        taken_out = sum(old.passages[at].words for at in self.cut if old.passages[at].page == page)
        return total((*sizes, Size(put_in, taken_out)))

    def words_kept(self, page: int) -> Counter[int]:
        """How many words of one old page each new page holds."""
        kept: Counter[int] = Counter()
        for old in self.old.by_page[page]:
            if old in self.old.prose and (heirs := self.heirs.get(old)):
                rewording = self.reworded.get(heirs[0])
                lost = self.size_of(rewording).taken_out if rewording else 0
                kept[self.new.passages[heirs[0]].page] += max(
                    self.old.passages[old].words - lost, 0
                )
        return kept


def _alike_from_the_start(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
