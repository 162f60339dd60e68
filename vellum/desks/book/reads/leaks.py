"""Finds the author's plan in a blind reader's prompt."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.model.book import Book

_QUOTED_WORDS = 6
# A path into a folder that holds the plan, such as `work/outline/chapter-03.md`.
_PLAN_FOLDER = regex(
    r"""
    (?<![\w.-])                    # not the end of another name, as in `homework/`
    (?: kb | work | state ) [/\\]
    [\w./\\-]*                     # the rest of the path
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A beat's number and its quota, as in `1. She finds the letter — quota 800`.
_NUMBER_OR_QUOTA = regex(r"^ \s* \d+ [.)] | \b quota \b .*", re.IGNORECASE | re.VERBOSE)


def leak_in(added: str, book: Book, chapter: int) -> str:
    """Says how the words added to a prompt give the plan away. Empty if they do not.

    The answer completes a sentence that begins "The prompt".
    """
    if place := _PLAN_FOLDER.search(added):
        return f"points to {place[0].rstrip('.')}, which the reader must not see"
    said = f" {' '.join(_words(added))} "
    for outline in book.outlines.values():
        fewest = 3 if outline.number == chapter else _QUOTED_WORDS
        lines = [*outline.document.body.split("\n"), *outline.verbatim]
        if any(f" {run} " in said for line in lines for run in _runs(line, fewest)):
            return f"quotes {outline.file}, which the reader must not see"
    return ""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _runs(line: str, fewest: int) -> Iterator[str]:
    """The runs of words in a line of an outline that would give it away."""
    words = _words(_NUMBER_OR_QUOTA.sub("", line))
    if len(words) >= fewest:
        for start in range(max(len(words) - _QUOTED_WORDS, 0) + 1):
            yield " ".join(words[start : start + _QUOTED_WORDS])
