"""Which row each node stands in, so that arrows run with the chart's direction where they can."""

from graphlib import TopologicalSorter
from itertools import permutations, product

from vellum.desks.board.flowchart.chart import Box, Chart

Vertex = tuple[str, str]
"""A node, or the top or the bottom of a subgraph."""


def _top(box: Box) -> Vertex:
    return box.id, "top" if box.is_group else ""


def _bottom(box: Box) -> Vertex:
    return box.id, "bottom" if box.is_group else ""


class _Order:
    """What must lie how many rows below what. It never holds a loop."""

    def __init__(self, chart: Chart) -> None:
        boxes = chart.boxes.values()
        self.below: dict[Vertex, dict[Vertex, int]] = {
            vertex: {} for box in boxes for vertex in (_top(box), _bottom(box))
        }
        for box in boxes:
            if box.parent:
                self.below[_top(box.parent)][_top(box)] = 0
                self.below[_bottom(box)][_bottom(box.parent)] = 0

    def add(self, upper: Vertex, lower: Vertex, rows: int) -> bool:
        """Puts `lower` at least `rows` below `upper`. Returns False if that would make a loop."""
        seen = {lower}
        pending = [lower]
        while pending:
            following = self.below[pending.pop()].keys() - seen
            seen |= following
            pending += following
        if upper in seen:
            return False
        self.below[upper][lower] = max(rows, self.below[upper].get(lower, 0))
        return True


def ranks_of(chart: Chart) -> dict[Box, int]:
    """Returns each node's rank, counted from 0 with none left empty."""
    order = _Order(chart)
    pull = dict.fromkeys(order.below, 0)
    for arrow in chart.arrows:
        # An arrow that closes a loop, as the source reads, is the one that runs backward.
        for start, end in permutations((arrow.start, arrow.end)):
            if order.add(_bottom(start), _top(end), arrow.length):
                pull[_bottom(start)] += 1
                pull[_top(end)] -= 1
                break
    _stack_subgraphs(chart, order)
    upward = list(TopologicalSorter(order.below).static_order())
    rank = dict.fromkeys(upward, 0)
    for upper in reversed(upward):
        for lower, rows in order.below[upper].items():
            rank[lower] = max(rank[lower], rank[upper] + rows)
    for upper in upward:  # More arrows leave it than reach it, so they are shorter if it sinks.
        if pull[upper] > 0:
            rank[upper] = min(rank[lower] - rows for lower, rows in order.below[upper].items())
    used = sorted({rank[_top(node)] for node in chart.nodes})
    return {node: used.index(rank[_top(node)]) for node in chart.nodes}


def _stack_subgraphs(chart: Chart, order: _Order) -> None:
    """Stacks subgraphs whose arrows all run one way. The others stay side by side, as lanes."""
    joined: dict[tuple[Box, Box], None] = {}
    for arrow in chart.arrows:
        for one, other in product(arrow.start.groups, arrow.end.groups):
            if one is not other and one.parent is other.parent:
                joined[one, other] = None
    for one, other in joined:
        if (other, one) not in joined:
            order.add(_bottom(one), _top(other), 1)
