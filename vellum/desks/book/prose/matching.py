"""The paragraph matcher: says how two versions of a book correspond, in about linear time.

Paragraphs that occur once on each side are paired first, and then those that share rare phrases.
What is left is lined up between those pairs, so that a line as common as "Yes." is known by its
neighbours.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.alignment import differences, heaviest_in_order, kept, likeness
from vellum.desks.book.prose.counting import UNSPACED

SCENE_BREAK = "* * *"
PAGE_START = "\f"
"""Stands in a version where a chapter or a page begins. No link reaches across one."""

_WORD = regex(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_ASCII_WORD = regex(r"[a-z0-9]+")
_TELLING = 30
"""Characters. A shorter paragraph may well be typed twice, so it is no sign of a move."""
_SHARED_PHRASES = 0.4
"""The least share of the shorter paragraph's phrases that a changed version keeps."""
_ALIKE = 0.5
_TOUCHED_UP = 0.04
_QUICK_UP_TO = 10_000
"""Characters."""
_LOOK_AHEAD = 8


class Link(NamedTuple):
    """Old paragraphs and the new ones that they became: one each, unless split or joined."""

    old: range
    new: range
    is_same: bool
    is_moved: bool = False


class Matching(NamedTuple):
    """How two versions correspond. Every paragraph is in one link, or is cut or added."""

    links: list[Link]
    """In the new order."""
    cut: list[int]
    added: list[int]


def match(old: Sequence[str], new: Sequence[str]) -> Matching:
    """Matches two versions, each given as the text of its paragraphs."""
    matcher = _Matcher(old, new)
    matcher.pair_unique()
    matcher.pair_in_place()
    matcher.pair_by_phrases()
    matcher.pair_between_links()
    matcher.pair_repeated()
    links = [link for link in matcher.links() if new[link.new.start] != PAGE_START]
    weights = [sum(len(new[index]) for index in link.new) for link in links]
    return Matching(
        with_moves_marked(links, weights),
        [i for i, text in enumerate(old) if i not in matcher.of_old and text != PAGE_START],
        [i for i, text in enumerate(new) if i not in matcher.of_new and text != PAGE_START],
    )


def with_moves_marked(links: Sequence[Link], weights: Sequence[int]) -> list[Link]:
    """Marks as moved the lightest links without which the rest, in new order, are in old order."""
    still = set(heaviest_in_order([link.old.start for link in links], weights))
    return [Link(*link[:3], index not in still) for index, link in enumerate(links)]


def words_of(text: str) -> list[str]:
    """A text's words in lower case. In a script without spaces, each character is one."""
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text.lower())


def phrases_of(words: Sequence[str]) -> Iterable[tuple[str, str, str]]:
    """Each run of three words."""
    return zip(words, words[1:], words[2:], strict=False)


