"""The blocks that are printed, once other programs' markup is understood.

A seal holds a chapter as it was typed, so none of this may reach `Prose.as_read`.
"""

from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Block, Kind, split_blocks
from vellum.desks.book.prose.line_ends import with_meant_breaks

_SIGNS = "<=^{\\|"
_JOINED_FENCE = regex(r"^(?::{3,}+ ?(?:\{[^{}]*\}|[a-z-]+) ?)+|(?:(?:^| ):{3,}+)+$")


class Understood(NamedTuple):
    """A text in vellum's own markup alone, with every line where it was."""

    text: str
    starts: frozenset[int] = frozenset()
    """The lines, from 0, that open a block though no blank line stands above them."""

    def blocks(self, first_line: int) -> list[Block]:
        starts = {first_line + line for line in self.starts}
        return with_quoted_lines(split_blocks(self.text, first_line, starts))


def may_hold_foreign_markup(text: str) -> bool:
    """A quick test, which most chapters fail."""
    return any(map(text.__contains__, _SIGNS)) or "::" in text or ("[" in text and "[!" in text)


def understood(visible: str) -> Understood:
    """Rewrites a text whose comments are blanked."""
    if not may_hold_foreign_markup(visible):
        return Understood(visible)
    from vellum.desks.book.prose.foreign.containers import without_containers
    from vellum.desks.book.prose.foreign.marks import without_marks
    from vellum.desks.book.prose.foreign.rows import without_rows

    text, opened_by_tags = without_containers(visible)
    text, opened_by_rows = without_rows(without_marks(text))
    return Understood(text, frozenset(opened_by_tags | opened_by_rows))


def blocks_of_passage(passage: str) -> list[Block]:
    """The blocks of one paragraph of `Prose.as_read`, in which a div's fences are run in."""
    return understood(_JOINED_FENCE.sub("", passage)).blocks(1)


def with_quoted_lines(blocks: list[Block]) -> list[Block]:
    """The blocks, with the lines kept apart in each quotation that is verse or a letter."""
    return [
        block._replace(text=with_meant_breaks(block.text))
        if block.kind is Kind.QUOTE and "\n" in block.text
        else block
        for block in blocks
    ]
