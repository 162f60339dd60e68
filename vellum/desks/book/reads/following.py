"""Follows the text that a reader had to wherever it stands now, through splits, joins and moves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.desks.book.merging.version import CHAPTERS
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.comparing import LEAST_ALLOWANCE, Comparison
from vellum.desks.book.reads.events import ChaptersMixed
from vellum.desks.book.reads.passages import BookText, TextPage
from vellum.desks.book.reads.subject import BETA, Subject, journaled_subject
from vellum.desks.book.reads.voices import Voice, answers_of

_TELLING = 30
"""Characters. A shorter paragraph in another chapter may be there by chance."""


class Following:
    """Says where each voice's text is in the present one. See `following_of`."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._answers = answers_of(book)
        self._texts = self._answers.texts
        self._followed: dict[object, Comparison | None] = {}
        self._mixed: dict[str, BookText] = {}
        self._chapters: dict[object, set[int]] = {}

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
            if text is None:
                self._followed[identity] = None
            elif voice.subject == BETA.id:
                self._followed[identity] = self._texts.compared(text, self._texts.present)
            else:
                self._followed[identity] = self.follow(text, self._own_chapter(voice))
        return self._followed[identity]

    def _own_chapter(self, voice: Voice) -> int | None:
        subject = journaled_subject(voice.subject)
        return subject.chapter if subject and subject.chapter in self._book.chapters else None

    def follow(self, text: BookText, chapter: int | None) -> Comparison | None:
        """Looks for a chapter's text in that chapter, and elsewhere for what is missing."""
        present = self._texts.present
        own = None if chapter is None else present.page_of(chapter)
        found = None if own is None else self._texts.compared(text, present, (own,))
        # What looks reworded may have been moved away, with other prose put in its place.
        unchanged = set(found.same.values()) if found else set()
        missing = (text.keys[at] for at in text.prose if at not in unchanged)
        pages = {self._holders[key] for key in missing if key in self._holders}
        if own is not None:
            pages.add(own)
        if own is not None and found and words_at(text, found.cut) > LEAST_ALLOWANCE:
            # Half of a split chapter may have been edited until no paragraph of it is the same.
            beside = (at for at in (own - 1, own + 1) if 0 <= at < len(present.pages))
            pages |= {at for at in beside if present.pages[at].number in self._book.pivotal}
        chapters = tuple(sorted(page for page in pages if present.pages[page].is_chapter))
        return self._texts.compared(text, present, chapters) if chapters else None

    @cached_property
    def _holders(self) -> dict[str, int]:
        passages = self._texts.present.passages
        return {each.key: each.page for each in passages if len(each.key) >= _TELLING}

    def chapters_of(self, voice: Voice) -> set[int]:
        """The chapters that a blind answer bears on: its own, and any that holds a fair share."""
        identity = voice.subject, voice.text
        if identity not in self._chapters:
            self._chapters[identity] = set(self._chapters_holding(voice))
        return self._chapters[identity]

    def _chapters_holding(self, voice: Voice) -> Iterator[int]:
        own = self._own_chapter(voice)
        if own is not None:
            yield own
            if self._texts.is_present(Subject(own), voice.text.seal):
                return
        if comparison := self.comparison(voice):
            present = comparison.new
            for page, words in comparison.words_kept(0).items():
                number = present.pages[page].number
                is_fair_share = words > min(LEAST_ALLOWANCE, present.page_words[page] // 2)
                if number is not None and is_fair_share:
                    yield number

    def overlap(self, first: Voice, second: Voice, chapter: int | None) -> bool:
        """Whether two answers are about the same prose in a chapter, not two halves of a join."""
        if chapter is None or first.subject == second.subject:
            return True
        prose = set(self.prose_in(chapter))
        one, other = self.held_by(first) & prose, self.held_by(second) & prose
        return len(one & other) * 2 >= min(len(one), len(other))

    def held_by(self, voice: Voice) -> set[int]:
        """The present paragraphs and footnotes that a reader had, in these words or others."""
        return _held(self.comparison(voice))

    def prose_in(self, chapter: int) -> list[int]:
        present = self._texts.present
        page = present.page_of(chapter)
        return [] if page is None else [at for at in present.by_page[page] if at in present.prose]

    def hosting(self, voices: Sequence[Voice], chapter: int) -> set[int]:
        """If a chapter is pivotal only for prose that was pasted into it, the rest of it."""
        if chapter in self._book.pivotal or chapter in map(self._own_chapter, voices):
            return set()
        prose = self.prose_in(chapter)
        pasted = {at for voice in voices for at in self.held_by(voice)}.intersection(prose)
        paragraphs = pasted.intersection(self._texts.present.paragraphs)
        span = range(min(paragraphs), max(paragraphs)) if paragraphs else ()
        return {at for at in prose if at not in pasted and at not in span}

    def exempt(self, voices: Sequence[Voice], chapter: int) -> set[int]:
        """The passages that stand in a chapter with these blind readers' prose, and need none."""
        position = self._book.reviews.journal.position
        last_asked = max((position(voice.asked) for voice in voices), default=0)
        mixed_in = {at for at, since in self.unblind.items() if since > last_asked}
        return mixed_in | self.hosting(voices, chapter)

    def heirs(self) -> set[int]:
        """The chapters that were given, by hand, some of what a pivotal one's blind readers had.

        A verb that mixes chapters marks them as pivotal itself, and the author may take that off.
        """
        journal = self._book.reviews.journal
        records = journal.of(ChaptersMixed)
        marked = {each.read(ChaptersMixed).subject: journal.position(each) for each in records}
        heirs = set()
        for number in self._book.pivotal:
            for voice in self._answers.voices(Subject(number).id):
                for heir in self.chapters_of(voice) - {number}:
                    is_marked = marked.get(Subject(heir).id, -1) > journal.position(voice.asked)
                    pivotal_prose = self.held_by(voice) - self.unblind.keys()
                    if not is_marked and not pivotal_prose.isdisjoint(self.prose_in(heir)):
                        heirs.add(heir)
        return heirs

    @cached_property
    def unblind(self) -> dict[int, int]:
        """The pivotal chapters' passages that came from chapters which needed no blind read.

        Each has the journal position at which it came.
        """
        journal = self._book.reviews.journal
        passages: dict[int, int] = {}
        for record in journal.of(ChaptersMixed):
            mixed = record.read(ChaptersMixed)
            if not mixed.prose:
                continue
            receiver = journaled_subject(mixed.subject)
            with suppress(UnreadableError):
                text = self._mixed_text(mixed.prose)
                held = _held(self.follow(text, receiver and receiver.chapter))
                passages |= dict.fromkeys(held, journal.position(record))
        return passages

    def _mixed_text(self, object_id: str) -> BookText:
        if object_id not in self._mixed:
            page = TextPage(CHAPTERS, (), objects.fetch_text(self._book.files, object_id))
            self._mixed[object_id] = BookText([page], self._texts.picture_hash)
        return self._mixed[object_id]


def words_at(text: BookText, indexes: Iterable[int]) -> int:
    return sum(text.passages[at].words for at in indexes)


def _held(comparison: Comparison | None) -> set[int]:
    if comparison is None:
        return set()
    return {at for at in (*comparison.same, *comparison.reworded) if at in comparison.new.prose}


def following_of(book: Book) -> Following:
    """The one `Following` of a book as it was loaded."""
    return book.remembered(Following)
