"""The conflicts that an update left in a book, each of which waits for the author's choice."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.text.decoding import line_at
from vellum.core.wording import sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.conflicts import Conflict, find_conflicts


class OpenConflict(NamedTuple):
    """A conflict in its place in the book."""

    number: int
    """Its place among the book's conflicts, from 1."""
    page: Chapter | Matter
    conflict: Conflict

    @property
    def location(self) -> Location:
        return _at(self.page.document, self.conflict.start)

    @property
    def chapter(self) -> int | None:
        return _number(self.page)

    @property
    def page_name(self) -> str:
        if isinstance(self.page, Chapter):
            return self.page.name
        return f"“{self.page.title or self.page.document.stem}”"

    @property
    def mine(self) -> str:
        """The author's version, which for a field is in the frontmatter."""
        field = self.conflict.field
        return getattr(self.page, field, "") if field else self.conflict.mine


def _pages(book: Book) -> list[Chapter | Matter]:
    return [*book.front_matter, *book.chapters.values(), *book.back_matter]


def _number(page: Chapter | Matter) -> int | None:
    return page.number if isinstance(page, Chapter) else None


def _at(document: Document, offset: int, quote: str = "") -> Location:
    return Location(document.file, document.body_line + line_at(document.body, offset) - 1, quote)


def open_conflicts(book: Book) -> list[OpenConflict]:
    """Every conflict that can be picked, in reading order."""
    found = (
        (page, conflict)
        for page in _pages(book)
        for conflict in find_conflicts(page.document.body).whole
    )
    return [OpenConflict(number, *each) for number, each in enumerate(found, 1)]


@rule("conflict-open", "structure", Severity.BLOCKER, dismissible=False)
def conflict_open(book: Book) -> Iterator[Fault]:
    """You and a returned file changed the same words, and both versions are still in the text.

    Until you choose, nothing is exported, not even a draft, and the chapter cannot be accepted or
    sent to a reader. `vellum conflict pick` shows each conflict and asks. Or edit the file: keep
    the words that you want, and delete the comments that begin with `CONFLICT`.
    """
    for each in open_conflicts(book):
        what = f"two {each.conflict.field}s" if each.conflict.field else "two versions of a passage"
        yield Fault(
            f"structure:{each.page.document.stem}-conflict",
            each.location,
            f"{sentence_case(each.page_name)} has {what}: yours, and that of "
            f"{shortened(each.conflict.source)}.",
            "Choose with `vellum conflict pick`.",
            each.chapter,
        )


@rule("conflict-marker", "structure", Severity.BLOCKER, dismissible=False)
def conflict_marker(book: Book) -> Iterator[Fault]:
    """Some of the comments around a conflict were deleted, and some are left.

    Both versions may still be in the text, and vellum can no longer tell them apart. Read the
    passage, keep the words that you want, and delete what is left of the comments.
    """
    for page in _pages(book):
        for offset, text in find_conflicts(page.document.body).remains:
            yield Fault(
                f"structure:{page.document.stem}-conflict-marker",
                _at(page.document, offset, shortened(text)),
                "This is left of a conflict, so both versions may still be in the text.",
                "Keep the words that you want, and delete this note.",
                _number(page),
            )


def conflict_findings(book: Book) -> list[Finding]:
    """The findings of both rules."""
    return conflict_open(book) + conflict_marker(book)
