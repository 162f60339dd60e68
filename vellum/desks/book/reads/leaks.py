"""Finds the author's plan in a blind reader's prompt."""

import re
from collections.abc import Iterator

from vellum.desks.book.model.book import Book

_QUOTED_WORDS = 6
_PLAN_FOLDER = re.compile(r"(?<![\w.-])(?:kb|work|state)[/\\][\w./\\-]*", re.IGNORECASE)


def leak_in(added: str, book: Book, chapter: int) -> str:
    """How the words added to a prompt give the plan away, to follow "The prompt"."""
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
    words = _words(re.sub(r"(?i)^\s*\d+[.)]|\bquota\b.*", "", line))
    if len(words) >= fewest:
        for start in range(max(len(words) - _QUOTED_WORDS, 0) + 1):
            yield " ".join(words[start : start + _QUOTED_WORDS])
