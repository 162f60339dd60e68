"""What a chapter's label counts, and what messages call the chapter."""

from functools import lru_cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.model import layout

CHAPTER = "chapter"
_WORD_AND_DIGITS = regex(r"(\w+) (\d{1,9})")


class Count(NamedTuple):
    """A label's place in a series: `Letter IV` is 4 of `letter`."""

    series: str
    number: int


@lru_cache(maxsize=4096)
def count_in(label: str) -> Count | None:
    """What a label counts, in any language. None for one without a number, such as `Prologue`."""
    in_digits = _WORD_AND_DIGITS.fullmatch(label.lower())
    if in_digits and in_digits[1] == CHAPTER:
        return Count(CHAPTER, int(in_digits[2]))
    # Most books never get this far, and are spared the numerals of every language.
    from vellum.desks.book.prose.headings import Rank, read_heading

    heading = read_heading(label)
    if heading and heading.number is not None:
        is_chapter = heading.form is Rank.CHAPTER or not heading.word
        return Count(CHAPTER if is_chapter else heading.word, heading.number)
    return Count(in_digits[1], int(in_digits[2])) if in_digits else None


def recounted(label: str, number: int) -> str:
    """A label with another number, written in the same style. Empty if it has no number."""
    from vellum.desks.book.prose.headings import read_heading
    from vellum.desks.book.prose.numerals import write_like

    heading = read_heading(label)
    if heading is None or heading.number is None:
        in_digits = _WORD_AND_DIGITS.fullmatch(label)
        return f"{in_digits[1]} {number}" if in_digits else ""
    head, _, tail = heading.label.rpartition(heading.numeral)
    return head + write_like(number, heading.numeral) + tail


def printed_name(number: int, label: str) -> str:
    """A chapter as its reader knows it: `Chapter Nine`, `Prologue`, `chapter IX`, `chapter 7`."""
    plain = f"chapter {number}"
    if label.lower() in ("", plain):
        return plain
    is_bare_numeral = label.isascii() and " " not in label and count_in(label) is not None
    if is_bare_numeral and not label.lower().startswith(CHAPTER):
        return f"chapter {label}"
    return label


def name_with_file(number: int, label: str) -> str:
    """The printed name, with the file beside it unless the name itself leads there."""
    name = printed_name(number, label)
    if not label or count_in(label) == (CHAPTER, number):
        return name
    return f"{name} ({layout.chapter_id(number)}.md)"
