"""Finds the headings and rules that stood over notes, once those have gone to their markers."""

from vellum.desks.book.importing.passages import Declared
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import read_heading


def without_headings_of_notes(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks less the rules and headings over notes that have all moved, and then those."""
    gone: set[Block] = set()
    for index in reversed(range(len(blocks))):
        block, after = blocks[index], blocks[index + 1 : index + 2]
        if not (block.heads_notes or (after and after[0] in gone)):
            continue
        rest = next((each for each in blocks[index + 1 : index + 9] if each not in gone), None)
        if _is_over_nothing(block, rest):
            gone.add(block)
    return [b for b in blocks if b not in gone], [b for b in blocks if b in gone]


def _is_over_nothing(block: Block, following: Block | None) -> bool:
    is_last = (
        following is None
        or bool(following.meaning.rank or following.opens_page or not following.words)
        or "PROJECT GUTENBERG" in following.text.upper()
    )
    if block.meaning.kind is Kind.BREAK:
        return is_last
    heading = read_heading(block.text)
    is_called_notes = heading is not None and heading.word.endswith("notes")
    is_declared = bool(block.meaning.rank) and block.declared is Declared.BACK
    is_in_box = following is not None and following.parent is not block.parent
    return (is_called_notes and (is_last or is_in_box)) or (is_declared and is_last)
