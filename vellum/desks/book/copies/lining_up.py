"""Lines up a returned copy with the text that was sent, to find what was typed without tracking."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.alignment import Difference, differences, spanning
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.prose.matching import Link, match

_LINE = regex(r"\S(?:[^\n]*\S)?")
_TOKEN = regex(rf"\n\s*|[^\W{HAN_AND_KANA}]+(?:'[^\W{HAN_AND_KANA}]+)*|\S")
# A word processor may change these unasked. Each keeps its length, so that places stay true.
_ALIKE = str.maketrans("“”‘’\u00a0\u202f\u2011", "\"\"''  -")
_CLOSE = 2
"""Two edits with no more tokens than this between them are one."""


class Edit(NamedTuple):
    """Some characters of the text as it was sent, and what the reader wants in their place."""

    old: range
    new: str
    by: str = ""
    moved_to: int | None = None


class _Pair(NamedTuple):
    """Some characters of the returned text, and those of the sent text that they stand for."""

    returned: range
    sent: range
    is_same: bool


class LinedUp:
    """How a returned text, with its tracked changes rejected, corresponds to what was sent."""

    def __init__(self, sent: str, returned: str, last_page: range) -> None:
        """`last_page` is the part of `returned` that has no counterpart."""
        self._returned = returned
        self._plain_sent, self._plain = sent.translate(_ALIKE), returned.translate(_ALIKE)
        self._old = _lines(sent)
        self._new = [line for line in _lines(returned) if line.start not in last_page]
        self._pairs: list[_Pair] = []
        self.edits: list[Edit] = []
        found = match(_texts(self._plain_sent, self._old), _texts(self._plain, self._new))
        added = [Link(range(0), range(at, at + 1), False) for at in found.added]
        above = 0
        for link in sorted((*found.links, *added), key=lambda link: link.new.start):
            above = self._follow(link, above)
        # Some readers send back only the last page, or only the chapters that they marked.
        self.is_partial = 2 * len(found.cut) > len(self._old)
        self.cuts = [] if self.is_partial else [self._old[at] for at in found.cut]
        """The paragraphs that are gone."""

    def as_sent(self, span: range) -> range:
        """The characters of the sent text that these of the returned one stand for."""
        if not self._pairs:
            return range(0)
        start = self._place(span.start, is_end=False)
        return range(start, max(start, self._place(span.stop, is_end=True)) if span else start)

    def _place(self, at: int, *, is_end: bool) -> int:
        index = bisect_right(self._pairs, at - is_end, key=lambda pair: pair.returned.start)
        returned, sent, is_same = self._pairs[max(index - 1, 0)]
        if at > returned.stop:  # Past a paragraph's end, and so at the next one's start.
            return min(sent.stop + 1, len(self._plain_sent))
        if is_same:
            return min(sent.start + max(at - returned.start, 0), sent.stop)
        return sent.stop if is_end or at == returned.stop else sent.start

    def _follow(self, link: Link, above: int) -> int:
        """Takes in the next returned paragraphs. `above`, in the sent text, is what they follow."""
        new = _whole(self._new, link.new)
        if not link.old:
            self._pairs.append(_Pair(new, range(above, above), False))
            text = "\n" + self._returned[new.start : new.stop]
            if self.edits and self.edits[-1].old == range(0) and self.edits[-1].old.start == above:
                text = self.edits.pop().new + text
            self.edits.append(Edit(range(above, above), text))
            return above
        old = _whole(self._old, link.old)
        if link.is_moved:
            self.edits.append(Edit(old, "", moved_to=above))
        if link.is_same:
            self._pairs.append(_Pair(new, old, True))
        else:
            self._compare(old, new)
        return old.stop

    def _compare(self, old: range, new: range) -> None:
        before, after = _tokens(self._plain_sent, old), _tokens(self._plain, new)
        words = [text.strip() for text in _texts(self._plain_sent, before)]
        found = differences(words, [text.strip() for text in _texts(self._plain, after)])
        done = Difference(range(0), range(0))
        for each in _joined(found):
            self._keep(
                before[done.old.stop : each.old.start], after[done.new.stop : each.new.start]
            )
            gone, come = _between(before, each.old, old), _between(after, each.new, new)
            self._pairs.append(_Pair(come, gone, False))
            self.edits.append(Edit(gone, self._returned[come.start : come.stop]))
            done = each
        self._keep(before[done.old.stop :], after[done.new.stop :])

    def _keep(self, old: Sequence[range], new: Sequence[range]) -> None:
        self._pairs += (_Pair(now, was, True) for was, now in zip(old, new, strict=True))


def _lines(text: str) -> list[range]:
    return [range(*found.span()) for found in _LINE.finditer(text)]


def _tokens(text: str, span: range) -> list[range]:
    return [range(*found.span()) for found in _TOKEN.finditer(text, span.start, span.stop)]


def _texts(text: str, spans: Sequence[range]) -> list[str]:
    return [text[span.start : span.stop] for span in spans]


def _whole(spans: Sequence[range], which: range) -> range:
    return range(spans[which.start].start, spans[which[-1]].stop)


def _between(tokens: Sequence[range], which: range, whole: range) -> range:
    """Some tokens with the spaces around them: all that lies between their neighbours."""
    start = tokens[which.start - 1].stop if which.start else whole.start
    return range(start, tokens[which.stop].start if which.stop < len(tokens) else whole.stop)


def _joined(found: Sequence[Difference]) -> Iterator[Difference]:
    if not found:
        return
    last = found[0]
    for each in found[1:]:
        if each.old.start - last.old.stop > _CLOSE:
            yield last
            last = each
        else:
            last = spanning(last, each)
    yield last
