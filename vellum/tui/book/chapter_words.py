"""Chapters as typed into a form, where a number is the printed one, spelt for any command line."""

import re

from vellum.core.patterns import regex
from vellum.desks.book.model.book import Book

_BARE = regex(r"\d+(?:(?:-|–|\.\.)\d+)?")
_WITHOUT_SPACES = regex(r"(?:printed:|chapter-)?\d\S*")


def chapter_word(book: Book, typed: str) -> str:
    """One chapter or range: `9` becomes `printed:9` in a book where that is another file."""
    word = re.sub(r"(?<=\d)\s*(-|–|\.\.)\s*(?=\d)", r"\1", typed.strip())
    return f"printed:{word}" if book.printed.differ and _BARE.fullmatch(word) else word


def chapter_words(book: Book, typed: str) -> list[str]:
    """A list of chapters, parted by commas or, between numbers, by spaces."""
    items = [typed] if typed in book.printed.labels else typed.split(",")
    words: list[str] = []
    for item in items:
        pieces = item.split()
        words += pieces if all(map(_WITHOUT_SPACES.fullmatch, pieces)) else [item]
    # Commas alone must not come to mean every chapter.
    return [chapter_word(book, word) for word in words] or [typed]
