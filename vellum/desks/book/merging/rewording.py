"""Merges two people's changes to the same paragraphs, word by word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.merging.words import LINE_BREAK, MARKER, PICTURE, PLAIN, START, Look, Word
from vellum.desks.book.prose.alignment import Difference, differences, kept, spanning
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.typed import comments_in

_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？", START)
_UNSEEN = (PICTURE, LINE_BREAK, START)
_KEPT_BY_CHANCE = 0.35
"""A text that keeps a smaller share of its words was written anew."""
_LONG_ENOUGH_TO_TELL = 12


class _Edit(NamedTuple):
    old: range
    words: Sequence[Word]
    is_mine: bool

    @property
    def effect(self) -> tuple[int, int, tuple[str, ...]]:
        return self.old.start, self.old.stop, tuple(word.key for word in self.words)


class Reworded(NamedTuple):
    """The merged words. After a clash there are two versions, which differ only in its sentence."""

    mine: list[Word]
    theirs: list[Word] | None = None


class Rewording:
    """One three-way merge of words. The result keeps the author's way of typing them."""

    def __init__(
        self,
        base: Sequence[Word],
        mine: Sequence[Word],
        theirs: Sequence[Word],
        *,
        takes_looks: bool,
    ) -> None:
        """Without `takes_looks`, their file could not hold italics, so their loss means nothing."""
        self._base = base
        self._takes_looks = takes_looks
        self._mine, my_edits = _compared(base, mine, is_mine=True)
        self._theirs, their_edits = _compared(base, theirs, is_mine=False)
        made = {edit.effect for edit in my_edits}
        news = [e for e in their_edits if e.effect not in made and not self._is_echo(e)]
        self._edits = sorted([*my_edits, *news], key=lambda edit: edit.effect[:2])

    def _is_echo(self, edit: _Edit) -> bool:
        """Whether an edit only shows how their file gives what it cannot hold.

        Word gives a footnote's second citation as a raised number. Bare text gives every marker
        as a number, and has no pictures and no lines of verse.
        """
        old = [self._base[at].key for at in edit.old]
        if old == [MARKER] and ["sup" in word.look.styles for word in edit.words] == [True]:
            return True
        if self._takes_looks or set(old).isdisjoint((MARKER, PICTURE, LINE_BREAK)):
            return False
        was = "".join(
            r"\W?\d*\W?" if key == MARKER else re.escape(key) for key in old if key not in _UNSEEN
        )
        return bool(re.fullmatch(was, "".join(w.key for w in edit.words if w.key not in _UNSEEN)))

    def merged(self) -> Reworded:
        disputed = self._disputed()
        if not disputed:
            return Reworded(list(self._applied(self._edits)))
        mine = [e for at, e in enumerate(self._edits) if e.is_mine or at not in disputed]
        theirs = [e for at, e in enumerate(self._edits) if not (e.is_mine and at in disputed)]
        return Reworded(list(self._applied(mine)), list(self._applied(theirs)))

    def _disputed(self) -> set[int]:
        """The edits that clash, and all others in their sentences, lest two rewrites be mixed."""
        clashing: set[int] = set()
        reach, last = 0, range(-1, -1)
        for at, edit in enumerate(self._edits):
            is_same_spot = not edit.old and not last and edit.old.start == last.start
            if edit.old.start < reach or is_same_spot:
                clashing.add(at)
            reach, last = max(reach, edit.old.stop), edit.old
        if not clashing:
            return clashing
        ends = [at for at, word in enumerate(self._base) if word.key in _SENTENCE_ENDS]
        groups: list[list[int]] = []
        sentence = -1
        for at, edit in enumerate(self._edits):
            if bisect_left(ends, edit.old.start) > sentence:
                groups.append([])
            groups[-1].append(at)
            sentence = max(sentence, bisect_right(ends, max(edit.old.stop - 2, edit.old.start - 1)))
        return {at for group in groups if not clashing.isdisjoint(group) for at in group}

    def _applied(self, edits: Sequence[_Edit]) -> Iterator[Word]:
        done = 0
        for edit in edits:
            yield from map(self._kept, range(done, edit.old.start))
            if edit.is_mine:
                yield from edit.words
            else:
                yield from self._taken(edit)
            done = max(done, edit.old.stop)
        yield from map(self._kept, range(done, len(self._base)))

    def _kept(self, at: int) -> Word:
        """A word that both kept, with what they changed of its spacing, spelling and look."""
        base, mine, theirs = self._base[at], self._mine.get(at), self._theirs.get(at)
        if mine is None or theirs is None:
            return mine or theirs or base
        if base.key == START:
            is_restyled = _conveyed(theirs) != _conveyed(base) and self._takes_looks
            return theirs._replace(rest=mine.block.above) if is_restyled else mine
        if theirs.is_spaced != base.is_spaced and "—" not in (base.key, self._base[at - 1].key):
            mine = mine._replace(is_spaced=theirs.is_spaced)
        if theirs.text != base.text and _is_printers(base) and _is_printers(theirs):
            mine = mine._replace(text=theirs.text, typed=theirs.typed)
        if theirs.look != base.look and self._takes_looks:
            look = _changed_alike(mine.look, base.look.conveyed, theirs.look.conveyed)
            if look != mine.look:
                mine = mine._replace(look=look, position=-1, opening="", closing="")
        return mine

    def _taken(self, edit: _Edit) -> Iterator[Word]:
        """Their words, given what the author's had there that their file could not hold."""
        replaced = [self._mine[at] for at in edit.old if at in self._mine]
        around = (edit.old.start - 1, edit.old.stop)
        models = replaced or [self._mine[at] for at in around if at in self._mine]
        links = {model.look.link for model in models}
        is_within = len(links) == 1 and len(models) + len(replaced) > 1
        for word in edit.words:
            alike = [m.look for m in models if m.look.conveyed == word.look.conveyed]
            if not self._takes_looks and len({model.look for model in models}) == 1:
                alike = [models[0].look]
            if alike and alike[0] != PLAIN and word.key != START:
                look = alike[0] if is_within else alike[0]._replace(link=word.look.link)
                word = word._replace(look=look, position=-1, opening="", closing="")
            yield word
        if comments := [c for word in replaced for c in _comments_of(word)]:
            yield Word("", "", False, PLAIN, "", replaced[0].block, rest=" ".join(comments))


