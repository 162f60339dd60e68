"""Every way in which a book may be marking its chapters.

One line proves little: `IV` may be a chapter, a section within one, or a page number. So each way
is followed through the whole book, and `weighing` says which makes the most of a book of it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from vellum.desks.book.importing.dividing import declared
from vellum.desks.book.importing.dividing.inner_headings import without_inner_headings
from vellum.desks.book.importing.dividing.matter import sign_of
from vellum.desks.book.importing.dividing.numbering import (
    called_chapters,
    numeral_runs,
    with_bare_numerals,
)
from vellum.desks.book.importing.dividing.openings import (
    UNTITLED,
    Lines,
    Openings,
    as_chapter,
    as_heading,
    ornament_of,
)
from vellum.desks.book.importing.dividing.overlooked import overlooked_chapters
from vellum.desks.book.importing.dividing.series import countdown, counted_run, recurring_names
from vellum.desks.book.importing.passages import PassageStyle
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title

DECLARED, CALLED, PAGES, SPLIT, WHOLE = "declared", "called", "pages", "split", "whole"

STRONG = 0.6
"""From this strength on, the marks were surely meant as headings of some kind."""

_MANY_PARTS = 8
_CHAPTER_WORDS = range(800, 6000)
_FEWEST_IN_A_FIRST_CHAPTER = 100
"""Words, for one that has no heading."""


class Way(NamedTuple):
    """One way of marking chapters, and the headings that it finds in this book."""

    name: str
    """What it is remembered by."""
    description: str
    """A phrase to follow “divided”."""
    strength: float
    """How much such marks prove by themselves, up to 1."""
    chapters: Openings

    def openings(self, lines: Lines) -> Openings:
        """Its chapters' headings, with those of the parts and matter around them."""
        if self.name == DECLARED:
            found = declared.undeclared_parts(lines, self.chapters) | self.chapters
        elif self.name == WHOLE or not self.chapters:
            found = self.chapters
        else:
            around = without_inner_headings(lines, self.chapters, lines.around(self.chapters))
            found = _with_first_chapter(lines, self, around | self.chapters)
            if self.strength >= STRONG and self.name != SPLIT:
                found |= overlooked_chapters(lines, self.chapters, found)
        return declared.with_parts_and_matter(lines, found)


def split_way(lines: Lines, is_split: Callable[[str], object]) -> Way:
    """The way that the author gave with `--split`."""
    chapters = {
        index: as_heading(passage.text, Rank.CHAPTER)
        for index, passage in enumerate(lines.passages)
        if is_split(passage.text) or is_split(passage.markdown)
    }
    return Way(SPLIT, "at the lines that match --split", 1, chapters)


def all_ways(lines: Lines) -> list[Way]:
    """The ways that find anything here. The last is always the whole text as one chapter."""
    whole = Way(WHOLE, "as a single chapter", 0.45, _whole(lines))
    return [*(way for way in _ways(lines) if way.chapters), whole]


def _ways(lines: Lines) -> Iterator[Way]:
    yield Way(DECLARED, "where the file says that its chapters begin", 1, declared.chapters(lines))
    called = called_chapters(lines)
    is_habit = len(called) > 1 or any(map(lines.is_marked, called))
    yield Way(CALLED, "at lines such as “Chapter 7”", 1 if is_habit else STRONG, called)
    mixed = with_bare_numerals(lines, called)
    yield Way("called-or-numerals", "at lines such as “Chapter 7” or “8”", 1.01, mixed)
    levels = declared.nav_levels(lines)
    likeliest = _likeliest_level(lines, {i: p.nav_depth for i, p in enumerate(lines.passages)})
    for depth, found in levels.items():
        description = f"by its table of contents, to level {depth}"
        yield Way(f"contents-{depth}", description, 0.92 if depth == likeliest else 0.7, found)
    yield from _heading_levels(lines)
    for place, (manner, run) in enumerate(numeral_runs(lines).items()):
        description = f"at numbers such as “{next(iter(run.values())).label}”"
        yield Way(f"numerals-{manner}", description, 0.75 if place else 0.8, run)
    if len(called) < 2:
        yield from _habits(lines)
    yield Way("set-apart", "at short lines that are set apart", 0.55, _set_apart(lines))
    yield Way("capitals", "at short lines in capitals", 0.4, _in_capitals(lines))
    yield Way(PAGES, "at its page breaks", 0.45, _paged(lines))
    parts = {i: h._replace(form=Rank.CHAPTER) for i, h in lines.of(Rank.PART).items()}
    yield Way("parts", "at lines such as “Part Two”", 0.5, parts)
    if not called:
        yield Way("named", "at lines such as “Prologue”", 0.4, lines.of(Rank.NAMED))


def _habits(lines: Lines) -> Iterator[Way]:
    if run := counted_run(lines):
        label = next(iter(run.values())).label
        # `3. peatükk` is also a numeral with a title, and that is the poorer reading of it.
        strength = 0.81 if label[0].isdecimal() else 0.7
        yield Way("counted", f"at lines such as “{label}”", strength, run)
    yield Way("countdown", "at numbers that count down", 0.7, countdown(lines))
    names = _over_prose(lines, recurring_names(lines))
    yield Way("names", "at names that come again and again", 0.39, names)


