"""What a read is of: one chapter, read blind, the whole book, or what has changed in it."""

from collections.abc import Callable
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.review.seal import Part


class Subject(NamedTuple):
    """The blind read of one chapter, the beta read of the whole book, or a read of changes."""

    chapter: int | None = None
    """Only a blind read has one."""
    is_changes: bool = False

    @property
    def is_beta(self) -> bool:
        return self.chapter is None and not self.is_changes

    @property
    def kind(self) -> str:
        if self.is_changes:
            return "changes"
        return "beta" if self.is_beta else "blind"

    @property
    def id(self) -> str:
        """`beta`, `changes` or `blind 12`, as the journal and JSON have it."""
        return self.kind if self.chapter is None else f"blind {self.chapter}"

    def name_in(self, book: Book) -> str:
        """What messages call it."""
        if self.chapter is None:
            return f"the {self.kind} read"
        return f"the blind read of {book.chapter_name(self.chapter)}"

    def short_in(self, book: Book) -> str:
        """What a table calls it: `beta`, `blind 9`, `blind Prologue`."""
        return self.kind if self.chapter is None else f"blind {book.printed.short(self.chapter)}"

    def typed_in(self, book: Book) -> str:
        """The words after `vellum read VERB`, spelt so that they mean the same anywhere."""
        return self.kind if self.chapter is None else f"blind {book.printed.argument(self.chapter)}"

    @property
    def role(self) -> str:
        return f"{self.kind}-reader"

    @property
    def verdicts(self) -> tuple[str, ...]:
        """The verdicts that a reader may give, best first. The last one shuts the gate."""
        if self.is_changes:
            return ("OK", "NOT-OK")
        return ("PASS", "REVISE") if self.is_beta else ("ENGAGED", "STALLED", "LOST")

    @property
    def stem(self) -> str:
        """`beta` or `blind-chapter-12`, for the names of files and the keys of findings."""
        return self.kind if self.chapter is None else f"blind-{layout.chapter_id(self.chapter)}"

    @property
    def report_path(self) -> str:
        return f"{layout.REPORTS}/{'readiness-report' if self.is_beta else self.stem}.md"

    def chapters(self, book: Book) -> list[Chapter]:
        if self.chapter is None:
            return list(book.chapters.values())
        return [book.chapters[self.chapter]] if self.chapter in book.chapters else []

    def parts(self, book: Book) -> tuple[Part, ...]:
        """The prose as it stands, ready to be sealed."""
        chapters = self.chapters(book)
        return tuple(Part(str(c.number), c.prose.as_read, c.prose.fingerprint) for c in chapters)


BETA = Subject()
CHANGES = Subject(is_changes=True)


def journaled_subject(subject_id: str) -> Subject | None:
    """The subject that the journal files under this id. None if its chapter has been removed."""
    if subject_id == BETA.id:
        return BETA
    place = subject_id.removeprefix("blind ")
    return Subject(int(place)) if place.isdecimal() else None


def parse_subject(kind: str, chapter: str | None, number_of: Callable[[str], int]) -> Subject:
    """The subject that a command's arguments name, such as `blind` and `12`."""
    if kind == CHANGES.kind:
        if chapter is not None:
            cause = "A changes read is of all that is unread, in whichever chapter."
            raise VellumError(cause, "Write `changes` alone.")
        return CHANGES
    if (kind == "beta") != (chapter is None):
        cause = "A blind read is of one chapter, and the beta read is of the whole book."
        fix = "Write `blind 12` or `beta`."
        if chapter and not any(map(str.isdigit, chapter)):
            fix += f" If {chapter} is part of a name, put the whole name in quotes."
        raise VellumError(cause, fix)
    return BETA if chapter is None else Subject(number_of(chapter))
