"""The canvas's lines, measured in Chromium as they are drawn."""

import random
from itertools import combinations

import pytest

from tests.board.boards import BIBLE, FLOOD, idea, real_board
from tests.board.canvas import FLOW, card, data_of

CLEARANCE = 12
# The faint lines are strokes on a bitmap, so their paths are noted as they are made.
NOTE_STROKES = """
window.strokes = new Set();
window.Path2D = class extends Path2D { constructor(d) { super(d); this.d = d } };
const { stroke } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.stroke = function (path) {
  strokes.add(path.d);
  stroke.call(this, path);
};
"""
# For each line: the cards that it starts and ends on, and any other that it comes near.
MEASURE = """([paths, cards, clearance]) => paths.map((d) => {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", d);
  const length = path.getTotalLength();
  const near = ({ x, y }, by) => cards.filter(({ rect: [left, top, w, h] }) =>
    x > left - by && x < left + w + by && y > top - by && y < top + h + by).map((c) => c.path);
  const ends = [0, length].flatMap((at) => near(path.getPointAtLength(at), 1));
  const touched = new Set();
  for (let at = 0; at < length; at += 16) {
    const point = path.getPointAtLength(at);
    for (const each of near(point, clearance)) if (!ends.includes(each)) touched.add(each);
    for (const each of near(point, -1)) touched.add(each);
  }
  return { ends, touched: [...touched] };
})"""


def drawn(page, selector):
    paths = page.eval_on_selector_all(selector, "all => all.map(e => e.getAttribute('d'))")
    return [f"M{line}" for path in paths for line in path.split("M")[1:]]


def ends_of_clear(page, desk, paths):
    """The pairs of cards that the lines join, once it is sure that they touch no others."""
    cards = [
        {"path": each["path"], "rect": each["rect"]}
        for each in data_of(desk, "page.html")["pages"]
        if each["rect"]
    ]
    lines = page.evaluate(MEASURE, [paths, cards, CLEARANCE])
    assert [line for line in lines if line["touched"]] == []
    return sorted(tuple(line["ends"]) for line in lines)


def strokes(page, count):
    page.add_init_script(NOTE_STROKES)
    page.reload()
    page.wait_for_function("count => strokes.size >= count", arg=count)
    return page.evaluate("[...strokes]")


def tangle(desk, size):
    """Cards in clusters of all sizes, large documents, and scratch, citing at random."""
    chance, pages = random.Random(size), {}
    for n in range(size):
        tag = f"tags: t{int(chance.random() ** 2 * 7)}\n"
        pages[f"sources/notes/s{n}.md"] = f"---\n{tag}---\n# S{n}\n"
        cites = f"[[s{chance.randrange(size)}]] [[i{chance.randrange(n)}]]" if n else ""
        rival = f"conflicts: i{chance.randrange(n)}\n" if n % (size // 5) == 1 else ""
        pages[f"ideas/i{n}.md"] = idea(f"i{n}", cites, tag + rival)
    for n in range(12):
        folder = ("output", "output/parts", "board")[n % 3]
        chart = FLOW.replace("../", "../" * (folder.count("/") + 1)) if n < 5 else ""
        pages[f"{folder}/d{n}.md"] = f"# D{n}\n\n[[i{chance.randrange(size)}]] [[s{n}]]\n\n{chart}"
    desk.put(pages)
    return desk


@pytest.mark.parametrize("name", ["tangle", "auto-gtm", "design-harness-own"])
def test_every_line_joins_its_own_cards_and_keeps_clear_of_the_rest(visit, desk, tmp_path, name):
    desk = tangle(desk, 30) if name == "tangle" else real_board(tmp_path / "real", name)
    page, board = visit(desk), desk.board
    cited = sorted((one.path, to.path) for one, many in board.references.items() for to in many)
    assert ends_of_clear(page, desk, strokes(page, len(cited))) == cited
    rivals = sorted((one.path, other.path) for one, other in board.conflicts)
    assert ends_of_clear(page, desk, drawn(page, ".conflict path")) == rivals


def test_on_a_large_board(visit, desk):
    page, board = visit(tangle(desk, 400)), desk.board
    assert len(ends_of_clear(page, desk, drawn(page, ".conflict path"))) == len(board.conflicts)
    page.goto(f"{page.url}#ideas/i1.md")
    own = [(a.path, b.path) for a, to in board.references.items() for b in to]
    own = sorted(pair for pair in own if "ideas/i1.md" in pair)
    count = "[...document.querySelectorAll('.thread')].map(e => e.getAttribute('d')).join('')"
    page.wait_for_function(f"n => {count}.split('M').length > n", arg=len(own))
    assert ends_of_clear(page, desk, drawn(page, ".thread")) == own


def test_the_evidence_of_rivals_shares_no_stretch_of_line(visit, desk):
    desk.put({f"sources/notes/s{n}.md": f"# S{n}\n" for n in range(4)})
    desk.put({f"ideas/i{n}.md": idea(f"i{n}", f"[[s{3 - n}]]") for n in range(4)})
    desk.put({"ideas/late.md": idea("late", "", "conflicts: i0\n"), BIBLE: "# Bible\n"})
    page = visit(desk)
    points = """paths => paths.map((d) => {
      const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
      path.setAttribute("d", d);
      return Array.from({ length: path.getTotalLength() }, (_, at) => path.getPointAtLength(at))
        .map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
    })"""
    lines = page.evaluate(points, strokes(page, 5) + drawn(page, ".conflict path"))
    for one, other in combinations(lines, 2):
        assert len(set(one) & set(other)) < 8  # They may cross.


@pytest.mark.parametrize("style", ["pin-and-paper", "blueprint", "swiss", "garden"])
def test_in_each_style_the_cards_stand_where_the_lines_expect_them(visit, desk, style):
    page = visit(desk)
    page.select_option("#switcher", style)
    card(page, FLOOD).click()
    boxes = "all => all.map(e => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight])"
    rects = [each["rect"] for each in data_of(desk, "page.html")["pages"]]
    assert all(box in rects for box in page.eval_on_selector_all(".card", boxes))
    assert {to for _, to in ends_of_clear(page, desk, drawn(page, ".thread"))} == {FLOOD}
    assert len(drawn(page, ".head")) == 4  # A dot and an arrowhead to each line.
