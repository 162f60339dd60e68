"""Puts the canvas together. The same board and styles give the same bytes."""

import re
from base64 import b64encode
from html import escape
from pathlib import Path

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.formats.html_page import POLICY, filled, script_json
from vellum.core.settings import load_settings
from vellum.core.storage.files import read_bytes
from vellum.core.storage.outputs import signed_page
from vellum.desks.board.canvas import stamp
from vellum.desks.board.canvas.bodies import Bodies, Body
from vellum.desks.board.canvas.images import clean_images
from vellum.desks.board.canvas.places import GAP, areas_of
from vellum.desks.board.canvas.styles import Pack
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage

_PARTS = Path(__file__).with_name("page")
_SHEETS = ("frame.css", "board.css", "reader.css", "flowchart.css")
_SCRIPTS = (
    *("model.js", "camera.js", "streets.js", "lines.js", "scene.js"),
    *("reader.js", "address.js", "search.js", "main.js"),
)
_MERMAID_SCRIPTS = ("mermaid.min.js", "dist/mermaid.min.js")


def _part(*names: str) -> str:
    return "\n".join((_PARTS / name).read_text(encoding="utf-8") for name in names)


def canvas_page(board: Board, pack: Pack) -> bytes:
    """Returns the canvas as a signed HTML file. Raises `LimitError` if it is too large."""
    images = clean_images(board)
    pages = stamp.shown_pages(board)
    render = Bodies(board, {page.path: page for page in pages}, images)
    bodies = {page: render(page) for page in pages}
    data = _script_data(board, pack, bodies, images)
    needs_mermaid = any(body.has_other_diagram for body in bodies.values())
    slots = {
        "POLICY": POLICY,
        "STAMP": stamp.content_hash(board),
        "TITLE": escape(stamp.board_title(board)),
        "BASE": _part(*_SHEETS),
        "CSS": pack.styles[0].css,
        "DATA": script_json(data),
        "MERMAID": _mermaid() if needs_mermaid else "",
        "SCRIPT": _part(*_SCRIPTS),
    }
    html = signed_page(filled(_part("canvas.html"), slots).encode(errors="replace"))
    if len(html) > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        cause = f"The canvas would be past the limit of {limit} MB for a file."
        raise LimitError(cause, "Archive some cards, or split the board.")
    return html


def _script_data(
    board: Board, pack: Pack, bodies: dict[BoardPage, Body], images: dict[str, bytes]
) -> dict[str, object]:
    """Returns all that the page's script draws. Pages refer to one another by number."""
    illustrated = {page for page, body in bodies.items() if body.has_flowchart and not page.is_card}
    areas = areas_of(board, illustrated)
    clusters = [cluster for area in areas for cluster in area.clusters]
    rects = {page: rect for cluster in clusters for page, rect in cluster.pages.items()}
    headroom = {page: cluster.headroom(page) for cluster in clusters for page in cluster.pages}
    ordered = [*rects, *(page for page in bodies if page not in rects)]
    number = {page: place for place, page in enumerate(ordered)}
    return {
        "gap": GAP,
        "areas": [{"layer": area.layer, "rect": area.rect} for area in areas],
        "clusters": [
            {"layer": c.layer, "name": c.name, "rect": c.rect, "count": len(c.pages)}
            for c in clusters
        ],
        "pages": [
            {
                "path": page.path,
                "layer": page.layer,
                "title": page.title,
                "summary": page.prose.summary,
                "tag": page.tag if page.is_card else "",
                "badge": page.badge if page.layer else "target",
                "rect": rects.get(page),
                "headroom": headroom.get(page, 0),
                "illustrated": page in illustrated,
                "cites": [number[to] for to in board.linked(page) if to.is_live],
                "changed": [number[s] for s in board.grounds.changed.get(page, ()) if s.is_live],
                "html": bodies[page].html,
            }
            for page in ordered
        ],
        "conflicts": [[number[one], number[other]] for one, other in board.conflicts],
        "images": {
            path: f"data:{stamp.image_type(path)};base64,{b64encode(content).decode()}"
            for path, content in images.items()
        },
        "styles": [{"slug": s.slug, "name": s.name, "css": s.css} for s in pack.styles],
    }


def _mermaid() -> str:
    """Returns a `<script>` with the person's own copy of Mermaid, if their settings name one."""
    typed = load_settings().values.get("mermaid")
    if not typed:
        return ""
    place = Path(str(typed)).expanduser()
    candidates = [place, *(place / name for name in _MERMAID_SCRIPTS)]
    files = (file for file in candidates if file.is_file())
    script = next((read_bytes(file, str(file)) for file in files), None)
    if script is None:
        cause = f"Your `mermaid` setting names {place}, which holds no mermaid.min.js."
        raise VellumError(cause, "Mend it with `vellum config set mermaid PATH`.")
    # These would end the element, or change where it ends. In a string, \x3c means the same.
    safe = re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", script.decode(errors="replace"))
    return f"<script>{safe}</script>"
