"""Gathers every source's notes into one list, in reading order."""

from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.adding import BY_HAND, added_entries
from vellum.desks.book.notes.entry import Entry, id_of
from vellum.desks.book.notes.events import NotesDecided, notes_journal
from vellum.desks.book.notes.from_files import entries_of_files
from vellum.desks.book.notes.from_reads import entries_of_reads
from vellum.desks.book.notes.note import LOVED, Anchor, Note, Status
from vellum.desks.book.notes.placing import Placer
from vellum.desks.book.notes.quotes import letters_of
from vellum.desks.book.reads.history import reader_key

_COMMON_COMMENT = 3
"""Words."""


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
    sources = (source(book) for source in (entries_of_reads, added_entries, entries_of_files))
    (read, added, filed), problems = zip(*sources, strict=True)
    for entry in (*_each_once(read, added), *filed):
        note_id = id_of(entry.identity)
        while entries.get(note_id, entry).identity != entry.identity:
            note_id = id_of(note_id + entry.identity)
        entries.setdefault(note_id, entry)
    return Gathered(entries, [problem for each in problems for problem in each])


def _each_once(read: list[Entry], added: list[Entry]) -> list[Entry]:
    """An editor's file may be both imported and recorded. Its comments stay as they first came."""

    def comment(entry: Entry) -> tuple[str, str] | None:
        remark = entry.remark
        is_in_word = remark.text and entry.is_selected and not remark.id
        return (remark.text, letters_of(remark.quote)) if is_in_word else None

    imported = {comment(each): each for each in added if each.source != BY_HAND and comment(each)}
    pairs = ((each, imported[comment(each)]) for each in read if comment(each) in imported)
    again = {
        max(pair, key=lambda each: each.time).identity for pair in pairs if _is_one_person(pair)
    }
    return [each for each in (*read, *added) if each.identity not in again]


def _is_one_person(pair: tuple[Entry, Entry]) -> bool:
    """Word may know them by a fuller name, or by none. Two people seldom write one long comment."""
    first, second = (set(reader_key(each.reader).split()) for each in pair)
    return bool(first & second) or len(pair[0].remark.text.split()) > _COMMON_COMMENT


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
                date=entry.time[:10],
                source=entry.source,
                question=entry.remark.question,
                status=status,
                reason=reason,
                earlier=entry.earlier,
                blocker=entry.blocker,
                severity=entry.severity,
                is_praise=entry.is_praise or entry.remark.kind == LOVED,
            )
        )
    return notes


def _reading_order(note: Note) -> tuple[float, str, int, int]:
    place = note.place
    if place.page is not None:
        return place.page, "", place.line or 0, place.spans[0].start if place.spans else -1
    is_on_the_book = not place.file and place.anchor is Anchor.EXACT
    return -1 if is_on_the_book else float("inf"), place.file, place.line or 0, 0
