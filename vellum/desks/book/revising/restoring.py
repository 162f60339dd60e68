"""Puts back the book, or one chapter, as a snapshot has it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder
from vellum.core.wording import counted, listed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.renumbered import ChaptersMoved
from vellum.desks.book.revising.restoring_chapter import restore_chapter
from vellum.desks.book.revising.snapshots import (
    SETTINGS,
    BookRestored,
    Snapshot,
    SnapshotTaken,
    Then,
    book_files,
    find_snapshot,
    is_setting,
    stage_snapshot,
)

_MOST_NAMED = 6


def restore_snapshot(root: Path, name: str, chapter: int | Then | None = None) -> Outcome:
    """Puts back the book or one chapter, after taking a snapshot with which to undo that."""
    with changing(root) as change:
        snapshot = find_snapshot(change.files, name)
        if chapter is None:
            what, remarks = "The book", _restore_book(change, snapshot)
        else:
            what, remarks = restore_chapter(change, snapshot, chapter)
        if not change.written and not change.removed:
            return Outcome(" ".join((f"{what} is already as it was in {name}.", *remarks)))
        undo = stage_snapshot(change, "before-restore", f"restoring {name}")
        if chapter is None:
            Recorder(change, layout.STREAM).add(BookRestored(snapshot.record.hash))
        if chapter is None and (moves := snapshot.moves(change.files)):
            back = {now: then for then, now in moves.items()}
            Recorder(change, layout.STREAM).add(ChaptersMoved(back, "restore"))
    gone = _what_went(change.removed)
    way_back = f"`vellum undo`, or `vellum snapshot restore {undo}`, undoes this."
    message = f"{what} is as it was in {name}.{gone} {way_back}"
    return Outcome(" ".join((message, *remarks)), change.written)


def _what_went(removed: Sequence[str]) -> str:
    if not removed:
        return ""
    named = f": {listed(removed)}" if len(removed) <= _MOST_NAMED else ""
    return f" {counted(len(removed), 'newer file')} went{named}."


def _restore_book(change: Change, snapshot: Snapshot) -> list[str]:
    """Stage the book, as a rule without its settings. Returns what the author should know."""
    files, listing = change.files, snapshot.listing(change.files)
    with_settings = snapshot.record.read(SnapshotTaken).settings
    for path in book_files(files):
        if with_settings or not is_setting(path):
            change.remove(path)  # After a renumbering, another text may get this name.
    for path, kept in listing.items():
        if with_settings or not is_setting(path):
            change.edit(path, objects.fetch(files, kept))
    left = () if with_settings else _settings_left(files, listing)
    return [*left, *_decisions_undone(change, snapshot)]


def _settings_left(files: Files, listing: dict[str, str]) -> Iterator[str]:
    for path in SETTINGS:
        if path not in listing:
            if files.digest(path) is not None:
                yield f"Your settings in {path} stay as they are; the snapshot has no such file."
        elif files.digest(path) != listing[path]:
            yield (
                f"Your settings in {path} stay as they are; the snapshot's differ, "
                f"and can be read in {objects.FOLDER}/{listing[path]}."
            )


def _decisions_undone(change: Change, snapshot: Snapshot) -> list[str]:
    """Sentences on what goes back with the text and bears on a gate, such as dismissals."""
    changed = {*change.written, *change.removed}
    remarks = []
    if layout.EXEMPTIONS in changed:
        remarks.append("Your dismissals went back with the text: see `vellum dismiss --list`.")
    if layout.VOICE_DEBT in changed:
        remarks.append("The voice debt went back with the text: see `vellum debt list`.")
    moves = snapshot.moves(change.files)
    with suppress(VellumError):  # A restore is the way out of a book that cannot be read.
        pivotal_then = {moves.get(str(n), str(n)) for n in Book(change.view()).pivotal}
        book = Book(change.files)
        for number in book.pivotal:
            if str(number) not in pivotal_then:
                remarks.append(f"What was {book.chapter_name(number)} is no longer marked pivotal.")
    return remarks
