"""Reads blocks against the habits of the whole book: what is space, a stanza or a flourish."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from vellum.desks.book.importing.passages import Declared, PassageStyle
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.look import CAPITALS
from vellum.desks.book.importing.web.tree import kinds_of, types_of
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.prose.inline import TextRun

_SCENE_GAP = 0.8
_STANZA_GAP = 0.5
_INSET = 1.4
"""Ems, like the two above."""
_FLOURISHES = frozenset({"sc", CAPITALS})
_FULL_LINE = 55
"""Characters. Lines as long as this were wrapped, not composed."""


def with_lines_joined(blocks: list[Block]) -> list[Block]:
    """Makes one block of the lines of a stanza, and of a heading's number and title."""
    joined: list[Block] = []
    for before, block in pairwise([Block(), *blocks]):
        if _is_next_line(before, block, joined[-1] if joined else before):
            joined[-1].add_line(block)
            continue
        group = block.meaning.group
        if group is not None and group is before.meaning.group and block.words and before.words:
            if _is_title_for(joined[-1], block):
                rank = joined[-1].meaning.rank or block.meaning.rank
                joined[-1].meaning = joined[-1].meaning._replace(rank=rank)
                joined[-1].add_line(block)
                continue
            if joined[-1].meaning.rank and block.meaning.role is PassageStyle.NONE:
                block.meaning = block.meaning._replace(rank=0, role=PassageStyle.SUBTITLE)
        joined.append(block)
    return joined


def _is_next_line(before: Block, block: Block, stanza: Block) -> bool:
    if not (before.meaning.kind is block.meaning.kind is Kind.VERSE):
        return False
    if block.parent is None or block.parent is not before.parent or block.space:
        return False
    if before.meaning.rank or block.meaning.rank or "\n" in block.text or not block.words:
        return False
    if before is stanza and "\n" in before.text:
        return False
    is_own_element = any(each in block.parent for each in block.anchors)
    return is_own_element and (block.gap < _STANZA_GAP or "stanza" in kinds_of(block.parent))


def _is_title_for(label: Block, line: Block) -> bool:
    if "\n" in label.text:
        return False
    heading = read_heading(label.text)
    is_said = any("title" in types_of(each) for each in line.anchors)
    return is_said or bool(heading and not heading.title)


def unwrap_typed_text(blocks: list[Block]) -> None:
    """Makes prose of a book that is one long `pre`, or that stands wholly in quotations."""
    typed = [block for block in blocks if block.look.keeps_lines]
    if sum(block.words for block in typed) * 2 <= sum(block.words for block in blocks):
        return
    for block in typed:
        *lines, _ = block.text.split("\n")
        if all(len(line) >= _FULL_LINE for line in lines):
            block.set_runs([TextRun(" ") if run.text == "\n" else run for run in block.runs])
            block.meaning = block.meaning._replace(kind=Kind.PARAGRAPH)


def mark_insets(blocks: list[Block]) -> None:
    """Takes paragraphs that are set in from the usual margin for quotations."""
    prose = [block for block in blocks if block.is_prose and block.meaning.row is None]
    insets: Counter[float] = Counter()
    for block in prose:
        insets[block.look.inset] += block.words
    usual = max(insets, key=insets.__getitem__, default=0)
    for block in prose:
        is_flush = block.look.align not in ("center", "right")
        is_set_in = block.look.inset + min(block.look.indent, 0) >= usual + _INSET
        if is_flush and is_set_in and not _opens_something(block):
            block.meaning = block.meaning._replace(kind=Kind.QUOTE)


def mark_scenes(blocks: list[Block]) -> None:
    """Opens a scene after more empty lines than usual, or a wider margin and no indent."""
    prose = [block for block in blocks if block.is_prose]
    gap = _usual(block.gap for block in prose)
    space = _usual(block.space for block in prose)
    for before, block in pairwise(blocks):
        is_apart = block.gap >= gap + _SCENE_GAP and block.look.indent <= 0 and not block.space
        is_under_title = before.stands_out or (before.nav_depth and before.words < 12)
        is_in_flow = before.is_prose and block.meaning.row is None and not block.opens_page
        is_plain = block.look.align != "right" and not (block.stands_out or is_under_title)
        if block.space > space or (is_apart and is_in_flow and is_plain):
            block.is_inferred = not block.opens_scene
            block.opens_scene = True


def _usual(values: Iterable[float]) -> float:
    counts = Counter(values)
    return min(counts, key=lambda value: (-counts[value], value), default=0)


def _opens_something(block: Block) -> bool:
    return bool(block.nav_depth) or block.declared is not Declared.NONE


def drop_flourishes(blocks: list[Block]) -> None:
    """Takes capitals off headings, and off the first words of chapters if most begin so."""
    openings = []
    is_awaited = False
    for block in blocks:
        if block.meaning.rank:
            block.set_runs([_plainer(run) for run in block.runs])
        is_awaited |= bool(block.meaning.rank) or _opens_something(block)
        if is_awaited and block.is_prose and not block.stands_out:
            openings.append(block)
            is_awaited = False
    adorned = {block: length for block in openings if (length := _lead_in(block.runs))}
    if len(adorned) > 2 and len(adorned) * 2 > len(openings):
        for block, length in adorned.items():
            block.set_runs([*map(_plainer, block.runs[:length]), *block.runs[length:]])


def _plainer(run: TextRun) -> TextRun:
    return run._replace(styles=tuple(style for style in run.styles if style not in _FLOURISHES))


def _lead_in(runs: list[TextRun]) -> int:
    """How many runs at the start of a paragraph are in capitals. 0 if none are, or all."""
    for place, run in enumerate(runs):
        if len(run.text.strip()) > 2 and _FLOURISHES.isdisjoint(run.styles):
            is_adorned = any(_FLOURISHES.intersection(each.styles) for each in runs[:place])
            return place if is_adorned else 0
    return 0
