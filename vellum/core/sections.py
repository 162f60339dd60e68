"""The headings and code fences of a Markdown text, as CommonMark finds them."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Line(NamedTuple):
    number: int
    text: str
    """Without any HTML comment."""
    fenced: bool = False
    heading: int = 0
    """Its level, if it is a heading of the text itself and not of a quotation or list."""


def lines_of(text: str) -> list[Line]:
    """`text` has LF line ends. A heading's text is its title."""
    raw = text.split("\n")
    tokens = MarkdownIt().disable("inline").parse(text)
    fenced = {n for token in tokens if token.type == "fence" for n in range(*token.map or (0, 0))}
    prose = "\n".join("" if n in fenced else line for n, line in enumerate(raw))
    shown = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), prose).split("\n")
    lines = [Line(n + 1, raw[n] if n in fenced else s, n in fenced) for n, s in enumerate(shown)]
    for opening, title in pairwise(tokens):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            first = opening.map[0]
            if shown[first].strip():
                words = " ".join(_COMMENT.sub("", title.content).split())
                lines[first] = Line(first + 1, words, heading=int(opening.tag[1]))
    return lines


def section(lines: list[Line], heading: Line) -> list[Line]:
    """What follows a heading, up to the next of its level or above."""
    rest = lines[heading.number :]
    end = next((n for n, line in enumerate(rest) if 0 < line.heading <= heading.heading), None)
    return rest[:end]


def has_words(lines: list[Line]) -> bool:
    """Whether there is anything here but headings, rules and comments."""
    return any(not line.heading and re.search(r"[^\W_]", line.text) for line in lines)
