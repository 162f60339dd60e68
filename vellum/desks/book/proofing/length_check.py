"""Chapters measured against their targets and the genre's profile."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.desks.book.model import file_rules, placement_rules, text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.genres import Genre, Genres
from vellum.desks.book.proofing import length_rules

_GENRE_RULES = (
    length_rules.genre_chapter_length,
    length_rules.genre_dialogue,
    length_rules.genre_scene_length,
)


class Lengths(NamedTuple):
    """The length findings for some chapters, and the genre that they were measured against."""

    genre: Genre | None
    findings: tuple[Finding, ...]
    """Dismissed ones included."""

    def check(self, book: Book, *, strict: bool = False) -> Check:
        """The length check. With `strict`, lying outside the genre's profile fails too."""
        found = worst_first(book.dismissals.open_among(self.findings))
        off_genre = strict and any(finding.technique.startswith("genre-") for finding in found)
        fails_at = Severity.NOTE if off_genre else Severity.WARNING
        return Check("length", "Chapters are the planned length", found, fails_at)


def measure(book: Book, chapters: Sequence[Chapter], genre_name: str | None = None) -> Lengths:
    """Runs the length rules on these chapters, for the named genre or else the book's own."""
    genres = Genres(book.files)
    genre = genres.require(genre_name) if genre_name else genres.find(book.story.genre)
    numbers = {chapter.number for chapter in chapters}
    miscounted = placement_rules.chapter_sequence(book) + text_rules.unclosed_comment(book)
    whole_book = len(numbers) == len(book.chapters)
    findings = [
        *file_rules.unreadable_file([book.story.document.problem]),
        *file_rules.unreadable_file(chapter.document.problem for chapter in chapters),
        *file_rules.legacy_encoding(chapter.document for chapter in chapters),
        # A gap in the numbers miscounts nothing; a twin, a stray or an open comment does.
        *(f for f in miscounted if f.scope in numbers or (whole_book and f.scope is None)),
        *length_rules.word_band(book, chapters),
        *length_rules.word_count_lag(chapters),
    ]
    if not genre_name:
        findings += length_rules.genre_unknown(book, genres)
    if genre:
        for judge in _GENRE_RULES:
            findings += judge(chapters, genre)
    return Lengths(genre, tuple(findings))
