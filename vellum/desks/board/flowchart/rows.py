"""The rows of a layered drawing, and the order within each in which the fewest arrows cross.

Here a chart always runs downward: `across` and `along` are turned to its direction afterwards.
"""

from bisect import bisect_right, insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from vellum.desks.board.flowchart.chart import Arrow, Box, Chart, ChartError, Point
from vellum.desks.board.flowchart.measure import arrow_label, node_size
from vellum.desks.board.flowchart.ranks import ranks_of

LOOP_REACH = 34
_SWEEPS = 8
_MOST_SLOTS = 4000


@dataclass(eq=False)
class Slot:
    """A node's place in a row, or that of a label, or of an arrow that passes through."""

    row: int
    groups: list[Box]
    size: Point = (0, 0)
    node: Box | None = None
    above: list["Slot"] = field(default_factory=list)
    below: list["Slot"] = field(default_factory=list)
    order: float = 0

    @property
    def holder(self) -> Box | None:
        """The innermost subgraph that it lies in."""
        return self.groups[-1] if self.groups else None


class Wall(NamedTuple):
    """One side of a subgraph, in every row that it spans."""

    group: Box
    is_right: bool


class ArrowPath(NamedTuple):
    """The slots that an arrow passes through, with the one that holds its label."""

    arrow: Arrow
    slots: list[Slot]
    """From the top down."""
    is_upward: bool
    label: Slot | None


def turned(chart: Chart, size: Point) -> Point:
    """Swaps the two measures if the chart runs sideways."""
    return (size[1], size[0]) if chart.is_sideways else size


