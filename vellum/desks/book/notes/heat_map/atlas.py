"""All that the map shows, sorted by page and by passage."""

from collections import Counter
from typing import NamedTuple

from vellum.core.wording import sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.grouping import grouped
from vellum.desks.book.notes.heat_map.progress import progress_of
from vellum.desks.book.notes.kinds import feeling_of
from vellum.desks.book.notes.note import Group, Note, Place
from vellum.desks.book.notes.printed import printed_now
from vellum.desks.book.notes.wording import heading_of
from vellum.desks.book.reads.history import reader_key


class Leaf(NamedTuple):
    """A chapter or a page of matter, with the notes on it."""

    page: int
    heading: str
    chapter: int | None
    passages: list[int]
    """Its paragraphs and then its footnotes."""
    groups: list[Group]

    @property
    def notes(self) -> list[Note]:
        return [note for group in self.groups for note in group.notes]


class Atlas:
    """A book and the notes that are to be shown on it."""

    def __init__(self, book: Book, notes: list[Note]) -> None:
        self.book, self.notes = book, notes
        self.printed = printed_now(book)
        self.groups = grouped(notes)
        self.progress = progress_of(book)
        self.readers = Counter(note.reader for note in notes)
        self.kinds = Counter(note.label for note in notes)
        self.leaves = [self._leaf(index) for index in range(len(self.printed.text.pages))]
        self.unplaced: list[Group] = []
        """The notes on the whole book, and those whose place is gone."""
        for group in self.groups:
            page = group.place.page
            (self.unplaced if page is None else self.leaves[page].groups).append(group)

    def _leaf(self, index: int) -> Leaf:
        text = self.printed.text
        page = text.pages[index]
        heading = heading_of(self.book, Place(file=page.file, chapter=page.number, page=index))
        passages = [at for at in text.by_page[index] if at in text.prose]
        return Leaf(index, sentence_case(heading), page.number, passages, [])

    @property
    def charted(self) -> list[Leaf]:
        """The chapters, and any other page that has notes."""
        return [leaf for leaf in self.leaves if leaf.chapter is not None or leaf.groups]

    @property
    def charted_readers(self) -> list[str]:
        """The beta readers who have answered, and anyone else who stumbled or loved."""
        felt = (note.reader for note in self.notes if feeling_of(note.label) != "other")
        names = (*(each.reader for each in self.progress if each.state != "waiting"), *felt)
        return sorted({reader_key(name): name for name in names}.values(), key=str.casefold)

    def length_of(self, leaf: Leaf) -> int:
        """A page's length in characters."""
        return sum(len(self.printed.words(at)) for at in leaf.passages)
