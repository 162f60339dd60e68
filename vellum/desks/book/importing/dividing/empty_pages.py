"""Keeps the lines of a title page, set as headings, from each becoming an empty page of matter."""

from itertools import groupby

from vellum.desks.book.edition.edition import BODY, FRONT
from vellum.desks.book.importing.passages import make_passage
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Heading, Rank, read_heading
from vellum.desks.book.prose.inline import TextRun

_FEW_WORDS = 60
"""As under a line of a title page. More make a page of their own."""


def without_empty_pages(pieces: list[Piece]) -> list[Piece]:
    """Makes one untitled page of each row of headings in the matter that head next to nothing.

    An empty page that names itself, such as `Acknowledgments`, is one that is yet to be written.
    """
    kept: list[Piece] = []
    for is_display, group in groupby(_without_contents(pieces), key=_is_display):
        row = list(group)
        if is_display and any(_is_empty(piece) and piece.name for piece in row):
            kept.append(_as_one_page(row))
        else:
            kept += row
    return kept


def _is_empty(piece: Piece) -> bool:
    return not any(passage.words or "](" in passage.markdown for passage in piece.passages)


def _is_display(piece: Piece) -> bool:
    if piece.division == BODY or piece.heading.form is Rank.MATTER:
        return False
    return piece.source_words <= (_FEW_WORDS if piece.division == FRONT else 0)


def _without_contents(pieces: list[Piece]) -> list[Piece]:
    """Drops a `Contents` with no list under it. Its word is counted with the headings."""
    kept = [piece for piece in pieces if not _is_empty_contents(piece)]
    if not kept:
        return pieces
    kept[0].heading_words += sum(p.heading_words for p in pieces if _is_empty_contents(p))
    return kept


def _is_empty_contents(piece: Piece) -> bool:
    if piece.division == BODY or not _is_empty(piece) or any(p.comments for p in piece.passages):
        return False
    said = read_heading(piece.name)
    return said is not None and said.form is Rank.CONTENTS


def _as_one_page(row: list[Piece]) -> Piece:
    page = Piece(Heading(Rank.MATTER, ""), division=row[0].division)
    for piece in row:
        texts = filter(None, (piece.heading.label, piece.heading.title, piece.subtitle))
        lines = [make_passage(Kind.PARAGRAPH, [TextRun(text)]) for text in texts]
        printed = lines if piece.heading_words else []  # Else only the contents named it.
        page.passages += printed + piece.passages
        page.heading_words += piece.heading_words - sum(line.words for line in printed)
    return page
