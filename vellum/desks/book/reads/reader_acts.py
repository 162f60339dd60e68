"""What the author may decide about a reader: to set them aside, rename them, or stop waiting."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import as_typed, counted, listed, sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.editors import editor_named
from vellum.desks.book.reads.events import (
    CHANGES,
    ReaderParted,
    ReaderRenamed,
    ReaderRestored,
    ReaderSetAside,
    ReaderWithdrawn,
)
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.reader_list import UNNAMED, ReaderRow, reader_rows
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.voices import answers_of
from vellum.desks.book.reads.writer import note_reports, refresh_reports

_Decision = ReaderSetAside | ReaderRestored | ReaderRenamed | ReaderParted | ReaderWithdrawn


def rows_of(rows: Sequence[ReaderRow], typed: str) -> list[ReaderRow]:
    """The rows of the reader with this name. Raises, with the near names, if there are none."""
    key = reader_key(typed)
    if own := [row for row in rows if reader_key(row.name) == key]:
        return own
    names = {reader_key(row.name): row.name for row in rows}
    near = [*get_close_matches(key, names), *(each for each in names if key and key in each)]
    fix = "`vellum reader list` shows who there is."
    if near:
        quoted = (f"“{names[each]}”" for each in dict.fromkeys(near))
        fix = f"Did you mean {listed(quoted, 'or')}? {fix}"
    raise VellumError(f"There is no reader called “{typed}”.", fix)


def set_aside(root: Path, typed: str, reason: str, chapter: int | None = None) -> Outcome:
    """Leaves out what a reader has answered so far, or only their verdict on one chapter."""
    if not reason.strip():
        raise VellumError("Setting a reader aside needs a reason.", "Give it with `--reason TEXT`.")
    with changing(root) as change:
        note_reports(change)
        book = Book(change.view())
        own = rows_of(reader_rows(book), typed)
        name = own[-1].name
        answered = [row for row in own if row.answered]
        if not answered:
            fix = f"To stop waiting, run `vellum reader withdraw {as_typed(name)}`."
            raise VellumError(f"{name} has not answered, so there is nothing to set aside.", fix)
        if all(row.state == "set-aside" for row in answered):
            return Outcome(f"All that {name} has answered is set aside already.")
        what, subject = f"what {name} has answered so far", ""
        if chapter is not None:
            _require_verdict_on(book, name, chapter)
            what, subject = f"{name}'s verdict on {book.chapter_name(chapter)}", Subject(chapter).id
        message = f"Set aside {what}. The manifest will say so, with your reason."
        return _decided(change, ReaderSetAside(name, " ".join(reason.split()), subject), message)


def _require_verdict_on(book: Book, name: str, chapter: int) -> None:
    """Raises unless a reader has a blind verdict on a chapter, or a put-down point in it."""
    answers, key = answers_of(book), reader_key(name)
    blind, tally = Read(book, Subject(chapter)), Read(book, BETA).tally
    voices = [voice for voice in blind.voices if not answers.is_set_aside(voice, chapter)]
    voices += (
        each.voice for each in (tally.put_downs if tally else ()) if chapter in each.chapters
    )
    if not any(voice.key == key and voice.verdict for voice in voices):
        cause = (
            f"{name} has no verdict or put-down point in {book.chapter_name(chapter)} to set aside."
        )
        raise VellumError(cause, f"`vellum reader list {as_typed(name)}` shows what they said.")


def restore(root: Path, typed: str) -> Outcome:
    """Takes back every setting aside of a reader, or else the change that took their name."""
    with changing(root) as change:
        book = Book(change.files)
        roster, key, rows = answers_of(book).roster, reader_key(typed), reader_rows(book)
        own = [each.reader for each in roster.set_aside if reader_key(each.reader) == key]
        renamed = roster.last_rename_of(typed)
        if renamed and not own and all(reader_key(row.name) != key for row in rows):
            old, new, _ = renamed.read(ReaderRenamed)
            return _decided(change, ReaderParted(old), f"{old} is no longer called {new}.")
        if not own:
            name = rows_of(rows, typed)[-1].name
            return Outcome(f"{name} is not set aside, so nothing was changed.")
        return _decided(change, ReaderRestored(own[-1]), f"{own[-1]} is no longer set aside.")


def rename(root: Path, old: str, new: str, packet: str = "") -> Outcome:
    """Mends a reader's name. If another reader has the new one, the two become one voice.

    With `packet`, the start of a packet's id, only that packet and its answer change hands.
    """
    new = " ".join(new.split())
    if not new or reader_key(new) == UNNAMED:
        raise VellumError("The new name is missing.", "Run `vellum reader rename OLD NEW`.")
    with changing(root) as change:
        book = Book(change.files)
        rows = reader_rows(book)
        own = rows_of(rows, old)
        name = own[-1].name
        if all(row.name == new for row in own):
            return Outcome(f"{name} has that name already.")
        others = [row for row in rows if reader_key(row.name) == reader_key(new) and row not in own]
        if others and _is_human(own) != _is_human(others):
            cause = f"Of {name} and {new}, one is a person and one a model."
            raise VellumError(cause, "They cannot be one voice, so give another name.")
        if any(row.kind == "editor" for row in own):
            editor_named(book, new)
        message = f"{name} is now called {new}."
        if packet:
            packet = _packet_of(book, name, packet)
            message = f"What was recorded from {name} for that packet is now {new}'s."
        elif others:
            message = f"{name} and {others[-1].name} are now one reader, {new}, with one voice."
            if _as_recorded(own):
                message += f" `vellum reader restore {as_typed(name)}` parts them again."
        return _decided(change, ReaderRenamed(_as_recorded(own), new, packet), message)


def _packet_of(book: Book, name: str, typed: str) -> str:
    """The id of the one packet that starts so, among those that this reader has answered."""
    answers = answers_of(book)
    voices = (*answers.voices(BETA.id), *answers.voices(CHANGES), *answers.blind_voices)
    ids = {v.completion.dispatch.id for v in voices if v.completion and v.key == reader_key(name)}
    meant = [each for each in ids if each.startswith(typed)]
    if len(meant) != 1:
        fix = f"Give one of these: {listed(sorted(ids), 'or')}." if ids else "Leave out `--packet`."
        raise VellumError(f"“{typed}” does not pick out a packet that {name} answered.", fix)
    return meant[0]


def _is_human(rows: Sequence[ReaderRow]) -> bool:
    return any(row.kind in ("person", "editor") for row in rows)


def _as_recorded(rows: Sequence[ReaderRow]) -> str:
    """A reader's name as the journal has it, which for a packet for no one is empty."""
    is_unnamed = all(row.name == UNNAMED and not row.answered for row in rows)
    return "" if is_unnamed else rows[-1].name


