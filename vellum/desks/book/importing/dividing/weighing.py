"""Weighs a way of dividing a manuscript by how much the result looks like a book."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import prod, sqrt
from typing import NamedTuple

from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.dividing.openings import Lines
from vellum.desks.book.importing.dividing.shape import Shape
from vellum.desks.book.importing.dividing.ways import CALLED, DECLARED, STRONG, WHOLE, Way
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.prose.headings import Rank

_LONG_CHAPTER = 12_000
_SHORT_CHAPTER = 300
_LONGEST_WITH_SECTIONS = 15_000
"""Words. A longer stretch with a row of headings inside it is a part, and they are chapters."""
_FEW = 4
"""So few lines may say `Chapter` by chance."""
_NEXT_TO = 30
"""The words that may stand between a chapter's heading and that of its first section."""
_OUTRANKED = 0.6
_SCRAP = 0.2


class Tried(NamedTuple):
    """A way, and what came of dividing the book by it."""

    way: Way
    pieces: list[Piece]
    shape: Shape


def ranked(lines: Lines, tried: Sequence[Tried]) -> list[Tried]:
    """The divisions that have chapters, the most like a book first."""
    tried = [each for each in tried if each.shape.sizes]
    if len(tried) > 1:  # Parts that the file declares may have cut up even the single chapter.
        tried = [each for each in tried if each.way.name != WHOLE or len(each.shape.sizes) == 1]
    scores = {each.way.name: _score(lines, each, tried) for each in tried}
    # Plain headings that make a poor book are a thing to ask about, and never to pass over.
    strong = [scores[each.way.name] for each in tried if each.way.strength >= STRONG]
    if strong and WHOLE in scores:
        scores[WHOLE] = min(scores[WHOLE], max(strong))
    return sorted(tried, key=lambda each: (each.way.name != DECLARED, -scores[each.way.name]))


def _score(lines: Lines, own: Tried, tried: Sequence[Tried]) -> float:
    way, shape = own.way, own.shape
    others = [each for each in tried if each is not own and each.way.name != WHOLE]
    is_outranked = any(
        _are_sections(lines, way, other) or _are_strays(lines, way, other.way) for other in others
    )
    factors = (
        way.strength,
        shape.share if way.strength >= STRONG else shape.share**2,
        _evenness(shape.written),
        _size(shape),
        _own_share(shape),
        _sequence(own.pieces),
        _clean_cuts(own.pieces),
        1 - 0.3 / len(shape.sizes),  # A habit counts for more, the more often it is seen.
        1 - shape.gaps / len(shape.sizes) / 2,
        _OUTRANKED if is_outranked and way.name != WHOLE else 1,
        _as_exported(lines, way),
    )
    return prod(factors)


def _evenness(sizes: Sequence[int]) -> float:
    """1 if the chapters are of one length, and near 0 if one of many has all the words."""
    squares = sum(size * size for size in sizes)
    return sum(sizes) / sqrt(len(sizes) * squares) if squares else 0.1


def _size(shape: Shape) -> float:
    """Less than 1 if the chapters are as long as books, or in a long book as short as pages."""
    usual = sum(shape.written) / max(len(shape.written), 1)
    if usual > _LONG_CHAPTER:
        return float((_LONG_CHAPTER / usual) ** 0.7)
    if shape.words > _LONG_CHAPTER and usual < _SHORT_CHAPTER:
        return max(sqrt(usual / _SHORT_CHAPTER), 0.3)
    return 1


def _own_share(shape: Shape) -> float:
    """Less than 1 if a way's own chapters are a scrap of the story, as notes on each one are."""
    told = (Rank.CHAPTER, Rank.NAMED)
    own = sum(piece.source_words for piece in shape.chapters if piece.heading.form in told)
    return min(own / max(sum(shape.sizes), 1) / _SCRAP, 1) or 1


def _sequence(pieces: Sequence[Piece]) -> float:
    """Less than 1 if the chapters' numbers neither count on nor start again."""
    numbers = [p.heading.number for p in pieces if p.division == BODY and p.heading.number]
    slips = sum(after not in (before + 1, 1) for before, after in pairwise(numbers))
    return 1 - slips / len(numbers) / 2 if numbers else 1


def _clean_cuts(pieces: Sequence[Piece]) -> float:
    """Less than 1 if chapters begin in the middle of a sentence, as numbered pages do."""
    texts = [p.passages[0].text for p in pieces if p.division == BODY and p.passages]
    return 1 - sum(text[:1].islower() for text in texts) / max(len(texts), 1) * 0.7


def _as_exported(lines: Lines, way: Way) -> float:
    """In one of vellum's own exports, less than 1 if the chapters are not those that it marked."""
    if not lines.exported:
        return 1
    return 0.3 + 0.7 * len(lines.exported.intersection(way.chapters)) / len(way.chapters)


def _are_sections(lines: Lines, way: Way, outer: Tried) -> bool:
    """Whether a way only cuts up the chapters of a stronger one, which makes a good book."""
    shape, chapters = outer.shape, outer.way.chapters
    starts_at_one = next(iter(chapters.values())).number == 1
    is_good = shape.share >= (0.5 if starts_at_one else 0.8)
    is_chapter_sized = sum(shape.sizes) <= _LONGEST_WITH_SECTIONS * len(shape.sizes)
    if outer.way.strength <= way.strength or not (is_good and is_chapter_sized):
        return False
    levels = {lines.passages[index].rank for index in chapters}
    own_levels = {lines.passages[index].rank for index in way.chapters}
    if 0 < max(levels) < min(own_levels):
        return True
    return _count_fitting(lines, outer.way, way) * 2 > len(chapters)


def _are_strays(lines: Lines, way: Way, other: Way) -> bool:
    """Whether a few plain lines that say `Chapter` fall in the middle of another way's chapters."""
    is_few = len(way.chapters) <= _FEW and len(way.chapters) * 2 <= len(other.chapters)
    if way.name != CALLED or not is_few or any(lines.passages[i].rank for i in way.chapters):
        return False
    is_first = min(way.chapters) <= min(other.chapters)
    return not is_first and _count_fitting(lines, way, other) * 2 <= len(way.chapters)


def _count_fitting(lines: Lines, outer: Way, inner: Way) -> int:
    """How many of the outer headings have an inner one next to them, or start its count again."""
    places = sorted(i for i, heading in inner.chapters.items() if heading.form is not Rank.PART)
    near = min(_NEXT_TO, lines.words // (len(inner.chapters) * 10))
    count = 0
    for index in outer.chapters:
        at = bisect_left(places, index)
        if at < len(places):
            number = inner.chapters[places[at]].number
            before = inner.chapters[places[at - 1]].number if at else None
            starts_again = number is not None and before is not None and number <= before
            count += starts_again or lines.between(index, places[at]) <= near
    return count
