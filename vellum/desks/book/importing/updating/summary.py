"""Says what an update changes: the words in each file, and the book's structure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from vellum.core.wording import listed
from vellum.desks.book.merging.merge import MergedBook
from vellum.desks.book.merging.version import CHAPTERS, Version
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.diff import changed_passages
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.revising.merged_files import Staged
from vellum.desks.book.revising.revision import FileChange, Revision

Kind = Literal["new", "split", "joined", "moved", "retitled", "removed"]


class Restructuring(NamedTuple):
    """One change to the book's chapters."""

    kind: Kind
    file: str
    """Where the chapter is afterwards."""
    description: str


def tally(structure: Sequence[Restructuring]) -> str:
    """Counts the changes by kind, as in `1 new, 1 split`."""
    counts = Counter(each.kind for each in structure)
    return ", ".join(f"{counts[kind]} {kind}" for kind in get_args(Kind) if counts[kind])


def revisions(
    merged: MergedBook, mine: Version, own: Sequence[Chapter | Matter], files: Sequence[str]
) -> list[Revision]:
    """How each file changes. A chapter is compared whole, however it is split or joined."""
    halves: dict[int | None, list[str]] = {}
    for page in merged.pages:
        halves.setdefault(page.opening.split_from, []).append(page.body)
    found = []
    for (opening, body, absorbs, *_), file in zip(merged.pages, files, strict=True):
        if opening.mine is None:
            found.append(Revision(file, FileChange.ADDED))
        elif body != mine.pages[opening.mine].body:
            before = (own[page].prose.as_read for page in (opening.mine, *absorbs))
            after = (Prose(each).as_read for each in (body, *halves.get(opening.mine, ())))
            passages = changed_passages("\n\n".join(before), "\n\n".join(after))
            found.append(Revision(file, FileChange.CHANGED, tuple(passages)))
    return found + [
        Revision(own[page].document.file, FileChange.REMOVED) for page in merged.removed
    ]


def restructurings(
    merged: MergedBook, own: Sequence[Chapter | Matter], after: Book, staged: Staged
) -> list[Restructuring]:
    """The changes of structure, in the book's new order."""
    now = {page.document.file: page for page in after.pages}

    def changes(at: int) -> Iterator[tuple[Kind, str]]:
        opening, _, absorbs, *_ = merged.pages[at]
        page = now[staged.files[at]]
        if opening.split_from is not None:
            yield (
                "split",
                f"{_called(own[opening.split_from])} is split: the rest is {_called(page)}",
            )
        elif opening.mine is None:
            where = (
                "" if opening.division == CHAPTERS else f", in the {opening.division[:-6]} matter"
            )
            yield "new", f"{_called(page)} is new{where}"
        else:
            was = _called(own[opening.mine])
            if absorbs:
                yield "joined", f"{was} is joined with {listed(_called(own[n]) for n in absorbs)}"
            if merged.pages[at].is_moved:
                yield "moved", f"{was} moves, and is {_called(page)}"
            above = merged.pages[at - 1].opening.renamed if at else {}
            # Every chapter of a new part is in it, but only the first is headed by it.
            if opening.renamed and opening.renamed != {"part": above.get("part")}:
                yield "retitled", f"{was} is now {listed(_renamed(page, opening.renamed))}"

    found = [
        Restructuring(kind, staged.files[at], description)
        for at in range(len(merged.pages))
        for kind, description in changes(at)
    ]
    for page in merged.removed:
        draft = staged.moved[own[page].document.file]
        found.append(Restructuring("removed", draft, f"{_called(own[page])} goes to {draft}"))
    return found


def _called(page: Chapter | Matter) -> str:
    if isinstance(page, Matter):
        return f"“{page.title}”" if page.title else "an untitled page"
    is_said = page.title.lower() in page.name.lower()
    return page.name if is_said else f"{page.name} “{page.title}”"


def _renamed(page: Chapter | Matter, renamed: dict[str, str]) -> Iterator[str]:
    if "title" in renamed or "label" in renamed:
        yield _called(page)
    if "subtitle" in renamed:
        yield f"subtitled “{renamed['subtitle']}”" if renamed["subtitle"] else "without a subtitle"
    if "part" in renamed:
        yield f"in “{renamed['part']}”" if renamed["part"] else "in no part"
