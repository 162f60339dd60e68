"""Marks notes as done or declined, or opens them again."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import counted, did_you_mean, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.events import STREAM, NotesDecided
from vellum.desks.book.notes.gathering import gathered, notes_of
from vellum.desks.book.notes.keeping import keep_files_of_notes
from vellum.desks.book.notes.note import Note, Status


def decide(
    root: Path, typed: Sequence[str], status: Status, reason: str = ""
) -> tuple[Outcome, list[Note]]:
    """Gives these notes a status, all or none. Returns them as they now are, too."""
    reason = reason.strip()
    if status is Status.DECLINED and not reason:
        raise VellumError("No reason was given.", "Say why, with `--reason TEXT`.")
    ids = list(
        dict.fromkeys(each for word in typed for each in word.lower().replace(",", " ").split())
    )
    with changing(root) as change:
        book = Book(change.files)
        entries = gathered(book).entries
        if unknown := [each for each in ids if each not in entries]:
            fix = f"{did_you_mean(unknown[0], entries)}`vellum notes list --all` shows their ids."
            raise VellumError(
                f"There is no note {shortened(unknown[0])}. Nothing was changed.", fix
            )
        notes = notes_of(book, {each: entries[each] for each in ids})
        changed = [note.id for note in notes if (note.status, note.reason) != (status, reason)]
        if changed:
            keep_files_of_notes(change)
            settled = [each for each in changed if entries[each].settled] or None
            Recorder(change, STREAM).add(NotesDecided(changed, status, reason, settled))
    lines = [f"{counted(len(notes), 'note')} {'is' if len(notes) == 1 else 'are'} {status}."]
    if status is not Status.OPEN:
        # A gate believes the text, a dismissal or a triage line, and never this list.
        lines += (f"{n.id} still shuts the export. {n.blocker}" for n in notes if n.blocker)
    decided = [note._replace(status=status, reason=reason) for note in notes]
    return Outcome("\n".join(lines), change.written), decided
