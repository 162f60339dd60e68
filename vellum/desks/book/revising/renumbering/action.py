"""`vellum chapter insert`, `move` and `remove`: all of the change, or none of it."""

from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT
from vellum.desks.book.model.renumbered import ChaptersMoved
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.renumbering.files import Mover
from vellum.desks.book.revising.renumbering.followers import Follower
from vellum.desks.book.revising.renumbering.labels import relabelled
from vellum.desks.book.revising.renumbering.rules import note_not_renumbered, reference_removed
from vellum.desks.book.revising.renumbering.shift import Shift
from vellum.desks.book.revising.snapshots import stage_snapshot
from vellum.desks.book.state.rebuild import stage_state


class Renumbered(NamedTuple):
    """The result of inserting, moving or removing a chapter."""

    outcome: Outcome
    moved: dict[str, str]
    """Each file's old path and its new one."""
    stale: list[Subject]
    """The reads that held before and are stale after, by their new numbers."""


def insert_chapter(
    root: Path, number: int, title: str = "", *, dry_run: bool = False
) -> Renumbered:
    return _renumber(root, Shift(None, number), f"insert chapter {number}", dry_run, title)


def move_chapter(root: Path, old: int, new: int, *, dry_run: bool = False) -> Renumbered:
    return _renumber(root, Shift(old, new), f"move chapter {old} to {new}", dry_run)


def remove_chapter(root: Path, number: int, *, dry_run: bool = False) -> Renumbered:
    return _renumber(root, Shift(number, None), f"remove chapter {number}", dry_run)


def _renumber(root: Path, shift: Shift, why: str, dry_run: bool, title: str = "") -> Renumbered:
    if dry_run:
        return _stage(Change(root), shift, why, title, dry_run=True)
    with changing(root) as change:
        if change.follows_interruption:  # A retry would remove or move a second chapter.
            raise VellumError(
                "An interrupted change has now been finished, and nothing more was done.",
                f"Look at the chapters. If you still want to {why}, run the command again.",
            )
        return _stage(change, shift, why, title, dry_run=False)


def _stage(change: Change, shift: Shift, why: str, title: str, *, dry_run: bool) -> Renumbered:
    """Stages the whole renumbering: a snapshot, the files, the labels, the journal and `state/`."""
    _refuse_impossible(Book(change.files), shift)
    note_reports(change)  # A report from elsewhere is about the order as it stands.
    before = Book(change.view())
    undo = stage_snapshot(change, f"before-{why.split()[0]}", why)
    mover = Mover(change, before, shift)
    mover.stage()
    for old, fields in relabelled(before.chapters, shift).items():
        if old is None:
            _stage_stub(change, shift.new or 0, title, fields)
        elif fields:
            file = before.chapters[old].file
            set_fields(change, mover.paths.get(file, file), fields)
    Recorder(change, layout.STREAM).add(ChaptersMoved(dict(shift.moves(mover.highest)), why))
    follower = Follower(change, shift, mover.paths)
    follower.stage_dismissals()
    follower.stage_voice_debt()
    kept = stage_state(change) if change.staged(state_files.TRACKING) is not None else []
    after = Book(change.view())
    stale = _gone_stale(before, after, shift)
    known = {shift.in_ids(finding.key) for finding in ledger_findings(before)}
    news = after.dismissals.open_among(f for f in ledger_findings(after) if f.key not in known)
    left = (*reference_removed(mover.orphans), *note_not_renumbered(mover.unread_notes))
    findings = (*left, *news, *(() if dry_run else kept))
    reads = sentence_case(listed(subject.name for subject in stale))
    sentences = [
        f"This would {why}, changing {counted(len(change.written), 'file')}; nothing was written."
        if dry_run
        else f"Done: {why}. `vellum snapshot restore {undo}` undoes it.",
        f"{reads} {'would be' if dry_run else 'is now'} stale." if stale else "No read goes stale.",
    ]
    if shift.new is None:
        sentences.append(f"Its text goes to {mover.paths[before.chapters[shift.old or 0].file]}.")
    outcome = Outcome(" ".join(sentences), () if dry_run else change.written, findings)
    return Renumbered(outcome, mover.paths, stale)


def _refuse_impossible(book: Book, shift: Shift) -> None:
    if shift.old is not None:
        book.chapter(shift.old)
    if shift.old == 0:
        raise VellumError("Chapter 0 stands before the story.", "Rename its file by hand.")
    last = max(book.chapters, default=0)
    if shift.old is None:
        last += 1
    if shift.new is not None and not 1 <= shift.new <= last:
        raise VellumError(f"There is no place {shift.new}.", f"Give a number from 1 to {last}.")
    if shift.old == shift.new:
        raise VellumError(f"It is chapter {shift.new} already.", "Give the number it should have.")


def _stage_stub(change: Change, number: int, title: str, place: dict[str, object]) -> None:
    fields = {
        "title": title,
        **place,
        "number": number,
        "status": "outlined",
        "pov": OMNISCIENT,
        **{name: [] for name in ("characters", "mentions", "promises-advanced")},
        "word-count": 0,
    }
    vacated = Book(change.files).chapters.get(number)
    change.create(
        vacated.file if vacated else layout.chapter_path(number), new_document(fields, "\n")
    )


def _gone_stale(before: Book, after: Book, shift: Shift) -> list[Subject]:
    """The reads that the renumbering makes stale, by their new numbers."""
    held = [
        read.subject
        for read in all_reads(before)
        if read.binding not in (Binding.NO_REPORT, Binding.STALE)
    ]
    moved = []
    for subject in held:
        if subject.chapter is None:
            moved.append(subject)
        elif now := shift(subject.chapter):
            moved.append(Subject(now))
    stale = {read.subject for read in all_reads(after) if read.binding is Binding.STALE}
    return [subject for subject in moved if subject in stale]
