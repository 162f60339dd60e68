"""Chooses what goes into a packet. A blind one gets one chapter and its heading, nothing more."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.desks.book.edition.edition import Section, chapter_sections, pictures_of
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
    is_reread: bool = False
    legend: Legend = NO_LABELS
    """The labels by which a beta reader is to name chapters, if they are not the files' numbers."""

    @property
    def words(self) -> int:
        return sum(section.words for section in self.sections.values())


def gather(book: Book, subject: Subject, changed: Sequence[Chapter] = ()) -> Contents:
    """Chooses a packet's contents. `changed` makes it a re-read of just those chapters."""
    language = book.story.language
    chapters = changed or subject.chapters(book)
    numbers = (chapter.number for chapter in chapters)
    sections = dict(zip(numbers, chapter_sections(chapters, language), strict=True))
    pictures = {section.page.id: pictures_of(book, section) for section in sections.values()}
    if subject.chapter is None:
        story = book.story
        return Contents(
            subject, story.title, story.author, language, sections, pictures, None, bool(changed)
        )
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
