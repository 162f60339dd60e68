"""Merges the three versions of a paragraph, or of a few that one side split or joined."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.merging.retyping import Habits, Typist
from vellum.desks.book.merging.rewording import Rewording
from vellum.desks.book.merging.version import Version
from vellum.desks.book.merging.words import MARKER, START, Word, words_in
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import parse_runs, plain
from vellum.desks.book.prose.typed import (
    NOTE_LABEL,
    TypedBlock,
    comments_in,
    label_from,
    private_block,
    private_remains,
)
from vellum.desks.book.prose.typography import typeset

Blocks = Sequence[TypedBlock]

_MORE_THAN_PROSE = regex(r"[][*_~<>%&=^{|`\\\n\t\u00a0…]|^\s|  |--|\.\.\.| —|— ")
"""Markup, and the marks and spaces that can be typed in more ways than one."""


class Merged(NamedTuple):
    """What stands in one place after the merge. In a conflict, the author picks one of two."""

    blocks: Blocks
    theirs: Blocks | None = None

    @property
    def is_conflict(self) -> bool:
        return self.theirs is not None


class Source(NamedTuple):
    """What is known of the other side's file."""

    name: str
    language: str = "en"
    holds_styles: bool = True
    """If not, as in bare text, what it lacks of italics and links was not taken away."""
    infers_breaks: bool = False
    """Its scene breaks are blank lines."""
    is_own: bool = False
    """It is a version of the author's own files, so even its comments and spacing are meant."""


