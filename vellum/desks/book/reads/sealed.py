"""Keeps the text that a reader is given, and fetches it again.

A dispatch's seal holds the chapters' prose. Its `text` detail names a listing, which holds the
titles, the pictures and the matter too. Released versions made no listing.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Location
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest
from vellum.desks.book.edition.names import chapter_names, matter_names
from vellum.desks.book.merging.version import CHAPTERS, Names
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.demolition import split_off_logs
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.reads.comparing import Comparison
from vellum.desks.book.reads.passages import BookText, TextPage
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.review.recording import Dispatch
from vellum.review.seal import Seal, SealedPart, seal, seal_hash

if TYPE_CHECKING:
    from vellum.review.protocol import Material

_FOLDERS = {
    "frontmatter": layout.FRONT_MATTER,
    CHAPTERS: layout.CHAPTERS,
    "backmatter": layout.BACK_MATTER,
}


class Sealed(NamedTuple):
    """Names a text that was kept."""

    seal: Seal
    listing: str = ""


class _Details(NamedTuple):
    text: str = ""


def sealed_by(sent: Dispatch) -> Sealed:
    return Sealed(sent.seal, sent.record.read(_Details, within="details").text)


def sealed_material(change: Change, book: Book, subject: Subject) -> "Material":
    """Keeps all that a reader of this subject is given."""
    from vellum.review.protocol import Material

    listing = keep_text(change, Texts(book).text_of(subject))
    return Material(seal(change, subject.parts(book)), {"text": listing})


def keep_text(change: Change, text: BookText) -> str:
    """Stages a text for the object store, and returns the id of its listing."""
    for page in text.pages:
        objects.keep(change, page.prose)
    return objects.keep(change, _listing(text.pages, text.pictures))


def _listing(pages: Sequence[TextPage], pictures: dict[str, str]) -> str:
    listed = [
        {"division": p.division, "titles": p.titles, "object": digest(p.prose)} for p in pages
    ]
    return json.dumps({"schema_version": 1, "pages": listed, "pictures": pictures})


@lru_cache(2048)  # The app asks again on every save.
def titles_in(names: Names) -> tuple[str, ...]:
    """What the author wrote of a page's names. A label such as `Chapter 7` is not theirs."""
    written = []
    for name in (names.label, names.title, names.subtitle, names.part):
        heading = read_heading(name) if name else None
        is_label = heading is not None and (heading.word or heading.numeral)
        written.append(heading.title if heading and is_label else name)
    return tuple(filter(None, written))


class Texts:
    """The book's present text and its kept ones, each loaded once, and how they compare."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._loaded: dict[object, BookText | None] = {}
        self._compared: dict[object, Comparison] = {}
        self._present_seals: dict[Subject, str] = {}

    @cached_property
    def present(self) -> BookText:
        return self.text_of(BETA)

    def text_of(self, subject: Subject) -> BookText:
        """What a reader of this subject would be given now."""
        return BookText(list(self._pages(subject)), self.picture_hash)

    def _pages(self, subject: Subject) -> Iterator[TextPage]:
        book = self._book
        is_whole = subject.chapter is None
        yield from (
            _matter(page, "frontmatter") for page in (book.front_matter if is_whole else ())
        )
        for chapter in subject.chapters(book):
            names = chapter_names(chapter, "en")
            yield _page(chapter, CHAPTERS, names if is_whole else Names("", *names[1:3]))
        yield from (_matter(page, "backmatter") for page in (book.back_matter if is_whole else ()))

    def picture_hash(self, division: str, address: str) -> str:
        """The hash of a picture's file as it is now, or its address if it is missing."""
        from vellum.desks.book.edition.pictures import find_picture

        with suppress(VellumError):
            named_in = Location(f"{_FOLDERS[division]}/page.md")
            return digest(find_picture(self._book.files, address, named_in).data)
        return address

    def is_present(self, subject: Subject, sealed: Seal) -> bool:
        """Whether a seal is of the subject's chapters as they stand."""
        if subject not in self._present_seals:
            self._present_seals[subject] = seal_hash(subject.parts(self._book))
        return sealed.hash == self._present_seals[subject]

    def is_as_read(self, subject: Subject, sealed: Sealed) -> bool:
        """The same, but for the Demolition Logs that a released version's seal may hold."""
        if self.is_present(subject, sealed.seal):
            return True
        kept = None if sealed.listing else self.load(sealed)
        now = [chapter.prose.as_read for chapter in subject.chapters(self._book)]
        return kept is not None and [page.prose for page in kept.pages] == now

    def is_unchanged(self, subject: Subject, sealed: Sealed) -> bool:
        """A quick test of whether every passage is as it was. If it says no, they still may be."""
        if not sealed.listing or not self.is_present(subject, sealed.seal):
            return False
        pages = list(self._pages(subject))
        has_pictures = any("![" in page.prose for page in pages)
        pictures = BookText(pages, self.picture_hash).pictures if has_pictures else {}
        return digest(_listing(pages, pictures)) == sealed.listing

    def load(self, sealed: Sealed) -> BookText | None:
        """A kept text, or None if the object store has lost part of it."""
        identity = sealed.listing or sealed.seal.hash
        if identity not in self._loaded:
            self._loaded[identity] = None
            with suppress(UnreadableError):
                self._loaded[identity] = self._fetched(sealed)
        return self._loaded[identity]

    def _fetched(self, sealed: Sealed) -> BookText:
        if not sealed.listing:
            pages = [TextPage(CHAPTERS, (), self._story(part)) for part in sealed.seal.parts]
            return BookText(pages, self.picture_hash)
        stored: dict[str, Any] = json.loads(objects.fetch(self._book.files, sealed.listing))
        refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{sealed.listing}")
        pages = [
            TextPage(page["division"], tuple(page["titles"]), self._prose(page["object"]))
            for page in stored["pages"]
        ]
        return BookText(pages, lambda *named: stored["pictures"].get(" ".join(named), ""))

    @cached_property
    def _present_prose(self) -> dict[str, str]:
        return {digest(page.prose): page.prose for page in self.present.pages}

    def _prose(self, object_id: str) -> str:
        if object_id in self._present_prose:
            return self._present_prose[object_id]
        return objects.fetch_text(self._book.files, object_id)

    def _story(self, part: SealedPart) -> str:
        """A sealed chapter, less the Demolition Log that a seal once held too."""
        story, logs = split_off_logs(self._prose(part.object))
        return story.strip() if logs else story

    def compared(self, old: BookText, new: BookText, pages: tuple[int, ...] = ()) -> Comparison:
        """How a text has changed. If `pages` are given, it is looked for only in those."""
        identity = id(old), id(new), pages
        if identity not in self._compared:
            self._compared[identity] = Comparison(old, new, pages)
        return self._compared[identity]


def _matter(page: Matter, division: str) -> TextPage:
    return _page(page, division, matter_names(page))


def _page(page: Chapter | Matter, division: str, names: Names) -> TextPage:
    number = page.number if isinstance(page, Chapter) else None
    prose = page.prose
    return TextPage(
        division, titles_in(names), prose.as_read, number, page.document.file, prose.lines_as_read
    )


def present_hashes(book: Book, subject: Subject) -> set[str]:
    """The hashes by which a released version's carry may name the text as it stands."""
    chapters = subject.chapters(book)
    with_logs = (SealedPart("", chapter.prose.fingerprint_with_logs, "") for chapter in chapters)
    return {seal_hash(subject.parts(book)), seal_hash(with_logs)}
