"""What an update tells the author to look at."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted

if TYPE_CHECKING:
    from vellum.desks.book.model.book import Book


@rule("update-conflict", "structure", Severity.BLOCKER, dismissible=False)
def update_conflict(counts: Mapping[str, int], *, is_base_sure: bool) -> Iterator[Fault]:
    """A revised manuscript and the book differ where vellum cannot tell which is meant.

    Both changed the same words, or it is not sure which version the file was made from.
    Both versions are kept, and nothing can be exported until you pick.
    """
    why = "you both changed the same words" if is_base_sure else "it is not sure which is the newer"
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


@rule("update-other-copy", "structure", Severity.WARNING, dismissible=False)
def update_other_copy(file: str, earlier: str | None) -> Iterator[Fault]:
    """A revised manuscript lacks the changes of an earlier update from a file of another name.

    It is taken for a second copy, such as another editor's, so the earlier changes stay.
    """
    if earlier:
        yield Fault(
            "structure:update-other-copy",
            Location(file),
            f"It lacks what {earlier} changed, so it is taken for another copy. That stays.",
            f"If it is meant to take them back, undo this update, and bring it in as {earlier}.",
        )


@rule("update-heading", "structure", Severity.WARNING, dismissible=False)
def update_heading(file: str, lines: Iterable[str]) -> Iterator[Fault]:
    """A new line of a revised manuscript looks like a chapter's heading, but not like the others.

    It comes in as prose. To make it a heading in Word, give it the style of the other headings.
    """
    for line in lines:
        yield Fault(
            "structure:update-heading",
            Location(file, quote=line),
            f"“{line}” is not set as the other headings are, so it comes in as prose.",
            "If a chapter begins there, undo this, give the line their style, and update again.",
        )
