"""The whole book as one Markdown file, and its word budget."""

from collections.abc import Iterator, Sequence

from vellum.desks.book.edition.edition import Edition, Section
from vellum.desks.book.export.checks import verify_words
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.markdown import one_line, page_markdown, table
from vellum.desks.book.prose.text import Prose


def build_markdown(edition: Edition) -> bytes:
    """Its pictures are written beside it, under their `Picture.name`."""
    byline = f"by {edition.author}" if edition.author else ""
    pieces = [f"# {one_line(edition.title)}"]
    pieces += [f"**{edition.notice}**"] if edition.notice else []
    pieces += map(one_line, filter(None, (byline, edition.year)))
    for section in edition.sections:
        pictures = edition.pictures[section.page.id]
        body = page_markdown(section.page, {a: picture.name for a, picture in pictures.items()})
        verify_words(section, Prose(f"# Title\n\n{body}").words, "Markdown")
        pieces += (*_headings(section), body)
    return ("\n\n".join(filter(None, pieces)) + "\n").encode()


def _headings(section: Section) -> Iterator[str]:
    if section.part:
        yield f"# {one_line(section.part)}"
    # An untitled page gets an empty heading, which parts it from the page before.
    yield f"## {one_line(section.heading)}".rstrip()
    if section.subtitle:
        yield f"### {one_line(section.subtitle)}"


def word_budget(book: Book, chapters: Sequence[Chapter]) -> bytes:
    def row(chapter: Chapter) -> Sequence[object]:
        words, target, band = (
            chapter.prose.words,
            book.word_target(chapter),
            book.word_band(chapter),
        )
        if target is None or band is None:
            return chapter.number, chapter.title, f"{words:,}", "none", "", ""
        within = "yes" if band[0] <= words <= band[1] else "no"
        return (
            chapter.number,
            chapter.title,
            f"{words:,}",
            f"{target:,}",
            f"{words - target:+,}",
            within,
        )

    header = ("chapter", "title", "words", "target", "difference", "within band")
    total = sum(chapter.prose.words for chapter in chapters)
    rows = table(header, map(row, chapters))
    return f"# Word budget\n\n{rows}\n\nTotal: {total:,} words.\n".encode()
