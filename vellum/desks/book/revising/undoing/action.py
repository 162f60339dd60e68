"""`vellum undo`: takes back the last change that vellum made, and keeps what was typed since."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Record, Recorder, load_journal
from vellum.core.wording import counted, listed
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.renumbered import ChaptersMoved, Moves, chained
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.revising.changes import Changed, Undone, versions_of
from vellum.desks.book.revising.renumbering.shift import numbers_in_ids
from vellum.desks.book.revising.snapshots import all_snapshots, stage_snapshot
from vellum.desks.book.revising.taken_back import changes_in_effect
from vellum.desks.book.revising.undoing.reverting import Reversal
from vellum.desks.book.state.rebuild import stage_state

_MOST_NAMED = 3


class LastChange(NamedTuple):
    """The change that an undo would take back."""

    record: Record
    changed: Changed
    moves: Moves
    """How it renumbered the chapters."""
    previous: str
    """The command that a further undo would take back. Empty if there is none."""

    @property
    def name(self) -> str:
        """Its command, and when that was given."""
        given = datetime.fromisoformat(self.record.time).astimezone()
        return f"`{self.changed.command}`, of {given:%Y-%m-%d %H:%M}"


class Undo(NamedTuple):
    """What an undo came to, or in a dry run would come to."""

    outcome: Outcome
    last: LastChange
    contents: dict[str, bytes | None]
    """What each of the author's files that it changes then holds. None is no file."""
    typed_since: list[str]
    remarks: list[str]
    """Sentences on what becomes of that."""
    snapshot: str = ""


def last_change(files: Files) -> LastChange:
    """The newest change that is still in effect. Raises if there is none."""
    journal = load_journal(files, layout.STREAM)
    in_effect = changes_in_effect(journal)
    if not in_effect and objects.is_record_missing(files):
        raise VellumError(
            "There is nothing to undo: the hidden folder .vellum/ records no change here.",
            f"If this is a copy of a book that vellum has changed: {objects.BRING_BACK}",
        )
    if not in_effect:
        fix = "`vellum snapshot list` shows what else you can go back to."
        raise VellumError("There is nothing to undo.", fix)
    changed = in_effect[-1].read(Changed)
    own = (record for record in journal.of(ChaptersMoved) if record.hash in changed.records)
    moves = chained([record.read(ChaptersMoved).moves for record in own])
    previous = in_effect[-2].read(Changed).command if len(in_effect) > 1 else ""
    return LastChange(in_effect[-1], changed, moves, previous)


def preview(root: Path) -> Undo:
    """What an undo would come to. Nothing is written."""
    return _stage(Change(root), dry_run=True)


def undo(root: Path, seen: object = None) -> Undo:
    """Takes back the last change. `seen` is the hash of the one that the person was shown."""
    with changing(root) as change:
        if change.follows_interruption:  # A retry would take back a second change.
            raise VellumError(
                "An interrupted change has now been finished, and nothing more was done.",
                "`vellum undo --dry-run` says what another undo would take back.",
            )
        if seen is not None and seen != last_change(change.files).record.hash:
            cause = "Another change was made meanwhile, so nothing was taken back."
            raise VellumError(cause, "Ask for the undo again, to see what it is.")
        return _stage(change, dry_run=False)


def _stage(change: Change, *, dry_run: bool) -> Undo:
    files = change.files
    last = last_change(files)
    reversal = _reversal(files, last)
    contents = {
        path: data
        for path, data in reversal.contents.items()
        if data != files.data(path, any_size=True)
    }
    kept = _what_stays(reversal)
    if dry_run:
        size = counted(len(contents), "file")
        opening = f"This would take back {last.name}, changing {size}; nothing was written."
        return Undo(Outcome(" ".join((opening, *kept))), last, contents, reversal.typed_since, kept)
    if last.moves:
        note_reports(change)  # A report from elsewhere is about the order as it stands.
    for path, data in contents.items():
        if data is None or last.moves:
            change.remove(path)  # After a renumbering, another text may get this name.
        if data is not None:
            change.edit(path, data)
    snapshot = stage_snapshot(change, "before-undo", f"undoing {last.changed.command}")
    recorder = Recorder(change, layout.STREAM)
    recorder.add(Undone(last.record.hash))
    if reversal.back:
        recorder.add(ChaptersMoved(dict(reversal.back), "undo"))
    keeps_state = last.changed.state and files.data(state_files.TRACKING) is not None
    findings = tuple(stage_state(change)) if keeps_state else ()
    sentences = [f"Took back {last.name}.", *kept]
    sentences.append(f"`vellum snapshot restore {snapshot}` brings it back.")
    if last.previous:
        sentences.append(f"Another undo would take back `{last.previous}`.")
    outcome = Outcome(" ".join(sentences), change.written, findings, reversal.is_clean)
    return Undo(outcome, last, contents, reversal.typed_since, kept, snapshot)


def _reversal(files: Files, last: LastChange) -> Reversal:
    versions = versions_of(files, last.changed)
    own = [each for each in all_snapshots(files) if each.record.hash in last.changed.records]
    listing = own[0].listing(files) if own and last.moves else {}
    for path in listing.keys() - versions.before.keys():
        # A file that moved in over one just like it changed no byte there, but has to move back.
        if any(str(number) in last.moves for number in numbers_in_ids(path.rpartition("/")[2])):
            versions.before[path] = versions.after[path] = objects.fetch(files, listing[path])
    return Reversal(files, versions, last.moves, listing)


def _what_stays(reversal: Reversal) -> list[str]:
    """Sentences on what was typed since the change."""
    names = [path.rpartition("/")[2] for path in reversal.typed_since]
    if not names:
        return reversal.remarks
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [counted(len(names) - _MOST_NAMED, "more file")]
    return [f"What was typed since in {listed(names)} is kept.", *reversal.remarks]