class Rows:
    """A chart cut into rows of slots. `lines` has each row in its final order, with its walls."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        ranks = ranks_of(chart)
        ends = {arrow: self._ends(arrow, ranks) for arrow in chart.arrows}
        self.loops = [arrow for arrow, (start, end) in ends.items() if ranks[start] == ranks[end]]
        # A label has a row of its own, just below a row of nodes.
        labelled = {
            arrow: (ranks[start] + ranks[end] - 1) // 2
            for arrow, (start, end) in ends.items()
            if arrow.label and arrow not in self.loops
        }

        def row_of(rank: int) -> int:
            return rank + len({gap for gap in labelled.values() if gap < rank})

        self.nodes = {
            node: Slot(row_of(rank), node.groups, turned(chart, node_size(node)), node)
            for node, rank in ranks.items()
        }
        self.rows: list[list[Slot]] = [[] for _ in range(row_of(max(ranks.values())) + 1)]
        for slot in self.nodes.values():
            self.rows[slot.row].append(slot)
        self.spans: dict[Box, range] = {}
        for group in chart.groups:
            rows = [self.nodes[node].row for node in chart.members(group)]
            self.spans[group] = range(min(rows), max(rows) + 1)
        self.routes = [
            self._route(arrow, start, end, row_of(labelled[arrow]) + 1 if arrow.label else -1)
            for arrow, (start, end) in ends.items()
            if arrow not in self.loops
        ]
        self.loop_slots = {arrow: self.nodes[ends[arrow][0]] for arrow in self.loops}
        for arrow, slot in self.loop_slots.items():
            room = LOOP_REACH + turned(chart, arrow_label(arrow.label).size)[0]
            slot.size = slot.size[0] + 2 * room, slot.size[1]
        self.lines = self._untangled()

    def _ends(self, arrow: Arrow, ranks: dict[Box, int]) -> tuple[Box, Box]:
        """Returns the nodes at an arrow's ends. For a subgraph, one of its nodes stands in."""
        starts, ends = (
            sorted(self.chart.members(box), key=ranks.__getitem__)
            for box in (arrow.start, arrow.end)
        )
        is_upward = ranks[ends[-1]] < ranks[starts[0]]
        return (starts[0], ends[-1]) if is_upward else (starts[-1], ends[0])

    def _route(self, arrow: Arrow, start: Box, end: Box, label_row: int) -> ArrowPath:
        """Adds a slot for an arrow to each row between its ends."""
        upper, lower = sorted((self.nodes[start], self.nodes[end]), key=lambda slot: slot.row)
        slots = [upper]
        label = None
        for row in range(upper.row + 1, lower.row):
            spanning = ([g for g in s.groups if row in self.spans[g]] for s in (lower, upper))
            slots.append(Slot(row, max(spanning, key=len)))
            self.rows[row].append(slots[-1])
            if row == label_row:
                label = slots[-1]
                label.size = turned(self.chart, arrow_label(arrow.label).size)
        if sum(map(len, self.rows)) > _MOST_SLOTS:
            raise ChartError("too many of its arrows are too long to lay out")
        slots.append(lower)
        for one, other in pairwise(slots):
            one.below.append(other)
            other.above.append(one)
        return ArrowPath(arrow, slots, upper.node is end, label)

    def _untangled(self) -> list[list[Slot | Wall]]:
        """Sweeps down and up, putting each slot by its neighbours, and keeps the best order."""
        for row in self.rows:
            _number(row)
        every = [slot for row in self.rows for slot in row]
        held = {group: [slot for slot in every if group in slot.groups] for group in self.spans}
        attempts = []
        for sweep in range(_SWEEPS):
            # Subgraphs keep one order in all rows, or their boxes would cross.
            lanes = {group: fmean(s.order for s in slots) for group, slots in held.items()}
            if sweep < _SWEEPS // 2:  # As they were written, unless another order is better.
                lanes = {group: place / len(lanes) for place, group in enumerate(lanes)}
            lines: list[list[Slot | Wall]] = [[] for _ in self.rows]
            is_upward = sweep % 2 == 1
            numbers = range(len(self.rows))
            for number in reversed(numbers) if is_upward else numbers:
                wishes = _wished_orders(self.rows[number], is_upward)
                lines[number] = list(self._line(number, wishes, lanes, None))
                _number([slot for slot in lines[number] if isinstance(slot, Slot)])
            attempts.append((sum(map(_crossings, self.rows)), sweep, lines))
        _, _, best = min(attempts)
        return best

    def _line(
        self, row: int, wishes: dict[Slot, float], lanes: dict[Box, float], holder: Box | None
    ) -> Iterator[Slot | Wall]:
        """Yields in order the slots of a row within `holder`, with walls round each subgraph."""
        groups = [g for g, span in self.spans.items() if g.parent is holder and row in span]
        members: dict[Slot | Box, float] = {
            slot: wish for slot, wish in wishes.items() if slot.holder is holder
        }
        for group in groups:
            inner = [wish for slot, wish in wishes.items() if group in slot.groups]
            members[group] = fmean(inner or [lanes[group]])
        in_turn = iter(sorted(groups, key=lanes.__getitem__))
        for member in sorted(members, key=members.__getitem__):
            if isinstance(member, Slot):
                yield member
            else:
                group = next(in_turn)
                yield Wall(group, False)
                yield from self._line(row, wishes, lanes, group)
                yield Wall(group, True)


def _wished_orders(row: list[Slot], is_upward: bool) -> dict[Slot, float]:
    """Returns, for each slot, the mean order of its neighbours in the row that was just swept."""
    wishes = {}
    for slot in sorted(row, key=lambda slot: slot.order):
        neighbours = slot.below if is_upward else slot.above
        wishes[slot] = fmean(each.order for each in neighbours or [slot])
    return wishes


def _number(row: list[Slot]) -> None:
    """Spreads the slots' `order` evenly between 0 and 1."""
    for place, slot in enumerate(row):
        slot.order = (place + 0.5) / len(row)


def _crossings(row: list[Slot]) -> int:
    """Counts the arrows that cross between this row and the next."""
    count = 0
    passed: list[float] = []
    for _, lower in sorted((slot.order, other.order) for slot in row for other in slot.below):
        count += len(passed) - bisect_right(passed, lower)
        insort(passed, lower)
    return count
