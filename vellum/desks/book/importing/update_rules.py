"""What an update tells the author to look at."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted

if TYPE_CHECKING:
    from vellum.desks.book.model.book import Book


@rule("update-conflict", "structure", Severity.BLOCKER, dismissible=False)
def update_conflict(counts: Mapping[str, int], *, has_base: bool) -> Iterator[Fault]:
    """A revised manuscript and the book differ where vellum cannot tell which is meant.

    Both changed the same words, or the file comes from no version that vellum has imported or
    sent. Both versions are kept, and nothing can be exported until you pick.
    """
    why = "you both changed the same words" if has_base else "it is not known which came first"
    for file, count in counts.items():
        yield Fault(
            "structure:update-conflict",
            Location(file),
            f"Your version and the file's are both kept in {counted(count, 'place')}: {why}.",
            "Choose with `vellum conflict pick`.",
        )


@rule("update-missing", "structure", Severity.WARNING, dismissible=False)
def update_missing(book: "Book", is_changed_here: Mapping[str, bool]) -> Iterator[Fault]:
    """A revised manuscript holds most of the book, but lacks a chapter or a page.

    A chapter is removed, to `work/drafts/`, only if you confirm that, and never if you have worked
    on it since. A page of front or back matter always stays.
    """
    chapters = {chapter.file: chapter for chapter in book.chapters.values()}
    for file, is_changed in is_changed_here.items():
        key, where = "structure:update-missing", Location(file)
        if chapter := chapters.get(file):
            why = "since you have changed it" if is_changed else "until you say otherwise"
            issue = f"The file lacks {chapter.name}, which stays in the book {why}."
            yield Fault(
                key, where, issue, f"If it is cut, run `vellum chapter remove {chapter.id}`."
            )
        else:
            issue = "The file lacks this page, which stays in the book."
            yield Fault(key, where, issue, "If it is cut, delete it.", severity=Severity.NOTE)