class _Matcher:
    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self._old, self._new = old, new
        self._words = cache(words_of)
        self.of_old: dict[int, Link] = {}
        self.of_new: dict[int, Link] = {}

    def links(self) -> list[Link]:
        return [link for at, link in sorted(self.of_new.items()) if at == link.new.start]

    @property
    def _is_done(self) -> bool:
        return len(self.of_old) == len(self._old) or len(self.of_new) == len(self._new)

    def _link(self, old: range, new: range) -> None:
        is_same = len(old) == len(new) == 1 and self._old[old.start] == self._new[new.start]
        link = Link(old, new, is_same)
        for index in old:
            self.of_old[index] = link
        for index in new:
            self.of_new[index] = link

    def _pair(self, old: int, new: int) -> None:
        self._link(range(old, old + 1), range(new, new + 1))

    def _are_free(self, old: int, new: int) -> bool:
        exist = 0 <= old < len(self._old) and 0 <= new < len(self._new)
        return exist and old not in self.of_old and new not in self.of_new

    def _are_equal(self, old: int, new: int) -> bool:
        return self._old[old] == self._new[new]

    def _are_alike(self, old: int, new: int) -> bool:
        before, after = self._words(self._old[old]), self._words(self._new[new])
        return bool(before and after) and likeness(before, after) >= _ALIKE

    def pair_unique(self) -> None:
        """Pairs the paragraphs that occur once on each side, and their equal neighbours."""
        in_old, in_new = Counter(self._old), Counter(self._new)
        places = {
            text: at for at, text in enumerate(self._old) if in_old[text] == in_new[text] == 1
        }
        for at, text in enumerate(self._new):
            if text in places and self._is_telling(places[text], at):
                self._pair(places[text], at)
        self._spread(self._are_equal)

    def _is_telling(self, old: int, new: int) -> bool:
        """Whether two paragraphs, with those below, are equal for too long to be so by chance."""
        length = 0
        while self._are_free(old, new) and self._are_equal(old, new) and length < _TELLING:
            length += len(self._old[old])
            old, new = old + 1, new + 1
        return length >= _TELLING

    def _spread(self, belong: Callable[[int, int], bool]) -> None:
        """Pairs the neighbours of each link, outward, for as long as they belong together."""
        if self._is_done:
            return
        links = self.links()
        # Links that stayed in place go first, so that a move takes no scene break from them.
        weights = [len(self._new[link.new.start]) for link in links]
        for link in sorted(with_moves_marked(links, weights), key=lambda link: link.is_moved):
            below = link.old.stop, link.new.stop, 1
            above = link.old.start - 1, link.new.start - 1, -1
            for old, new, step in (below, above):
                while self._are_free(old, new) and belong(old, new):
                    self._pair(old, new)
                    old, new = old + step, new + step

    def pair_in_place(self) -> None:
        """Pairs the paragraphs that were only touched up where they stand, as most are."""
        for old, new in self._gaps():
            if len(old) == len(new):
                for pair in zip(old, new, strict=True):
                    if not _is_touched_up(self._old[pair[0]], self._new[pair[1]]):
                        break
                    self._pair(*pair)

    def pair_by_phrases(self) -> None:
        """Links changed paragraphs, wherever they stand, by the phrases that only they share."""
        in_old = self._rare_phrases(self._old, self.of_old)
        in_new = self._rare_phrases(self._new, self.of_new)
        shared = Counter((in_old[p], new) for p, new in in_new.items() if p in in_old)
        waiting = []
        for (old, new), count in shared.most_common():
            shortest = min(len(self._words(self._old[old])), len(self._words(self._new[new])))
            if count >= max(2, (shortest - 2) * _SHARED_PHRASES):
                if self._are_free(old, new):
                    self._pair(old, new)
                else:
                    waiting.append((old, new))
        # A link grows at its ends, so the parts are offered in order: downward, then upward.
        for old, new in (*sorted(waiting), *sorted(waiting, reverse=True)):
            self._widen(old, new)
        self._spread(self._are_equal)

    def _rare_phrases(
        self, paragraphs: Sequence[str], linked: dict[int, Link]
    ) -> dict[tuple[str, str, str], int]:
        """The paragraph of each phrase that only one of the unlinked paragraphs holds."""
        holders: dict[tuple[str, str, str], int] = {}
        common: set[tuple[str, str, str]] = set()
        for at, text in enumerate(paragraphs):
            if at not in linked:
                own = dict.fromkeys(phrases_of(self._words(text)), at)
                common.update(own.keys() & holders.keys())
                holders.update(own)
        for phrase in common:
            del holders[phrase]
        return holders

    def _widen(self, old: int, new: int) -> None:
        """Adds to a link the paragraph beside it that was split off it or joined to it."""
        if old in self.of_old and new not in self.of_new:
            link = self.of_old[old]
            if new in (link.new.start - 1, link.new.stop):
                self._link(link.old, range(min(new, link.new.start), max(new + 1, link.new.stop)))
        elif new in self.of_new and old not in self.of_old:
            link = self.of_new[new]
            if old in (link.old.start - 1, link.old.stop):
                self._link(range(min(old, link.old.start), max(old + 1, link.old.stop)), link.new)

    def pair_between_links(self) -> None:
        """Lines up what lies between two links that are neighbours in both versions."""
        if self._is_done:
            return
        for old, new in self._gaps():
            before, after = self._old[old.start : old.stop], self._new[new.start : new.stop]
            for old_at, new_at in kept(differences(before, after), len(before)):
                self._pair(old[old_at], new[new_at])
        for old, new in self._gaps():
            self._pair_alike(old, new)
        self._spread(lambda old, new: self._are_equal(old, new) or self._are_alike(old, new))
        for old, new in self._gaps():
            texts = {*self._old[old.start : old.stop], *self._new[new.start : new.stop]}
            if len(old) == len(new) and texts.isdisjoint((PAGE_START, SCENE_BREAK)):
                for pair in zip(old, new, strict=True):  # Each was rewritten outright.
                    self._pair(*pair)

    def _gaps(self) -> list[tuple[range, range]]:
        """The unlinked stretches that have the same link above and below in both versions."""
        gaps = []
        for old, new in ((0, 0), *((link.old.stop, link.new.stop) for link in self.links())):
            if self._are_free(old, new):
                before = _free_from(old, self.of_old, len(self._old))
                after = _free_from(new, self.of_new, len(self._new))
                if self.of_old.get(before.stop) is self.of_new.get(after.stop):
                    gaps.append((before, after))
        return gaps

    def _pair_alike(self, old: range, new: range) -> None:
        """Pairs paragraphs that are alike, in order, looking a few ahead on either side."""
        steps = sorted(((a, b) for a in range(_LOOK_AHEAD) for b in range(_LOOK_AHEAD)), key=sum)
        while old and new:
            near = ((a, b) for a, b in steps if a < len(old) and b < len(new))
            found = next(((a, b) for a, b in near if self._are_alike(old[a], new[b])), None)
            a, b = found or (_LOOK_AHEAD - 1, _LOOK_AHEAD - 1)
            if found:
                self._pair(old[a], new[b])
            old, new = old[a + 1 :], new[b + 1 :]

    def pair_repeated(self) -> None:
        """Pairs, in order, the equal paragraphs that are left, such as a refrain that has moved."""
        places: dict[str, deque[int]] = defaultdict(deque)
        for at, text in enumerate(self._old):
            if at not in self.of_old and len(text) >= _TELLING:
                places[text].append(at)
        for at, text in enumerate(self._new):
            if at not in self.of_new and places.get(text):
                self._pair(places[text].popleft(), at)


def _is_touched_up(old: str, new: str) -> bool:
    """Whether two paragraphs have nearly all their characters in common."""
    from rapidfuzz.distance import Indel

    length = len(old) + len(new)
    return length < _QUICK_UP_TO and Indel.distance(old, new) <= length * _TOUCHED_UP


def _free_from(start: int, linked: dict[int, Link], length: int) -> range:
    stop = start
    while stop < length and stop not in linked:
        stop += 1
    return range(start, stop)
