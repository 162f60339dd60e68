"""Combines two people's changes to one chapter, paragraph by paragraph."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise


def combined(original: str, authors: str, editors: str) -> str | None:
    """The original with the author's changes and the editor's.

    None if they changed the same or neighbouring paragraphs.
    """
    paragraphs = _paragraphs(original)
    edits = sorted({*_edits(paragraphs, authors), *_edits(paragraphs, editors)})
    if any(after[0] <= before[1] for before, after in pairwise(edits)):
        return None
    for start, end, replacement in reversed(edits):
        paragraphs[start:end] = replacement
    opening = "\n" if authors.startswith("\n") else ""
    return opening + "\n\n".join(paragraphs) + "\n"


def _paragraphs(body: str) -> list[str]:
    return body.strip("\n").split("\n\n")


def _edits(original: list[str], body: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    revised = _paragraphs(body)
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, original, revised, False).get_opcodes():
        if kind != "equal":
            yield i1, i2, tuple(revised[j1:j2])
