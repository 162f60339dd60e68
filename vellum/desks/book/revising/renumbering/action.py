"""Runs a change to the chapters, whole or not at all; and inserts, moves and removes one."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.storage.outputs import output_kept
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.labels import printed_name
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.revising.renumbering.arranging import Place, stage_arrangement
from vellum.desks.book.revising.snapshots import stage_snapshot


class Proposal(NamedTuple):
    """A change to the chapters, before it is staged."""

    why: str
    """What it does, such as `move chapter 3 to 9`. The first word names the snapshot."""
    places: Sequence[Place] | None
    """None if there is nothing to change."""
    remarks: Sequence[str] = ()
    """Sentences for the author, true both before and after."""
    findings: Sequence[Finding] = ()


class Rearranged(NamedTuple):
    """The result of a change to the chapters."""

    outcome: Outcome
    moved: dict[str, str]
    """Each file's old path and its new one."""
    stale: list[Subject]
    """The reads that held before and are stale after, by their new numbers."""


def rearrange(root: Path, propose: Callable[[Book], Proposal], *, dry_run: bool) -> Rearranged:
    """Makes the change that `propose` works out from the book, after taking a snapshot."""
    if dry_run:
        return _stage(Change(root), propose, dry_run=True)
    with changing(root) as change:
        if change.follows_interruption:  # A retry would remove or move a second chapter.
            raise VellumError(
                "An interrupted change has now been finished, and nothing more was done.",
                "Look at the chapters. If you still want this change, run the command again.",
            )
        return _stage(change, propose, dry_run=False)


def _stage(change: Change, propose: Callable[[Book], Proposal], *, dry_run: bool) -> Rearranged:
    why, places, remarks, doubts = propose(Book(change.files))
    if places is None:
        return Rearranged(Outcome("That is how it stands already; nothing was written."), {}, [])
    undo = stage_snapshot(change, f"before-{why.split()[0]}", why)
    done = stage_arrangement(change, places, why)
    after = Book(change.view())
    reads = sentence_case(listed(subject.name_in(after) for subject in done.stale))
    tense = "is now" if len(done.stale) == 1 else "are now"
    absorbed = {old for place in places for old in place.absorbs}
    changed = counted(len(change.written), "file")
    sentences = [
        f"This would {why}, changing {changed}; nothing was written."
        if dry_run
        else f"Done: {why}.",
        *remarks,
        *(f"Its text goes to {path}." for old, path in done.drafts.items() if old not in absorbed),
        f"{reads} {'would be' if dry_run else tense} stale." if reads else "No read goes stale.",
    ]
    findings = (*done.findings, *doubts)
    if dry_run:
        findings = tuple(finding for finding in findings if finding.technique != output_kept.id)
    else:
        sentences.append(f"`vellum undo` takes it back; the snapshot is {undo}.")
    outcome = Outcome(" ".join(sentences), () if dry_run else change.written, findings)
    return Rearranged(outcome, done.moved, done.stale)


def with_places(book: Book, changed: Mapping[int, Sequence[Place]]) -> list[Place]:
    """Today's chapters in order, with some of them replaced by these places."""
    return [place for number in book.chapters for place in changed.get(number, [Place(number)])]


def insertion(book: Book, number: int, title: str = "") -> Proposal:
    """A new, empty chapter at this number."""
    last = max(book.chapters, default=0) + 1
    _require_place(book, number, last)
    places = [Place(n) for n in range(1, last + 1)]
    places.insert(number - 1, Place(None, fields={"title": title}))
    what = printed_name(number, "")
    if book.printed.differ and number in book.chapters:
        what = f"a chapter before {book.chapters[number].name}"
    elif book.printed.differ and (before := book.chapter_before(number)):
        what = f"a chapter after {before.name}"
    return Proposal(f"insert {what}", [*_chapter_zero(book), *places])


def move(book: Book, old: int, new: int) -> Proposal:
    """A chapter under another number, with the rest closed up."""
    places = _all_but(book, old)
    _require_place(book, new, max(book.chapters))
    if old == new:
        cause = f"It is {book.chapters[new].name} already."
        raise VellumError(cause, "Give the number it should have.")
    places.insert(new - 1, Place(old, moved=True))
    to = f"the place of {book.printed.name(new)}" if book.printed.differ else new
    return Proposal(f"move {book.chapters[old].name} to {to}", [*_chapter_zero(book), *places])


def removal(book: Book, number: int) -> Proposal:
    """The book without this chapter."""
    places = [*_chapter_zero(book), *_all_but(book, number)]
    return Proposal(f"remove {book.chapters[number].name}", places)


def _all_but(book: Book, number: int) -> list[Place]:
    """Every other number from 1 to the last, gaps included."""
    book.chapter(number)
    if number == 0:
        raise VellumError("Chapter 0 stands before the story.", "Rename its file by hand.")
    return [Place(n) for n in range(1, max(book.chapters) + 1) if n != number]


def _chapter_zero(book: Book) -> list[Place]:
    return [Place(0)] if 0 in book.chapters else []


def _require_place(book: Book, number: int, last: int) -> None:
    if not 1 <= number <= last:
        first, final = book.printed.argument(1), book.printed.argument(last)
        cause = f"There is no place {book.printed.argument(number)}."
        raise VellumError(cause, f"Give a number from {first} to {final}.")
