"""Reads the chapters that a person names: `7`, `5-9`, `chapter-10`, `printed:9`, `Prologue`."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.patterns import regex
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book

FILE = "file"
PRINTED = "printed"
BARE = "bare"

_TO = r"\s*(?:-|–|\.\.)\s*"
_SPAN = regex(rf"(?i)(?:ch\.?[\s_-]*)?(\d{{1,9}})(?:{_TO}(\d{{1,9}}))?")
_FILE_SPAN = regex(rf"(?i)chapter[_-]?(\d{{1,9}})(?:\.md)?(?:{_TO}(?:chapter-)?(\d{{1,9}}))?")
_PRINTED_PREFIX = regex(r"(?i)printed:\s*")
_CHAPTER_AND_NUMBER = regex(r"(?i)chapter\.?\s+(\d{1,9})")


class Choice(NamedTuple):
    """One chapter or range, as it was typed."""

    span: range
    counting: str
    """`FILE`, `PRINTED`, or `BARE` for a number that does not say which it is."""

    def spelt(self) -> str:
        """The choice in words that mean the same anywhere. A bare one is taken for a file's."""
        ends = sorted({self.span[0], self.span[-1]})
        if self.counting == PRINTED:
            return "printed:" + "-".join(map(str, ends))
        return "..".join(map(layout.chapter_id, ends))


def choices_in(book: Book, word: str) -> Iterator[Choice]:
    """Yields what one argument names. `printed:` holds for the rest of a list: `printed:1,4`."""
    is_printed = False
    for part in _parts(book, word):
        if prefix := _PRINTED_PREFIX.match(part):
            is_printed = True
            part = part[prefix.end() :]
        if span := _SPAN.fullmatch(part):
            yield Choice(_range(part, span[1], span[2]), PRINTED if is_printed else BARE)
        elif span := _FILE_SPAN.fullmatch(part):
            yield Choice(_range(part, span[1], span[2]), FILE)
        elif named := _CHAPTER_AND_NUMBER.fullmatch(part):
            yield Choice(_range(part, named[1], None), PRINTED)
        else:
            number = _named(book, part)
            yield Choice(range(number, number + 1), FILE)


def _parts(book: Book, word: str) -> list[str]:
    # A path may hold a comma, and so may a label or a title.
    is_list = "," in word and "/" not in word
    if is_list and not word.lstrip()[:1].isdecimal():
        is_list = all(word not in (c.label, c.title) for c in book.chapters.values())
    return [part.strip() for part in (word.split(",") if is_list else [word])]


def _range(typed: str, first: str, last: str | None) -> range:
    if last is not None and int(last) < int(first):
        raise VellumError(f"The range {typed} runs backwards.", f"Write {last}-{first}.")
    return range(int(first), int(last or first) + 1)


def _named(book: Book, typed: str) -> int:
    """The file that a label, a title or a path names."""
    number = book.printed.labelled(typed)
    if number is not None:
        return number
    try:
        number = layout.as_chapter(typed.replace("\\", "/"))
    except ValueError:
        number = None
    if number is None:
        fix = "Give its number, such as 7."
        if book.printed.differ:
            fix = "Give its label, its printed number as printed:7, or its file as chapter-07."
        raise VellumError(f"“{typed}” does not name a chapter.", fix)
    return number


def places(book: Book, choice: Choice) -> list[int]:
    """The file numbers that a choice names, whether or not there are such files yet."""
    if len(choice.span) > limits.NEW_CHAPTERS:
        cause = f"That is past the limit of {limits.NEW_CHAPTERS:,} at once."
        raise LimitError(cause, "Name fewer.")
    if choice.counting == PRINTED:
        return [book.printed.place_of(number) for number in choice.span]
    return list(choice.span)


def among(book: Book, choice: Choice, existing: Collection[int], noun: str) -> list[int]:
    """Those of the existing chapters or outlines that a choice names. Raises if there is none."""
    span = choice.span
    if choice.counting != PRINTED or not book.printed.differ:
        matched = sorted(number for number in existing if number in span)
    elif noun == "chapter":
        matched = book.printed.files_in(span)
    else:
        span = range(book.printed.place_of(span[0]), book.printed.place_of(span[-1]) + 1)
        matched = sorted(number for number in existing if number in span)
    if matched:
        return matched
    ends = [str(end) for end in sorted({span[0], span[-1]})]
    if book.printed.differ:
        ends = [f"{layout.chapter_id(int(end))}.md" for end in ends]
    wanted = f"from {ends[0]} to {ends[1]}" if ends[1:] else ends[0]
    fix = f"`vellum {noun} new {book.printed.argument(span[0])}` starts one."
    raise VellumError(f"There is no {noun} {wanted}.", fix)
