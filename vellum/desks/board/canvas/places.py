"""Where everything stands on the canvas. Sizes are fixed, so nothing can overlap in any font."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from vellum.desks.board import layout
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.ordering import dependency_order

CARD_WIDTH = 264
CARD_HEIGHT = 156
GAP = 56
"""The width of the streets between cards, in which the lines run."""
_CELL_WIDTH = CARD_WIDTH + GAP
_CELL_HEIGHT = CARD_HEIGHT + GAP
_CLUSTER_PADDING = 20
_CLUSTER_HEAD = 52
_CLUSTER_GAP = GAP - 2 * _CLUSTER_PADDING
"""So that the cards of two clusters are one street apart."""
_AREA_HEAD = 108
_AREA_GAP = 120
_TITLE_ROOM = 30
_EMPTY_SIZE = (480, 200)
_EMPTY_SCRATCH = (1080, 64)
_DIAGRAM_SPAN = (2, 3)
"""How many cells a document with a flowchart takes, across and down."""
_SCREEN_SHAPE = 1.9
"""Width over height."""
_OVERHANG = 0.35
"""The share by which an area may be taller than was aimed for."""


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def moved(self, x: int, y: int) -> "Rect":
        return self._replace(x=self.x + x, y=self.y + y)


class Cluster(NamedTuple):
    """A frame round the cards of one tag, or the documents of one folder."""

    layer: str
    name: str
    rect: Rect
    pages: dict[BoardPage, Rect]

    def moved(self, x: int, y: int) -> "Cluster":
        pages = {page: rect.moved(x, y) for page, rect in self.pages.items()}
        return self._replace(rect=self.rect.moved(x, y), pages=pages)

    def headroom(self, page: BoardPage) -> int:
        """The height that the title takes above a page of the top row, and 0 for any other."""
        is_on_top = self.pages[page].y == self.rect.y + _CLUSTER_HEAD
        return _CLUSTER_HEAD - _CLUSTER_PADDING if is_on_top else 0


class Area(NamedTuple):
    """The part of the canvas that holds one layer's clusters."""

    layer: str
    rect: Rect
    clusters: list[Cluster]

    def moved(self, x: int, y: int) -> "Area":
        return Area(self.layer, self.rect.moved(x, y), [c.moved(x, y) for c in self.clusters])


def areas_of(board: Board, illustrated: Collection[BoardPage]) -> list[Area]:
    """Places sources, ideas and output from left to right, and the scratch boards below them."""
    depths = _depths(board)
    groups = {layer: _groups(board.live(layer), depths) for layer in layout.LAYERS}
    # A cluster costs about a card more than it holds, and a diagram takes the room of six.
    cells = len(depths) + 1.5 * sum(map(len, groups.values())) + 5 * len(illustrated)
    rows = max(math.sqrt(cells * _CELL_WIDTH / _CELL_HEIGHT / _SCREEN_SHAPE), 4)
    areas = []
    x = 0
    for layer in (layout.SOURCES, layout.IDEAS, layout.OUTPUT):
        area = _area(layer, groups[layer], illustrated, rows).moved(x, 0)
        # Seen from afar, an area's title keeps its size, and needs room beside and above it.
        width = max(area.rect.width, round(rows * _TITLE_ROOM))
        areas.append(area._replace(rect=area.rect._replace(width=width)))
        x += areas[-1].rect.width + _AREA_GAP
    below = max(area.rect.height for area in areas) + round(rows * _TITLE_ROOM / 3)
    scratch = groups[layout.SCRATCH]
    rows = math.ceil(sum(map(len, scratch.values())) * _CELL_WIDTH / x) or 1
    return [*areas, _area(layout.SCRATCH, scratch, illustrated, rows).moved(0, below)]


def _depths(board: Board) -> dict[BoardPage, int]:
    """Returns, for each page, the length of the longest chain of references that it starts."""
    depths: dict[BoardPage, int] = {}
    for page in dependency_order(board.references)[0]:
        depths[page] = max((depths.get(to, 0) + 1 for to in board.references[page]), default=0)
    return depths


