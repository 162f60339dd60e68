"""How far the text that a reader had is from the present one: near it, changed, or lapsed."""

from typing import NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.model.config import BookConfig
from vellum.desks.book.reads.comparing import LEAST_ALLOWANCE, Comparison, Size, allowance, total
from vellum.desks.book.reads.following import following_of, words_at
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.voices import Voice, answers_of


class Distance(NamedTuple):
    """How two texts differ, and the length of the one that was read."""

    difference: int
    words: int

    def is_near(self, config: BookConfig) -> bool:
        return self.difference <= allowance(self.words, config.carry_limit)

    def has_lapsed(self, config: BookConfig) -> bool:
        is_far = self.difference > round(self.words * config.revision_limit, 6)
        return is_far and not self.is_near(config)


SAME = Distance(0, 0)
UNKNOWN = Distance(10**9, 0)
"""For a text that the object store has lost, or of which nothing is left in a chapter."""


class Distances:
    """Measures voices against the present text."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._answers = answers_of(book)
        self._texts = self._answers.texts
        self._following = following_of(book)
        self._measured: dict[object, Distance] = {}

    def of(self, voice: Voice, subject: Subject) -> Distance:
        """How far a reader's text is from the subject's present one."""
        identity = voice.subject, voice.text, subject
        if identity not in self._measured:
            self._measured[identity] = self._measure(voice, subject)
        return self._measured[identity]

    def _measure(self, voice: Voice, subject: Subject) -> Distance:
        if self._texts.is_present(subject, voice.text.seal):
            return SAME
        comparison = self._following.comparison(voice)
        if comparison is None:
            return UNKNOWN
        if subject.chapter is None:
            return Distance(comparison.size.difference, comparison.old.words)
        return self._within_chapter(voice, comparison, subject.chapter)

    def _within_chapter(self, voice: Voice, comparison: Comparison, chapter: int) -> Distance:
        """The distance of that part of a blind text which stands, or stood, in one chapter."""
        old, new = comparison.old, comparison.new
        page = new.page_of(chapter)
        share = [] if page is None else _share_of(comparison, page)
        if not share:  # All that they read stands elsewhere now.
            return UNKNOWN
        reworded = (r for r in comparison.rewordings if new.passages[r.new[0]].page == page)
        cut = (at for at in share if at not in comparison.heirs)
        whole = Size(words_at(new, self._added(voice, chapter)), words_at(old, cut))
        size = total((*map(comparison.size_of, reworded), whole))
        return Distance(size.difference, words_at(old, share))

    def _added(self, voice: Voice, chapter: int) -> set[int]:
        """What a chapter has gained since a blind read, less what came by a join or a move."""
        following = self._following
        held = following.held_by(voice)
        added = set(following.prose_in(chapter)) - held - following.unblind.keys()
        added -= following.hosting([voice], chapter)
        for other in following.voices_on(Subject(chapter)) if added else ():
            if not following.overlap(voice, other, chapter):
                added -= following.held_by(other)
        if words_at(self._texts.present, added) > LEAST_ALLOWANCE:
            # After a join by hand, only a beta reader's copy shows where the prose came from.
            for whole in {following.comparison(each) for each in self._answers.voices(BETA.id)}:
                added -= _from_other_pages(whole, added, held) if whole else set()
        return added

    def between(self, first: Voice, second: Voice) -> Distance:
        """How far one reader's text is from another's."""
        if first.text.seal.hash == second.text.seal.hash:
            return SAME
        old, new = self._texts.load(first.text), self._texts.load(second.text)
        if old is None or new is None:
            return UNKNOWN
        return Distance(self._texts.compared(old, new).size.difference, old.words)


def _from_other_pages(whole: Comparison, passages: set[int], held: set[int]) -> set[int]:
    """Those of the passages that stood, in an earlier book, in no chapter with any of `held`."""

    def pages_of(index: int) -> set[int]:
        return {whole.old.passages[at].page for at in whole.olds_of(index)}

    homes = {page for at in held for page in pages_of(at)}
    return {at for at in passages if homes and pages_of(at) - homes}


def _share_of(comparison: Comparison, page: int) -> list[int]:
    """The old passages that a new page holds, with those that were cut from among or after them."""
    old, new = comparison.old, comparison.new
    pages = [
        new.passages[heirs[0]].page if (heirs := comparison.heirs.get(at)) else None
        for at in old.prose
    ]
    holder = next((each for each in pages if each is not None), page)
    share = []
    for at, own in enumerate(pages):
        holder = holder if own is None else own
        if holder == page:
            share.append(at)
    return share


def distances_of(book: Book) -> Distances:
    return book.remembered(Distances)
