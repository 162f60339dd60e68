"""Tells by what a folder's file holds that it is notes, is private, or is a copy of the rest."""

import re
from collections import Counter

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.folders.names import is_notes
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.prose.headings import Rank, read_heading

_LIST_LINE = regex(r"\s*(?:[-*+•|#]|\d+[.)])\s")


def is_private(source: SourceText) -> bool:
    """Whether its frontmatter says that it is not for the book."""
    said = {name: str(value).lower() for name, value in source.fields.items()}
    return said.get("private") in ("true", "yes") or said.get("compile") in ("false", "no")


def are_notes(stem: str, source: SourceText, *, has_place: bool, is_stray: bool) -> bool:
    """Whether a text is notes. One with a place of its own among the chapters has to look it."""
    headings = [h for p in source.passages[:1] if (h := read_heading(p.text)) and h.word]
    is_one_chapter = bool(headings) and headings[0].form is Rank.CHAPTER
    in_lists = sum(p.words for p in source.passages if _LIST_LINE.match(p.markdown))
    is_list = in_lists * 2 > source.words and sum(bool(p.words) for p in source.passages) > 1
    has_items = any(_LIST_LINE.match(p.markdown) and not p.rank for p in source.passages)
    if not is_notes(stem):
        return is_stray and is_list and has_items and not is_one_chapter
    if has_place:
        return is_list and has_items
    calls_itself = is_one_chapter and slug(headings[0].title) == slug(stem)
    return not calls_itself


def compiled(texts: dict[str, SourceText]) -> list[str]:
    """The files that are mostly made of two or more of the others."""
    keys = {name: _paragraphs(source) for name, source in texts.items()}
    holders: dict[str, list[str]] = {}
    for name, own in keys.items():
        for key in own:
            holders.setdefault(key, []).append(name)
    copies = []
    for name, own in keys.items():
        # A line that most files have, such as a motto, shows nothing.
        shared = Counter(other for key in own if len(holders[key]) < 9 for other in holders[key])
        held = [
            other
            for other, count in shared.items()
            if count * 2 > len(keys[other]) and len(keys[other]) * 10 < len(own) * 9
        ]
        if len(held) > 1 and len(own & set().union(*(keys[each] for each in held))) * 2 > len(own):
            copies.append(name)
    return copies


def _paragraphs(source: SourceText) -> set[str]:
    """How each paragraph begins, in a form that another format's copy of it shares."""
    prose = (p.text[:80] for p in source.passages if p.words > 3 and not p.rank)
    return {re.sub(r"[\W_]+", "", text).lower()[:40] for text in prose}
