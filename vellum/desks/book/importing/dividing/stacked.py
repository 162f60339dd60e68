"""Joins a chapter's label and its title, where the source makes a heading of each."""

from itertools import pairwise

from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Rank

_CHAPTERS = (Rank.CHAPTER, Rank.SERIES, Rank.NAMED)


def with_titles_joined(pieces: list[Piece]) -> list[Piece]:
    """Makes one chapter of an empty one and the next, if most of the book comes in such pairs.

    The habit is the proof, so the label may be in any language. Without it, an empty chapter is
    one that is not yet written.
    """
    pairs = [(upper, lower) for upper, lower in pairwise(pieces) if _is_stacked(upper, lower)]
    if not _is_habit(pairs, pieces):
        return pieces
    if len(pairs) > 1:
        taken = {id(piece) for pair in pairs for piece in pair}
        rest = (pair for pair in pairwise(pieces) if taken.isdisjoint(map(id, pair)))
        pairs += [(upper, lower) for upper, lower in rest if _follows_the_habit(upper, lower)]
    for label, title in pairs:
        label.heading = label.heading._replace(title=title.name.removesuffix("."))
        label.passages = [p for p in label.passages if p.kind is not Kind.BREAK or p.comments]
        label.passages += title.passages
        label.heading_words += title.heading_words
    joined = {id(title) for _, title in pairs}
    return [piece for piece in pieces if id(piece) not in joined]


def _is_stacked(upper: Piece, lower: Piece) -> bool:
    above, below = upper.heading, lower.heading
    if upper.source_words or not lower.source_words or lower.division:
        return False
    if above.title or not (above.label and below.label) or below.word:
        return False
    if below.numeral and not above.numeral:  # A part's name, over the number of a chapter.
        return False
    is_next = below.number is not None and below.number in (1, (above.number or 0) + 1)
    if is_next or below.form not in (Rank.CHAPTER, Rank.OTHER):
        return False
    return above.form in _CHAPTERS or (above.form, below.form) == (Rank.OTHER, Rank.CHAPTER)


def _follows_the_habit(upper: Piece, lower: Piece) -> bool:
    """Whether a bare number stands over a title such as `Conclusion`, or over one with no text."""
    above, below = upper.heading, lower.heading
    is_bare = above.form in _CHAPTERS and above.numeral and not (above.title or upper.source_words)
    return bool(is_bare and below.label) and not (below.numeral or lower.division)


def _is_habit(pairs: list[tuple[Piece, Piece]], pieces: list[Piece]) -> bool:
    paired = {id(piece) for pair in pairs for piece in pair}
    single = [p for p in pieces if p.heading.form is Rank.CHAPTER and id(p) not in paired]
    if all(upper.heading.numeral or upper.heading.word for upper, _ in pairs):
        return len(pairs) > sum(bool(piece.source_words) for piece in single)
    # Parts have bare names too, but most of their chapters stand under none.
    return len(pairs) > max(len(single) * 4, 1)
