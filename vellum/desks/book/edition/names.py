"""What each page is called where it is printed."""

from collections.abc import Iterator

from vellum.core.wording import slug
from vellum.desks.book.merging.version import CHAPTERS, Names, Page
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.prose.inline import parse_runs, plain


def chapter_names(chapter: Chapter, language: str) -> Names:
    number = str(chapter.number)
    if language.lower().startswith("en"):
        number = f"Chapter {number}"
    typed = _heading_text(chapter.prose.title)
    title = typed if chapter.title == chapter.prose.title else chapter.title
    label = chapter.label or number
    if f"{slug(title)}-".startswith(f"{slug(label)}-"):  # "Chapter 7: Ash" has its own label.
        label = ""
    subtitle = _unless_said(typed, f"chapter {chapter.number} {label} {title}")
    return Names(label, title, subtitle, chapter.part)


def matter_names(matter: Matter) -> Names:
    typed = _heading_text(matter.prose.title)
    title = typed if matter.title == matter.prose.title else matter.title
    return Names("", title, _unless_said(typed, title))


def named_pages(book: Book) -> Iterator[Page]:
    """Yields each of `book.pages` with its names. A part holds until another is stated."""
    for matter in book.front_matter:
        yield Page(matter.document.body, "frontmatter", matter_names(matter))
    part = ""
    for chapter in book.chapters.values():
        part = chapter.part or part
        names = chapter_names(chapter, book.story.language)._replace(part=part)
        yield Page(chapter.document.body, CHAPTERS, names)
    for matter in book.back_matter:
        yield Page(matter.document.body, "backmatter", matter_names(matter))


def _heading_text(heading: str) -> str:
    return plain(parse_runs(heading)) if heading else ""


def _unless_said(heading: str, already: str) -> str:
    """A file's opening heading, to keep as a subtitle, or "" if it adds nothing to `already`."""
    said = set(slug(already).split("-"))
    news = [word for word in slug(heading).split("-") if word not in said and not word.isdigit()]
    return heading if any(news) else ""
