"""Runs a change to the chapters, whole or not at all; and inserts, moves and removes one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.revising.renumbering.arranging import Place, stage_arrangement
from vellum.desks.book.revising.snapshots import stage_snapshot


class Proposal(NamedTuple):
    """A change to the chapters, before it is staged."""

    why: str
    """What it does, such as `move chapter 3 to 9`. The first word names the snapshot."""
    places: Sequence[Place]
    remarks: Sequence[str] = ()
    """Sentences for the author, true both before and after."""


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
    why, places, remarks = propose(Book(change.files))
    undo = stage_snapshot(change, f"before-{why.split()[0]}", why)
    done = stage_arrangement(change, places, why)
    reads = sentence_case(listed(subject.name for subject in done.stale))
    tense = "would be" if dry_run else "is now"
    sentences = [
        f"This would {why}, changing {counted(len(change.written), 'file')}; nothing was written."
        if dry_run
        else f"Done: {why}. `vellum snapshot restore {undo}` undoes it.",
        *remarks,
        f"{reads} {tense} stale." if done.stale else "No read goes stale.",
    ]
    absorbed = {old for place in places for old in place.absorbs}
    sentences += (f"Its text goes to {to}." for n, to in done.drafts.items() if n not in absorbed)
    outcome = Outcome(" ".join(sentences), () if dry_run else change.written, done.findings)
    return Rearranged(outcome, done.moved, done.stale)


def insertion(book: Book, number: int, title: str = "") -> Proposal:
    """A new, empty chapter at this number."""
    last = max(book.chapters, default=0) + 1
    _require_place(number, last)
    places = [Place(n) for n in range(1, last + 1)]
    places.insert(number - 1, Place(None, fields={"title": title}))
    return Proposal(f"insert chapter {number}", [*_chapter_zero(book), *places])


def move(book: Book, old: int, new: int) -> Proposal:
    """A chapter under another number, with the rest closed up."""
    places = _all_but(book, old)
    _require_place(new, max(book.chapters))
    if old == new:
        raise VellumError(f"It is chapter {new} already.", "Give the number it should have.")
    places.insert(new - 1, Place(old, moved=True))
    return Proposal(f"move {book.chapters[old].name} to {new}", [*_chapter_zero(book), *places])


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


def _require_place(number: int, last: int) -> None:
    if not 1 <= number <= last:
        raise VellumError(f"There is no place {number}.", f"Give a number from 1 to {last}.")
