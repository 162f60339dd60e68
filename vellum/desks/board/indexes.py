"""Rebuilding the layers' indexes. vellum rewords only the lines that it wrote itself.

The journal has a hash of each of those, so any other line is a person's, and stays as it is.
"""

from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.journal import Recorder, load_journal
from vellum.core.text.decoding import digest
from vellum.desks.board import layout
from vellum.desks.board.index_file import CARD_LAYERS, ITEM, IndexSection, index_path, read_index
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.read.prose import nfc
from vellum.desks.board.writing import append, encoded, escaped, link_to, staged_text

_CONFLICT_LABEL = regex(r" \(conflicts with: ([^()]+)\)$")


@event("indexed")
class Indexed(NamedTuple):
    """The journal's note of the index lines that vellum wrote itself."""

    subject: str
    """The workspace's folder."""
    lines: list[str]
    """A hash for each new line that vellum worded for an index, and so may reword."""


def stage_indexes(change: Change, board: Board) -> str:
    """Stages every layer's index, rebuilt.

    Returns a remark on where a person's words are kept, if any had to go with their card.
    """
    rebuild = _Rebuild(change, board)
    remarks = [rebuild.stage(layer) for layer in layout.LAYERS]
    if new := sorted(rebuild.worded - rebuild.recorded):
        Recorder(change, layout.DESK).add(Indexed(board.workspace.folder, new))
    return " ".join(filter(None, remarks))


class _Rebuild:
    def __init__(self, change: Change, board: Board) -> None:
        self.change, self.board = change, board
        indexed = load_journal(change.files, layout.DESK).read(Indexed)
        self.recorded = {line for each in indexed for line in each.lines}
        self.worded: set[str] = set()
        self.dropped: list[str] = []

    def own(self, line: str) -> str:
        """Notes that vellum worded this line, and returns it."""
        self.worded.add(_hash(line))
        return line

    def is_own(self, text: str) -> bool:
        """Whether vellum worded this text, now or earlier."""
        key = _hash(text)
        return key in self.recorded or key in self.worded

    def stage(self, layer: str) -> str:
        """Stages one layer's index. Returns a remark if a person's words had to go."""
        self.dropped = []
        path = index_path(layer)
        file = self.board.workspace.file(path)
        page = self.board.pages.get(path)
        if (page and not page.is_readable) or not self.board.workspace.holds(file):
            return ""
        if layer in CARD_LAYERS:
            text = staged_text(self.change, file)
            head = text.content.split("\n")[: page.document.body_line - 1] if page else []
            content = "\n".join((*head, *self.card_index(layer), ""))
            self.change.edit(file, encoded(text, content.replace("\n", text.newline)))
        elif page or self.board.live(layer):
            self.stage_documents(layer)
        if all(map(self.is_own, self.dropped)):
            return ""
        old_index = objects.keep(self.change, self.change.files.data(file) or b"")
        kept = f"{objects.FOLDER}/{old_index}"
        return f"Words of yours in {path} had no card left to stand by; they are kept in {kept}."

    def entry(self, layer: str, page: BoardPage) -> str:
        """Words the list item for a page: its link and its summary."""
        summary = f" — {escaped(page.prose.summary)}" if page.prose.summary else ""
        return self.own(f"- {link_to(index_path(layer), page.path, page.title)}{summary}")

    def without_label(self, text: str) -> str:
        """Takes "(conflicts with: …)" off an entry.

        A remark that only starts like that is a person's, and stays.
        """
        label = _CONFLICT_LABEL.search(text)
        if not label:
            return text
        names = label[1].replace("\\", "").lower().split(", ")
        if all(" " not in name or name in self.board.ideas for name in names):
            return _CONFLICT_LABEL.sub("", text)
        return text

    def card_index(self, layer: str) -> Iterator[str]:
        """Yields the lines of a card layer's new index, keeping entries worded by hand."""
        old = read_index(self.board, layer)
        cards = self.board.live(layer)
        entries = {card.path: self.entry(layer, card) for card in cards}
        by_hand: dict[str, str] = {}
        for listing in old.listings:
            text = self.without_label("\n".join(listing.lines).rstrip())
            if self.is_own(text):
                continue
            if listing.path not in entries or by_hand.setdefault(listing.path, text) != text:
                self.dropped.append(text)
        entries |= by_hand
        labels = _conflict_labels(self.board)
        items: dict[str, list[str]] = {}
        for card in cards:
            items.setdefault(card.tag, []).append(entries[card.path] + labels.get(card, ""))
        yield from _trimmed(old.intro) or [f"# {layer}"]
        for tag in sorted(items.keys() | old.sections.keys(), key=lambda tag: (not tag, tag)):
            yield from self.section(tag, old.section(tag), items.get(tag, []))

    def section(self, tag: str, old: IndexSection, items: list[str]) -> Iterator[str]:
        """Yields the lines of one tag's section, with a person's words where they were."""
        above = _trimmed(old.above)
        below = _trimmed([*dropwhile(_is_spare, old.below)])
        heading = self.own(f"## {escaped(tag)}") if items else f"## {tag}"
        # A heading that no card has any more stays, if a person wrote something by it.
        if not (items or above or below or old.rest.strip(": ")):
            if tag:
                self.dropped.append(heading)
            return
        yield ""
        if tag:
            yield heading + old.rest
        else:
            yield from ("---", "*unclassified*")
        yield from above
        if above and items:
            yield ""
        yield from items
        if below:
            yield ""
            yield from below

    def stage_documents(self, layer: str) -> None:
        """Stages the index of output or of scratch.

        People write these as prose, so a line is only added, or dropped with its file.
        """
        board = self.board
        path = index_path(layer)
        file = board.workspace.file(path)
        page = board.pages.get(path)
        text = staged_text(self.change, file)
        lines = text.lines or [f"# {layer}\n"]
        for listing in read_index(board, layer).listings:
            if listing.path not in board.paths and len(_trimmed(listing.lines)) == 1:
                self.dropped.append(listing.lines[0].rstrip())
                lines[listing.link.line - 1] = ""
        self.change.edit(file, encoded(text, "".join(lines)))
        known = board.linked(page) if page else {}
        if new := [self.entry(layer, each) for each in board.live(layer) if each not in known]:
            append(self.change, file, "\n".join((*new, "")), paragraph=not ITEM.match(lines[-1]))


def _conflict_labels(board: Board) -> dict[BoardPage, str]:
    """Returns the "(conflicts with: …)" that follows each conflicting idea's entry."""
    rivals: dict[BoardPage, list[str]] = {}
    for one, other in board.conflicts:
        rivals.setdefault(one, []).append(other.stem)
        rivals.setdefault(other, []).append(one.stem)
    return {
        idea: f" (conflicts with: {escaped(', '.join(sorted(names)))})"
        for idea, names in rivals.items()
    }


def _hash(text: str) -> str:
    return digest(nfc(text))[:16]


def _is_spare(line: str) -> bool:
    return line.strip() in ("", "---")


def _trimmed(lines: list[str]) -> list[str]:
    """Drops the blank lines and the rule at the end, which part a section from the next."""
    return [*dropwhile(_is_spare, reversed(lines))][::-1]
