"""Finds a quote in a text, however its copier has changed the case, spacing and punctuation."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.notes.note import Span
from vellum.desks.book.notes.printed import Printed, tokens_in

_LETTER = regex(r"[^\W_]")
_NOT_LETTERS = regex(r"[\W_]+")
_LEFT_OUT = regex(r"\[?(?:…|\. ?\. ?\.)\]?")
_MOST_LEFT_OUT = 3000
"""How many letters an ellipsis in a quote may stand for."""
_SEED = 10
"""A passage that is much like a quote has a run of this many of its letters."""
_LIKE = 80
"""Out of 100."""
_MOST_TRIED = 20_000
MOST_PLACES = 20
"""A quote that stands in so many places says nothing of where it is from."""


class Found(NamedTuple):
    """Where a quote stands."""

    spans: tuple[Span, ...]
    is_verbatim: bool = True


def letters_of(text: str) -> str:
    """The letters and digits of a text, in lower case."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFC", text).lower()).replace("ς", "σ")


def shared_context(
    first: tuple[Sequence[str], Sequence[str]], second: tuple[Sequence[str], Sequence[str]]
) -> int:
    """How much is the same right beside two places. Each is given as what is before and after."""
    from rapidfuzz.distance import Postfix, Prefix

    return Postfix.similarity(first[0], second[0]) + Prefix.similarity(first[1], second[1])


