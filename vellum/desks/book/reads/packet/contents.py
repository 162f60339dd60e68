"""Chooses what goes into a packet. A blind one gets one chapter and its heading, nothing more."""

from collections.abc import Iterator, Mapping, Sequence
from posixpath import splitext
from typing import NamedTuple

from vellum.desks.book.edition.edition import (
    BACK,
    FRONT,
    Section,
    chapter_sections,
    matter_sections,
    pictures_of,
)
from vellum.desks.book.edition.outgoing import outgoing_page
from vellum.desks.book.edition.pictures import Picture
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.labels import count_in
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.prose.page import Page
from vellum.desks.book.reads.legend import NO_LABELS, Legend
from vellum.desks.book.reads.packet.excerpt import Excerpt, Shown
from vellum.desks.book.reads.subject import Subject

LEAD_IN_WORDS = 250


class Contents(NamedTuple):
    """All that a packet shows its reader. `sections` are by chapter number."""

    subject: Subject
    title: str
    author: str
    language: str
    sections: dict[int, Section]
    pictures: dict[str, dict[str, Picture]]
    lead_in: Page | None = None
    """The end of the chapter before. It is context, and is not sealed."""
    excerpts: Mapping[str, Sequence[Excerpt]] = {}
    """By page id. If there are any, they are shown in place of the pages' own text."""
    legend: Legend = NO_LABELS
    """The labels by which a beta reader is to name chapters, if they are not the files' numbers."""
    front: tuple[Section, ...] = ()
    back: tuple[Section, ...] = ()
    questions: tuple[str, ...] = ()
    """The author's own, which only a person is asked."""

    def pages(self) -> Iterator[tuple[int | None, Section]]:
        """Every page in reading order, with its chapter's number. Matter has none."""
        yield from ((None, section) for section in self.front)
        yield from self.sections.items()
        yield from ((None, section) for section in self.back)

    def picture_names(self, stem: str) -> dict[Picture, str]:
        """A file name for each picture's copy, which tells nothing of the plot."""
        printed = (picture for page in self.pictures.values() for picture in page.values())
        lines = (line for excerpt in self.every_excerpt for line in excerpt.lines)
        each = dict.fromkeys((*printed, *(n.picture for n in lines if isinstance(n, Shown))))
        return {p: f"{stem}-picture-{n}{splitext(p.name)[1]}" for n, p in enumerate(each, 1)}

    @property
    def every_excerpt(self) -> list[Excerpt]:
        return [excerpt for on_a_page in self.excerpts.values() for excerpt in on_a_page]

    @property
    def words(self) -> int:
        """How many words the reader is given."""
        if self.excerpts:
            return sum(excerpt.words for excerpt in self.every_excerpt)
        return sum(section.words for _, section in self.pages())


def gather(book: Book, subject: Subject, *, with_pictures: bool = True) -> Contents:
    """The contents of a packet for a whole read, of the book or of one chapter."""
    language = book.story.language
    chapters = subject.chapters(book)
    numbers = (chapter.number for chapter in chapters)
    sections = dict(zip(numbers, chapter_sections(chapters, language), strict=True))
    front = tuple(matter_sections(book.front_matter if subject.is_beta else (), FRONT))
    back = tuple(matter_sections(book.back_matter if subject.is_beta else (), BACK))
    pictured = (*front, *sections.values(), *back) if with_pictures else ()
    pictures = {section.page.id: pictures_of(book, section) for section in pictured}
    if subject.chapter is None:
        story = book.story
        contents = Contents(subject, story.title, story.author, language, sections, pictures)
        return contents._replace(front=front, back=back)
    number = subject.chapter
    before = book.chapter_before(number)
    section = sections[number]._replace(label=_blind_label(book.chapters[number]), part="")
    lead_in = outgoing_page("before", _ending(before)) if before and before.has_prose else None
    return Contents(
        subject, section.title or section.label, "", language, {number: section}, pictures, lead_in
    )


def _blind_label(chapter: Chapter) -> str:
    """The printed label, if it only says where the chapter stands. Other words may tell more."""
    if not chapter.label:
        return f"Chapter {chapter.number}"
    is_plain = count_in(chapter.label) or read_heading(chapter.label)
    return chapter.label if is_plain else ""


def _ending(chapter: Chapter) -> list[Block]:
    """The chapter's last blocks, up to `LEAD_IN_WORDS`. A long last block is cut to fit."""
    ending: list[Block] = []
    room = LEAD_IN_WORDS
    for block in reversed([b for b in chapter.prose.blocks if b.kind is not Kind.NOTE]):
        words = count_words(block.text)
        if words > room and ending:
            break
        if words > room:
            block = block._replace(text=f"…{block.text[-len(block.text) * room // words :]}")
        ending.insert(0, block)
        room -= words
    return ending
