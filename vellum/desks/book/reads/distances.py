"""How far the text that a reader had is from the present one: near it, changed, or lapsed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.desks.book.merging.version import CHAPTERS
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.config import BookConfig
from vellum.desks.book.reads.comparing import LEAST_ALLOWANCE, Comparison, Size, allowance, total
from vellum.desks.book.reads.events import ChaptersMixed
from vellum.desks.book.reads.passages import BookText, TextPage
from vellum.desks.book.reads.subject import BETA, Subject, journaled_subject
from vellum.desks.book.reads.voices import Voice, answers_of

_TELLING = 30
"""Characters. A shorter paragraph in another chapter may be there by chance."""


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
    """Measures voices against the present text. A blind one is followed wherever its prose went."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._answers = answers_of(book)
        self._texts = self._answers.texts
        self._followed: dict[object, Comparison | None] = {}
        self._mixed: dict[str, BookText] = {}
        self._chapters: dict[object, dict[int, bool]] = {}

    def voices_on(self, subject: Subject) -> list[Voice]:
        """The answers that bear on a read, in order."""
        if subject.chapter is None:
            return self._answers.voices(subject.id)
        return [v for v in self._answers.blind_voices if subject.chapter in self.chapters_of(v)]

    def comparison(self, voice: Voice) -> Comparison | None:
        """How the text that a reader had has changed. None if it is lost."""
        identity = voice.subject, voice.text
        if identity not in self._followed:
            text = self._texts.load(voice.text)
            is_whole = voice.subject == BETA.id
            if text is None or is_whole:
                present = self._texts.present
                self._followed[identity] = self._texts.compared(text, present) if text else None
            else:
                self._followed[identity] = self._follow(text, self._own_chapter(voice))
        return self._followed[identity]

    def _own_chapter(self, voice: Voice) -> int | None:
        subject = journaled_subject(voice.subject)
        return subject.chapter if subject and subject.chapter in self._book.chapters else None

    def _follow(self, text: BookText, chapter: int | None) -> Comparison | None:
        """Looks for a chapter's text in that chapter, and elsewhere for what is missing."""
        present = self._texts.present
        own = None if chapter is None else present.page_of(chapter)
        pages = set() if own is None else {own}
        found = self._texts.compared(text, present, (own,)) if own is not None else None
        missing = found.cut if found else list(text.prose)
        pages |= {self._holders[text.keys[at]] for at in missing if text.keys[at] in self._holders}
        if own is not None and sum(text.passages[at].words for at in missing) > LEAST_ALLOWANCE:
            # Half of a split chapter may have been edited until no paragraph of it is the same.
            pages |= {at for at in (own - 1, own + 1) if 0 <= at < len(present.pages)}
        chapters = tuple(sorted(page for page in pages if present.pages[page].is_chapter))
        return self._texts.compared(text, present, chapters) if chapters else None

    @cached_property
    def _holders(self) -> dict[str, int]:
        passages = self._texts.present.passages
        return {each.key: each.page for each in passages if len(each.key) >= _TELLING}

    def chapters_of(self, voice: Voice) -> dict[int, bool]:
        """The chapters that a blind answer bears on, and whether each holds most of its text."""
        identity = voice.subject, voice.text
        if identity not in self._chapters:
            self._chapters[identity] = dict(self._chapters_holding(voice))
        return self._chapters[identity]

    def _chapters_holding(self, voice: Voice) -> Iterator[tuple[int, bool]]:
        own = self._own_chapter(voice)
        if own is not None:
            yield own, False
            if self._texts.is_present(Subject(own), voice.text.seal):
                return
        if comparison := self.comparison(voice):
            present = comparison.new
            for page, words in comparison.words_kept(0).items():
                number = present.pages[page].number
                if number is not None and words > min(
                    LEAST_ALLOWANCE, present.page_words[page] // 2
                ):
                    yield number, words * 2 > comparison.old.words

    def of(self, voice: Voice, subject: Subject) -> Distance:
        """How far a reader's text is from the subject's present one."""
        if self._texts.is_present(subject, voice.text.seal):
            return SAME
        comparison = self.comparison(voice)
        if comparison is None:
            return UNKNOWN
        if subject.chapter is None:
            return Distance(comparison.size.difference, comparison.old.words)
        return self._within_chapter(comparison, subject)

    def _within_chapter(self, comparison: Comparison, subject: Subject) -> Distance:
        """The distance of that part of a blind text which stands, or stood, in one chapter."""
        old, new = comparison.old, comparison.new
        page = new.page_of(subject.chapter or 0)
        if page is None:
            return UNKNOWN
        own = [at for at in new.by_page[page] if at in new.prose]
        others = self._from_other_chapters(comparison, subject)
        added = (at for at in own if not comparison.olds_of(at) and at not in others)
        share = _share_of(comparison, page)
        if not share:  # All that they read stands elsewhere now.
            return UNKNOWN
        cut = (at for at in share if at not in comparison.heirs)
        sizes = [
            comparison.size_of(r)
            for r in comparison.rewordings
            if new.passages[r.new[0]].page == page
        ]
        whole = Size(
            sum(new.passages[at].words for at in added), sum(old.passages[at].words for at in cut)
        )
        return Distance(
            total((*sizes, whole)).difference, sum(old.passages[at].words for at in share)
        )

    def _from_other_chapters(self, comparison: Comparison, subject: Subject) -> set[int]:
        """The passages that came by a join or a move, and so are no change to this blind text."""
        own = comparison.same.keys() | comparison.reworded.keys()
        others = set(self.unblind)
        for other in filter(None, map(self.comparison, self.voices_on(subject))):
            held = other.same.keys() | other.reworded.keys()
            if len(held & own) * 2 < min(len(held), len(own)):
                others |= held
        return others

    @cached_property
    def unblind(self) -> dict[int, int]:
        """The pivotal chapters' passages that came from chapters which needed no blind read.

        Each has the journal position at which it came.
        """
        present, journal = self._texts.present, self._book.reviews.journal
        passages: dict[int, int] = {}
        for record in journal.of(ChaptersMixed):
            mixed = record.read(ChaptersMixed)
            receiver = journaled_subject(mixed.subject)
            with suppress(UnreadableError):
                text = self._mixed_text(mixed.prose)
                if found := self._follow(text, receiver and receiver.chapter):
                    held = (at for at in (*found.same, *found.reworded) if at in present.prose)
                    passages |= dict.fromkeys(held, journal.position(record))
        return passages

    def _mixed_text(self, object_id: str) -> BookText:
        if object_id not in self._mixed:
            page = TextPage(CHAPTERS, (), objects.fetch_text(self._book.files, object_id))
            self._mixed[object_id] = BookText([page], self._texts.picture_hash)
        return self._mixed[object_id]

    def between(self, first: Voice, second: Voice) -> Distance:
        """How far one reader's text is from another's."""
        if first.text.seal.hash == second.text.seal.hash:
            return SAME
        old, new = self._texts.load(first.text), self._texts.load(second.text)
        if old is None or new is None:
            return UNKNOWN
        return Distance(self._texts.compared(old, new).size.difference, old.words)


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
