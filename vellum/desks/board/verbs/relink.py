"""Mending links when a card moves. Only the path in a link changes; every other byte stays."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from vellum.core.storage.change import Change
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage, subject_of
from vellum.desks.board.read.prose import Link, Span
from vellum.desks.board.writing import encoded, quoted, relative, staged_text


class Edit(NamedTuple):
    """Text that replaces a span."""

    span: Span
    """In the page's body."""
    text: str


def relinked(
    board: Board, page: BoardPage, home: str, moves: Mapping[str, str], spared: Container[Link] = ()
) -> Iterator[Edit]:
    """Yields the edits that keep a page's links true, once it is at `home` and files have moved.

    `moves` maps old paths to new ones. The `spared` links are left alone.
    """
    body = page.document.body
    for link in page.prose.links:
        target = board.resolver.resolve(page.path, link)
        if link in spared or link.kind == "malformed" or target.state in ("external", "ambiguous"):
            continue
        typed = body[slice(*link.destination)]
        goal = moves.get(target.path, target.path)
        is_new_self_link = goal == home and target.path != page.path
        if is_new_self_link and link.kind not in ("definition", "click"):
            yield Edit((link.whole[0], link.label[0]), "")
            yield Edit((link.label[1], link.whole[1]), "")
        elif link.kind == "reference" or typed.lstrip("<")[:1] in ("", "#", "?", ">"):
            continue
        elif link.kind == "wiki":
            if target.state == "found" and (goal != target.path or typed.startswith(".")):
                yield from _wikilink(board, link, typed, goal)
        elif goal != target.path or (not typed.lstrip("<").startswith("/") and home != page.path):
            yield _path(board, link, typed, page.path, home, goal)


def _path(board: Board, link: Link, typed: str, old_home: str, home: str, goal: str) -> Edit:
    """Returns the edit to a link's path, for a page that goes from `old_home` to `home`."""
    start = link.destination[0]
    if typed.startswith("<"):
        start += 1
    old = re.split(r"[#?]|(?<!\\)>$", typed.removeprefix("<"))[0]
    if old.startswith("/"):
        new = "/" + quoted(board.workspace.file(goal))
    elif goal:
        new = relative(home, goal)
    else:  # It leaves the workspace, so only the way back to the old folder changes.
        new = relative(home, old_home.rpartition("/")[0] + "/").removeprefix("./") + old
    return Edit((start, start + len(old)), new)


def _wikilink(board: Board, link: Link, typed: str, goal: str) -> Iterator[Edit]:
    """Yields the edit to a wikilink's name, if it needs one. A bare name stays bare if it can."""
    old = typed.partition("#")[0]
    name = subject_of(goal)
    stem = name.rpartition("/")[2]
    is_unique = len(board.resolver.named(stem)) == 1
    new = stem if is_unique and "/" not in old else name
    if new.lower() != subject_of(old.strip()).lower():
        yield Edit((link.destination[0], link.destination[0] + len(old)), new)


def applied(text: str, edits: list[Edit]) -> str:
    """Returns the text with these edits, which must not overlap."""
    pieces: list[str] = []
    at = 0
    for (start, end), new in sorted(edits):
        pieces += text[at:start], new
        at = end
    return "".join((*pieces, text[at:]))


def edited(change: Change, page: BoardPage, edits: list[Edit]) -> bytes:
    """Returns the page's file with these edits to its body, which must be as it was read."""
    text = staged_text(change, page.file)
    head = len(text.content) - len(page.document.body)

    def typed_offset(offset: int) -> int:
        """Maps an offset in the body to one in the file, where a CRLF is two characters."""
        at = head + offset
        for line_end in re.finditer("\r\n", text.typed):
            if line_end.start() >= at:
                break
            at += 1
        return at

    shifted = [Edit((typed_offset(start), typed_offset(end)), new) for (start, end), new in edits]
    return encoded(text, applied(text.typed, shifted))
