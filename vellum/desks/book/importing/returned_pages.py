"""Puts a manuscript's pieces, and the book's own pages, in the one form that the merge compares."""

from collections.abc import Iterable, Sequence

from vellum.desks.book.importing.openings import as_heading
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.merging.version import CHAPTERS, Names, Page, Version, plain_text
from vellum.desks.book.prose.markdown import one_line


def pages_in(pieces: Iterable[Piece]) -> list[Page]:
    """A page for each piece that holds anything."""
    pages = (
        Page(
            p.body,
            p.division or CHAPTERS,
            Names(p.heading.label, p.heading.title, p.subtitle, p.part),
        )
        for p in pieces
        if p.name or p.body.strip()
    )
    return [named_alike(page) for page in pages]


def named_alike(page: Page) -> Page:
    """The page with its heading parted into label and title as an import would part it."""
    label, title, subtitle, part = page.names
    if not page.is_chapter:
        return page._replace(names=Names("", page.names.heading, subtitle))
    if not (label and title):
        heading = as_heading(label or title)
        is_labelled = heading.word or heading.numeral
        label, title = (heading.label, heading.title) if is_labelled else ("", label or title)
    return page._replace(names=Names(label, title, subtitle, part))


def with_first_lines(pages: Sequence[Page], book: Version) -> list[Page]:
    """Puts back each opening line of an untitled chapter that the import took for its title."""
    first_lines = {
        book.texts[places[0]].rstrip("."): book.blocks[places[0]].text
        for number, page in enumerate(book.pages)
        if not page.names.title and (places := book.places_of(number))
    }

    def restored(page: Page) -> Page:
        line = first_lines.get(plain_text(one_line(page.names.title)))
        if not line or not page.names.title:
            return page
        return Page(f"\n{line}\n{page.body}", page.division, page.names._replace(title=""))

    return list(map(restored, pages))
