"""Makes each inline footnote, `^[Low tide.]`, a marker and a note of its own."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Block, Kind
from vellum.desks.book.prose.foreign.masking import Edit, edited, masked

INLINE_NOTE = regex(
    r"""
    \^ (?<! \[\^ ) \[
    (?P<words> (?: [^][] | \[ (?: [^][] | \[ [^][]{0,300}+ \] ){0,500}+ \] ){1,5000}+ )
    \] (?! \( )
    """,
    re.VERBOSE,
)


def with_inline_notes(blocks: Iterable[Block], prefix: str = "inline·") -> Iterator[Block]:
    """Yields each block and then its notes, whose labels begin with `prefix`."""
    numbers = count(1)
    for block in blocks:
        if "^[" not in block.text or block.kind in (Kind.VERSE, Kind.NOTE):
            yield block
            continue
        notes, edits = [], []
        for found in INLINE_NOTE.finditer(masked(block.text)):
            label = f"{prefix}{next(numbers)}"
            words = block.text[slice(*found.span("words"))].strip()
            notes.append(Block(Kind.NOTE, block.line, words, label))
            edits.append(Edit(*found.span(), f"[^{label}]"))
        yield block._replace(text=edited(block.text, edits))
        yield from notes
