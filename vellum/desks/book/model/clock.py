"""`kb/clock.md`: a table of the story's running threads."""

import re
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document, load_plain
from vellum.core.formats.field_reader import BadField
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model import layout

HEADER = (
    "| thread | started | position as of | clock reading | last chapter |\n|---|---|---|---|---|\n"
)
_CHAPTER = regex(r"\bch(?:apter)?\.?[\s_-]*(\d{1,9})|^(\d{1,9})$", re.IGNORECASE)


class ClockThread(NamedTuple):
    """One row of the table."""

    name: str
    started: int | None
    position: str
    reading: str
    last_chapter: int | None
    location: Location


class Clock(NamedTuple):
    document: Document
    threads: tuple[ClockThread, ...] = ()
    bad_fields: tuple[BadField, ...] = ()


def table_cells(line: str) -> list[str]:
    """The cells of a row of a Markdown table, without emphasis around them."""
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [cell.strip().strip("*_`") for cell in cells]


def load_clock(files: Files) -> Clock:
    """Loads the table, which is empty if there is no file. A short row is a bad field."""
    if not files.has(layout.CLOCK):
        return Clock(Document(layout.CLOCK))
    document = files.load(layout.CLOCK, load_plain)
    threads, bad = [], []
    for number, line in enumerate(document.body.split("\n"), 1):
        cells = table_cells(line)
        if len(cells) < 2 or cells[0].lower() == "thread" or not cells[0].strip(":- "):
            continue
        where = Location(layout.CLOCK, number, line.strip())
        if len(cells) >= 5:
            name, started, position, reading, last = cells[:5]
            threads.append(
                ClockThread(name, _chapter(started), position, reading, _chapter(last), where)
            )
        elif line.lstrip().startswith("|"):
            bad.append(BadField("row", where, "five cells, as in the table's header"))
    return Clock(document, tuple(threads), tuple(bad))


def _chapter(cell: str) -> int | None:
    """The chapter that a cell names, as in `ch 6, at dusk`. None for `before the story`."""
    match = _CHAPTER.search(cell)
    return int(match[1] or match[2]) if match else None
