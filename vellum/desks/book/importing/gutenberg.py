"""Project Gutenberg's header, credits and licence, which are not the book."""

import re
from collections.abc import Sequence
from itertools import compress, count

from vellum.core.patterns import regex

REASON = "Project Gutenberg's header and licence"

_START = regex(r"\s*(\*{3} ?START OF .*PROJECT GUTENBERG|\*END\*.*SMALL PRINT)", re.I | re.S)
_END = regex(r"\W*END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.IGNORECASE)
_CREDIT = regex(r"\s*(Produced by|E-?text prepared by|Transcribed (from|by)) ", re.IGNORECASE)
_LAST_WORDS = regex(
    r"Gutenberg(?:['’]s| E-?(?:Book|text) of) (.{1,500}?), by\s+(.+)", re.IGNORECASE
)
_PAGE_TITLE = regex(r"(?:The )?Project Gutenberg(?:['’]s| E-?(?:Book|text)(?: of|,)?) ", re.I)
_LANGUAGES = (
    "english:en french:fr german:de spanish:es italian:it portuguese:pt dutch:nl finnish:fi "
    "swedish:sv danish:da norwegian:no polish:pl hungarian:hu czech:cs russian:ru greek:el "
    "latin:la chinese:zh japanese:ja esperanto:eo catalan:ca"
)


def find_book(texts: Sequence[str], *, are_lines: bool) -> tuple[range, dict[str, str]]:
    """Which of these lines or paragraphs are the book, and what the rest says about it."""
    start = next(compress(count(1), map(_START.match, texts)), 0)
    end = next(compress(count(start), map(_END.match, texts[start:])), len(texts))
    facts = _facts("\n".join(texts[:start]), "".join(texts[end : end + 1]))
    if start and are_lines and "***" not in texts[start - 1].strip()[3:]:
        runs_on = start < len(texts) and "***" in texts[start]
        if runs_on:  # The marker ends on a second line.
            start += 1
    first = next((i for i in range(start, end) if texts[i].strip()), end)
    if start and first < end and _CREDIT.match(texts[first]):
        blanks = (i for i in range(first, end) if not texts[i].strip())
        start = next(blanks, first + 1) if are_lines else first + 1
    return range(start, end), facts


def book_title(title: str) -> str:
    """`X`, if the title is `The Project Gutenberg eBook of X, by Y`. Any other is left as it is."""
    opening = _PAGE_TITLE.match(title)
    if not opening:
        return title
    rest = title[opening.end() :]
    named = rest.rpartition(", by ")[0] or rest.rpartition(" by ")[0] or rest
    return named.rstrip(" .,")


def _facts(header: str, last_words: str) -> dict[str, str]:
    named = _LAST_WORDS.search(last_words)
    facts = {"title": named[1], "author": named[2].strip()} if named else {}
    for name in ("title", "author", "language"):
        if given := re.search(rf"^{name} ?: *(\S.*)", header, re.IGNORECASE | re.MULTILINE):
            facts[name] = given[1].strip()
    codes = dict(pair.split(":") for pair in _LANGUAGES.split())
    return {**facts, "language": codes.get(facts.get("language", "").lower(), "")}
