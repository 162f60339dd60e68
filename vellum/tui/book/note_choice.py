"""Which notes the Notes tab lists, and what it says if there are none."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.wording import counted
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.gathering import gathered
from vellum.desks.book.notes.note import Note, Status
from vellum.tui.book.note_rows import NoteRow, rows_of, tally
from vellum.tui.list_pane import Listing
from vellum.tui.text import BAD, BLANK, QUIET, Block, heading, line, sentence

_NO_NOTES = (
    "Readers mark passages as they read. What they say, and what models and critics find, is "
    "gathered here by chapter, and follows the text as you revise.",
    "To ask someone, press `5` for the Reads tab and then `p`. For a note of your own, press `n`.",
)


class Choice(NamedTuple):
    """Which notes are listed."""

    shows_all: bool = False
    reader: str = ""

    @property
    def title(self) -> str:
        by = f" from {self.reader}" if self.reader else ""
        return f"{'All' if self.shows_all else 'Open'} notes{by}"


class Gathered(NamedTuple):
    """A book's notes at one moment, and which of them are wanted."""

    book: Book
    notes: list[Note]
    choice: Choice
    recorded: frozenset[str]
    """The notes whose `notes done` had ended before these were gathered."""

    def listing(self) -> Listing[NoteRow]:
        """The rows, and the line that counts them."""
        theirs = [note for note in self.notes if self.choice.reader in ("", note.reader)]
        shown = [note for note in theirs if self.choice.shows_all or note.status is Status.OPEN]
        readers = counted(len({note.reader for note in theirs}), "reader")
        legend = line(f"{tally(theirs)} · {self.choice.reader or readers}", QUIET)
        if problems := gathered(self.book).problems:
            legend = sentence(f"Some notes may be missing. {problems[0]}", BAD)
        return Listing(list(rows_of(self.book, shown)), legend if theirs or problems else BLANK)

    def empty_page(self) -> Iterator[Block]:
        """Says why nothing is listed, and what to do."""
        if not self.notes:
            yield heading("No notes yet")
            for paragraph in _NO_NOTES:
                yield from (BLANK, sentence(paragraph))
            return
        by = f" from {self.choice.reader}" if self.choice.reader else ""
        yield from (heading(f"No open notes{by}"), BLANK)
        yield sentence("Press `a` to see those that are done or declined.")
        if self.choice.reader:
            yield sentence("Press `R` for every reader's notes.")
