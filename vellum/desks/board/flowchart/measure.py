"""How much room a label needs. The reader's font is unknown, so the estimate is generous."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.board.flowchart.chart import Box, Point

LINE_HEIGHT = 18
SLANT = 14
_NODE_WIDTH = 200
_ARROW_WIDTH = 170
_FONT_SIZE = 13
_EMS = {
    **dict.fromkeys("ijl.,:;'|!· ", 0.3),
    **dict.fromkeys("frtI()[]/-", 0.39),
    **dict.fromkeys("mwMW@%—→", 0.93),
}
_WORD = regex(
    r"""
      [\u2e80-\ud7ff\uff00-\uffef] \s*                # A line may break after any CJK character,
    | [^\s/\u2e80-\ud7ff\uff00-\uffef]{1,28} /? \s*   # after a word or a slash, or in a long word.
    | .
    """,
    re.VERBOSE,
)


class Label(NamedTuple):
    """Text broken into lines, and the room that it takes."""

    lines: tuple[tuple[str, bool], ...]
    """Each with whether it is part of the heading: the first line, when more were typed."""
    size: Point


def width_of(text: str) -> float:
    return _FONT_SIZE * sum(map(_ems, text))


@lru_cache(maxsize=1024)
def _ems(char: str) -> float:
    if unicodedata.combining(char):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1.05
    return _EMS.get(char, 0.72 if char.isupper() else 0.6)


def _wrapped(text: str, width: float) -> list[str]:
    lines = [""]
    for word in _WORD.findall(text):
        if lines[-1] and width_of(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def _balanced(text: str, width: float) -> list[str]:
    """Wraps text into as few lines as fit, and makes them as even as they can be."""
    lines = _wrapped(text, width)
    while len(lines) > 1:
        width -= 12
        narrower = _wrapped(text, width)
        if len(narrower) != len(lines):
            break
        lines = narrower
        if width < 40:
            break
    return lines


@lru_cache(maxsize=1024)
def _label(text: str, width: float) -> Label:
    typed = text.split("\n") if text else []
    lines = tuple(
        (line, number == 0 and len(typed) > 1)
        for number, part in enumerate(typed)
        for line in _balanced(part, width)
    )
    widest = max((width_of(line) * (1.08 if bold else 1) for line, bold in lines), default=0)
    return Label(lines, (widest, LINE_HEIGHT * len(lines)))


def node_label(node: Box) -> Label:
    return _label(node.label, _NODE_WIDTH * (0.6 if node.shape in ("diamond", "circle") else 1))


def arrow_label(text: str) -> Label:
    lines, (width, height) = _label(text, _ARROW_WIDTH)
    return Label(lines, (width + 10, height + 4) if text else (0, 0))


def node_size(node: Box) -> Point:
    """Returns the width and height that a node's shape needs to hold its label."""
    width, height = node_label(node).size
    if node.shape == "diamond":
        return width * 1.6 + 36, height * 2.2 + 28
    if node.shape == "circle":
        diameter = math.hypot(width, height) + 20
        return diameter, diameter
    is_plain = node.shape in ("rectangle", "rounded", "cylinder")
    width += 32 if is_plain else 28 + 2 * SLANT
    return max(width, 64), max(height, LINE_HEIGHT) + (44 if node.shape == "cylinder" else 22)
