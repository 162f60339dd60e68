"""The word budget: a private table of each chapter's length against its target."""

from collections.abc import Sequence

from vellum.desks.book.edition.edition import ChapterLength, Edition
from vellum.desks.book.export.format import Format
from vellum.desks.book.prose.markdown import table

_HEADER = ("chapter", "title", "words", "target", "difference", "within band")


def build_word_budget(edition: Edition) -> bytes:
    rows = table(_HEADER, map(_row, edition.lengths))
    total = sum(length.words for length in edition.lengths)
    return f"# Word budget\n\n{rows}\n\nTotal: {total:,} words.\n".encode()


def _row(length: ChapterLength) -> Sequence[object]:
    name, title, words, target, band = length
    if target is None or band is None:
        return name, title, f"{words:,}", "none", "", ""
    fewest, most = band
    within = "yes" if fewest <= words <= most else "no"
    return name, title, f"{words:,}", f"{target:,}", f"{words - target:+,}", within


FORMAT = Format("word-budget", "word-budget.md", build_word_budget, is_to_send=False)
