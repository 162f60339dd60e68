"""Finds the headings that stand within a chapter or a page, though they look like its own."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from vellum.desks.book.importing.dividing.openings import Lines, Openings
from vellum.desks.book.prose.headings import Rank

_LONGEST_EPIGRAPH = 200
"""Words."""


def without_inner_headings(lines: Lines, chapters: Openings, around: Openings) -> Openings:
    """The headings around the chapters, less those that open nothing."""
    others = {i: around[i] for i in sorted(around) if i not in chapters}
    inner = {
        *_acts_of_a_play(lines, chapters, others),
        *_unlisted(lines, chapters, others),
        *_sections_of_an_appendix(lines, chapters, others),
    }
    return {index: heading for index, heading in around.items() if index not in inner}


def _introduces(lines: Lines, index: int, starts: list[int]) -> bool:
    """Whether a chapter begins soon after a heading, as one does after a part's."""
    at = bisect_right(starts, index)
    return at < len(starts) and lines.between(index, starts[at]) <= _LONGEST_EPIGRAPH


def _acts_of_a_play(lines: Lines, chapters: Openings, others: Openings) -> list[int]:
    """Acts that all begin in the middle of chapters. The book's own would stand over them."""
    starts = sorted(chapters)
    acts = [index for index, heading in others.items() if heading.word == "act"]
    are_parts = any(index < starts[0] or _introduces(lines, index, starts) for index in acts)
    return [] if are_parts else acts


def _unlisted(lines: Lines, chapters: Openings, others: Openings) -> Iterator[int]:
    """Headings in mid-page, such as a newspaper's, that a contents of every chapter passes over."""
    if not all(lines.passages[index].nav_depth for index in chapters):
        return
    starts = sorted(chapters)
    for index, heading in others.items():
        passage = lines.passages[index]
        if heading.form is not Rank.OTHER or passage.nav_depth or passage.opens_page:
            continue
        if starts[0] < index < starts[-1] and not _introduces(lines, index, starts):
            above = starts[bisect_right(starts, index) - 1]
            if lines.between(above, index):  # Else it is the chapter's title.
                yield index


def _sections_of_an_appendix(lines: Lines, chapters: Openings, others: Openings) -> Iterator[int]:
    """What stands under a heading of back matter that has no text before its first section."""
    last = max(chapters)
    is_inside = False
    for above, index in pairwise(index for index in others if index > last):
        if others[above].form is Rank.MATTER:
            is_inside = bool(others[above].label) and not lines.between(above, index)
        if others[index].form not in (Rank.OTHER, Rank.SERIES):
            is_inside = False
        if is_inside and not lines.passages[index].division:
            yield index
