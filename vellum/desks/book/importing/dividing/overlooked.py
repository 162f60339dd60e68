"""Finds the chapters that lack the others' number or style, but have their look and their size."""

from bisect import bisect_left
from itertools import pairwise
from statistics import median

from vellum.core.patterns import regex
from vellum.desks.book.importing.dividing.matter import is_matter_name
from vellum.desks.book.importing.dividing.openings import Lines, Openings, as_heading
from vellum.desks.book.prose.headings import Rank

_ABOUT_THE_BOOK = regex(
    r"(?i)\b(?:preface|prefatory|foreword|introduct\w+|notes?|notice|readers?|authors?|editors?"
    r"|edition|translat\w+|dedicat\w+|advertisement|biograph\w+|memoir|chronology|characters"
    r"|synopsis|summary|outline|extracts|etymology|contents|illustrations|by)\b|^to\b"
)
_LONGEST_TITLE = 8
_FEWEST_WORDS = 200
_LEAST_SHARE = 0.5
"""Of the usual chapter's words, on each side of a line that only its capitals mark."""
_MERGED = 1.5
"""A chapter so many times as long as the usual one may be two."""


def overlooked_chapters(lines: Lines, chapters: Openings, found: Openings) -> Openings:
    """The headings to add to `found`, which has the chapters and all that stands around them."""
    if len(chapters) < 2 or lines.exported or lines.has_declarations:
        return {}
    on_new_pages = _on_new_pages(lines, chapters, found)
    in_capitals = _in_capitals(lines, chapters, found)
    starts = sorted({*found, *on_new_pages, *in_capitals})
    sizes = {a: lines.between(a, b) for a, b in pairwise([*starts, len(lines.passages)])}
    usual = median(sizes[index] for index in chapters)
    least = max(usual * _LEAST_SHARE, _FEWEST_WORDS)
    first = min(chapters)
    above = {index: before for before, index in pairwise(starts)}
    taken = [index for index in on_new_pages if sizes[index] >= _FEWEST_WORDS]
    for index in in_capitals:
        if index < first or above[index] not in chapters:
            continue
        halves = (sizes[above[index]], sizes[index])
        is_alone = index not in (above.get(other) for other in in_capitals)
        if is_alone and min(halves) >= least and sum(halves) >= usual * _MERGED:
            taken.append(index)
    added = {index: as_heading(lines.passages[index].text) for index in taken}
    opening = above.get(first)
    if opening is not None and sizes[opening] >= least:
        heading = as_heading(lines.passages[opening].text)
        rank = lines.passages[first].rank
        is_styled = bool(rank) and lines.passages[opening].rank == rank
        is_alike = is_styled or opening in in_capitals
        if is_alike and heading.form is Rank.OTHER and _may_be_story(heading.label):
            added[opening] = heading._replace(form=Rank.NAMED)
    return added


def _may_be_story(text: str) -> bool:
    return bool(text) and not (is_matter_name(text) or _ABOUT_THE_BOOK.search(text))


def _is_loose_title(lines: Lines, index: int) -> bool:
    passage = lines.passages[index]
    return not passage.rank and index not in lines.headings and lines.is_title(index)


def _on_new_pages(lines: Lines, chapters: Openings, found: Openings) -> list[int]:
    """Bold or centred titles on new pages, among styled headings that each open a page too."""
    passages = lines.passages
    if not all(passages[i].rank and passages[i].opens_page for i in sorted(chapters)[1:]):
        return []
    first = min(chapters)
    starts = sorted(found)
    return [
        index
        for index, passage in enumerate(passages)
        if passage.opens_page and passage.stands_out and index > first and index not in found
        if starts[bisect_left(starts, index) - 1] in chapters
        if _is_loose_title(lines, index) and not is_matter_name(passage.text)
    ]


def _in_capitals(lines: Lines, chapters: Openings, found: Openings) -> list[int]:
    """Titles in capitals that are spaced as the chapters' are, if those are plain capitals too."""
    own = [lines.passages[index] for index in chapters]
    if any(passage.rank or not passage.text.isupper() for passage in own):
        return []
    looks = {(p.kind, p.space, p.stands_out, p.opens_page) for p in own[1:]}
    return [
        index
        for index, p in enumerate(lines.passages)
        if p.words <= _LONGEST_TITLE and p.text.isupper() and p.text[-1].isalpha()
        if (p.kind, p.space, p.stands_out, p.opens_page) in looks
        if index not in found or found[index].form is Rank.OTHER
        if index and not lines.passages[index - 1].text.endswith((":", ",", "—"))  # A quotation.
        if _is_loose_title(lines, index)
    ]
