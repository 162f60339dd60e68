"""A page as it may leave the project, which is without the names of the author's files."""

import posixpath
from collections.abc import Sequence
from urllib.parse import unquote

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Block
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.page import Page, parse_page

_PUBLIC_LINK = regex(r"(?i)https?://|ftp://|mailto:|tel:")


def outgoing_page(page_id: str, blocks: Sequence[Block]) -> Page:
    """Parses a page for an export or a packet. A link to a file keeps only its words."""
    page = parse_page(page_id, blocks)
    paragraphs = (each._replace(runs=_cleaned(each.runs)) for each in page.paragraphs)
    notes = (note._replace(paragraphs=tuple(map(_cleaned, note.paragraphs))) for note in page.notes)
    return page._replace(paragraphs=tuple(paragraphs), notes=tuple(notes))


def _cleaned(runs: tuple[TextRun, ...]) -> tuple[TextRun, ...]:
    return tuple(map(_without_file_names, runs))


def _without_file_names(run: TextRun) -> TextRun:
    if run.link and not _PUBLIC_LINK.match(run.link):
        return run._replace(link="")
    if run.image and _is_file_name(run.alt, unquote(run.image)):
        return run._replace(alt="")
    return run


def _is_file_name(description: str, address: str) -> bool:
    """Whether a picture's description is just its file's name, as editors fill it in."""
    name = posixpath.basename(address)
    stem = posixpath.splitext(name)[0]
    # `![map](map.png)` is a fair description. `![ada-dies](ada-dies.png)` is a file's name.
    is_plain_words = stem.replace(" ", "").isalpha()
    return description in (address, name) or (description == stem and not is_plain_words)
