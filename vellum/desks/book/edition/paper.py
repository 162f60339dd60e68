"""What the formats with pages share: their sizes, and footnotes at the foot."""

import re

from vellum.core.checks.errors import VellumError
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.page import Page, Paragraph

Size = tuple[float, float]
"""A page's width and height, in inches."""
PAPERS = {"letter": (8.5, 11.0), "a4": (8.268, 11.693)}
_TRIMS = {**PAPERS, "a5": (5.827, 8.268)}
_UNITS = {"": 1.0, "in": 1.0, "cm": 1 / 2.54, "mm": 1 / 25.4}
_SMALLEST, _LARGEST = 4, 12


def paper_inches(paper: str, language: str) -> Size:
    """The size of the named paper, or with no name of what is usual where `language` is spoken."""
    is_american = language.lower() in ("en", "en-us", "en-ca", "fr-ca", "es-mx")
    return PAPERS[paper or ("letter" if is_american else "a4")]


def trim_inches(trim: str) -> Size:
    """Reads a trim size as it is typed: `a5`, `6x9` or `129x198mm`."""
    typed = trim.lower().replace(" ", "")
    if typed in _TRIMS:
        return _TRIMS[typed]
    if size := re.fullmatch(r"(\d+(?:\.\d+)?)[x×](\d+(?:\.\d+)?)(in|cm|mm|)", typed):
        width, height = (float(side) * _UNITS[size[3]] for side in size.groups()[:2])
        if min(width, height) >= _SMALLEST and max(width, height) <= _LARGEST:
            return width, height
    raise VellumError(
        f"“{trim}” is not a trim size with sides of {_SMALLEST} to {_LARGEST} inches.",
        "Give one such as 6x9, 5.5x8.5, 5x8, a5 or 129x198mm.",
    )


def with_every_note_cited(page: Page) -> tuple[Paragraph, ...]:
    """The page's paragraphs, with a marker at the end for each footnote that has none.

    On paper, a footnote needs a marker to hang from.
    """
    cited = {run.note for paragraph in page.paragraphs for run in paragraph.runs}
    loose = tuple(TextRun("", note=str(n.number)) for n in page.notes if str(n.number) not in cited)
    return (*page.paragraphs, Paragraph(Kind.PARAGRAPH, loose)) if loose else page.paragraphs
