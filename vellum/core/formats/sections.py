"""The headings and code fences of a Markdown text, as CommonMark finds them."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from vellum.core.patterns import regex

_COMMENT = regex(r"(`[^`\n]++`)|<!--.*?(?:-->|\Z)", re.DOTALL)
"""An HTML comment; or a code span, in which `<!--` opens nothing."""


class MarkdownLine(NamedTuple):
    """One line of a Markdown text. Numbers count from 1."""

    number: int
    text: str
    """Without any HTML comment."""
    fenced: bool = False
    heading: int = 0
    """Its level, if it is a heading of the text itself and not of a quotation or list."""


def _uncommented(text: str) -> str:
    """The text without its HTML comments, and with as many lines as before."""
    return _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def _parse(text: str) -> tuple[list[MarkdownLine], list[Token]]:
    raw = text.split("\n")
    tokens = MarkdownIt().disable("inline").parse(text)
    fenced: set[int] = set()
    for token in tokens:
        if token.type == "fence" and token.map:
            fenced.update(range(*token.map))
    prose = "\n".join("" if n in fenced else line for n, line in enumerate(raw))
    shown = _uncommented(prose).split("\n")
    lines = []
    for index, uncommented in enumerate(shown):
        is_fenced = index in fenced
        lines.append(MarkdownLine(index + 1, raw[index] if is_fenced else uncommented, is_fenced))
    return lines, tokens


def typed_lines(text: str) -> tuple[list[MarkdownLine], list[MarkdownLine]]:
    """Every line with its markup left on, and those that open a fence which nothing closes."""
    lines, tokens = _parse(text if text.endswith("\n") else f"{text}\n")
    unclosed = []
    for token in tokens:
        if token.type == "fence" and token.map:
            first, end = token.map
            length_if_closed = token.content.count("\n") + 2
            if end - first < length_if_closed:
                unclosed.append(lines[first])
    return lines, unclosed


def lines_of(text: str) -> list[MarkdownLine]:
    """Splits a text with LF line ends into lines. A heading's text is its title alone."""
    lines, tokens = _parse(text)
    for opening, title in pairwise(tokens):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            first = opening.map[0]
            if lines[first].text.strip():
                words = " ".join(_uncommented(title.content).split())
                lines[first] = MarkdownLine(first + 1, words, heading=int(opening.tag[1]))
    return lines


def section(lines: list[MarkdownLine], heading: MarkdownLine) -> list[MarkdownLine]:
    """What follows a heading, up to the next of its level or above."""
    rest = lines[heading.number :]
    end = next((n for n, line in enumerate(rest) if 0 < line.heading <= heading.heading), None)
    return rest[:end]


def has_words(lines: list[MarkdownLine]) -> bool:
    """Whether there is anything here but headings, rules and comments."""
    return any(not line.heading and re.search(r"[^\W_]", line.text) for line in lines)
