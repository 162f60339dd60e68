"""The book as it will be set: its title page and its sections, each parsed once."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Final, Literal, NamedTuple
from uuid import NAMESPACE_URL, UUID, uuid5

from vellum.core.formats.document import Document
from vellum.core.text.decoding import digest
from vellum.desks.book.edition.names import chapter_names, matter_names
from vellum.desks.book.edition.outgoing import outgoing_page
from vellum.desks.book.edition.pictures import Picture, load_picture, pictures_in
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.page import Page
from vellum.desks.book.prose.text import Prose

EditionKind = Literal["final", "excerpt", "draft"]
FINAL: Final = "final"
EXCERPT: Final = "excerpt"
DRAFT: Final = "draft"

Division = Literal["frontmatter", "bodymatter", "backmatter"]
"""The three parts of a book, as EPUB names them."""
FRONT: Final = "frontmatter"
BODY: Final = "bodymatter"
BACK: Final = "backmatter"

_RIGHT_TO_LEFT = ("ar", "fa", "he", "ur", "yi")


class Section(NamedTuple):
    """A chapter or a page of matter, ready to be set."""

    division: Division
    document: Document
    page: Page
    words: int
    """Its word count, which every format must match."""
    label: str
    title: str
    subtitle: str = ""
    part: str = ""
    """Set on the first chapter of a part."""

    @property
    def heading(self) -> str:
        """The label and title on one line. Empty for an untitled page, such as a dedication."""
        return ": ".join(filter(None, (self.label, self.title)))


class ChapterLength(NamedTuple):
    """A chapter's words, beside its target and the band allowed around that, if it has them."""

    name: str
    """Its printed number, or its label if it has none."""
    title: str
    words: int
    target: int | None
    band: tuple[int, int] | None


class Edition(NamedTuple):
    """Everything that an export format needs to set the book."""

    kind: EditionKind
    title: str
    author: str
    year: str
    language: str
    identifier: str
    notice: str
    """What the title page says of a draft or an excerpt."""
    built: datetime
    cover: Picture | None
    sections: tuple[Section, ...]
    pictures: dict[str, dict[str, Picture]]
    """By page id, then by the address that the page gives."""
    contact: tuple[str, ...]
    book_words: int
    """The words of every chapter, even in an excerpt: a literary agent wants the whole length."""
    lengths: tuple[ChapterLength, ...]
    hashes: dict[str, str]
    """The hash of each section's file, by path."""

    @property
    def is_english(self) -> bool:
        return self.language.lower().partition("-")[0] == "en"

    @property
    def is_right_to_left(self) -> bool:
        return self.language.lower().partition("-")[0] in _RIGHT_TO_LEFT

    @property
    def pictures_by_name(self) -> dict[str, Picture]:
        return {p.name: p for page in self.pictures.values() for p in page.values()}


def make_edition(
    book: Book,
    chapters: Sequence[Chapter],
    *,
    draft: bool,
    excerpt: bool,
    built: datetime,
) -> Edition:
    """Gathers these chapters with their pictures and, unless it is an excerpt, the matter."""
    story = book.story
    sections = (
        *matter_sections(() if excerpt else book.front_matter, FRONT),
        *chapter_sections(chapters, story.language),
        *matter_sections(() if excerpt else book.back_matter, BACK),
    )
    files = [section.document.file for section in sections]
    notices = ["DRAFT"] if draft else []
    if excerpt:
        notices.append(f"Excerpt: {book.printed.names(chapter.number for chapter in chapters)}")
    kind: EditionKind = FINAL
    if draft:
        kind = DRAFT
    elif excerpt:
        kind = EXCERPT
    cover = None
    if story.cover:
        cover = load_picture(book.files, story.cover, story.document.at("cover"))
    return Edition(
        kind=kind,
        title=story.title,
        author=story.author,
        year=story.year,
        language=story.language,
        identifier=_identifier(story.uuid or f"{story.title}\n{story.author}", notices),
        notice=" · ".join(notices),
        built=built,
        cover=cover,
        sections=sections,
        pictures={section.page.id: pictures_of(book, section) for section in sections},
        contact=story.contact,
        book_words=book.words,
        lengths=tuple(_length(book, chapter) for chapter in chapters),
        hashes={file: digest(book.files.data(file) or b"") for file in files},
    )


def _length(book: Book, chapter: Chapter) -> ChapterLength:
    target, band = book.word_target(chapter), book.word_band(chapter)
    name = book.printed.short(chapter.number)
    return ChapterLength(name, chapter.title, chapter.prose.words, target, band)


def pictures_of(book: Book, section: Section) -> dict[str, Picture]:
    """Loads a section's pictures, by the address that its page gives. Raises if one is unusable."""
    document = section.document
    addresses = {run.image for run in section.page.runs() if run.image}
    if not addresses:
        return {}
    named = pictures_in(Prose(document.body, document.body_line).blocks, document.file)
    first_named = dict(reversed(list(named)))
    return {
        address: load_picture(book.files, address, first_named.get(address, document.at()))
        for address in sorted(addresses)
    }


def chapter_sections(chapters: Iterable[Chapter], language: str) -> Iterator[Section]:
    """Yields a section for each chapter, with its label, title and part worked out."""
    part = ""
    for chapter in chapters:
        label, title, subtitle, _ = chapter_names(chapter, language)
        page = outgoing_page(chapter.id, chapter.prose.blocks)
        opens = chapter.part if chapter.part != part else ""
        yield Section(
            BODY, chapter.document, page, chapter.prose.words, label, title, subtitle, opens
        )
        part = chapter.part or part


def matter_sections(pages: Iterable[Matter], division: Division) -> Iterator[Section]:
    """Yields a section for each page of front or back matter."""
    for index, matter in enumerate(pages, 1):
        page = outgoing_page(f"{division.removesuffix('matter')}-{index:02d}", matter.prose.blocks)
        yield Section(division, matter.document, page, matter.prose.words, *matter_names(matter))


def _identifier(seed: str, notices: list[str]) -> str:
    """The edition's URN, which is the same in every build.

    A draft or an excerpt has its own, so that it never replaces the book.
    """
    try:
        identifier = UUID(seed)
    except ValueError:
        identifier = uuid5(NAMESPACE_URL, seed)
    return (uuid5(identifier, " ".join(notices)) if notices else identifier).urn
