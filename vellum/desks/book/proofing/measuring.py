"""Measuring chapters, and keeping the measures as the author's baseline."""

import re
from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.patterns import regex
from vellum.core.storage.change import Change, changing
from vellum.core.text.decoding import decode
from vellum.core.wording import counted, listed
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.layout import BASELINE
from vellum.desks.book.proofing.baseline import SCHEMA_VERSION, SHORTEST, load_baseline
from vellum.desks.book.proofing.measures import METRICS, Measures, measured, pooled
from vellum.desks.book.prose.markdown import table

_HEADER = ("metric", "rate")
_RATE_CELL = regex(r"^(\s*+\|?[^|]*+\|)[^|]*")
"""A row up to the end of its second cell. The group is all that stands before that cell."""
_ABOUT = (
    "# Style baseline\n\nWritten by `vellum style baseline`. The first three are counts in 1,000 "
    "words; the rest are ratios.\nEmpty a cell to stop checking that measure.\n"
)


def write_baseline(root: Path, numbers: Sequence[int]) -> Outcome:
    """Measures these chapters together, and writes their rates to the baseline file."""
    with changing(root) as change:
        book = Book(change.files)
        chapters = list(map(book.chapter, numbers))
        total = _pooled(book, chapters)
        if change.staged(BASELINE) is None:
            change.create(BASELINE, new_document({"schema-version": SCHEMA_VERSION}, _ABOUT))
        samples = [chapter.id for chapter in chapters if chapter.has_prose]
        set_fields(change, BASELINE, {"sample-chapters": samples, "measured": True})
        _set_rates(change, total)
    source = f"{counted(total.words, 'word')} in {counted(len(samples), 'chapter')}"
    missing = [name for name in METRICS if name not in total.values]
    unmeasured = f" Not measured in this language: {listed(missing)}." if missing else ""
    return Outcome(f"The baseline is set from {source}.{unmeasured}", change.written)


def _pooled(book: Book, chapters: list[Chapter]) -> Measures:
    for chapter in chapters:
        if chapter.document.problem:
            raise chapter.document.problem
    total = pooled(
        measured(book.files, scan, book.story.language)
        for scan in map(ProseScans(book).scan, chapters)
    )
    if total.words < SHORTEST:
        cause = f"{counted(total.words, 'word')} are too few for a baseline."
        raise VellumError(cause, f"Name chapters that hold {SHORTEST:,} or more between them.")
    return total


def _set_rates(change: Change, total: Measures) -> None:
    """Writes the rates into the table. Only the cells change, so the author's notes stay."""
    text = decode(change.staged(BASELINE) or b"", BASELINE)
    baseline = load_baseline(change.view())
    if baseline.problem and baseline.problem.line < baseline.document.body_line:
        raise baseline.problem
    lines = re.split(r"\r\n|\r|\n", text.typed)
    cells = {n: f"{total.values[n]:.3f}" if n in total.values else "" for n in METRICS}
    for name, number in baseline.lines.items():
        lines[number - 1] = _RATE_CELL.sub(rf"\g<1> {cells.pop(name)} ", lines[number - 1])
    header_and_rows = table(_HEADER, cells.items()).split("\n")
    if baseline.lines:
        last = max(baseline.lines.values())
        lines[last:last] = header_and_rows[2:]
    else:
        if lines[-1]:
            lines.append("")
        lines += [*header_and_rows, ""]
    change.edit(BASELINE, text.encode(text.newline.join(lines)))