def _groups(pages: list[BoardPage], depths: dict[BoardPage, int]) -> dict[str, list[BoardPage]]:
    """Groups cards by tag, and documents by folder.

    The largest tag comes first and the unclassified cards last. The top folder comes first.
    """
    groups: dict[str, list[BoardPage]] = {}
    for page in sorted(pages, key=lambda page: (depths[page] if page.is_card else 0, page.path)):
        name = page.tag if page.is_card else "/".join(page.path.split("/")[1:-1])
        groups.setdefault(name, []).append(page)
    if pages and not pages[0].is_card:
        return dict(sorted(groups.items()))
    return dict(sorted(groups.items(), key=lambda item: (not item[0], -len(item[1]), item[0])))


def _area(
    layer: str, groups: dict[str, list[BoardPage]], illustrated: Collection[BoardPage], rows: float
) -> Area:
    """Lays out a layer in as many lanes of clusters as keep it about `rows` cards tall."""
    if not groups:
        width, height = _EMPTY_SCRATCH if layer == layout.SCRATCH else _EMPTY_SIZE
        return Area(layer, Rect(0, 0, width, _AREA_HEAD + height), [])
    sizes = [sum(6 if page in illustrated else 1 for page in pages) for pages in groups.values()]
    columns = min(max(math.ceil(max(sizes) / rows), 2), max(sizes))
    clusters = [
        _cluster(layer, name, dict(_grid(pages, illustrated, columns)))
        for name, pages in groups.items()
    ]
    total = sum(cluster.rect.height + _CLUSTER_GAP for cluster in clusters)
    room = rows * _CELL_HEIGHT
    fewest = min(max(math.ceil(total / room - _OVERHANG), 1), len(clusters))
    for count in range(fewest, min(2 * fewest, len(clusters)) + 1):
        area = _in_lanes(layer, clusters, count)
        if area.rect.height <= (room + _AREA_HEAD) * (1 + _OVERHANG):
            break
    return area


def _in_lanes(layer: str, clusters: list[Cluster], count: int) -> Area:
    """Puts each cluster in turn into the shortest of `count` lanes."""
    width = max(cluster.rect.width for cluster in clusters)
    lanes = [_AREA_HEAD] * count
    placed = []
    for cluster in clusters:
        lane = lanes.index(min(lanes))
        full = cluster._replace(rect=cluster.rect._replace(width=width))
        placed.append(full.moved(lane * (width + _CLUSTER_GAP), lanes[lane]))
        lanes[lane] += cluster.rect.height + _CLUSTER_GAP
    size = len(lanes) * (width + _CLUSTER_GAP) - _CLUSTER_GAP, max(lanes) - _CLUSTER_GAP
    return Area(layer, Rect(0, 0, *size), placed)


def _grid(
    pages: list[BoardPage], illustrated: Collection[BoardPage], columns: int
) -> Iterator[tuple[BoardPage, Rect]]:
    """Places a cluster's pages on a grid.

    Documents with a diagram come first, and the rest fill the cells that they leave.
    """
    taken: set[tuple[int, int]] = set()
    for large in (True, False):
        across, down = _DIAGRAM_SPAN if large else (1, 1)
        cell = 0
        for page in (page for page in pages if (page in illustrated) == large):
            while (cell % columns, cell // columns) in taken or cell % columns + across > columns:
                cell += 1
            row, column = divmod(cell, columns)
            taken.update((column + x, row + y) for x in range(across) for y in range(down))
            width, height = across * _CELL_WIDTH - GAP, down * _CELL_HEIGHT - GAP
            rect = Rect(column * _CELL_WIDTH, row * _CELL_HEIGHT, width, height)
            yield page, rect.moved(_CLUSTER_PADDING, _CLUSTER_HEAD)


def _cluster(layer: str, name: str, pages: dict[BoardPage, Rect]) -> Cluster:
    width = max(rect.x + rect.width for rect in pages.values()) + _CLUSTER_PADDING
    height = max(rect.y + rect.height for rect in pages.values()) + _CLUSTER_PADDING
    return Cluster(layer, name, Rect(0, 0, width, height), pages)
