"""Hides the text in which nothing is markup, and edits a text without moving its lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import FENCE
from vellum.desks.book.prose.comments import GAP

HIDDEN = "\x01"

_LITERAL = regex(r"\\[!-/:-@\[-`{-~]|`(?<!``)(`*+)[^`\n]++`\1(?!`)")
"""An escaped mark, or code within a line."""


class Edit(NamedTuple):
    """What to put in the place of some characters of one line."""

    start: int
    end: int
    text: str = ""


def masked(text: str) -> str:
    """The text at its own length, with escapes, code and whatever is between fences hidden."""
    if "```" in text:
        text = "\n".join(_outside_fences(text.split("\n")))
    if "\\" in text or "`" in text:
        text = _LITERAL.sub(lambda literal: HIDDEN * len(literal[0]), text)
    return text


def _outside_fences(lines: list[str]) -> Iterator[str]:
    fences = [at for at, line in enumerate(lines) if FENCE.fullmatch(bare(line))]
    pairs = zip(fences[::2], fences[1::2], strict=False)
    fenced = {at for opener, closer in pairs for at in range(opener + 1, closer)}
    return (HIDDEN * len(line) if at in fenced else line for at, line in enumerate(lines))


def bare(line: str) -> str:
    """A line without its comments, or the spaces at its ends."""
    return line.replace(GAP, "").strip()


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits made. Of two that overlap, only the earlier is."""
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(edits):
        if start >= done:
            pieces += text[done:start], new
            done = end
    return "".join(pieces) + text[done:]


def around(match: re.Match[str], opening: str = "", closing: str = "") -> tuple[Edit, Edit]:
    """The edits that replace what stands on each side of a match's group `words`."""
    return (
        Edit(match.start(), match.start("words"), opening),
        Edit(match.end("words"), match.end(), closing),
    )
