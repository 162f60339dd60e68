"""Tells the author at once of the markup in an import that would shut the export."""

from collections.abc import Iterator, Mapping

from vellum.core.checks.finding import Finding
from vellum.core.formats.document import Document, parse_document
from vellum.core.text.decoding import Text
from vellum.desks.book.model import layout
from vellum.desks.book.model.markup_rules import unknown_markup
from vellum.desks.book.prose.text import Prose


def markup_in(files: Mapping[str, bytes]) -> list[Finding]:
    """What `readiness` will say of the markup in these pages, which are by path in the project."""

    def texts() -> Iterator[tuple[str, int | None, Document, Prose]]:
        for path, data in files.items():
            document = parse_document(Text(data.decode()), path)
            is_chapter = path.startswith(layout.CHAPTERS)
            number = layout.number_in_name(path.rpartition("/")[2]) if is_chapter else None
            yield document.stem, number, document, Prose(document.body, document.body_line)

    return unknown_markup(texts())
