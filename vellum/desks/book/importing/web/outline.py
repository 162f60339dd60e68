"""Marks blocks with what a book says of its own order: its nav, its contents, its matter."""

from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.passages import Declared, PassageStyle
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.meaning import Meaning
from vellum.desks.book.prose.headings import Rank, read_heading
from vellum.desks.book.prose.inline import TextRun

_PLACEHOLDER = regex(r"Section ?\d+|Start|Unknown|Untitled(?:-\d+)?|[\w-]+\.x?html?")
"""What a converter calls a file that it knows nothing about."""
_ENDS = frozenset({"the-end", "finis"})
_MATTER = (Declared.FRONT, Declared.BACK)
_STORY = (Declared.PART, Declared.CHAPTER)
_LONGEST_EPIGRAPH = 200
"""Words."""


class Entry(NamedTuple):
    """One line of a nav. The top depth is 1. A line that only groups others has no target."""

    label: str
    depth: int
    target: Element | None


def places_in(blocks: list[Block]) -> dict[Element, Block]:
    """The block with which each element begins."""
    return {element: block for block in blocks for element in block.anchors}


def with_nav(blocks: list[Block], entries: list[Entry]) -> list[Block]:
    """Marks where each entry leads. A part that only the nav names is given a heading."""
    places = places_in(blocks)
    found = [None if each.target is None else places.get(each.target) for each in entries]
    is_one_tree = sum(each.depth == 1 for each in entries) == 1
    parts: dict[Block, list[Block]] = {}
    for index in reversed(range(len(entries))):
        entry, inner = entries[index], entries[index + 1 : index + 2]
        has_inner = bool(inner) and inner[0].depth > entry.depth
        if entry.target is None and has_inner:
            found[index] = found[index + 1]
        block = found[index]
        if block is None:
            continue
        if not block.nav_depth:
            if _PLACEHOLDER.fullmatch(entry.label) and slug(entry.label) not in slug(block.text):
                continue
            block.nav_depth = entry.depth
            block.nav_label = entry.label
        elif has_inner and not (is_one_tree and entry.depth == 1):
            if _is_own_name(entry.label, block):
                block.nav_depth = entry.depth
                block.nav_label = entry.label
            else:
                parts.setdefault(block, []).insert(0, _part(entry))
    return [each for block in blocks for each in (*parts.get(block, ()), block)]


def _is_own_name(label: str, block: Block) -> bool:
    """Whether an outer entry names the block itself, so that the inner one is a mere section."""
    heading = read_heading(label)
    is_chapter = heading is not None and heading.form is not Rank.PART
    return is_chapter or not label or slug(label).startswith(slug(block.text) or "?")


def _part(entry: Entry) -> Block:
    block = Block([TextRun(entry.label)], meaning=Meaning(rank=1), declared=Declared.PART)
    block.nav_depth = entry.depth
    block.nav_label = entry.label
    return block


def mark_front(blocks: list[Block], start: Element | None) -> None:
    """Takes each file before the place where the story is said to start for a page of matter."""
    first = None if start is None else places_in(blocks).get(start)
    if first is None:
        return
    front = blocks[: blocks.index(first)]
    if sum(block.words for block in front) * 4 > sum(block.words for block in blocks):
        return
    for block in front:
        heading = read_heading(block.nav_label or block.text)
        is_story = heading and heading.form in (Rank.CHAPTER, Rank.NAMED, Rank.PART)
        is_listed = block.meaning.role is PassageStyle.CONTENTS
        if block.declared in _STORY or (is_story and not is_listed):
            break  # Shops have a book open at chapter 1, past its prologue.
        if block.opens_file and block.declared is Declared.NONE:
            block.declared = Declared.FRONT


def settle_matter(blocks: list[Block]) -> None:
    """Puts each page of matter at the end where it stands: a copyright page may be at either."""
    total = sum(block.words for block in blocks)
    story = [index for index, block in enumerate(blocks) if block.declared in _STORY]
    words = 0
    for index, block in enumerate(blocks):
        if block.declared in _MATTER and story:
            if story[0] < index < story[-1]:
                block.declared = Declared.NONE
            else:
                block.declared = Declared.FRONT if index < story[0] else Declared.BACK
        elif block.declared in _MATTER and total > _LONGEST_EPIGRAPH:
            block.declared = Declared.FRONT if words * 2 < total else Declared.BACK
        words += block.words


def settle_parts(blocks: list[Block]) -> None:
    """Takes a bare `epilogue` or story under which the nav lists chapters for a part."""
    starts = [index for index, block in enumerate(blocks) if block.declared in _STORY]
    for start, following in pairwise(starts):
        is_above = 0 < blocks[start].nav_depth < blocks[following].nav_depth
        words = sum(block.words for block in blocks[start:following])
        if is_above and words <= _LONGEST_EPIGRAPH:
            blocks[start].declared = Declared.PART


def with_parts_named_in_full(blocks: list[Block]) -> list[Block]:
    """Puts an outer part's name before those of the parts in it, unless their words rank them.

    `Volume` plainly holds `Book`, but only the nav shows that `Ebb` holds `Morning`.
    """
    kept = []
    outer: Block | None = None
    for block, following in pairwise([*blocks, Block()]):
        if outer and 0 < block.nav_depth <= outer.nav_depth:
            outer = None
        if block.declared is not Declared.PART or not block.meaning.rank:
            kept.append(block)
            continue
        is_over_part = following.declared is Declared.PART and following.meaning.rank > 0
        is_unranked = is_over_part and _part_word(block) == _part_word(following)
        if (
            outer is None
            and is_unranked
            and not block.notes
            and 0 < block.nav_depth < following.nav_depth
        ):
            outer = block
            continue
        if outer:
            name = [TextRun(": ") if run.text == "\n" else run for run in outer.runs]
            block.set_runs([*name, TextRun(", "), *block.runs])
        kept.append(block)
    return kept


def _part_word(block: Block) -> str:
    heading = read_heading(block.text)
    return heading.word if heading and heading.form is Rank.PART else ""


def mark_after_the_end(blocks: list[Block]) -> None:
    """Takes the headings past `The End` and the last entry of the contents for back matter."""
    last = max((index for index, block in enumerate(blocks) if block.nav_depth), default=None)
    rest = [] if last is None else blocks[last + 1 :]
    ends = (place for place, block in enumerate(rest) if slug(block.text[:20]) in _ENDS)
    end = next(ends, len(rest))
    after = rest[end + 1 :]
    headings = [block for block in after if block.meaning.rank]
    said = (read_heading(block.text) for block in headings)
    if any(heading and heading.form in (Rank.CHAPTER, Rank.NAMED) for heading in said):
        return
    if headings and all(block.declared is Declared.NONE for block in after):
        headings[0].declared = Declared.BACK
        rest[end].meaning = rest[end].meaning._replace(role=PassageStyle.FURNITURE)
