"""A layer's index as it stands: the entries of its lists, and what is written round them."""

import re
from typing import NamedTuple

from vellum.desks.board import layout
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import layer_of
from vellum.desks.board.read.prose import Link, nfc
from vellum.desks.board.writing import escaped

CARD_LAYERS = (layout.SOURCES, layout.IDEAS)
ITEM = re.compile(r"[-*+]\s+\W{0,2}\[")
_UNCLASSIFIED = re.compile(r"[*_]+unclassified[*_]+", re.IGNORECASE)


class IndexEntry(NamedTuple):
    path: str
    tag: str
    link: Link
    lines: list[str]
    """With those that it wraps over, and any list under it."""


class IndexSection(NamedTuple):
    rest: str
    """Of the heading, after the tag."""
    above: list[str]
    below: list[str]


class Index(NamedTuple):
    intro: list[str]
    sections: dict[str, IndexSection]
    """By tag. The unclassified one has the empty tag."""
    listings: list[IndexEntry]

    def section(self, tag: str, rest: str = "") -> IndexSection:
        """Of a heading that comes twice, as after a git merge, both wordings stay."""
        section = self.sections.setdefault(tag, IndexSection(rest, [], []))
        if rest.strip(": ") not in section.rest:
            section.above.append(rest.strip(": "))
        return section


def index_path(layer: str) -> str:
    return f"{layer}/{layout.INDEX}"


def read_index(board: Board, layer: str) -> Index:
    index, page = Index([], {}, []), board.pages.get(index_path(layer))
    if page is None:
        return index
    lines, first = page.document.body.split("\n"), page.document.body_line
    blocks = [(t, t.map[0], t.map[1]) for t in page.prose.tokens if t.map and t.level < 2]
    ends = {row: end for token, row, end in blocks if token.type == "list_item_open"}
    headings = {row for token, row, _ in blocks if token.markup == "##" and not token.level}
    rules = {row for token, row, _ in blocks if token.type == "hr"}
    firsts = {link.line - first: (link, target) for link, target in reversed(board.links[page])}
    items = {
        row: (link, target.path)
        for row, (link, target) in firsts.items()
        if ITEM.match(lines[row]) and (target.state == "missing" or layer_of(target.path) == layer)
    }
    tags = {escaped(card.tag): card.tag for card in board.live(layer)}
    tag, keeping, item_end, is_past_list = "", index.intro, 0, False
    for row, line in enumerate(lines):
        if row in headings:
            tag, rest = _heading(nfc(line).strip()[2:].strip(), tags)
            keeping, is_past_list = index.section(tag, rest).above, False
        elif _UNCLASSIFIED.fullmatch(line.strip()):
            tag, keeping, item_end, is_past_list = "", index.section("").above, 0, False
        elif row in items:
            link, path = items[row]
            index.listings.append(IndexEntry(path, tag, link, [line]))
            keeping, item_end, is_past_list = index.section(tag).below, ends.get(row, 0), True
        elif row < item_end:
            index.listings[-1].lines.append(line)
        elif is_past_list and tag and row in rules:
            tag, keeping = "", index.section("").below
        else:
            keeping.append(line)
    return index


def _heading(words: str, tags: dict[str, str]) -> tuple[str, str]:
    """A tag may hold a colon of its own."""
    ends = [len(words), *(colon.start() for colon in reversed(list(re.finditer(":", words))))]
    end = next((end for end in ends if words[:end].strip() in tags), ends[-1])
    return tags.get(words[:end].strip(), words[:end].strip()), words[end:]
