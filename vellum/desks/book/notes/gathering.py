"""Gathers every source's notes into one list, in reading order."""

from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.adding import added_entries
from vellum.desks.book.notes.entry import Entry, id_of
from vellum.desks.book.notes.events import NotesDecided, notes_journal
from vellum.desks.book.notes.from_files import entries_of_files
from vellum.desks.book.notes.from_reads import entries_of_reads
from vellum.desks.book.notes.note import Anchor, Note, Status
from vellum.desks.book.notes.placing import Placer


class Gathered(NamedTuple):
    entries: dict[str, Entry]
    """By the note's id."""
    problems: list[UnreadableError]
    """The files that may hold more notes, and cannot be read."""


def gathered(book: Book) -> Gathered:
    """Every note as its source has it."""
    return book.remembered(_gathered)


def _gathered(book: Book) -> Gathered:
    entries: dict[str, Entry] = {}
    problems = []
    for source in (entries_of_reads, added_entries, entries_of_files):
        found, unreadable = source(book)
        problems += unreadable
        for entry in found:
            note_id = id_of(entry.identity)
            while entries.get(note_id, entry).identity != entry.identity:
                note_id = id_of(note_id + entry.identity)
            entries.setdefault(note_id, entry)
    return Gathered(entries, problems)


def all_notes(book: Book) -> list[Note]:
    """Every note, whatever its status. Those on the whole book come first."""
    return book.remembered(_placed)


def _placed(book: Book) -> list[Note]:
    return sorted(notes_of(book, gathered(book).entries), key=_reading_order)


def notes_of(book: Book, entries: dict[str, Entry]) -> list[Note]:
    """These notes, each with its place and its status."""
    decisions = {
        note_id: decided
        for decided in notes_journal(book).read(NotesDecided)
        for note_id in decided.ids
    }
    placer = Placer(book)
    notes = []
    for note_id, entry in entries.items():
        status, reason = entry.settled or (Status.OPEN, "")
        decided = decisions.get(note_id)
        # A dismissal or a triage line that came after the decision is the later word.
        if decided and (not entry.settled or note_id in (decided.settled or ())):
            status, reason = decided.status, decided.reason
        place, quote = placer.place(entry)
        notes.append(
            Note(
                id=note_id,
                reader=entry.reader,
                kind=entry.remark.kind,
                text=entry.remark.text,
                quote=quote,
                place=place,
                date=entry.date,
                source=entry.source,
                question=entry.remark.question,
                status=status,
                reason=reason,
                earlier=entry.earlier,
                blocker=entry.blocker,
            )
        )
    return notes


def _reading_order(note: Note) -> tuple[float, str, int, int]:
    place = note.place
    if place.page is not None:
        return place.page, "", place.line or 0, place.spans[0].start if place.spans else -1
    is_on_the_book = not place.file and place.anchor is Anchor.EXACT
    return -1 if is_on_the_book else float("inf"), place.file, place.line or 0, 0