def withdraw(root: Path, typed: str) -> Outcome:
    """Stops waiting for the packets that a reader has."""
    with changing(root) as change:
        own = rows_of(reader_rows(Book(change.files)), typed)
        name = own[-1].name
        out = [row for row in own if not row.answered and row.state != "withdrawn"]
        if not out:
            return Outcome(f"No packet is out with {name}, so nothing was changed.")
        packets = "the packet" if len(out) == 1 else f"the {counted(len(out), 'packet')}"
        message = f"No longer waiting for {packets} out with {name}. A late answer still counts."
        return _decided(change, ReaderWithdrawn(_as_recorded(out)), message)


def _decided(change: Change, decision: _Decision, message: str) -> Outcome:
    """Records a decision, brings the reports up to date, and says which gates it moved."""
    before = {read.subject: _standing(read) for read in all_reads(Book(change.view()))}
    Recorder(change, layout.STREAM).add(decision)
    refresh_reports(change)
    after = all_reads(Book(change.view()))
    moved = [read for read in after if _standing(read) != before.get(read.subject)]
    said = (sentence_case(f"{read.name} now {_standing(read)}.") for read in moved)
    findings = tuple(finding for read in moved for finding in read_check(read).failures)
    return Outcome(" ".join((message, *said)), change.written, findings)


def _standing(read: Read) -> str:
    if not read.verdict:
        return "has no verdict"
    if read_check(read).passed:
        return f"holds, at {read.verdict}"
    return f"stands at {read.verdict}, and its gate is shut"
