"""Tells the line ends that a writer meant in a quotation from those that wrapping made."""

from itertools import pairwise

from vellum.desks.book.prose.comments import LONGER_THAN_ANY_WRAP

_NARROWEST_WRAP = 30
_WIDER_THAN_MOST_VERSE = 50
_NEARLY_FULL = 0.85
"""Of the longest line. Wrapping by hand, or a later edit, leaves lines a little short."""
_FIRST_WIDE_CHARACTER = "\u2e80"
_BEFORE_A_WORD = "*_\"'“‘«„([—–-¿¡ "


def with_meant_breaks(quotation: str) -> str:
    """A quotation's text with a hard break wherever a line of verse or of a letter ends."""
    if any(mark in quotation for mark in ("  \n", "\\\n", "<br")):
        return quotation  # Its writer has marked the breaks that they want.
    lines = [line.strip() for line in quotation.split("\n")]
    ends = ("  \n" if is_meant else "\n" for is_meant in _meant(lines))
    return "".join(line + end for line, end in zip(lines, ends, strict=False)) + lines[-1]


def _meant(lines: list[str]) -> list[bool]:
    """For each line but the last, whether it was ended on purpose."""
    widest = max(map(_width, lines))
    runs_on = [line.lstrip(_BEFORE_A_WORD)[:1].islower() for line in lines[1:]]
    if widest > LONGER_THAN_ANY_WRAP:
        return [not each for each in runs_on]
    is_short = [
        _width(f"{line} {_first_word(below)}") < widest * _NEARLY_FULL
        for line, below in pairwise(lines)
    ]
    if _is_verse(lines, widest, is_short, runs_on):
        return [True] * len(runs_on)
    return [short and not lower for short, lower in zip(is_short, runs_on, strict=True)]


def _is_verse(lines: list[str], widest: int, is_short: list[bool], runs_on: list[bool]) -> bool:
    ends = len(runs_on)
    if runs_on == [True]:
        return False  # One sentence on two lines.
    if widest < _WIDER_THAN_MOST_VERSE:
        is_wrapped = widest >= _NARROWEST_WRAP and not any(is_short) and sum(runs_on) * 2 > ends
        stops_at_ends = sum(not line[-1:].isalnum() for line in lines[:-1]) * 2 > ends
        return not is_wrapped or stops_at_ends
    have_capitals = all(line.lstrip(_BEFORE_A_WORD)[:1].isupper() for line in lines)
    stop_short = sum(short and lower for short, lower in zip(is_short, runs_on, strict=True))
    return (ends >= 2 and have_capitals) or (ends >= 3 and stop_short * 2 > ends)


def _first_word(line: str) -> str:
    return line[:1] if line[:1] >= _FIRST_WIDE_CHARACTER else line.partition(" ")[0]


def _width(line: str) -> int:
    """In columns, of which a Chinese or Japanese character takes two."""
    return len(line) + sum(character >= _FIRST_WIDE_CHARACTER for character in line)
