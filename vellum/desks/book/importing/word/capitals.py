"""Tells the capitals and small capitals that an author meant from those that only decorate."""

from collections.abc import Iterator
from itertools import takewhile

from vellum.desks.book.importing.passages import PassageStyle, is_ornament
from vellum.desks.book.importing.word.looks import Line, role_of
from vellum.desks.book.importing.word.runs import CAPITALS
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.prose.inline import TextRun, plain

_BOTH = frozenset((CAPITALS, "sc"))
_LONGEST_LEAD = 15
"""Words. It is about one printed line."""
_INITIAL = 2
"""Characters: a large first letter, and a quotation mark before it."""


def drop_display_capitals(lines: list[Line]) -> None:
    """Leaves as it was typed a heading, a lead-in, or a whole book that is set in capitals."""
    styled = sum(len(run.text) for line in lines for run in line.runs if _is_set(run))
    if not styled:
        return
    is_design = styled * 2 > sum(len(line.text) for line in lines) and len(lines) > _LONGEST_LEAD
    chapters, scenes = [], []
    follows_heading = True
    for before, line in zip([None, *lines], lines, strict=False):
        is_heading = _is_heading(line, follows_heading=follows_heading)
        if is_heading or is_design:
            line.runs = list(map(_as_typed, line.runs))
        elif follows_heading:
            chapters.append(line)
        elif line.space or line.opens_scene or (before and is_ornament(before.text)):
            scenes.append(line)
        follows_heading = is_heading
    for line in (*_led_in(chapters), *_led_in(scenes)):
        length = _lead(line.runs)
        line.runs[:length] = map(_as_typed, line.runs[:length])


def _is_heading(line: Line, *, follows_heading: bool) -> bool:
    """A centred line in the midst of the prose is more likely a sign or an inscription."""
    if line.rank or role_of(line.look) is not PassageStyle.NONE:
        return True
    return line.is_display and bool(follows_heading or line.opens_page or read_heading(line.text))


def _is_set(run: TextRun) -> bool:
    return not _BOTH.isdisjoint(run.styles)


def _as_typed(run: TextRun) -> TextRun:
    return run._replace(styles=tuple(style for style in run.styles if style not in _BOTH))


def _lead(runs: list[TextRun]) -> int:
    """How many runs make the few words in capitals with which a paragraph opens."""
    start = next((at for at, run in enumerate(runs) if _is_set(run)), len(runs))
    lead = list(takewhile(lambda run: _is_set(run) or not run.text.strip(), runs[start:]))
    length = start + len(lead)
    words, rest = plain(runs[:length]), plain(runs[length:])
    first_letter = next(filter(str.isalpha, words), "")
    is_opening = len(plain(runs[:start]).strip()) <= _INITIAL and first_letter.isupper()
    return length if is_opening and rest.strip() and count_words(words) <= _LONGEST_LEAD else 0


def _led_in(openings: list[Line]) -> Iterator[Line]:
    """Yields the openings whose lead-in is the book's habit.

    A file of one chapter shows no habit. There a lead-in is one that stops in mid-phrase.
    """
    led = [line for line in openings if _lead(line.runs)]
    if len(led) > 1 and len(led) * 2 >= len(openings):
        yield from led
    elif len(openings) == 1 and led:
        runs, length = led[0].runs, _lead(led[0].runs)
        if (plain(runs[:length]).rstrip()[-1] + plain(runs[length:]).lstrip()[0]).isalpha():
            yield led[0]
