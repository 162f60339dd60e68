"""Where Markdown's asterisks would not be read as emphasis, as in `*“No”*s`, tags take over."""

from collections.abc import Sequence
from itertools import pairwise

from vellum.book.prose.inline import Run
from vellum.book.prose.page import Page

_AS_TAGS = {"em": "i", "strong": "b", "s": "del"}


def as_tags(runs: Sequence[Run]) -> tuple[Run, ...]:
    return tuple(r._replace(styles=tuple(_AS_TAGS.get(s, s) for s in r.styles)) for r in runs)


def with_safe_emphasis(page: Page) -> Page:
    paragraphs = (p._replace(runs=_safe(p.runs)) if p.runs[1:] else p for p in page.paragraphs)
    notes = (note._replace(paragraphs=tuple(map(_safe, note.paragraphs))) for note in page.notes)
    return page._replace(paragraphs=tuple(paragraphs), notes=tuple(notes))


def _safe(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    return as_tags(runs) if any(_is_unclear(*pair) for pair in pairwise(runs)) else runs


def _is_unclear(left: Run, right: Run) -> bool:
    before, after = left.text[-1:], right.text[:1]
    if left.styles == right.styles or before.isspace() or after.isspace():
        return False
    if left.styles and right.styles:
        return True
    inner, outer = (before, after) if left.styles else (after, before)
    return outer.isalnum() and not inner.isalnum()