class Letters:
    """The letters of some passages in one string, to be searched."""

    def __init__(self, printed: Printed, passages: Sequence[int]) -> None:
        self._printed, self._passages = printed, passages
        each = [letters_of(printed.words(at)) for at in passages]
        self._starts = [0, *accumulate(map(len, each))]
        self._text = "".join(each)

    def places_of(self, quote: str, before: str = "", after: str = "") -> list[Found]:
        """Where a quote stands, up to `MOST_PLACES`. With a context, only where that fits best."""
        letters = letters_of(quote)
        if not self._text:
            return []
        if before or after:
            ranges = self._in_context(letters, letters_of(before), letters_of(after))
        else:
            places = self._ranges(letters)
            if quote.isascii() and len(letters) <= 2 * _SEED:
                # Else `he ran` would be found in `the rank`.
                edges = self._word_edges
                places = (each for each in places if each.start in edges and each.stop in edges)
            ranges = list(islice(places, MOST_PLACES)) or self._with_gaps(quote)
        return [Found(self._spans(each, quote)) for each in ranges[:MOST_PLACES]]

    @cached_property
    def _word_edges(self) -> set[int]:
        """The places among the letters at which a word starts or ends."""
        edges = set(self._starts)
        for start, at in zip(self._starts, self._passages, strict=False):
            words = _NOT_LETTERS.split(self._printed.words(at))
            edges.update(accumulate(map(len, words), initial=start))
        return edges

    def _ranges(self, letters: str, start: int = 0, stop: int | None = None) -> Iterator[range]:
        at = self._text.find(letters, start, stop) if letters else -1
        while at >= 0:
            yield range(at, at + len(letters))
            at = self._text.find(letters, at + 1, stop)

    def _in_context(self, letters: str, before: str, after: str) -> list[range]:
        whole = self._ranges(before + letters + after)
        if in_full := [each[len(before) : len(before) + len(letters)] for each in whole]:
            return in_full

        def fit(place: range) -> int:
            above = self._text[max(place.start - len(before), 0) : place.start]
            below = self._text[place.stop : place.stop + len(after)]
            return shared_context((above, below), (before, after))

        if letters:
            places = list(islice(self._ranges(letters), _MOST_TRIED))
        else:  # A mark of punctuation is known only by what stands beside it.
            places = [range(each.stop, each.stop) for each in self._ranges(before[-_SEED:])]
            places += (range(each.start, each.start) for each in self._ranges(after[:_SEED]))
        fits = {place: fit(place) for place in places}
        best = max(fits.values(), default=0)
        return [place for place in fits if fits[place] == best]

    def _with_gaps(self, quote: str) -> list[range]:
        """Where a quote stands from which an ellipsis has left something out."""
        pieces = list(filter(None, map(letters_of, _LEFT_OUT.split(quote))))
        if len(pieces) < 2:
            return []
        places = []
        for first in islice(self._ranges(pieces[0]), _MOST_TRIED):
            last: range | None = first
            for piece in pieces[1:]:
                last = last and next(
                    self._ranges(piece, last.stop, last.stop + _MOST_LEFT_OUT), None
                )
            if last:
                places.append(range(first.start, last.stop))
            if len(places) > 10 * MOST_PLACES:
                break
        # A common opening word also stands further up, and the nearest one is meant.
        return list({place.stop: place for place in places}.values())

    def likest(self, quote: str) -> Found | None:
        """The words that are most like a quote which is not there, if any are much like it."""
        from rapidfuzz.fuzz import partial_ratio_alignment

        letters = letters_of(quote)
        if len(letters) < 2 * _SEED:
            return None
        step = max(len(letters) // 12, _SEED // 2)
        seeds = [(at, letters[at : at + _SEED]) for at in range(0, len(letters) - _SEED + 1, step)]
        starts = {each.start - at for at, seed in seeds for each in islice(self._ranges(seed), 20)}
        best, place = 0.0, None
        for start in sorted(starts):
            opening = max(start - len(letters) // 2, 0)
            window = self._text[opening : start + len(letters) * 3 // 2]
            fit = partial_ratio_alignment(letters, window, score_cutoff=_LIKE)
            if fit and fit.score > best and len(window) * 100 >= len(letters) * _LIKE:
                best, place = fit.score, range(opening + fit.dest_start, opening + fit.dest_end)
        return Found(self._spans(place, ""), is_verbatim=False) if place else None

    def _spans(self, place: range, quote: str) -> tuple[Span, ...]:
        """The printed words at a place, with the punctuation that opens and closes the quote."""
        if not place:
            return (self._between_letters(place.start, quote.strip()),)
        first, start = self._printed_at(place.start)
        last, end = self._printed_at(place.stop - 1)
        opening, closing = _marks(quote.strip()), _marks(quote.strip()[::-1])
        spans = []
        for index in range(first, last + 1):
            words = self._printed.words(self._passages[index])
            above = _marks(words[:start][::-1])[: len(opening)].rstrip()
            below = _marks(words[end + 1 :])[: len(closing)].rstrip()
            begins = start - len(above) if index == first else 0
            ends = end + 1 + len(below) if index == last else len(words)
            spans.append(Span(self._passages[index], begins, ends))
        return tuple(span for span in spans if span.end > span.start)

    def _between_letters(self, at: int, marks: str) -> Span:
        """The span of some punctuation that stands before a letter, or after the last one."""
        first, above = self._printed_at(max(at - 1, 0))
        last, below = self._printed_at(min(at, len(self._text) - 1))
        for index in range(first, last + 1):
            words = self._printed.words(self._passages[index])
            start = above if index == first and at else 0
            end = below if index == last and at < len(self._text) else len(words)
            for token, offset in tokens_in(words[start:end]):
                if (token, 0) in tokens_in(marks):
                    return Span(self._passages[index], start + offset, start + offset + 1)
        return Span(self._passages[first], above, above + 1)

    def _printed_at(self, letter: int) -> tuple[int, int]:
        """The passage that holds a letter, and its offset in the printed words."""
        index = bisect_right(self._starts, letter) - 1
        words = self._printed.words(self._passages[index])
        found = next(islice(_LETTER.finditer(words), letter - self._starts[index], None), None)
        return index, found.start() if found else len(words) - 1


def _marks(text: str) -> str:
    """The punctuation and spaces with which a text opens."""
    found = _NOT_LETTERS.match(text)
    return found[0] if found else ""


class Searcher:
    """Searches one text, a page at a time or whole."""

    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        self._letters: dict[int | None, Letters] = {}

    def letters(self, page: int | None = None) -> Letters:
        """The letters of a page, or of the whole text."""
        if page not in self._letters:
            pages = range(len(self.printed.text.pages)) if page is None else (page,)
            passages = [at for each in pages for at in self.printed.reading_order(each)]
            self._letters[page] = Letters(self.printed, passages)
        return self._letters[page]

    def find(self, quote: str, page: int | None, before: str = "", after: str = "") -> list[Found]:
        """The places that a quote may be from: in its page if it is there, or else anywhere."""
        scopes = dict.fromkeys((page, None))
        for scope in scopes:
            if places := self.letters(scope).places_of(quote, before, after):
                return places
        for scope in scopes:
            if likest := self.letters(scope).likest(quote):
                return [likest]
        return []
