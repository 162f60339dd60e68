"""Finds contents lists by their links, which then serve a book that has no nav."""

from collections.abc import Iterator

from vellum.core.wording import slug
from vellum.desks.book.importing.passages import PassageStyle
from vellum.desks.book.importing.web.blocks import Block
from vellum.desks.book.importing.web.outline import Entry, places_in
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import Rank, read_heading

_LONGEST_ENTRY = 40
_LONGEST_TITLE = 12
"""Words, like the one above."""
_COLUMN_HEADS = 4
"""The lines such as `PAGE` that may stand between `Contents` and the first entry."""


def mark_contents(blocks: list[Block]) -> list[Entry]:
    """Marks the lists of links that are contents, and returns their entries.

    Links that neither stand under `Contents` nor repeat headings are prose, as a gamebook's are.
    """
    places = places_in(blocks)
    order = {block: index for index, block in enumerate(blocks)}
    titles: set[Block] = set()
    for start, end in _lists_of_links(blocks):
        links = [link for block in blocks[start:end] for link in block.links]
        targets = {places[target] for target, _ in links if target in places}
        lines = [line for block in blocks[start:end] for line in block.text.split("\n")]
        listed = slug(" ".join(lines))
        numbers = {heading.number for line in lines if (heading := read_heading(line))} - {None}
        named = [each for each in targets if _is_named(each, listed, numbers)]
        top = _announced_at(blocks, start)
        is_said = top < start or blocks[start].meaning.role is PassageStyle.CONTENTS
        is_listed = len(named) > 2 and len(named) * 2 > len(targets)
        if is_listed or (is_said and len(targets) > 1):
            for block in blocks[top:end]:
                block.meaning = block.meaning._replace(role=PassageStyle.CONTENTS)
        if is_listed:
            headings = (each for each in targets if each.meaning.rank or each in named)
            titles.update(_with_number(blocks, order[each]) for each in headings)
    book_title = next((slug(block.text) for block in blocks if block.meaning.rank == 1), "")
    if sum(slug(block.text) == book_title for block in blocks if block.meaning.rank) > 1:
        titles = {each for each in titles if slug(each.text) != book_title}
    in_order = sorted(titles, key=order.__getitem__)
    return [Entry(" ".join(each.text.split()), 1, each.anchors[0]) for each in in_order]


def _is_named(target: Block, listed: str, numbers: set[int | None]) -> bool:
    """Whether a list holds the words or the number of a heading."""
    if not 0 < target.words <= _LONGEST_ENTRY:
        return False
    heading = read_heading(target.text)
    if heading and heading.number is not None and not heading.title:
        return heading.number in numbers or bool(heading.word and slug(target.text) in listed)
    return slug(target.text.partition("\n")[0]) in listed or bool(
        heading and heading.number in numbers
    )


def _with_number(blocks: list[Block], index: int) -> Block:
    """The first line of a heading whose title is at this index, since its number may be above."""
    above = blocks[max(index - 1, 0)]
    heading = read_heading(above.text) if above.meaning.rank and above.anchors else None
    is_number = heading and heading.form in (Rank.CHAPTER, Rank.SERIES) and not heading.title
    return above if is_number else blocks[index]


def _announced_at(blocks: list[Block], start: int) -> int:
    """Where the heading `Contents` stands over a list, or else the list's own start."""
    for index in reversed(range(max(start - _COLUMN_HEADS - 1, 0), start)):
        heading = read_heading(blocks[index].text)
        if heading and heading.form is Rank.CONTENTS:
            return index
        if not _may_stand_in_list(blocks[index]):
            break
    return start


def _lists_of_links(blocks: list[Block]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of lines that are links, with at most a title between two."""
    rows = {block.meaning.row for block in blocks if block.links} - {None}

    def is_entry(block: Block) -> bool:
        if block.words > _LONGEST_ENTRY * max(len(block.links), 1) or block.meaning.rank:
            return False
        linked = sum(count_words(text) for _, text in block.links)
        return block.meaning.row in rows or (bool(block.links) and linked * 2 >= block.words)

    start = last = -1
    for index, block in enumerate(blocks):
        if not is_entry(block):
            continue
        between = blocks[last + 1 : index] if index - last <= 2 else None
        if start < 0 or between is None or not all(map(_may_stand_in_list, between)):
            if start >= 0:
                yield start, last + 1
            start = index
        last = index
    if start >= 0:
        yield start, last + 1


def _may_stand_in_list(block: Block) -> bool:
    heading = read_heading(block.text)
    is_part = heading is not None and heading.form is Rank.PART
    is_label = is_part or not block.meaning.rank
    return block.words <= _LONGEST_TITLE and is_label and not block.opens_file