def _compared(
    base: Sequence[Word], side: Sequence[Word], *, is_mine: bool
) -> tuple[dict[int, Word], list[_Edit]]:
    """One side's word for each of the base's that it kept, and its edits."""
    found = differences([word.key for word in base], [word.key for word in side])
    gone, come = sum(len(each.old) for each in found), sum(len(each.new) for each in found)
    is_anew = max(1 - gone / len(base), 1 - come / len(side)) < _KEPT_BY_CHANCE
    if is_anew and len(base) > _LONG_ENOUGH_TO_TELL:
        found = [spanning(found[0], found[-1])]
    same = {old: side[new] for old, new in kept(found, len(base))}
    # Word for word where that is possible, so that a mend which both sides made is seen as one.
    singly = [part for each in found for part in ([each] if is_anew else _word_for_word(each))]
    return same, [_Edit(old, side[new.start : new.stop], is_mine) for old, new in singly]


def _word_for_word(difference: Difference) -> list[Difference]:
    old, new = difference
    if len(old) != len(new):
        return [difference]
    return [Difference(old[at : at + 1], new[at : at + 1]) for at in range(len(old))]


def _conveyed(start: Word) -> Kind | None:
    """A paragraph's kind as a Word file has it."""
    return Kind.QUOTE if start.block.kind is Kind.VERSE else start.block.kind


def _is_printers(word: Word) -> bool:
    """Whether its quotes and dashes were typed as they are printed, so that a change is meant."""
    is_text = word.key not in (MARKER, PICTURE)
    return is_text and not any(mark in word.text for mark in ("'", '"', "--", "..."))


def _changed_alike(mine: Look, base: Look, theirs: Look) -> Look:
    """The author's look, changed as theirs was changed from the base's."""
    gone = base.styles - theirs.styles
    if "em" in gone:
        gone |= {"u"}
    styles = (mine.styles - gone) | (theirs.styles - base.styles)
    link = mine.link if theirs.link == base.link else theirs.link
    return Look(styles, link, mine.ruby if theirs.ruby == base.ruby else theirs.ruby)


def _comments_of(word: Word) -> list[str]:
    if word.key == START:
        return [word.block.above] if word.block.above else []
    return comments_in(f"{word.gap} {word.rest}")
