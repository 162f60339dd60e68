"""A layer's index as it stands: the entries of its lists, and what is written round them."""

import re
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.board import layout
from vellum.desks.board.model import Board
from vellum.desks.board.read.links import Target
from vellum.desks.board.read.pages import BoardPage, layer_of
from vellum.desks.board.read.prose import Link, nfc
from vellum.desks.board.writing import escaped

CARD_LAYERS = (layout.SOURCES, layout.IDEAS)
ITEM = regex(r"[-*+]\s+\W{0,2}\[")
_UNCLASSIFIED = regex(r"[*_]+unclassified[*_]+", re.IGNORECASE)


class IndexEntry(NamedTuple):
    """One item of an index's list: the page that it links, and the tag that it is under."""

    path: str
    tag: str
    link: Link
    lines: list[str]
    """With those that it wraps over, and any list under it."""


class IndexSection(NamedTuple):
    """What a person wrote in a tag's heading, and above and below its list."""

    rest: str
    """Of the heading, after the tag."""
    above: list[str]
    below: list[str]


class Index(NamedTuple):
    """A parsed index: the lines before its first section, its sections and its entries."""

    intro: list[str]
    sections: dict[str, IndexSection]
    """By tag. The unclassified one has the empty tag."""
    listings: list[IndexEntry]

    def section(self, tag: str, rest: str = "") -> IndexSection:
        """Returns a tag's section, adding it if need be.

        If a heading comes twice, as after a git merge, both wordings stay.
        """
        section = self.sections.setdefault(tag, IndexSection(rest, [], []))
        if rest.strip(": ") not in section.rest:
            section.above.append(rest.strip(": "))
        return section


def index_path(layer: str) -> str:
    return f"{layer}/{layout.INDEX}"


def read_index(board: Board, layer: str) -> Index:
    """Parses a layer's index. A layer without one gets an empty `Index`."""
    index = Index([], {}, [])
    page = board.pages.get(index_path(layer))
    if page is None:
        return index
    lines = page.document.body.split("\n")
    blocks = [(t, t.map[0], t.map[1]) for t in page.prose.tokens if t.map and t.level < 2]
    ends = {row: end for token, row, end in blocks if token.type == "list_item_open"}
    headings = {row for token, row, _ in blocks if token.markup == "##" and not token.level}
    rules = {row for token, row, _ in blocks if token.type == "hr"}
    items = _items(board, page, lines, layer)
    tags = {escaped(card.tag): card.tag for card in board.live(layer)}
    tag = ""
    keeping = index.intro  # Where the next line of a person's own words goes.
    item_end = 0
    is_past_list = False
    for row, line in enumerate(lines):
        if row in headings:
            tag, rest = _heading(nfc(line).strip()[2:].strip(), tags)
            keeping = index.section(tag, rest).above
            is_past_list = False
        elif _UNCLASSIFIED.fullmatch(line.strip()):
            tag = ""
            keeping = index.section("").above
            item_end = 0
            is_past_list = False
        elif row in items:
            link, path = items[row]
            index.listings.append(IndexEntry(path, tag, link, [line]))
            keeping = index.section(tag).below
            item_end = ends.get(row, 0)
            is_past_list = True
        elif row < item_end:
            index.listings[-1].lines.append(line)
        elif is_past_list and tag and row in rules:
            tag = ""
            keeping = index.section("").below
        else:
            keeping.append(line)
    return index


def _items(
    board: Board, page: BoardPage, lines: list[str], layer: str
) -> dict[int, tuple[Link, str]]:
    """Finds the list items whose first link leads into the layer, or to a missing file.

    Returns that link and its path, by the item's row in `lines`.
    """
    first_links: dict[int, tuple[Link, Target]] = {}
    for link, target in board.links[page]:
        first_links.setdefault(link.line - page.document.body_line, (link, target))
    return {
        row: (link, target.path)
        for row, (link, target) in first_links.items()
        if ITEM.match(lines[row]) and (target.state == "missing" or layer_of(target.path) == layer)
    }


def _heading(words: str, tags: dict[str, str]) -> tuple[str, str]:
    """Splits a heading into its tag and the rest, at a colon. A tag may hold a colon of its own."""
    colons = [colon.start() for colon in re.finditer(":", words)]
    ends = [len(words), *reversed(colons)]
    end = next((end for end in ends if words[:end].strip() in tags), ends[-1])
    return tags.get(words[:end].strip(), words[:end].strip()), words[end:]
