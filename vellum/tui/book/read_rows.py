"""The rows of the Reads tab: each read, and under it its readers."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from vellum.core.checks.gate import Check
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.reader_list import UNNAMED, ReaderRow, reader_rows
from vellum.desks.book.reads.subject import BETA, CHANGES, Subject
from vellum.tui.book.read_page import binding, meaning
from vellum.tui.table import Column
from vellum.tui.text import BAD, GOOD, INK, QUIET, dotted, joined, line, mark, plain

_ROOM_FOR_REASONS = 30
_PAST = ("shown", "replaced", "lapsed", "withdrawn")
"""The states whose rows come last under their read."""
_STATES = {
    "counts": ("● counts", GOOD),
    "out": ("… not back yet", INK),
    "withdrawn": ("○ withdrawn", QUIET),
    "set-aside": ("○ set aside", QUIET),
    "replaced": ("○ replaced", QUIET),
    "lapsed": ("○ lapsed", QUIET),
    "shown": ("○ only shown", QUIET),
    "no-verdict": ("○ no verdict", QUIET),
}


class Row(NamedTuple):
    """A read, the changes, or a reader of either."""

    identity: Hashable
    subject: Subject
    """What its keys act on."""
    name: Content
    verdict: Content
    score: float | None
    progress: str
    standing: Content
    why: str = ""
    """It follows the standing, where there is room."""
    read: Read | None = None
    """None for the changes, and for their readers."""
    reader: ReaderRow | None = None

    @property
    def person(self) -> str:
        """The name with which a form for a person starts."""
        reader = self.reader
        return reader.name if reader and reader.kind == "person" and reader.name != UNNAMED else ""


def _standing(row: Row, width: int) -> Content:
    has_room = width >= _ROOM_FOR_REASONS
    return joined(row.standing, plain(row.why, QUIET)) if has_room else row.standing


COLUMNS: Sequence[Column[Row]] = (
    Column("  Read and readers", lambda row, _: row.name, 18, share=1),
    Column("Verdict", lambda row, _: row.verdict, 7),
    Column("Mark", lambda row, _: plain(f"{row.score:.3g}" if row.score else ""), 4, right=True),
    Column("How far", lambda row, _: line(row.progress), 21),
    Column("Standing", _standing, 16, share=5),
)


def rows_of(book: Book, checked: Sequence[tuple[Read, Check]], unread: int) -> Iterator[Row]:
    """The beta read, which is the last of `checked`, then the changes, then the blind reads."""
    readers: dict[str, list[ReaderRow]] = {}
    for row in sorted(reader_rows(book), key=lambda row: row.state in _PAST):
        readers.setdefault(CHANGES.id if row.subject == CHANGES.id else row.what, []).append(row)
    *others, (beta, check) = checked
    yield _read_row(beta, check)
    of_gone_chapters = readers.pop("a chapter", ())
    yield from _reader_rows(BETA, beta, [*readers.pop("the book", ()), *of_gone_chapters])
    if unread or CHANGES.id in readers:
        yield _changes_row(unread)
        yield from _reader_rows(CHANGES, None, readers.pop(CHANGES.id, ()))
    blind = {read.subject.chapter or 0: (read, check) for read, check in others}
    for number in book.chapters.keys() - blind.keys():
        if book.chapter_name(number) in readers:
            read = Read(book, Subject(number))
            blind[number] = read, read_check(read)
    for number, (read, check) in sorted(blind.items()):
        yield _read_row(read, check)
        yield from _reader_rows(read.subject, read, readers.pop(book.chapter_name(number), ()))


def _read_row(read: Read, check: Check) -> Row:
    name = "Beta read" if read.subject.is_beta else sentence_case(read.subject.short_in(read.book))
    standing, why = plain("no verdict yet", QUIET), ""
    if read.binding:
        standing, why = binding(read), f": {meaning(read)}"
    return Row(
        read.subject,
        read.subject,
        joined(mark(check.passed if read.required else None), line(name, "bold")),
        plain(read.verdict, "bold"),
        read.said.mean if read.said else None,
        read.awaited.tally if read.awaited.out else "",
        standing,
        why if read.required else " · not required",
        read,
    )


def _changes_row(unread: int) -> Row:
    standing = plain("✓ all covered", GOOD)
    if unread:
        standing = plain("✗ unread", BAD)
    name = joined(mark(not unread), plain("Changes", "bold"))
    places = f"in {counted(unread, 'place')}" if unread else ""
    return Row(CHANGES, CHANGES, name, plain(""), None, places, standing)


def _reader_rows(
    subject: Subject, read: Read | None, readers: Sequence[ReaderRow]
) -> Iterator[Row]:
    seen: Counter[str] = Counter()
    for reader in readers:
        key = reader_key(reader.name)
        seen[key] += 1
        style = "" if reader.counts or reader.state == "out" else QUIET
        kind = f" ({reader.kind})" if reader.kind in ("model", "editor") else ""
        state, colour = _STATES[reader.state]
        why = line(reader.why).plain.removeprefix(state[2:])  # Some begin with their state.
        yield Row(
            (subject, key, seen[key]),
            subject,
            joined("    ", line(reader.name, style), plain(kind, QUIET)),
            plain(reader.verdict, style),
            reader.mean,
            _in_short(reader.reach) if reader.answered else f"sent {reader.sent}",
            plain(state, colour),
            why if reader.why.startswith(state[2:]) else f": {why}",
            read,
            reader,
        )


def _in_short(reach: str) -> str:
    return reach.replace("ran out of time in", "out of time,").replace("chapter ", "ch ")


def words_of(row: Row) -> str:
    """What the filter searches."""
    what = row.reader.what if row.reader else ""
    return dotted(
        row.name.plain, row.subject.id, what, row.verdict.plain, row.standing.plain, row.why
    )
