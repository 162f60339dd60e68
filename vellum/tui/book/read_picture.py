"""The book as one line, from its first word to its last: what is read, carried and unread."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from textual.content import Content

from vellum.tui.text import BAD, BLANK, GOOD, INK, QUIET, WARN, joined, plain

_READ, _CARRIED, _SOME_UNREAD, _MOSTLY_UNREAD = ("━", GOOD), ("≈", WARN), ("✗", BAD), ("▒", BAD)


class Span(NamedTuple):
    """Some of the book, counted from its start. A picture counts as a word, to take up room."""

    start: int
    end: int


class Picture(NamedTuple):
    """All that the line is drawn from."""

    length: int
    carried: Sequence[Span]
    unread: Sequence[Span]
    chapters: Sequence[tuple[int, str]]
    """Where each starts, and its number."""
    words: tuple[int, int, int]
    """Read, carried and unread."""

    def column_of(self, place: int, width: int) -> int:
        return min(place * width // max(self.length, 1), width - 1)


def legend(picture: Picture) -> Content:
    """What the marks mean, and how many words each stands for."""
    unread = _SOME_UNREAD[0] + _MOSTLY_UNREAD[0], BAD
    kinds = zip(
        (_READ, _CARRIED, unread), picture.words, ("read", "carried", "unread"), strict=True
    )
    return Content("   ").join(
        joined(plain(*mark), plain(f" {words:,} {name}", "" if words else QUIET))
        for mark, words, name in kinds
    )


def bar(picture: Picture, width: int) -> Content:
    """Each cell shows the worst that it holds, so that one unread paragraph is never lost."""
    if width <= 0 or not picture.length:
        return BLANK
    cells = [_READ] * width
    for column, share in enumerate(_shares(picture.carried, picture.length, width)):
        if share:
            cells[column] = _CARRIED
    for column, share in enumerate(_shares(picture.unread, picture.length, width)):
        if share:
            cells[column] = _MOSTLY_UNREAD if share * 2 >= picture.length else _SOME_UNREAD
    return BLANK.join(plain(mark * len(list(run)), style) for (mark, style), run in groupby(cells))


def _shares(spans: Sequence[Span], length: int, width: int) -> list[int]:
    """How much of each cell the spans fill. A full cell comes to `length`."""
    shares = [0] * width
    for span in spans:
        start, end = span.start * width, span.end * width
        for column in range(start // length, min((end - 1) // length + 1, width)):
            shares[column] += min(end, (column + 1) * length) - max(start, column * length)
    return shares


def ruler(picture: Picture, width: int, chosen: int | None) -> Content:
    """As many chapter numbers as fit, each where its chapter starts, and `▲` at a chosen place."""
    if width <= 0:
        return BLANK
    pointer = None if chosen is None else picture.column_of(chosen, width)
    numbers, free = "", 0
    for start, label in picture.chapters:
        column = picture.column_of(start, width)
        end = column + len(label)
        if column >= free and end <= width:
            free = end + 1
            if pointer not in range(column, end):
                numbers = numbers.ljust(column) + label
    if pointer is None:
        return plain(numbers, QUIET)
    before, after = numbers[:pointer].ljust(pointer), numbers[pointer + 1 :]
    return joined(plain(before, QUIET), plain("▲", f"bold {INK}"), plain(after, QUIET))
