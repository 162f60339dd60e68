"""The rows and columns of the Chapters tab."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from vellum.desks.book.model.chapter import STATUSES, Chapter, Outline
from vellum.desks.book.model.genres import Genre
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.tui import text
from vellum.tui.book.charts import Length, against_bands
from vellum.tui.table import Column
from vellum.tui.text import BLANK, QUIET, dotted, joined, line, mark, plain

_STAGES = dict(zip(STATUSES, "○◔◑◕●", strict=True))


class ChapterRow(NamedTuple):
    """A chapter, with all that its line in the table shows."""

    chapter: Chapter
    outline: Outline | None
    pov: str
    length: Length
    longest: int
    genre: Genre | None
    pivotal: bool
    read: Content
    mark: str
    """Its printed number, or a letter for such as a prologue."""

    @property
    def title(self) -> str:
        chapter = self.chapter
        label = "" if self.mark.isdecimal() and chapter.title else chapter.label
        return dotted(label, chapter.title) or "Untitled"


def status_cell(row: ChapterRow, _: int = 0) -> Content:
    """A chapter's status, with a circle that fills as it goes."""
    status = row.chapter.status
    if row.chapter.document.problem:
        return plain("✗ damaged", text.BAD)
    if not status:
        return plain("? none", text.BAD)
    return joined(plain(_STAGES[status], text.GOOD if status == "final" else QUIET), f" {status}")


def _plot(row: ChapterRow, width: int) -> Content:
    return against_bands(row.length, row.genre and row.genre.chapter_words, row.longest, width)


def read_cell(read: Read | None) -> Content:
    """The verdict of a chapter's blind read, and whether it holds."""
    if read is None:
        return BLANK
    word = "stale" if read.binding is Binding.STALE else read.verdict.lower() or "due"
    return joined(mark(read_check(read).passed if read.required else None), word)


def _outline(row: ChapterRow, _: int) -> Content:
    if row.outline is None:
        return plain("–", QUIET)
    return plain("✓" if row.outline.approved else "○", QUIET)


COLUMNS: Sequence[Column[ChapterRow]] = (
    Column(
        "#",
        lambda r, _: line(r.mark, QUIET),
        3,
        right=True,
        order=lambda r: r.chapter.number,
    ),
    Column("Title", lambda r, _: line(r.title), 12, share=3, order=lambda r: r.title.casefold()),
    Column("Status", status_cell, 10, order=lambda r: ("", *STATUSES).index(r.chapter.status)),
    Column("Plan", _outline, 4, needs=115),
    Column("POV", lambda r, _: line(r.pov, QUIET), 11, share=1, needs=95, order=lambda r: r.pov),
    Column(
        "Words",
        lambda r, _: plain(f"{r.length.words:,}"),
        6,
        right=True,
        order=lambda r: r.length.words,
    ),
    Column("Length", _plot, 9, share=2),
    Column(
        "Talk",
        lambda r, _: plain(f"{r.chapter.prose.dialogue_ratio:.0%}", QUIET),
        5,
        right=True,
        needs=70,
        order=lambda r: r.chapter.prose.dialogue_ratio,
    ),
    Column(
        "Scenes",
        lambda r, _: plain(len(r.chapter.prose.scenes), QUIET),
        7,
        right=True,
        needs=100,
        order=lambda r: len(r.chapter.prose.scenes),
    ),
    Column("Blind", lambda r, _: r.read, 9, order=lambda r: (not r.pivotal, r.read.plain)),
)
