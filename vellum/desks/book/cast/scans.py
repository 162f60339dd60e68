"""What the checks that read the prose need from a book."""

from functools import cached_property

from vellum.core.storage.files import Files
from vellum.desks.book.cast.names import Names, names_for
from vellum.desks.book.cast.sightings import Sightings
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, load_chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.prose.language import language_of
from vellum.desks.book.prose.scan import Scan


def load_scan(files: Files, path: str) -> Scan:
    chapter = files.load(path, load_chapter)
    return Scan(chapter.document, chapter.prose)


class ProseScans:
    """A book's chapters as scans, with their languages and the characters named in them.

    What it works out for a chapter is kept with the loaded file, and so outlives this object.
    """

    def __init__(self, book: Book) -> None:
        self.book = book

    def scan(self, chapter: Chapter) -> Scan:
        return self.book.files.load(chapter.file, load_scan)

    @cached_property
    def scans(self) -> dict[int, Scan]:
        """Every chapter's scan, by number."""
        return {number: self.scan(chapter) for number, chapter in self.book.chapters.items()}

    def language(self, chapter: Chapter) -> str:
        return self.scan(chapter).remember(language_of, self.book.story.language)

    def is_english(self, chapter: Chapter) -> bool:
        return self.language(chapter) == "en"

    @cached_property
    def characters(self) -> dict[str, EntryFile[Character]]:
        """The bible's characters, by id."""
        return {page.id: page for page in self.book.bible.of(Character)}

    @cached_property
    def names(self) -> Names:
        return names_for(
            tuple(
                (who, (page.entry.display_name or _from_id(who), *page.entry.aliases))
                for who, page in self.characters.items()
            )
        )

    def sightings(self, chapter: Chapter) -> Sightings:
        return self.scan(chapter).remember(Sightings, self.names)


def _from_id(who: str) -> str:
    return who.removeprefix("character-").replace("-", " ").title()
