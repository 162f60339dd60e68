"""Runs of three words, by which versions of a book are told apart without being lined up."""

from collections.abc import Sequence
from itertools import pairwise

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.merging.version import Page, plain_text
from vellum.desks.book.prose.counting import UNSPACED
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import comments_in

_UNSPACED = regex(f"[{UNSPACED}]")


def phrases_of(text: str) -> set[int]:
    """The hash of each run of three words in some bare text, with their punctuation."""
    words = ["", "", *(text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)).split()]
    return set(map(hash, zip(words, words[1:], words[2:], strict=False)))


def phrases_in(body: str) -> set[int]:
    """The phrases of a page, and a hash for each of its comments."""
    text = plain_text(Prose(body).as_read.replace("\n", " "))
    return phrases_of(text).union(map(hash, comments_in(body)))


def outline_of(pages: Sequence[Page]) -> set[int]:
    """A hash for each title, and for each two pages that stand together."""
    titles = [slug(page.names.title) for page in pages]
    openings = [title or slug(page.body[:60]) for title, page in zip(titles, pages, strict=True)]
    return {*map(hash, titles), *map(hash, pairwise(openings))}
