"""The whole book as one Markdown file."""

from collections.abc import Iterator

from vellum.desks.book.edition.edition import Edition, Section
from vellum.desks.book.export.checks import verify_words
from vellum.desks.book.export.format import Format
from vellum.desks.book.prose.markdown import one_line, page_markdown
from vellum.desks.book.prose.text import Prose


def build_markdown(edition: Edition) -> bytes:
    """The book as Markdown. Its pictures are written beside it, under their `Picture.name`."""
    byline = f"by {edition.author}" if edition.author else ""
    pieces = [f"# {one_line(edition.title)}"]
    if edition.notice:
        pieces.append(f"**{edition.notice}**")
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


FORMAT = Format("md", "manuscript.md", build_markdown)
