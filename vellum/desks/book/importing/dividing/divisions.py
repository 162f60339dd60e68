"""Divides a source into chapters and pages of matter, in each way that it could be divided."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, FRONT
from vellum.desks.book.importing.dividing.arranging import arranged
from vellum.desks.book.importing.dividing.book_as_it_is import NO_BOOK, BookAsItIs
from vellum.desks.book.importing.dividing.contents import find_contents
from vellum.desks.book.importing.dividing.empty_pages import without_empty_pages
from vellum.desks.book.importing.dividing.matter import pages_of
from vellum.desks.book.importing.dividing.openings import Lines, Openings, as_heading
from vellum.desks.book.importing.dividing.shape import Shape
from vellum.desks.book.importing.dividing.title_page import without_title_page
from vellum.desks.book.importing.dividing.ways import all_ways, split_way
from vellum.desks.book.importing.dividing.weighing import Tried, ranked
from vellum.desks.book.importing.dividing.working_notes import without_working_notes
from vellum.desks.book.importing.passages import Declared, Passage, SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Heading, Rank

_LONGEST_ENTRY = 16
_DECLARED_MATTER = {Declared.FRONT: FRONT, Declared.BACK: BACK}


class Division(NamedTuple):
    """One way of dividing a manuscript, and the pieces that it gives."""

    name: str
    """What it is remembered by."""
    description: str
    """A phrase to follow “divided”."""
    pieces: list[Piece]


def divide(source: SourceText, is_split: Callable[[str], object] | None = None) -> list[Piece]:
    """Divides a source in the way that is most like a book."""
    return divisions_of(source, is_split)[0].pieces


def divisions_of(
    source: SourceText, is_split: Callable[[str], object] | None, book: BookAsItIs = NO_BOOK
) -> list[Division]:
    """Each division of a source less its contents list and title page, the best first.

    With `is_split` there is only that one. If no line matches, its one piece is no chapter.
    """
    lines = Lines(without_title_page(source, _without_contents(source), book))
    lines = without_working_notes(source, lines, is_split, book)
    ways = [split_way(lines, is_split)] if is_split else all_ways(lines)
    tried = []
    for way in ways:
        pieces = _pieces(lines, way.openings(lines))
        if not lines.exported:
            pieces = [page for piece in pieces for page in _pages(piece, book)]
        tried.append(Tried(way, pieces, Shape(pieces)))
    best_first = ranked(lines, tried) or tried[-1:]
    return [Division(way.name, way.description, pieces) for way, pieces, _ in best_first]


def _without_contents(source: SourceText) -> list[Passage]:
    """The passages less the contents lists. A line that one of those names stands out."""
    listed = find_contents(source.passages)
    source.left_out["the contents list"] += sum(source.passages[index].words for index in listed)
    entries = {slug(line) for index in listed for line in source.passages[index].text.split("\n")}
    return [
        p._replace(stands_out=True)
        if entries and p.words < _LONGEST_ENTRY and slug(p.text) in entries
        else p
        for index, p in enumerate(source.passages)
        if index not in listed
    ]


def _pages(piece: Piece, book: BookAsItIs) -> list[Piece]:
    return pages_of(piece, book.within_pages) if piece.division in (FRONT, BACK) else [piece]


def _pieces(lines: Lines, openings: Openings) -> list[Piece]:
    passages = lines.passages
    starts = sorted({*openings, *lines.exported}) if openings else []
    pieces = [Piece(Heading(Rank.OTHER, ""), list(passages[: min(starts, default=None)]))]
    for start, end in pairwise([*starts, len(passages)]):
        passage, heading = passages[start], openings.get(start)
        division = passage.division or _DECLARED_MATTER.get(passage.declared, "")
        pieces.append(Piece(heading or Heading(Rank.OTHER, ""), division=division))
        if heading and passage.kind is Kind.BREAK:
            pieces[-1].heading = heading._replace(label="")
        elif heading and heading.label and _is_own_heading(passage, heading):
            pieces[-1].take_heading(passage)
        else:
            pieces[-1].passages.append(passage)
        pieces[-1].passages += passages[start + 1 : end]
    if not openings:
        return pieces
    pieces = arranged(pieces)
    # Without a heading's style, a line of a title page opens nothing unless prose is near.
    has_styles = any(passages[start].rank for start in starts)
    return without_empty_pages(pieces) if has_styles else pieces


def _is_own_heading(passage: Passage, heading: Heading) -> bool:
    """Whether a heading was read from the passage, and not from its entry in the contents."""
    if not passage.nav_label:
        return True
    own = as_heading(passage.text, heading.form)
    return bool(passage.words) and (own.label, own.title) == (heading.label, heading.title)
