"""Gives every box of a chart its place, and every arrow its curves."""

import math
from collections import defaultdict
from itertools import pairwise

from vellum.desks.board.flowchart.chart import Box, Chart, Point
from vellum.desks.board.flowchart.measure import arrow_label, node_size, width_of
from vellum.desks.board.flowchart.rows import LOOP_REACH, ArrowPath, Rows, Slot, Wall, turned
from vellum.desks.board.flowchart.spacing import spaced

TITLE_HEIGHT = 24
_MARGIN = 12
_PADDING = 18
_NODE_GAP = 28
_ARROW_GAP = 18
_PORT_GAP = 26
_ROW_GAP = 44
_LABEL_ROW_GAP = 24
_MOST_ROW_GAP = 110
_LEAVING = 1
"""The lower side of a box, where a route leaves it. Both sides are also signs along the chart."""
_ARRIVING = -1


def lay_out(chart: Chart) -> None:
    """Sets the sizes, centres and curves of a chart, in place."""
    _Layout(chart).apply()


class _Layout:
    """Positions `across` the rows and `along` them, as if the chart ran downward."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.rows = Rows(chart)
        self.across = self._across()
        self.width = max(at + _half(item) for item, at in self.across.items()) + _MARGIN
        self.bands: list[Point] = []
        """Where each row starts and ends."""
        self.extents: dict[Box, Point] = {}
        """Where each subgraph starts and ends."""
        self.length = self._along()

    def _title_room(self, group: Box, *directions: str) -> float:
        """Returns the room for a subgraph's title, if the chart runs in one of `directions`."""
        return TITLE_HEIGHT if group.label and self.chart.direction in directions else 0

    def _gap(self, left: Slot | Wall, right: Slot | Wall) -> float:
        """Returns the least distance between the middles of two neighbours in a row."""
        slots = [item for item in (left, right) if isinstance(item, Slot)]
        room = sum(slot.size[0] for slot in slots) / 2
        if isinstance(left, Wall) and not left.is_right:
            return room + _PADDING + self._title_room(left.group, "LR", "RL")
        if isinstance(right, Wall) and right.is_right:
            return room + _PADDING
        return room + (_NODE_GAP if all(slot.node for slot in slots) else _ARROW_GAP)

    def _across(self) -> dict[Slot | Wall, float]:
        """Returns the position of each slot and wall across its row."""
        lines = self.rows.lines
        gaps = {pair: self._gap(*pair) for line in lines for pair in pairwise(line)}
        pulls: dict[tuple[Slot | Wall, Slot | Wall], float] = defaultdict(float)
        for route in self.rows.routes:
            for one, other in pairwise(route.slots):
                pulls[one, other] += self._pull(one, other)
        for group in self.rows.spans:
            walls = Wall(group, False), Wall(group, True)
            gaps[walls] = 2 * _PADDING + (0 if self.chart.is_sideways else title_width(group))
            pulls[walls] = 1
        found = spaced(list(dict.fromkeys(item for line in lines for item in line)), gaps, pulls)
        start = min(at - _half(item) for item, at in found.items()) - _MARGIN
        return {item: at - start for item, at in found.items()}

    def _pull(self, one: Slot, other: Slot) -> float:
        """Returns how hard two slots of one route draw into line."""
        if one.holder is not other.holder and self._are_lanes(one, other):
            return 0.05  # An arrow to the next lane cannot be straight, and should bend no other.
        return 1 if one.node and other.node else 2

    def _are_lanes(self, one: Slot, other: Slot) -> bool:
        """Whether either slot lies beside a subgraph that holds the other."""
        for near, far in ((one, other), (other, one)):
            for group in near.groups:
                if group not in far.groups and far.row in self.rows.spans[group]:
                    return True
        return False

    def _along(self) -> float:
        """Fills in `bands` and `extents`, and returns the chart's length."""
        at = float(_MARGIN)
        starts = {}
        for number, row in enumerate(self.rows.rows):
            if number:
                at += self._row_gap(number)
            opening = [g for g, span in self.rows.spans.items() if span[0] == number]
            for level in _levels(opening):
                starts.update(dict.fromkeys(level, at))
                at += _PADDING + max(self._title_room(group, "TB", "TD") for group in level)
            row_start = at
            at += max(slot.size[1] for slot in row)
            self.bands.append((row_start, at))
            closing = [g for g, span in self.rows.spans.items() if span[-1] == number]
            for level in reversed(_levels(closing)):
                at += _PADDING + max(self._title_room(group, "BT") for group in level)
                if self.chart.is_sideways:
                    at = max(at, *(starts[g] + title_width(g) + 2 * _PADDING for g in level))
                self.extents.update((group, (starts[group], at)) for group in level)
        return at + _MARGIN

    def _row_gap(self, number: int) -> float:
        """Returns the gap above a row, which is wider where arrows travel far to the side."""
        upper, lower = self.rows.rows[number - 1 : number + 1]
        shifts = (abs(self.across[s] - self.across[t]) for s in upper for t in s.below)
        has_labels = not all(any(slot.node for slot in row) for row in (upper, lower))
        least = _LABEL_ROW_GAP if has_labels else _ROW_GAP
        return min(least + max(shifts, default=0) / 10, _MOST_ROW_GAP)

    def _point(self, across: float, along: float) -> Point:
        """Turns a position in the layout into x and y, for the chart's direction."""
        is_reversed = self.chart.direction in ("BT", "RL")
        return turned(self.chart, (across, self.length - along if is_reversed else along))

    def _middle(self, slot: Slot) -> Point:
        return self.across[slot], sum(self.bands[slot.row]) / 2

    def apply(self) -> None:
        """Writes the positions into the chart's boxes and arrows."""
        chart = self.chart
        chart.size = turned(chart, (self.width, self.length))
        for node, slot in self.rows.nodes.items():
            node.centre, node.size = self._point(*self._middle(slot)), node_size(node)
        for group, (start, end) in self.extents.items():
            left, right = self.across[Wall(group, False)], self.across[Wall(group, True)]
            group.centre = self._point((left + right) / 2, (start + end) / 2)
            group.size = turned(chart, (right - left, end - start))
        ports = self._ports()
        for _ in range(2):  # A route that has moved may make room for one before it.
            for route in self.rows.routes:
                leaving, arriving = ports[route.arrow, _LEAVING], ports[route.arrow, _ARRIVING]
                self._straighten(route, leaving[0], arriving[0])
        for route in self.rows.routes:
            self._draw(route, ports[route.arrow, _LEAVING], ports[route.arrow, _ARRIVING])
        self._draw_loops()

    def _end(self, route: ArrowPath, side: int) -> tuple[Box, Slot, Slot]:
        """Returns the box at one end of a route, its slot, and the route's next slot."""
        if side == _LEAVING:
            slot, following = route.slots[0], route.slots[1]
            box = route.arrow.end if route.is_upward else route.arrow.start
        else:
            slot, following = route.slots[-1], route.slots[-2]
            box = route.arrow.start if route.is_upward else route.arrow.end
        if box.is_group and following.row in self.rows.spans[box] and slot.node:
            box = slot.node
        return box, slot, following

    def _ports(self) -> dict[tuple[object, int], Point]:
        """Returns the point at which each arrow meets the box at each of its ends.

        Arrows that meet one side of a box are spread along it, in the order of where they go next.
        """
        sides: dict[tuple[Box, int], list[tuple[float, int, ArrowPath]]] = {}
        for number, route in enumerate(self.rows.routes):
            for side in (_LEAVING, _ARRIVING):
                box, _, following = self._end(route, side)
                sides.setdefault((box, side), []).append((self.across[following], number, route))
        ports: dict[tuple[object, int], Point] = {}
        for (box, side), arrivals in sides.items():
            breadth, depth = turned(self.chart, box.size)
            if box.is_group:
                across, along = turned(self.chart, box.centre)[0], sum(self.extents[box]) / 2
            else:
                across, along = self._middle(self.rows.nodes[box])
            step = min(math.inf if box.is_group else _PORT_GAP, breadth * 0.7 / len(arrivals))
            for place, (way, _, route) in enumerate(sorted(arrivals)):
                offset = (place - (len(arrivals) - 1) / 2) * step
                if box.is_group and abs(way - across - offset) < step / 2:
                    offset = way - across
                reach = depth / 2 * _outline(box, abs(offset) / (breadth / 2))
                ports[route.arrow, side] = across + offset, along + side * reach
        for (box, side), [(_, _, route), *others] in sides.items():  # No kink for a small offset.
            (own, along), (far, _) = ports[route.arrow, side], ports[route.arrow, -side]
            if not others and abs(own - far) < _PORT_GAP * 0.6 and _outline(box, 0.5) == 1:
                ports[route.arrow, side] = far, along
        return ports

    def _room(self, slot: Slot) -> Point:
        """Returns the least and the greatest position that a slot may move to."""
        line = self.rows.lines[slot.row]
        place = line.index(slot)
        least, most = _MARGIN + _half(slot), self.width - _MARGIN - _half(slot)
        if place > 0:
            left = line[place - 1]
            least = self.across[left] + self._gap(left, slot)
        if place + 1 < len(line):
            right = line[place + 1]
            most = self.across[right] - self._gap(slot, right)
        return min(least, self.across[slot]), max(most, self.across[slot])

    def _straighten(self, route: ArrowPath, start: float, end: float) -> None:
        """Gives a route one straight run for as many rows as allow it, not a step in each."""
        rest = route.slots[1:-1]
        while rest:
            run: list[Slot] = []
            least, most = -math.inf, math.inf
            for slot in rest:
                left, right = self._room(slot)
                if left > most or right < least:
                    break
                run.append(slot)
                least, most = max(least, left), min(most, right)
            nearest = min((start, end), key=lambda at: abs(min(max(at, least), most) - at))
            start = min(max(nearest, least), most)
            rest = rest[len(run) :]
            self.across.update(dict.fromkeys(run, start))

    def _draw(self, route: ArrowPath, start: Point, end: Point) -> None:
        """Gives an arrow its curves: straight through each row, and an S between rows."""
        first, *between, last = route.slots
        points = [start, (start[0], max(start[1], self.bands[first.row][1]))]
        for slot in between:
            points += ((self.across[slot], along) for along in self.bands[slot.row])
        points += [(end[0], min(end[1] - 8, self.bands[last.row][0])), end]
        if route.is_upward:
            points.reverse()
        for (x, y), (to_x, to_y) in pairwise(points):
            if (x, y) != (to_x, to_y):
                bends = self._point(x, (y + to_y) / 2), self._point(to_x, (y + to_y) / 2)
                route.arrow.curves.append((self._point(x, y), *bends, self._point(to_x, to_y)))
        if route.label:
            route.arrow.label_centre = self._point(*self._middle(route.label))

    def _draw_loops(self) -> None:
        """Gives its curve to each arrow that starts and ends in one row."""
        for arrow, slot in self.rows.loop_slots.items():
            across, along = self._middle(slot)
            node = slot.node or arrow.start
            edge = across + turned(self.chart, node.size)[0] / 2
            if node.shape == "diamond":
                edge -= 12
            far = edge + LOOP_REACH * 1.2
            corners = (edge, along - 8), (far, along - 24), (far, along + 24), (edge, along + 8)
            one, two, three, four = (self._point(*corner) for corner in corners)
            arrow.curves.append((one, two, three, four))
            room = turned(self.chart, arrow_label(arrow.label).size)[0]
            arrow.label_centre = self._point(edge + LOOP_REACH + room / 2, along)


def _half(item: Slot | Wall) -> float:
    return item.size[0] / 2 if isinstance(item, Slot) else 0


def title_width(group: Box) -> float:
    return width_of(group.label) * 1.08


def _levels(groups: list[Box]) -> list[list[Box]]:
    """Sorts subgraphs into levels: those in none of the others, then those in one, and so on."""
    depths = {group: sum(outer in groups for outer in group.groups) for group in groups}
    return [[g for g in groups if depths[g] == depth] for depth in sorted(set(depths.values()))]


def _outline(box: Box, offset: float) -> float:
    """Returns how far a shape reaches from its middle, at this offset to the side.

    Both are shares of half its size, from 0 to 1.
    """
    if box.shape == "diamond":
        return 1 - offset
    return math.sqrt(1 - offset**2) if box.shape == "circle" else 1
