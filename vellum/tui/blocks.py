"""Draws what a command shows, as the terminal would."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from textual.content import Content

from vellum.commands.result import Block, Checklist, Difference, Findings, Line, Swatched, Table
from vellum.tui.findings import in_brief
from vellum.tui.text import (
    BAD,
    GOOD,
    QUIET,
    Hanging,
    dotted,
    joined,
    laid_out,
    mark,
    plain,
    sentence,
)

_WIDTH = 71
_BLOCKS_SHOWN = 400
_TONES = {"title": "bold", "good": GOOD, "bad": BAD, "quiet": QUIET}
_CHANGES = {"same": "", "deleted": BAD, "inserted": GOOD}


def swatched(block: Swatched) -> Hanging:
    """The line as a paragraph that wraps clear of its swatches."""
    swatches = (joined(plain(each.text, each.style), " ") for each in block.swatches)
    lead = joined(" " * block.indent, *swatches)
    return Hanging(lead, plain(block.text, _TONES.get(block.tone, "")))


def drawn(blocks: Sequence[Block]) -> Iterator[Content]:
    """Yields the blocks' paragraphs. Of very many, the middle is left out."""
    shown = list(dropwhile(lambda block: block == Line(""), blocks))
    if len(shown) > _BLOCKS_SHOWN:
        half = _BLOCKS_SHOWN // 2
        shown[half:-half] = [Line(f"… and {len(shown) - _BLOCKS_SHOWN:,} more lines …", "quiet")]
    for block in shown:
        match block:
            case Line():
                yield sentence(block.text, _TONES.get(block.tone, ""))
            case Swatched():
                yield from laid_out([swatched(block)], _WIDTH)
            case Difference():
                yield joined(*(plain(text, _CHANGES[kind]) for kind, text in block.marked()))
            case Checklist():
                yield from (joined(mark(ok), sentence(title)) for ok, title in block.items)
            case Table():
                yield plain(dotted(*block.header), QUIET)
                yield from (plain(dotted(*map(str, row))) for row in block.rows)
            case Findings():
                for finding in block.findings:
                    yield from laid_out(in_brief(finding), _WIDTH)
