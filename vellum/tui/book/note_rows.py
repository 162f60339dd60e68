"""The rows of the Notes tab: each chapter, under it each passage, and under that its notes."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from textual.content import Content

from vellum.core.wording import counted, sentence_case, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.grouping import grouped
from vellum.desks.book.notes.kinds import Feeling, feeling_of, readers_who, symbol_of
from vellum.desks.book.notes.note import Group, Note, Status
from vellum.desks.book.notes.wording import heading_of, summary_of
from vellum.tui.text import CODE, FAINT, GOOD, INK, QUIET, WARN, fitted, joined, line, plain

STYLES: dict[Feeling, str] = {"stumble": WARN, "love": CODE, "other": QUIET}
_KIND_WIDTH = 13
_READER_WIDTH = 10
_LONGEST = 200


class NoteRow(NamedTuple):
    """A chapter's heading, a passage that has several notes, or one note."""

    level: Literal["chapter", "passage", "note"]
    heading: str
    """The chapter that it is in."""
    notes: tuple[Note, ...]
    """The notes that it stands for."""
    groups: tuple[Group, ...]
    """A chapter's passages. Any other row has one."""

    @property
    def identity(self) -> Hashable:
        first = self.notes[0]
        if self.level == "chapter":
            return self.level, first.place.file, self.heading
        return first.id if self.level == "note" else (self.level, first.id)

    @property
    def words(self) -> str:
        """What the filter searches. A heading stays for as long as a note under it does."""
        said = (
            f"{n.id} {n.reader} {n.label} {_state(n)[0]} {n.text} {n.quote}" for n in self.notes
        )
        return " ".join((self.heading, *said))


def rows_of(book: Book, notes: list[Note]) -> Iterator[NoteRow]:
    """Yields the rows for these notes, in reading order."""
    for heading, run in groupby(grouped(notes), lambda group: heading_of(book, group.place)):
        groups = tuple(run)
        yield NoteRow("chapter", heading, tuple(n for each in groups for n in each.notes), groups)
        for group in groups:
            if len(group.notes) > 1:
                yield NoteRow("passage", heading, group.notes, (group,))
            yield from (NoteRow("note", heading, (note,), (group,)) for note in group.notes)


def drawn(row: NoteRow, width: int, ticked: Collection[str]) -> Content:
    """A row as the list shows it. A note whose id is in `ticked` is drawn as done."""
    if row.level == "chapter":
        return _chapter(row, width)
    if row.level == "passage":
        return joined(plain("╭ ", FAINT), summary(row.groups[0]))
    [note] = row.notes
    if note.id in ticked:
        note = note._replace(status=Status.DONE)
    return _note(note, row.groups[0], width)


def summary(group: Group) -> Content:
    """How a passage's readers felt. It is bold and coloured if several felt the same."""
    style = ""
    if len(readers_who("stumble", group.notes)) > 1 or group.is_disputed:
        style = f"bold {WARN}"
    elif len(readers_who("love", group.notes)) > 1:
        style = f"bold {CODE}"
    alone = f"{counted(len(group.notes), 'note')} from {group.readers[0]}."
    return line(summary_of(group) or alone, style)


def kind_mark(note: Note) -> Content:
    """A note's symbol and kind, in the colour of its feeling."""
    style = STYLES[feeling_of(note.label)] if note.status is Status.OPEN else QUIET
    return line(f"{symbol_of(note.label)} {note.label}", style)


def quoted(words: str) -> str:
    """The start of a passage, in quotation marks unless it opens with its own."""
    short = shortened(words, _LONGEST)
    return short if short.startswith(("“", '"')) else f"“{short}”"


def tally(notes: Sequence[Note]) -> str:
    """Such as `12 open, 3 of them perhaps done · 4 done`."""
    counts = {status: sum(note.status is status for note in notes) for status in Status}
    parts = [f"{counts.pop(Status.OPEN):,} open"]
    if perhaps := sum(note.is_perhaps_done for note in notes):
        parts[0] += f" ({perhaps:,} perhaps done)"
    parts += (f"{count:,} {status}" for status, count in counts.items() if count)
    return " · ".join(parts)


def _chapter(row: NoteRow, width: int) -> Content:
    count = plain(f" {counted(len(row.notes), 'note')}", QUIET)
    room = max(width - count.cell_length, 1)
    name = line(sentence_case(row.heading), f"bold {INK}").truncate(room, ellipsis=True)
    rule = plain(f" {'─' * room}"[: room - name.cell_length], FAINT)
    return joined(name, rule, count)


def _note(note: Note, group: Group, width: int) -> Content:
    bracket = " "
    if len(group.notes) > 1:
        bracket = "╰" if note.id == group.notes[-1].id else "│"
    if note.text:
        said = line(shortened(note.text, _LONGEST), "" if note.status is Status.OPEN else QUIET)
    else:
        said = line(quoted(note.quote) if note.quote else "", QUIET)
    left = joined(
        plain(f"{bracket} ", FAINT),
        fitted(kind_mark(note), _KIND_WIDTH),
        fitted(line(note.reader), _READER_WIDTH),
        " ",
        said,
    )
    words, style = _state(note)
    state = plain(f" {words}" if words else "", style)
    return joined(fitted(left, width - state.cell_length), state)


def _state(note: Note) -> tuple[str, str]:
    """A word or two for the end of a note's row, and their style."""
    if note.status is Status.DONE:
        return "✓ done", GOOD
    if note.status is Status.DECLINED:
        return "– declined", QUIET
    if note.blocker:
        return "shuts the export", f"bold {WARN}"
    if note.place.is_misquoted:
        return "not in the text", f"italic {QUIET}"
    return ("perhaps done", f"italic {GOOD}") if note.is_perhaps_done else ("", "")
