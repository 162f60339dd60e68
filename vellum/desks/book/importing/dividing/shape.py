"""The sizes of a manuscript's chapters and matter, and whether a book could have them."""

from collections.abc import Iterator, Sequence
from statistics import median

from vellum.core.wording import counted, shortened
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.headings import Rank

LONGEST_STORY = 20_000
"""Words. Up to here, a text with no headings is taken for a short story."""
_LONGEST_AVERAGE = 30_000
_LONGEST_CHAPTER = 45_000
_GIANT = 20
"""A chapter so many times as long as the rest holds others whose headings were missed."""
_SMALLEST_GIANT = 5_000
_LEAST_MATTER = 1_000
_PLACEHOLDER = 50
"""Words. After the last written chapter, one with fewer only holds a place."""
_MANY = 10
_FRAGMENT = 12
"""Words. Many chapters as short as this are a list of synopses or of contents."""


class Shape:
    """Measures the pieces that a manuscript was divided into."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.chapters = [piece for piece in pieces if piece.division == BODY]
        self.sizes = [piece.source_words for piece in self.chapters]
        self.matter = sum(piece.source_words for piece in pieces if piece.division != BODY)
        self.words = sum(self.sizes) + self.matter
        least = min(_PLACEHOLDER, max(self.sizes, default=0) // _GIANT)
        last = max((at for at, size in enumerate(self.sizes) if size > least), default=-1)
        self._begun = self.sizes[: last + 1]
        self.written = [size for size in self._begun if size]
        """The sizes of the chapters that are neither empty nor placeholders at the end."""
        self.gaps = self._begun.count(0)
        """How many empty chapters stand before the last one that is written."""

    @property
    def share(self) -> float:
        """The share of its words that are in chapters."""
        return sum(self.sizes) / self.words if self.words else 1

    @property
    def doubts(self) -> list[str]:
        """Why it is no plausible book, each as a clause. Empty if it is one."""
        return [*self._too_long(), *self._too_little()]

    def _too_long(self) -> Iterator[str]:
        words, count = sum(self.written), len(self.written)
        if not count:
            return
        longest = max(self.sizes)
        giant = self.chapters[self.sizes.index(longest)]
        name = f"“{shortened(giant.name, 40)}”" if giant.name else "one chapter"
        rest = [
            size
            for piece, size in zip(self.chapters, self._begun, strict=False)
            if size and piece is not giant and piece.heading.form is not Rank.NAMED
        ]
        if not rest and longest > LONGEST_STORY:
            yield f"{longest:,} words are in one chapter"
        elif rest and longest >= max(median(rest) * _GIANT, _SMALLEST_GIANT):
            yield f"{name} is {longest / median(rest):,.0f} times as long as the rest"
        elif words / count > _LONGEST_AVERAGE:
            yield f"its chapters have about {round(words / count, -3):,.0f} words each"
        elif longest > _LONGEST_CHAPTER:
            yield f"{name} has {longest:,} words"

    def _too_little(self) -> Iterator[str]:
        if self.share < 0.5 and (self.matter >= _LEAST_MATTER or not self.written):
            yield f"{1 - self.share:.0%} of the words are in front or back matter"
        elif not self.written:
            yield "every chapter is empty"
        if self.gaps > 2 and self.gaps * 4 > len(self._begun):
            yield f"{self.sizes.count(0)} of its {len(self.sizes)} chapters are empty"
        elif len(self.written) >= _MANY and sum(self.written) < len(self.written) * _FRAGMENT:
            yield f"its {len(self.sizes)} chapters have {counted(sum(self.sizes), 'word')} in all"
