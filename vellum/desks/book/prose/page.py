"""Prose parsed for setting: the one parse from which every format is made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.inline import TextRun, parse_runs


class Paragraph(NamedTuple):
    """A block of a page, as runs of styled text."""

    kind: Kind
    runs: tuple[TextRun, ...]
    level: int = 0
    """A heading's level: the number of its `#` signs."""


class Note(NamedTuple):
    """A footnote, numbered in the order of its first marker."""

    number: int
    paragraphs: tuple[tuple[TextRun, ...], ...]


class Page(NamedTuple):
    """A chapter, or a piece of front or back matter. A marker's `note` is its note's number."""

    id: str
    paragraphs: tuple[Paragraph, ...]
    notes: tuple[Note, ...]
    unmatched: tuple[tuple[int, str], ...]
    """The line and label of each footnote marker that has no note. It is set as nothing."""

    def runs(self) -> Iterator[TextRun]:
        """Every run on the page, those of the footnotes last."""
        for paragraph in self.paragraphs:
            yield from paragraph.runs
        for note in self.notes:
            for runs in note.paragraphs:
                yield from runs


def parse_page(page_id: str, blocks: Sequence[Block]) -> Page:
    """Parses the markup of each block, and numbers the footnotes."""
    texts: dict[str, list[Block]] = {}
    for block in blocks:
        if block.kind is Kind.NOTE:
            texts.setdefault(block.label, []).append(block)
    numbers: dict[str, int] = {}
    unmatched: list[tuple[int, str]] = []

    def runs_of(block: Block) -> Iterator[TextRun]:
        """The block's runs, with each footnote's label replaced by its number."""
        text = block.text.replace("\n", "  \n") if block.kind is Kind.VERSE else block.text
        for run in parse_runs(text):
            if not run.note:
                yield run
            elif run.note in texts:
                yield run._replace(note=str(numbers.setdefault(run.note, len(numbers) + 1)))
            else:
                unmatched.append((block.line, run.note))

    paragraphs = tuple(
        Paragraph(block.kind, tuple(runs_of(block)), len(block.label))
        for block in blocks
        if block.kind is not Kind.NOTE
    )
    notes = []
    for label, note_blocks in texts.items():
        number = numbers.setdefault(label, len(numbers) + 1)
        notes.append(Note(number, tuple(tuple(runs_of(block)) for block in note_blocks)))
    return Page(page_id, paragraphs, tuple(sorted(notes)), tuple(unmatched))
