import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

from vellum.desks.board.flowchart.chart import ChartError
from vellum.desks.board.flowchart.layout import lay_out
from vellum.desks.board.flowchart.source import read_chart
from vellum.desks.board.flowchart.svg import drawn


@pytest.mark.parametrize(
    ("typed", "label", "stroke", "tips"),
    [
        ("a-->b", "", "solid", ("", "arrow")),
        ("a --- b", "", "solid", ("", "")),
        ("a -- so - then --> b", "so - then", "solid", ("", "arrow")),
        ('a -- "x --> y" --> b', "x --> y", "solid", ("", "arrow")),
        ('a <-->|"x | y"| b', "x | y", "solid", ("arrow", "arrow")),
        ("a -.one · two.-> b", "one · two", "dotted", ("", "arrow")),
        ("a -.-> b %% why", "", "dotted", ("", "arrow")),
        ("a == go ==> b;", "go", "thick", ("", "arrow")),
        ("a o--x b:::warm", "", "solid", ("circle", "cross")),
        ("a ~~~ b", "", "unseen", ("", "")),
    ],
)
def test_arrows(typed, label, stroke, tips):
    [arrow] = read_chart(f"%% A note\ngraph LR\n{typed}\nclassDef warm fill:#f00").arrows
    assert (arrow.start.id, arrow.end.id) == ("a", "b")
    assert (arrow.label, arrow.stroke, arrow.tips) == (label, stroke, tips)


@pytest.mark.parametrize(
    ("typed", "shape", "label"),
    [
        ('["a [b]<br/>#quot;c#quot;"]', "rectangle", 'a [b]\n"c"'),
        ("([Été])", "stadium", "Été"),
        ("[(a)]", "cylinder", "a"),
        ("{a?}", "diamond", "a?"),
        ("[/a\\]", "trapezoid", "a"),
        ('@{ shape: circle, label: "a, b" }', "circle", "a, b"),
    ],
)
def test_nodes(typed, shape, label):
    [node] = read_chart(f"flowchart TD\nthe-end{typed}").nodes
    assert (node.id, node.shape, node.label) == ("the-end", shape, label)


@pytest.mark.parametrize(
    "typed", ["", "a -->", "a[b", "subgraph s\na", ";".join(f"n{n}" for n in range(300))], ids=len
)
def test_what_cannot_be_drawn_says_so(typed):
    with pytest.raises(ChartError):
        drawn(f"graph TD\n{typed}", {})


def edges(box):
    (x, y), (width, height) = box.centre, box.size
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


@pytest.mark.parametrize("seed", range(40))
def test_boxes_nest_and_never_overlap(seed):
    chance = random.Random(seed)
    lines, names, depth = [f"flowchart {chance.choice(['TB', 'BT', 'LR', 'RL'])}"], [], 0
    for n in range(chance.randrange(1, 14)):
        if chance.random() < 0.3:
            lines, depth = [*lines, f"subgraph g{n} [A <group> {n}]"], depth + 1
            names.append(f"g{n}")
        elif depth and chance.random() < 0.4:
            lines, depth = [*lines, "end"], depth - 1
        names.append(f"n{n}")
        lines.append(f"n{n}" + chance.choice(["[{}]", "{{{}}}", "(({}))"]).format("word & " * n))
    lines += ["end"] * depth
    for _ in names:
        arrow = chance.choice(["-->", "--->", "-->|a label|"])
        lines.append(f"{chance.choice(names)} {arrow} {chance.choice(names)}")
    chart = read_chart("\n".join(lines))
    lay_out(chart)
    for one, other in combinations(chart.boxes.values(), 2):
        a, b = edges(one), edges(other)
        if one in other.groups:
            assert min(b[0] - a[0], b[1] - a[1], a[2] - b[2], a[3] - b[3]) > 0
        else:
            assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 0
    svg = ElementTree.fromstring(drawn("\n".join(lines), {}))
    assert len(svg.findall("path")) == len(chart.arrows)


def test_a_chain_runs_straight_and_in_the_charts_direction():
    chart = read_chart("graph RL\na[A long first step] --> b --> c\nc -.-> a")
    lay_out(chart)
    a, b, c = (node.centre[0] for node in chart.nodes)
    assert a > b > c
    lay_out(chart := read_chart("graph TD\na[A long first step] --> b --> c"))
    assert len({round(node.centre[0]) for node in chart.nodes}) == 1