def _heading_levels(lines: Lines) -> Iterator[Way]:
    ranks = {index: passage.rank for index, passage in enumerate(lines.passages) if passage.rank}
    likeliest = _likeliest_level(lines, ranks)
    for rank, count in sorted(Counter(ranks.values()).items()):
        own = {index: lines.passages[index] for index in ranks if ranks[index] == rank}
        found = {i: as_chapter(p.text) for i, p in own.items() if p.role is not PassageStyle.PART}
        if count > 1:
            strength = 0.9 if rank == likeliest else STRONG
            yield Way(f"heading-{rank}", f"at headings of level {rank}", strength, found)


def _likeliest_level(lines: Lines, levels: dict[int, int]) -> int:
    """The highest level of heading that is neither the book's title nor its parts."""
    counts = Counter(filter(None, levels.values()))
    repeated = [level for level in sorted(counts) if counts[level] > 1]
    for level, deeper in pairwise([*repeated, 0]):
        own = [index for index in levels if levels[index] == level]
        called = [index for index in own if _is_called_part(lines, index)]
        bare = [i for i in own if i not in lines.headings and levels.get(i + 1) == deeper]
        if len(own) >= _MANY_PARTS and lines.words // len(own) in _CHAPTER_WORDS:
            bare = []  # So many, and so short, they are chapters that open with a scene's heading.
        parts = len({*called, *bare})
        is_mostly_parts = parts * 2 >= len(own) or len(called) > 1
        if not deeper or parts < 2 or counts[deeper] <= parts or not is_mostly_parts:
            return level
    return 0


def _is_called_part(lines: Lines, index: int) -> bool:
    said = lines.headings.get(index)
    return lines.passages[index].role is PassageStyle.PART or bool(said and said.form is Rank.PART)


def _set_apart(lines: Lines) -> Openings:
    """Short lines that are bold, centred, under several blank lines, or in the contents."""
    shown = [i for i, p in enumerate(lines.passages) if p.stands_out and lines.is_title(i)]
    on_new_pages = [index for index in shown if lines.passages[index].opens_page]
    if len(on_new_pages) < 2:
        return _over_prose(lines, shown)
    # One that has the others' ornament is one of them, though its page break was forgotten.
    ornaments = {index: ornament_of(lines.passages[index].text) for index in shown}
    usual, count = Counter(ornaments[index] for index in on_new_pages).most_common(1)[0]
    is_habit = bool(usual) and count * 2 > len(on_new_pages)
    alike = [index for index in shown if is_habit and ornaments[index] == usual]
    return _over_prose(lines, sorted({*on_new_pages, *alike}))


def _in_capitals(lines: Lines) -> Openings:
    """Titles in capitals with nothing else to mark them. One above a heading is a signature."""
    texts = {i: p.text for i, p in enumerate(lines.passages) if p.text.isupper()}
    shown = [i for i, text in texts.items() if lines.is_title(i) and text[-1] not in "!”\"’'"]
    headed = {index - 1 for index, passage in enumerate(lines.passages) if passage.rank}
    found = _over_prose(lines, [index for index in shown if index not in headed])
    return found if len(found) > 2 and lines.words > len(found) * _CHAPTER_WORDS.start / 2 else {}


def _over_prose(lines: Lines, titles: list[int]) -> Openings:
    found = {
        start: as_chapter(lines.passages[start].text)
        for start, end in pairwise([*titles, len(lines.passages)])
        if any(p.words and not looks_like_title(p.text) for p in lines.passages[start + 1 : end])
    }
    return found if len(found) > 1 else {}


def _paged(lines: Lines) -> Openings:
    """A chapter at each page break, or for each of an EPUB's files, less the pages of matter."""
    starts = [index for index, passage in enumerate(lines.passages) if passage.opens_page]
    if starts and starts[0] and lines.between(-1, starts[0]) >= _FEWEST_IN_A_FIRST_CHAPTER:
        starts.insert(0, 0)
    found = {}
    for start, end in pairwise([*starts, len(lines.passages)]):
        page = lines.passages[start:end]
        is_short = lines.between(start - 1, end) < _FEWEST_IN_A_FIRST_CHAPTER * 2
        if is_short and any(sign_of(page, index) for index in range(len(page))):
            found[start] = Heading(Rank.MATTER, "")
        else:
            found[start] = as_chapter(page[0].text) if lines.is_title(start) else UNTITLED
    return found if sum(h.form is not Rank.MATTER for h in found.values()) > 1 else {}


def _whole(lines: Lines) -> Openings:
    """One chapter, under the title that it opens with, if any."""
    first = declared.start_of_story(lines)
    if first is None:
        return {}
    is_titled = lines.passages[first].rank or (lines.is_marked(first) and lines.is_title(first))
    heading = as_heading(lines.passages[first].text) if is_titled else UNTITLED
    return {first: heading._replace(form=Rank.CHAPTER)}


def _with_first_chapter(lines: Lines, way: Way, found: Openings) -> Openings:
    """Makes a chapter of the prose above the second one, if the first has no heading."""
    second = min(way.chapters)
    if way.chapters[second].number != 2 or any(h.number == 1 for h in way.chapters.values()):
        return found
    start = max((index for index in found if index < second), default=0)
    sizes = [lines.between(*pair) for pair in pairwise([*way.chapters, len(lines.passages)])]
    heading = found.get(start, UNTITLED) if start < second else None
    words = lines.between(start - 1, second)
    if heading is None or words < max(median(sizes) / 4, _FEWEST_IN_A_FIRST_CHAPTER):
        return found
    is_free = heading.form in (Rank.OTHER, Rank.CHAPTER)
    return found | {start: heading._replace(form=Rank.CHAPTER)} if is_free else found
