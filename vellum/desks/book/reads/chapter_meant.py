"""Tells which chapter a blind reader is wanted for, from a prompt in an agent's own words."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.model.book import Book

_MENTION = regex(
    r"""
    (?<![^\W_])
    (?: chapter - (?P<file>\d{1,6}) | printed: (?P<printed>\d{1,6})
      | (?: chapter | ch\.? | blind ) [ #]* (?P<number>\d{1,6}) )
    (?!\d)
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The writing plugin pastes the end of the chapter before, and may say whose it is.
_CUE_BEFORE = regex(r"(?i)\b(previous|preceding|prior|tail|end of|ending of|follows)\b[^.;\n]*$")
_CUE_AFTER = regex(r"(?i)(\.md)?(['’]s)?[ `)]*(tail|end)")
_CUE_REACH = 60
_TELLING_WORDS = 12


def chapter_meant(book: Book, prompt: str) -> int | None:
    """The one chapter that a prompt names or holds whole. None if there is any doubt."""
    meanings = [*_mentions(book, prompt)]
    if pasted := _pasted(book, prompt):
        meanings.append(pasted)
    agreed = set.intersection(*meanings) if meanings else set()
    return agreed.pop() if len(agreed) == 1 else None


def _mentions(book: Book, prompt: str) -> Iterator[set[int]]:
    """For each mention of a chapter, the files that it may mean."""
    if prompt.strip().isdecimal():  # A number alone is a mention too.
        prompt = f"blind {prompt.strip()}"
    for found in _MENTION.finditer(prompt):
        before = prompt[max(found.start() - _CUE_REACH, 0) : found.start()]
        if _CUE_BEFORE.search(before) or _CUE_AFTER.match(prompt, found.end()):
            continue
        number = int(found["file"] or found["printed"] or found["number"])
        files = set() if found["printed"] else {number}
        if not found["file"]:  # After a prologue, "chapter 9" may be either.
            files |= {file for file, each in book.printed.by_file.items() if each == number}
        yield files & set(book.chapters)


def _pasted(book: Book, prompt: str) -> set[int]:
    """The chapters whose start and end are both in the prompt, less one that leads into another."""
    said = " ".join(_words(prompt))
    whole = set()
    for number, chapter in book.chapters.items() if said.count(" ") >= _TELLING_WORDS else ():
        words = _words(chapter.prose.as_read)
        ends = (words[:_TELLING_WORDS], words[-_TELLING_WORDS:])
        if len(words) >= _TELLING_WORDS and all(" ".join(end) in said for end in ends):
            whole.add(number)
    return whole - {before.number for before in map(book.chapter_before, whole) if before}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
