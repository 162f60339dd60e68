"""Carries what was typed in the chapters since a change into the chapters as they were before."""

from collections.abc import Mapping
from typing import NamedTuple

from vellum.desks.book.merging.merge import merge_book
from vellum.desks.book.merging.paragraphs import Source
from vellum.desks.book.merging.version import Page, Version
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.revising.undoing.text_merge import favouring_mine, merge_words, words_of

_START = "\0start of "
"""No word holds these characters, so with a path this stands for the start of that file."""
_EARLIER = "the book before the change"

Bodies = Mapping[str, str]
"""The prose of chapters, by the path that each had before the change, in reading order."""


class MergedChapters(NamedTuple):
    bodies: dict[str, str]
    """By path. One that is not among the earlier paths has no place in the book."""
    conflicts: list[str]
    """The paths in which both versions now stand."""


def merge_chapters(base: Bodies, mine: Bodies, earlier: Bodies, language: str) -> MergedChapters:
    """Merges to the byte where that is plain, and otherwise by following the paragraphs."""
    if base.keys() == earlier.keys():
        each = {path: merge_words(base[path], mine[path], earlier[path]) for path in base}
        if all(merged.is_clean for merged in each.values()) and not _has_moved(base, earlier):
            return MergedChapters({path: merged.text for path, merged in each.items()}, [])
    words, is_clean = favouring_mine(*map(_as_one_text, (base, mine, earlier)), by_word=True)
    if is_clean and not _has_moved(base, earlier):
        pieces = [piece.partition("\0") for piece in "".join(words).split(_START)[1:]]
        if [path for path, _, _ in pieces] == list(earlier):
            return MergedChapters({path: body for path, _, body in pieces}, [])
    return _by_paragraph(base, mine, earlier, language)


def _as_one_text(bodies: Bodies) -> list[str]:
    """The words of all the chapters in a row, in which a split or a join is a small change."""
    return [
        word for path, body in bodies.items() for word in (f"{_START}{path}\0", *words_of(body))
    ]


def _has_moved(base: Bodies, earlier: Bodies) -> bool:
    """Whether the change put paragraphs in another order, which a merge of words cannot follow."""
    rows = ["\n".join(bodies.values()).split("\n") for bodies in (base, earlier)]
    places = [{line: at for at, line in enumerate(row)} for row in rows]
    firsts = [{line: at for at, line in reversed(list(enumerate(row)))} for row in rows]
    shared = [line for line in rows[0] if line in places[1]]
    once = [line for line in shared if all(places[n][line] == firsts[n][line] for n in (0, 1))]
    return once != sorted(once, key=places[1].__getitem__)


def _by_paragraph(base: Bodies, mine: Bodies, earlier: Bodies, language: str) -> MergedChapters:
    was, now, then = (Version([*map(Page, each.values())]) for each in (base, mine, earlier))
    book = merge_book(was, now, then, Source(_EARLIER, language, is_own=True))
    my_paths, earlier_paths = list(mine), list(earlier)
    typed = {path for path in mine if mine[path] != base[path]}
    merged = MergedChapters({}, [])
    for page in book.pages:
        own, theirs = page.opening.mine, page.opening.theirs
        path = my_paths[own or 0] if theirs is None else earlier_paths[theirs]
        body = page.body
        if theirs is not None and typed.isdisjoint((path, *(my_paths[n] for n in page.absorbs))):
            is_as_it_was = Prose(body).as_read == Prose(earlier[path]).as_read
            body = earlier[path] if is_as_it_was and "<!--" not in body else body
        merged.bodies[path] = merged.bodies.get(path, "") + body
        if page.conflicts:
            merged.conflicts.append(path)
    return merged
