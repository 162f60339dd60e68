"""The layers' indexes. Their lists are rebuilt; what a person wrote around the lists stays."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from vellum.board import layout
from vellum.board.model import Board
from vellum.board.read.pages import Page, layer_of
from vellum.board.read.prose import Link, nfc
from vellum.board.writing import append, encoded, escaped, link_to, staged_text
from vellum.core.change import Change

CARD_LAYERS = (layout.SOURCES, layout.IDEAS)
_UNCLASSIFIED = re.compile(r"[*_]+unclassified[*_]+", re.IGNORECASE)
_ITEM = re.compile(r"[-*+]\s+\W{0,2}\[")


class Listing(NamedTuple):
    path: str
    tag: str
    link: Link


class Index(NamedTuple):
    intro: list[str]
    notes: dict[str, list[str]]
    """For each tag, the rest of its heading and the lines above its list."""
    listings: list[Listing]


def index_path(layer: str) -> str:
    return f"{layer}/{layout.INDEX}"


def read_index(board: Board, layer: str) -> Index:
    page = board.pages.get(index_path(layer))
    if page is None:
        return Index([], {}, [])
    lines, first = page.document.body.split("\n"), page.document.body_line
    firsts = {link.line - first: (link, target) for link, target in reversed(board.links[page])}
    items = {
        row: Listing(target.path, "", link)
        for row, (link, target) in firsts.items()
        if _ITEM.match(lines[row]) and (target.state == "missing" or layer_of(target.path) == layer)
    }
    headings = {t.map[0] for t in page.prose.tokens if t.markup == "##" and t.map and not t.level}
    tags = {escaped(card.tag): card.tag for card in board.live(layer)}
    index, tag = Index([], {}, []), ""
    keeping: list[str] | None = index.intro
    for row, line in enumerate(lines):
        if row in headings:
            tag, rest = _heading(nfc(line).strip()[2:].strip(), tags)
            keeping = index.notes[tag] = [rest]
        elif _UNCLASSIFIED.fullmatch(line.strip()):
            tag, keeping = "", None
        elif row in items:
            index.listings.append(items[row]._replace(tag=tag))
            keeping = None
        elif keeping is not None:
            keeping.append(line)
        elif line.strip() == "---":
            tag = ""
    return index


def _heading(words: str, tags: dict[str, str]) -> tuple[str, str]:
    """A tag may hold a colon of its own."""
    ends = [len(words), *(colon.start() for colon in reversed(list(re.finditer(":", words))))]
    end = next((end for end in ends if words[:end].strip() in tags), ends[-1])
    return tags.get(words[:end].strip(), words[:end].strip()), words[end:]


def _trimmed(lines: list[str]) -> list[str]:
    """Without the blank lines and the rule that part it from what follows."""
    spare = takewhile(lambda line: line.strip() in ("", "---"), reversed(lines))
    return lines[: len(lines) - len(list(spare))]


def _item(origin: str, page: Page, rivals: list[str]) -> str:
    summary = f" — {escaped(page.prose.summary)}" if page.prose.summary else ""
    marks = f" (conflicts with: {escaped(', '.join(sorted(rivals)))})" if rivals else ""
    return f"- {link_to(origin, page.path, page.title)}{summary}{marks}"


def _card_index(board: Board, layer: str) -> Iterator[str]:
    old = read_index(board, layer)
    rivals: dict[Page, list[str]] = {}
    for one, other in board.conflicts:
        rivals.setdefault(one, []).append(other.stem)
        rivals.setdefault(other, []).append(one.stem)
    items: dict[str, list[str]] = {}
    for card in board.live(layer):
        items.setdefault(card.tag, []).append(_item(index_path(layer), card, rivals.get(card, [])))
    yield from _trimmed(old.intro) or [f"# {layer}"]
    # A heading that no card has any more stays, if a person wrote something by it.
    written = {tag for tag, note in old.notes.items() if "".join(_trimmed(note)).strip(": ")}
    for tag in sorted((items.keys() | written) - {""}):
        rest, *note = old.notes.get(tag, [""])
        name = escaped(tag) if tag in items else tag
        yield from ("", f"## {name}{rest}", *_trimmed(note))
        yield from [""] * bool(_trimmed(note) and tag in items) + items.get(tag, [])
    if "" in items:
        yield from ("", "---", "*unclassified*", *items[""])


def stage_indexes(change: Change, board: Board) -> None:
    for layer in layout.LAYERS:
        path = index_path(layer)
        file, page = board.workspace.file(path), board.pages.get(path)
        if (page and not page.is_readable) or not board.workspace.holds(file):
            continue
        if layer in CARD_LAYERS:
            text = staged_text(change, file)
            head = text.content.split("\n")[: page.document.body_line - 1] if page else []
            lines = (*head, *_card_index(board, layer), "")
            change.edit(file, encoded(text, text.newline.join(lines)))
        elif page or board.live(layer):
            _stage_documents(change, board, layer)


def _stage_documents(change: Change, board: Board, layer: str) -> None:
    """People write these indexes as prose, so a line is only added, or dropped with its file."""
    path = index_path(layer)
    file, page = board.workspace.file(path), board.pages.get(path)
    text = staged_text(change, file)
    lines = text.lines or [f"# {layer}\n"]
    for listing in read_index(board, layer).listings:
        row = listing.link.line - 1
        is_alone = not "".join(lines[row + 1 : row + 2]).startswith((" ", "\t"))
        if listing.path not in board.paths and is_alone:
            lines[row] = ""
    change.edit(file, encoded(text, "".join(lines)))
    known = board.linked(page) if page else {}
    if new := [_item(path, each, []) for each in board.live(layer) if each not in known]:
        append(change, file, "\n".join((*new, "")), paragraph=not _ITEM.match(lines[-1]))
