"""A flowchart as SVG. Its colours come from the page's style, through class names."""

import math
from collections.abc import Iterator, Mapping
from html import escape

from vellum.desks.board.flowchart.chart import Arrow, Box, Point
from vellum.desks.board.flowchart.layout import TITLE_HEIGHT, lay_out, title_width
from vellum.desks.board.flowchart.measure import LINE_HEIGHT, SLANT, Label, arrow_label, node_label
from vellum.desks.board.flowchart.source import read_chart

_TIPS = {
    "arrow": '<path d="M0 0L-9 4.5L-7.5 0L-9 -4.5Z"/>',
    "circle": '<circle cx="-4" r="4"/>',
    "cross": '<path d="M-10 -4L-2 4M-10 4L-2 -4"/>',
}
_RADII = {"rectangle": 5, "subroutine": 2, "rounded": 14}


def drawn(source: str, links: Mapping[str, str]) -> str:
    """Draws Mermaid source as an `<svg>` element.

    `links` has the attributes of an `<a>` for each box that is one. Raises `ChartError`.
    """
    chart = read_chart(source)
    lay_out(chart)
    arrows = [arrow for arrow in chart.arrows if arrow.stroke != "unseen"]

    def linked(box: Box, markup: str) -> str:
        return f"<a {links[box.id]}>{markup}</a>" if box.id in links else markup

    parts = (
        *(_rectangle(group.centre, group.size, 10, "lane") for group in chart.groups),
        *map(_arrow, arrows),
        *(linked(group, _title(group, arrows)) for group in chart.groups),
        *(_arrow_label(arrow) for arrow in arrows if arrow.label),
        *(linked(node, _node(node)) for node in chart.nodes),
    )
    width, height = map(math.ceil, chart.size)
    return (
        f'<svg class="flowchart" role="group" aria-label="Flowchart" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}">{"".join(parts)}</svg>'
    )


def _pair(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _rectangle(centre: Point, size: Point, radius: float, kind: str) -> str:
    (x, y), (width, height) = centre, size
    return (
        f'<rect class="{kind}" x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" '
        f'width="{width:.1f}" height="{height:.1f}" rx="{radius:.0f}"/>'
    )


def _text(label: Label, centre: Point) -> str:
    """Draws a label's lines. Where the first is a heading, the others are its detail."""
    x, y = centre
    top = y - LINE_HEIGHT * (len(label.lines) - 1) / 2
    has_heading = any(is_heading for _, is_heading in label.lines)
    plain_kind = "detail" if has_heading else "words"
    markup = ""
    for row, (line, is_heading) in enumerate(label.lines):
        kind = "lead" if is_heading else plain_kind
        place = f'x="{x:.1f}" y="{top + LINE_HEIGHT * row:.1f}"'
        markup += f'<text class="{kind}" {place}>{escape(line)}</text>'
    return markup


def _title(group: Box, arrows: list[Arrow]) -> str:
    """Draws a subgraph's title, as far to the left as it can be without an arrow through it."""
    left, y = (middle - size / 2 for middle, size in zip(group.centre, group.size, strict=True))
    width = title_width(group)
    curves = (curve for arrow in arrows for curve in arrow.curves)
    points = (point for curve in curves for point in _along(curve))
    crossed = [point[0] for point in points if y + 6 < point[1] < y + TITLE_HEIGHT + 6]
    starts = (left + shift for shift in range(14, max(int(group.size[0] - width) - 8, 15), 8))
    x = min(starts, key=lambda start: any(start - 8 < at < start + width for at in crossed))
    place = f'x="{x:.1f}" y="{y + TITLE_HEIGHT * 0.8:.1f}"'
    return f'<text class="lane-title" {place}>{escape(group.label)}</text>'


def _along(curve: tuple[Point, ...]) -> Iterator[Point]:
    """Yields points on a cubic Bézier curve, about eight pixels apart."""
    steps = int(math.dist(curve[0], curve[-1]) / 8) + 1
    for t in (step / steps for step in range(steps)):
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
        x, y = (sum(w * p[axis] for w, p in zip(weights, curve, strict=True)) for axis in (0, 1))
        yield x, y


def _node(node: Box) -> str:
    x, y = node.centre
    if node.shape == "cylinder":
        y += 5  # Clear of its lid.
    words = _text(node_label(node), (x, y))
    return f'<g class="step {node.shape}">{"".join(_shape(node))}{words}</g>'


def _shape(node: Box) -> Iterator[str]:
    (x, y), (w, h) = node.centre, (node.size[0] / 2, node.size[1] / 2)
    s = SLANT
    corners = {
        "diamond": [(0, -h), (w, 0), (0, h), (-w, 0)],
        "hexagon": [(s - w, -h), (w - s, -h), (w, 0), (w - s, h), (s - w, h), (-w, 0)],
        "lean-right": [(s - w, -h), (w, -h), (w - s, h), (-w, h)],
        "lean-left": [(-w, -h), (w - s, -h), (w, h), (s - w, h)],
        "trapezoid": [(s - w, -h), (w - s, -h), (w, h), (-w, h)],
        "funnel": [(-w, -h), (w, -h), (w - s, h), (s - w, h)],
        "flag": [(-w, -h), (w, -h), (w, h), (-w, h), (s - w, 0)],
    }.get(node.shape)
    if corners:
        outline = "L".join(_pair((x + dx, y + dy)) for dx, dy in corners)
        yield f'<path class="shape" d="M{outline}Z"/>'
    elif node.shape == "cylinder":
        start, arc = f"M{_pair((x - w, y - h + 8))}", f"a{w:.1f} 8 0 0"
        body = f"{arc} 1 {2 * w:.1f} 0v{2 * h - 16:.1f}{arc} 1 {-2 * w:.1f} 0z"
        yield f'<path class="shape" d="{start}{body}"/>'
        yield f'<path class="trim" d="{start}{arc} 0 {2 * w:.1f} 0"/>'
    else:
        yield _rectangle(node.centre, node.size, _RADII.get(node.shape, h), "shape")
    if node.shape == "subroutine":
        bars = "".join(f"M{_pair((x + dx, y - h))}v{2 * h:.1f}" for dx in (8 - w, w - 8))
        yield f'<path class="trim" d="{bars}"/>'


def _arrow(arrow: Arrow) -> str:
    first, last = arrow.curves[0], arrow.curves[-1]
    way = "".join(f"C{' '.join(map(_pair, curve[1:]))}" for curve in arrow.curves)
    tips = ""
    ends = (first[1], first[0]), (last[2], last[3])
    for kind, (before, tip) in zip(arrow.tips, ends, strict=True):
        if kind:
            angle = round(math.degrees(math.atan2(tip[1] - before[1], tip[0] - before[0])))
            place = f"translate({_pair(tip)}) rotate({angle})"
            tips += f'<g class="tip" transform="{place}">{_TIPS[kind]}</g>'
    return f'<path class="arrow {arrow.stroke}" d="M{_pair(first[0])}{way}"/>{tips}'


def _arrow_label(arrow: Arrow) -> str:
    label = arrow_label(arrow.label)
    backing = _rectangle(arrow.label_centre, label.size, 4, "backing")
    return f'<g class="says">{backing}{_text(label, arrow.label_centre)}</g>'
