"""Follows a note's words from the text that its reader had to the book as it is now.

The paragraph matcher says what each paragraph has become. Within that, the words around a quote
tell it from the same words elsewhere.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.notes.note import Anchor, Span
from vellum.desks.book.notes.printed import Tokens, joined
from vellum.desks.book.notes.quotes import Searcher, letters_of, shared_context
from vellum.desks.book.prose.alignment import differences
from vellum.desks.book.reads.comparing import Comparison, allowance

_CONTEXT = 30
"""How many tokens on either side are weighed."""
_TELLING_TOKENS = 4
"""Fewer, with their context, may stand in a rewritten paragraph by chance."""
_TELLING_LETTERS = 24
"""Fewer may stand somewhere else in the book by chance."""
_MUCH_REVISED = 0.1
"""The share of a chapter that must change before a note on all of it is perhaps done."""


class Followed(NamedTuple):
    """What has become of some words."""

    anchor: Anchor
    spans: Sequence[Span] = ()
    near: Span | None = None
    """If there are no spans, the nearest place that is left."""


class Follower:
    """Follows places in one earlier text."""

    def __init__(self, old: Searcher, new: Searcher, comparison: Comparison) -> None:
        self._old, self._new, self._comparison = old, new, comparison

    def words(self, spans: Sequence[Span]) -> Followed:
        """What has become of a quote, which may run over several paragraphs."""
        pieces = [self._span(span) for span in spans]
        left = [span for piece in pieces for span in piece.spans]
        if not left:
            return pieces[0]
        passages = [span.passage for span in left]
        is_parted = max(passages) - min(passages) >= len(passages) and len(spans) > 1
        is_exact = all(piece.anchor is Anchor.EXACT for piece in pieces) and not is_parted
        return Followed(Anchor.EXACT if is_exact else Anchor.CHANGED, joined(left))

    def page(self, page: int, *, at_its_end: bool) -> Followed:
        """What has become of a whole chapter or page."""
        comparison, old = self._comparison, self._comparison.old
        own = [at for at in old.by_page[page] if at in old.paragraphs]
        heirs = [heir for at in own for heir in comparison.heirs.get(at, ())]
        if not heirs:
            return Followed(Anchor.GONE)
        if at_its_end:
            heir = heirs[-1]
        else:
            [(home, _)] = comparison.words_kept(page).most_common(1)
            at_home = (at for at in heirs if comparison.new.passages[at].page == home)
            heir = min(at_home, default=heirs[0])
        limit = allowance(old.page_words[page], _MUCH_REVISED)
        is_revised = comparison.size_of_page(page).difference > limit
        return Followed(Anchor.CHANGED if is_revised else Anchor.EXACT, near=Span(heir, 0, 0))

    def _span(self, span: Span) -> Followed:
        comparison = self._comparison
        heirs = comparison.heirs.get(span.passage, ())
        if not heirs:
            return self._elsewhere(span) or self._reworded_elsewhere(span) or self._gone(span)
        was, now = self._old.printed, self._new.printed
        if heirs[0] in comparison.same and was.words(span.passage) == now.words(heirs[0]):
            return Followed(Anchor.EXACT, [span._replace(passage=heirs[0])])
        old, new = was.tokens(comparison.olds_of(heirs[0])), now.tokens(heirs)
        quote = old.within(span)
        if same := _same_words(old.texts, quote, new.texts):
            return Followed(Anchor.EXACT, new.spans_of(same))
        return self._elsewhere(span) or _in_its_place(old, quote, new, heirs[0])

    def _elsewhere(self, span: Span) -> Followed | None:
        """Finds a sentence that was moved to another paragraph."""
        was, now = self._old.printed, self._new.printed
        quote = was.words_at([span])
        if len(letters_of(quote)) < _TELLING_LETTERS:
            return None
        before, after = (each.letters().places_of(quote) for each in (self._old, self._new))
        if len(before) != 1 or len(after) != 1:
            return None
        old = was.tokens([span.passage])
        wanted = old.within(span)
        new = now.tokens([each.passage for each in after[0].spans])
        # The search took no notice of punctuation, which may be just what the note was about.
        same = next(_places_of(old.texts[wanted.start : wanted.stop], new.texts), None)
        if same:
            return Followed(Anchor.EXACT, new.spans_of(same))
        return Followed(Anchor.CHANGED, after[0].spans)

    def _reworded_elsewhere(self, span: Span) -> Followed | None:
        found = self._new.letters().likest(self._old.printed.words_at([span]))
        if found is None or found.spans[0].passage in self._comparison.same:
            return None
        return Followed(Anchor.CHANGED, found.spans)

    def _gone(self, span: Span) -> Followed:
        """Leaves a note on what was cut beside the nearest paragraph of its page that is left."""
        old, heirs = self._comparison.old, self._comparison.heirs
        page = old.by_page[old.passages[span.passage].page]
        left = [at for at in page if at in old.paragraphs and at in heirs]
        if not left:
            return Followed(Anchor.GONE)
        is_title = span.passage not in old.prose
        nearest = left[0] if is_title else min(left, key=lambda at: abs(at - span.passage))
        return Followed(Anchor.GONE, near=Span(heirs[nearest][0], 0, 0))


def _places_of(quote: list[str], text: list[str]) -> Iterator[range]:
    for at, token in enumerate(text):
        if quote and token == quote[0] and text[at : at + len(quote)] == quote:
            yield range(at, at + len(quote))


def _same_words(old: list[str], quote: range, new: list[str]) -> range | None:
    """Where a quote stands unchanged in a reworded paragraph, if that is beyond doubt."""
    if old == new:
        return quote
    wanted = old[quote.start : quote.stop]

    def fit(before: range, after: range) -> int:
        return shared_context(_beside(before, old), _beside(after, new))

    fits = {place: fit(quote, place) for place in _places_of(wanted, new)}
    most = max(fits.values(), default=0)
    best = [place for place in fits if fits[place] == most]
    if len(best) != 1:
        return None
    [place] = best
    rivals = [each for each in _places_of(wanted, old) if each != quote]
    if any(fit(rival, place) >= fits[place] for rival in rivals):
        return None
    # When "there! there! there!" loses one, nobody can say which.
    is_in_a_row = any(abs(rival.start - quote.start) <= len(quote) + 1 for rival in rivals)
    if is_in_a_row and len(fits) != len(rivals) + 1:
        return None
    is_whole = len(quote) == len(old) or len(place) == len(new)
    return place if is_whole or len(quote) + fits[place] >= _TELLING_TOKENS else None


def _beside(place: range, tokens: list[str]) -> tuple[list[str], list[str]]:
    above = tokens[max(place.start - _CONTEXT, 0) : place.start]
    return above, tokens[place.stop : place.stop + _CONTEXT]


def _in_its_place(old: Tokens, quote: range, new: Tokens, heir: int) -> Followed:
    """The words that stand where a quote stood, if any do."""
    start, stop = quote.start, quote.stop
    for each in differences(old.texts, new.texts):
        growth = len(each.new) - len(each.old)
        if each.old.stop <= quote.start:
            start += growth
        elif each.old.start <= quote.start:
            start = each.new.start
        if each.old.start >= quote.stop:
            break
        stop = stop + growth if each.old.stop <= quote.stop else each.new.stop
    if any(map(letters_of, new.texts[start:stop])):
        return Followed(Anchor.CHANGED, new.spans_of(range(start, stop)))
    near = new.spans[min(start, len(new.spans) - 1)] if new.spans else Span(heir, 0, 0)
    # A stray mark or a doubled word that was taken out is a change, and no passage is gone.
    if len(quote) < _TELLING_TOKENS and new.spans:
        return Followed(Anchor.CHANGED, [near])
    return Followed(Anchor.GONE, near=near)
