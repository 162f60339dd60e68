"""Chooses what goes into a packet. A blind one gets prose and the chapter's title, nothing more."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.desks.book.edition.edition import Section, chapter_sections, pictures_of
from vellum.desks.book.edition.outgoing import outgoing_page
from vellum.desks.book.edition.pictures import Picture
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.page import Page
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
    section = sections[number]._replace(label=f"Chapter {number}", part="")
    lead_in = outgoing_page("before", _ending(before)) if before and before.has_prose else None
    return Contents(
        subject, section.title or section.label, "", language, {number: section}, pictures, lead_in
    )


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
