"""The places where beta readers would have stopped, followed to where those chapters are now."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.comparing import LEAST_ALLOWANCE
from vellum.desks.book.reads.distances import Distance
from vellum.desks.book.reads.events import reread_chapters
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.legend import Legend, printed_chapters
from vellum.desks.book.reads.places import chapters_named, place_and_reason
from vellum.desks.book.reads.subject import BETA
from vellum.desks.book.reads.voices import Tier, Voice, answers_of


class PutDown(NamedTuple):
    """A put-down point that stands."""

    voice: Voice
    given: str
    """As the reader gave it."""
    chapters: tuple[int, ...]
    """The chapters that hold its text now."""
    is_in_opening: bool
    """It was given in the book's opening, or stands there now, and so fails the book."""
    has_moved: bool

    @property
    def point(self) -> str:
        """As a report words it, with its chapters' present numbers."""
        if not self.has_moved:
            return self.given
        place = ", ".join(map(layout.chapter_id, self.chapters))
        return ": ".join(filter(None, (place, place_and_reason(self.given)[1].strip())))


def standing_put_downs(book: Book, tier: Tier) -> list[PutDown]:
    """The points that stand, whatever their round, from this tier and those that come before it."""
    answers = answers_of(book)
    voices = [v for v in answers.voices(BETA.id) if v.verdict and not answers.is_set_aside(v)]
    heard = (voice for voice in voices if voice.tier <= tier)
    return [each for voice in heard for each in _standing(book, voice, voices)]


def _standing(book: Book, voice: Voice, voices: list[Voice]) -> Iterator[PutDown]:
    answers = answers_of(book)
    said = answers.said(voice)
    if said is None or not said.put_downs:
        return
    later = [other for other in voices if answers.replaces(other, voice)]
    if any(not _is_reread(other) for other in later):
        return
    opening = Legend(printed_chapters(book)).opening
    again = {
        now for other in later for then in _reread(other) for now in _holders(book, other, then)
    }
    for point in said.put_downs:
        for given in dict.fromkeys(chapters_named(point)):
            now = chapters_now(book, voice, given)
            if now and not any(n in again or answers.is_set_aside(voice, n) for n in now):
                is_in_opening = given <= said.opening or now[0] <= opening
                yield PutDown(voice, point, tuple(now), is_in_opening, now != [given])


def _is_reread(voice: Voice) -> bool:
    return voice.completion is not None and "reread" in voice.completion.dispatch.details


def _reread(voice: Voice) -> list[int]:
    return reread_chapters(voice.completion.dispatch) if voice.completion else []


def _page_of(voice: Voice, book: Book, number: int) -> int | None:
    """The index, in the text that a reader had, of the chapter that then had this number."""
    text = answers_of(book).texts.load(voice.text)
    chapters = [at for at, page in enumerate(text.pages if text else ()) if page.is_chapter]
    names = (part.name for part in voice.text.seal.parts)
    return dict(zip(names, chapters, strict=False)).get(str(number))


def _holders(book: Book, voice: Voice, number: int) -> list[int]:
    """The chapters that now hold a fair share of one that a reader had."""
    if answers_of(book).texts.is_present(BETA, voice.text.seal):
        names = (part.name for part in voice.text.seal.parts)
        now = dict(zip(names, book.chapters, strict=True)).get(str(number))
        return [] if now is None else [now]
    comparison, page = following_of(book).comparison(voice), _page_of(voice, book, number)
    if comparison is None or page is None:
        return []
    kept = comparison.words_kept(page)
    least = min(LEAST_ALLOWANCE, max(kept.values(), default=0))
    numbers = (comparison.new.pages[at].number for at, words in kept.items() if words >= least)
    return sorted(number for number in numbers if number is not None)


def chapters_now(book: Book, voice: Voice, number: int) -> list[int]:
    """Where a chapter that a reader had is now. Nowhere, once it is not near what they read."""
    if not answers_of(book).texts.is_present(BETA, voice.text.seal):
        comparison, page = following_of(book).comparison(voice), _page_of(voice, book, number)
        if comparison is None or page is None:
            return []
        distance = Distance(
            comparison.size_of_page(page).difference, comparison.old.page_words[page]
        )
        if not distance.is_near(book.config):
            return []
    return _holders(book, voice, number)


def stop_page(book: Book, voice: Voice) -> int | None:
    """The index of the page in which a beta reader stopped, or None if they finished."""
    said = answers_of(book).said(voice)
    if said is None:
        return 0
    return None if said.stopped_at is None else _page_of(voice, book, said.stopped_at) or 0
