"""Holds a critic's or a cold reader's quote against the book."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.wording import shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.note import Span
from vellum.desks.book.notes.note_rules import is_echoed
from vellum.desks.book.notes.printed import printed_now
from vellum.desks.book.notes.quotes import Searcher, letters_of

_LONGEST_FILLED_IN = 300
"""In characters. A longer passage keeps the gaps that its quoter left."""


class Quoted(NamedTuple):
    """Words that stand in the book, and where."""

    chapter: int
    line: int
    words: str


class Verifier:
    """Finds quotes in the chapters as they stand."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._printed = printed_now(book)
        self._searcher = Searcher(self._printed)

    def verified(self, quote: str, chapters: Sequence[int], near: int = 0) -> Quoted:
        """A quote in the first of these chapters that has it, at the place nearest to a line.

        Raises, saying why, if it is in none of them.
        """
        if not letters_of(quote):
            raise VellumError("It quotes no words.", "Quote the words that it is about.")
        for number in chapters:
            if places := self._places(quote, number):
                return min(places, key=lambda place: abs(place.line - near))
        where = self._book.printed.names(chapters)
        cause = f"“{shortened(quote)}” is not in {where}.{self._hint(quote, chapters)}"
        raise VellumError(cause, "Copy the words as they stand, or drop it.")

    def _places(self, quote: str, number: int) -> list[Quoted]:
        page = self._printed.text.page_of(number)
        if page is None:
            return []
        prose = self._book.chapters[number].prose
        places = []
        for found in self._searcher.letters(page).places_of(quote):
            own = self._printed.words_at(found.spans)
            spellings = (own, quote) if len(own) <= _LONGEST_FILLED_IN else (quote, own)
            # A spelling that the gates could not find again would clear its finding at once.
            if words := next((each for each in spellings if is_echoed(prose, each)), ""):
                places.append(Quoted(number, self._line(found.spans), " ".join(words.split())))
        return places

    def _line(self, spans: Sequence[Span]) -> int:
        return self._printed.text.passages[spans[0].passage].line

    def _hint(self, quote: str, chapters: Sequence[int]) -> str:
        """The words that may have been meant, or else another chapter that has these."""
        for number in chapters:
            page = self._printed.text.page_of(number)
            likest = None if page is None else self._searcher.letters(page).likest(quote)
            if likest:
                return f" The nearest is “{shortened(self._printed.words_at(likest.spans), 160)}”."
        for number, chapter in self._book.chapters.items():
            if self._places(quote, number):
                return f" It is in {chapter.file}."
        return ""