class ParagraphMerger:
    """Merges paragraphs of three versions of one book."""

    def __init__(
        self,
        versions: tuple[Version, Version, Version],
        source: Source,
        habits: Callable[[], Habits],
    ) -> None:
        self._base, self._mine, self._theirs = versions
        self._source = source
        self._habits = habits
        self._origins = {page.origin for page in self._mine.typed}
        self._known_comments = {
            comment
            for version in (self._base, self._mine)
            for page in version.pages
            for comment in comments_in(page.body)
        }
        self.my_notes: dict[str, str] = {}
        """The author's footnote for each of theirs that is the same one."""
        self.uncited: set[str] = set()
        """Those of their footnotes which the export gave a marker because the book had none."""

    def merge(self, base: Blocks, mine: Blocks, theirs: Blocks) -> Merged:
        """Merges what the two sides made of the base. A side with no blocks has cut it."""
        if self._source.is_own and _as_typed(mine) == _as_typed(base):
            return Merged(self.taken(theirs))
        if self._are_alike(base, theirs):
            return Merged(self._with_comments(mine, theirs))
        if not theirs:
            is_untouched = not mine or self._are_alike(base, mine)
            remains = [each for block in mine for each in private_remains(block)]
            return Merged(remains) if is_untouched else Merged(mine, ())
        if plainly := self._plainly(base, mine, theirs):
            return Merged([plainly])
        before, after = self._words(base, self._base), self._their_words(theirs)
        if not mine:
            if _reading(self._reworded(before, before, after).merged().mine) == _reading(before):
                return Merged(self._with_comments((), theirs))
            return Merged((), self.taken(theirs))
        own = self._words(mine, self._mine)
        words, rival = self._reworded(before, own, after).merged()
        blocks = self._with_comments(mine if words == own else self._typed(words), theirs)
        return Merged(blocks, None if rival is None else self._typed(_without_comments(rival)))

    def _plainly(self, base: Blocks, mine: Blocks, theirs: Blocks) -> TypedBlock | None:
        """Their version of one paragraph of bare prose that the author has not touched.

        That is most of a copy-edit, and is much quicker than a merge by word.
        """
        if not len(base) == len(mine) == len(theirs) == 1 or base[0].typed != mine[0].typed:
            return None
        own, other = mine[0], theirs[0]
        are_bare = all(
            block.kind is Kind.PARAGRAPH and not _MORE_THAN_PROSE.search(block.typed)
            for block in (own, other)
        )
        if not are_bare or other.above:
            return None
        habits = self._habits()
        has_dash_to_space = habits.has_spaced_dashes and "—" in other.typed
        if has_dash_to_space or habits.retyped(habits.printed(own.typed)) != own.typed:
            return None
        typed = habits.retyped(other.typed)
        return own._replace(typed=typed) if habits.printed(typed) == other.typed else None

    def rivals(self, mine: Blocks, theirs: Blocks) -> Merged:
        """Keeps both versions if they differ, for paragraphs whose base is not known."""
        if not mine or not theirs:
            return Merged(mine, self.taken(theirs))
        kept = self._with_comments(mine, theirs)
        if self._are_alike(mine, theirs):
            return Merged(kept)
        own = self._words(mine, self._mine)
        words = self._reworded(own, own, self._their_words(theirs)).merged().mine
        if _reading(words) == _reading(own):
            return Merged(kept)
        return Merged(kept, self._typed(_without_comments(words)))

    def taken(self, theirs: Blocks) -> Blocks:
        """Their new blocks, as the author would have typed them."""
        if self._source.is_own or not theirs:
            return [self._citing_mine(block) for block in theirs]
        if theirs[0].kind is Kind.BREAK:
            return self._with_comments([TypedBlock(Kind.BREAK, "* * *")], theirs)
        return self._with_comments(self._typed(self._their_words(theirs)), theirs)

    def _citing_mine(self, block: TypedBlock) -> TypedBlock:
        def marker(match: re.Match[str]) -> str:
            note = label_from(match[1], block.origin)
            return f"[^{self.my_notes.get(note, note)}]"

        return block._replace(typed=NOTE_LABEL.sub(marker, block.typed))

    def new_comments(self, text: str) -> list[str]:
        """The comments in a text of theirs that the author has never had."""
        return [each for each in comments_in(text) if each not in self._known_comments]

    def _with_comments(self, blocks: Blocks, theirs: Blocks) -> Blocks:
        """The blocks, with the comments that are new in theirs under the last."""
        new = [c for block in theirs for c in self.new_comments(f"{block.before}\n{block.typed}")]
        if not new:
            return blocks
        if not blocks or blocks[-1].kind is Kind.VERSE:
            return [*blocks, private_block("\n".join(new))]
        return [*blocks[:-1], blocks[-1]._replace(typed="\n".join((blocks[-1].typed, *new)))]

    def _are_alike(self, base: Blocks, other: Blocks) -> bool:
        """Whether blocks plainly read the same. If not, their words may still show that they do."""
        if len(base) != len(other):
            return False
        for first, second in zip(base, other, strict=True):
            if first.kind is not second.kind:
                return False
            if first.text != second.text and self._as_set(first) != self._as_set(second):
                return False
        return True

    def _as_set(self, block: TypedBlock) -> object:
        runs = typeset(parse_runs(block.text), self._source.language)
        return plain(runs) if len(runs) == 1 and not any(runs[0][1:]) else runs

    def _words(self, blocks: Blocks, version: Version) -> list[Word]:
        return [word for block in blocks for word in words_in(block, version.notes)]

    def _their_words(self, blocks: Blocks) -> list[Word]:
        """Their words without their comments, and citing the author's footnotes."""
        words = self._words(blocks, self._theirs)
        if any("<!" in block.typed or "%%" in block.typed for block in blocks):
            words = _without_comments(words)
        if not any("[^" in block.typed for block in blocks):
            return words
        notes = (self.my_notes.get(word.text, word.text) for word in words)
        return [
            word._replace(text=note, typed=f"[^{note}]") if word.key == MARKER else word
            for word, note in zip(words, notes, strict=True)
            if word.key != MARKER or word.text not in self.uncited
        ]

    def _reworded(self, base: list[Word], mine: list[Word], theirs: list[Word]) -> Rewording:
        return Rewording(base, mine, theirs, takes_looks=self._source.holds_styles)

    def _typed(self, words: Sequence[Word]) -> list[TypedBlock]:
        return Typist(self._habits(), self._origins).blocks(words)


def _reading(words: Sequence[Word]) -> list[object]:
    """All that a reader would see of the words."""
    return [
        word.block.kind if word.key == START else (word.text, word.is_spaced, word.look)
        for word in words
        if word.key
    ]


def _as_typed(blocks: Blocks) -> list[tuple[str, str]]:
    return [(block.above, block.typed) for block in blocks]


def _without_comments(words: Sequence[Word]) -> list[Word]:
    """The words less their comments, for a second version beside the one that keeps them."""
    bare = []
    for word in words:
        if word.key == START:
            bare.append(word._replace(block=word.block._replace(before="\n\n", place=-1), rest=""))
        elif word.key:
            gap = "" if comments_in(word.gap) else word.gap
            bare.append(word._replace(gap=gap, rest=""))
    return bare
