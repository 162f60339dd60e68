"""Finds the headings whose numbers count up through a book, and leaves out those that stray."""

from collections import Counter
from itertools import pairwise

from vellum.desks.book.importing.dividing.openings import Lines, Openings
from vellum.desks.book.prose.headings import Heading, Rank
from vellum.desks.book.prose.numerals import is_roman

_MOST_STRAYS = 3
"""How many lines in a row may interrupt the count before they are a count of their own."""


def called_chapters(lines: Lines) -> Openings:
    """Headings such as `Chapter 7`. One like a sentence counts only if its number is next."""
    said = [(i, h) for i, h in lines.headings.items() if h.form is Rank.CHAPTER]
    sure = lines.of(Rank.CHAPTER)
    mostly_marked = sum(map(lines.is_marked, sure)) * 4 > len(sure) * 3
    chapters: Openings = {}
    last = 0
    for place, (index, heading) in enumerate(said):
        after = said[place + 1 : place + 9]
        rival = next((h.number for i, h in after if i in sure), None)
        leads = any(h.number == (heading.number or 0) + 1 for _, h in after[:1])
        fits = (heading.number == last + 1 or leads) and heading.number not in (rival, last)
        if fits or (index in sure and (lines.is_marked(index) or not mostly_marked)):
            chapters[index], last = heading, heading.number or last
    return _without_strays(lines, chapters)


def with_bare_numerals(lines: Lines, called: Openings) -> Openings:
    """Adds the numerals that carry the count on, as in a draft that goes from `Chapter 2` to `3`.

    Empty if there are none, or if the numerals have a count of their own.
    """
    bare = {i: h for i, h in lines.of(Rank.SERIES).items() if not h.word}
    both = dict(sorted((called | bare).items()))
    numbers = [heading.number or 0 for heading in both.values()]
    if not (called and bare) or any(after != before + 1 for before, after in pairwise(numbers)):
        return {}
    if len(bare) == 1 and max(both) in bare:
        return {}
    return {index: heading._replace(form=Rank.CHAPTER) for index, heading in both.items()}


def numeral_runs(lines: Lines) -> dict[str, Openings]:
    """Each run of bare numerals through the book, by the manner in which they are written.

    A list makes no such run. They come in the order in which they begin: the outermost first.
    """
    manners: dict[str, Openings] = {}
    for index, heading in lines.headings.items():
        if heading.form is Rank.SERIES and (heading.title or lines.is_sure(index, heading)):
            manners.setdefault(_manner(heading, lines.passages[index].text), {})[index] = heading
    counted = {manner: counting_up(lines, found) for manner, found in manners.items()}
    runs = {manner: run for manner, run in counted.items() if spans_the_book(lines, run)}
    if len(runs) > 1:
        (outer_manner, outer), (_, inner), *_ = runs.items()
        counts_on = [heading.number for heading in inner.values()].count(1) == 1
        if counts_on and all(index + 1 in inner for index in outer):
            parts = {i: heading._replace(form=Rank.PART) for i, heading in outer.items()}
            runs[outer_manner] = dict(sorted((inner | parts).items()))
    return runs


def _manner(heading: Heading, text: str) -> str:
    if is_roman(heading.numeral):
        manner = "roman"
    elif heading.numeral.isdecimal():
        manner = "figures"
    else:
        manner = "words"
    if heading.title:
        return f"{manner}-titled"
    return "words-stopped" if manner == "words" and text.endswith(".") else manner


def counting_up(lines: Lines, headings: Openings) -> Openings:
    """Those that count upward. A count may start at any number, or leap, if it then goes on."""
    found: Openings = {}
    before = Heading(Rank.SERIES, "", number=0)
    for (index, heading), after in zip(
        headings.items(), [*list(headings.values())[1:], None], strict=True
    ):
        number, last = heading.number or 0, before.number or 0
        may_leap = lines.is_sure(index, heading) and (not found or before.word == heading.word)
        goes_on = after is not None and after.number == number + 1 and after.word == heading.word
        is_near = number == 1 or (bool(found) and number == last + 2)
        is_new_start = goes_on and (number > last or not found)
        if number == last + 1 or (may_leap and (is_near or is_new_start)):
            found[index] = before = heading._replace(form=Rank.CHAPTER)
    return _without_strays(lines, found)


def spans_the_book(lines: Lines, found: Openings) -> bool:
    gaps = [lines.between(*pair) for pair in pairwise(found)]
    is_spread = sum(gaps) * 5 >= lines.words and sum(map(bool, gaps)) * 2 > len(gaps)
    return is_spread and len({heading.number for heading in found.values()}) > 1


def _without_strays(lines: Lines, found: Openings) -> Openings:
    """Drops plain lines that break into the count with numbers that other headings have."""
    places = list(found)
    numbers = [heading.number or 0 for heading in found.values()]
    times = Counter(numbers)
    if times[1] > _MOST_STRAYS:  # It starts again in each part, so any number comes often.
        return found
    strays: set[int] = set()
    for start, number in enumerate(numbers):
        following = numbers[start + 1 : start + 2 + _MOST_STRAYS]
        if places[start] in strays or not number or number + 1 not in following:
            continue
        between = range(start + 1, start + 1 + following.index(number + 1))
        if all(
            numbers[at] not in (0, number)
            and times[numbers[at]] > 1
            and not lines.is_marked(places[at])
            and not _follows_a_part(lines, places[at - 1], places[at])
            for at in between
        ):
            strays.update(places[at] for at in between)
    return {index: heading for index, heading in found.items() if index not in strays}


def _follows_a_part(lines: Lines, previous: int, index: int) -> bool:
    between = (lines.headings.get(at) for at in range(previous + 1, index))
    return any(heading and heading.form in (Rank.PART, Rank.NAMED) for heading in between)
