"""The hash by which a canvas says which board it shows."""

import posixpath
from contextlib import suppress
from pathlib import Path

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.storage.outputs import with_unix_lines
from vellum.core.text.decoding import digest
from vellum.desks.board import layout
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.read.prose import nfc

VERSION = 1
IMAGE_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "gif", "webp", "avif", "jpeg")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
_STAMP = regex(rb'<meta name="vellum-board" content="([^"]*)"')
_HEAD_BYTES = 2048


def shown_pages(board: Board) -> list[BoardPage]:
    """Returns every page that can be opened on the canvas."""
    pages = board.live()
    if target := board.pages.get(layout.TARGET):
        pages.append(target)
    return pages


def board_title(board: Board) -> str:
    """The title of the board's index page, or else “Board”."""
    index = board.pages.get(layout.INDEX)
    if index and index.prose.title:
        return index.prose.title
    return "Board"


def image_type(path: str) -> str | None:
    return IMAGE_TYPES.get(posixpath.splitext(path)[1].lower())


def images(board: Board) -> dict[str, bytes]:
    """Reads the workspace's own images that the pages show, as far as there is room for them."""
    links = (pair for page in shown_pages(board) for pair in board.links[page])
    paths = {target.path for link, target in links if link.embeds and target.state == "found"}
    found = {}
    room = limits.CANVAS_IMAGE_BYTES
    for path in sorted(filter(image_type, paths)):
        with suppress(VellumError):
            data = board.files.data(board.paths.get(path) or board.workspace.file(path))
            if data and len(data) <= room:
                found[path] = data
                room -= len(data)
    return found


def content_hash(board: Board) -> str:
    """Returns the stamp for a canvas of this board: a version, and a hash of what it shows."""
    parts = [board_title(board)]
    for page in shown_pages(board):
        parts += [page.path, repr((page.tags, page.conflicts)), nfc(page.document.body).strip()]
    for idea, sources in board.grounds.changed.items():
        parts += [idea.path, *(source.path for source in sources)]
    parts += [path + digest(with_unix_lines(data)) for path, data in images(board).items()]
    return f"{VERSION} {digest(chr(0).join(parts).encode(errors='replace'))}"


def stamp_in(file: Path) -> str | None:
    """Reads a canvas's stamp. It is empty for a file without one, and None if there is no file."""
    if not file.is_file():
        return None
    with suppress(OSError), file.open("rb") as stream:
        if found := _STAMP.search(stream.read(_HEAD_BYTES)):
            return found[1].decode(errors="replace")
    return ""
