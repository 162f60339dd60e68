"""The canvas as a file, and in Chromium."""

import re
from base64 import b64decode
from itertools import combinations

import pytest

from tests.board.boards import BIBLE, CANVAS, EARLY, FLOOD, LATE, Desk, idea, real_board
from tests.board.canvas import FLOW, card, data_of, reads

SEQUENCE = "```mermaid\nsequenceDiagram\nA->>B: Hello\n```\n"
PIXEL = b64decode("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=")
HOSTILE = """\
<script>window.ran = 1</script>

<img src=x onerror="window.ran = 1"> [a](javascript:window.ran=1) [b](JaVa&#9;Script:window.ran=1)
<javascript:window.ran=1> [c](data:text/html,x) ![d](https://example.org/d.png) ![e](dot.gif)
[f](late.md '"><script>window.ran = 1</script>') `/*__CSS__*/ __DATA__` </script><!--

```mermaid
graph TD
A["<img src=x onerror=window.ran=1>"] -->|</svg>| B
click A "javascript:window.ran=1"
```
"""


def test_the_same_board_gives_the_same_bytes_in_another_process(desk):
    desk.add(BIBLE, FLOW)
    desk.ok("board canvas")
    assert desk.spawn("board canvas --out other.html").wait() == 0
    assert desk.read("other.html") == desk.read(CANVAS)


def test_an_error_keeps_the_old_file_and_all_are_printed(desk):
    before = desk.read(CANVAS)
    desk.put({LATE: idea("late", "[x](no.md)", "tags: [a, b]\n")})
    done = desk.json("board canvas")
    assert (done.code, done.techniques) == (1, ["board.link-dangling", "board.one-tag"])
    assert desk.read(CANVAS) == before


def test_the_layout(desk):
    tags = {"a": "big", "b": "big", "c": "big", "d": "", "e": "", "f": "", "g": ""}
    desk.put(
        {
            f"ideas/{n}.md": idea(n, "[[b]]" if n == "a" else "", f"tags: {t}\n")
            for n, t in tags.items()
        }
    )
    desk.put({"board/x.md": FLOW, "output/y.md": FLOW, "ideas/archive/old.md": idea("old")})
    desk.ok("board canvas")
    data = data_of(desk)
    placed = [page for page in data["pages"] if page["rect"]]
    order = [page["path"][6:-3] for page in placed if page["layer"] == "ideas"]
    assert order == ["b", "c", "a", "early", "d", "e", "f", "g", "late"]
    for kind in (placed, data["clusters"], data["areas"]):
        for (x, y, w, h), (x2, y2, w2, h2) in combinations((item["rect"] for item in kind), 2):
            assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y
    sources, ideas, output, scratch = (area["rect"] for area in data["areas"])
    assert sources[0] < ideas[0] < output[0]
    assert scratch[1] > ideas[3]


def bright(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return set(page.eval_on_selector_all(".card:not(.dim)", "all => all.map(c => c.dataset.path)"))


def colour(page, selector, name):
    return page.eval_on_selector(selector, "(e, name) => getComputedStyle(e)[name]", name)


@pytest.fixture(params=["written here", "auto-gtm", "design-harness-own"])
def any_board(request, tmp_path):
    if request.param != "written here":
        return real_board(tmp_path / "real", request.param)
    desk = request.getfixturevalue("desk")
    desk.add(BIBLE, FLOW)
    desk.ok("board add-idea Never --conflicts late")
    return desk


def test_a_board_can_be_explored(visit, any_board):
    page, board = visit(any_board), any_board.board
    assert bright(page) == {each.path for each in board.live()}

    assert page.locator(".conflict").all_text_contents() == ["conflict"] * len(board.conflicts)
    if board.conflicts:
        red, *others = map(int, re.findall(r"\d+", colour(page, ".conflict path", "stroke")))
        assert red > 2 * max(others)
        page.click("#next-conflict")
        assert board.conflicts[0][1].title in page.inner_text("#rivals")
        page.keyboard.press("Escape")
        page.keyboard.press("0")

    def citing(cited):
        return [each for each, to in board.references.items() if cited in to]

    source = max(board.live("sources"), key=lambda each: len(citing(each)))
    card(page, source.path).click()
    reads(page, source.path)
    assert bright(page) == {p.path for p in (source, *citing(source), *board.references[source])}
    assert page.locator("#cited-by a").count() == len(citing(source))
    page.click(f'#cited-by a[href="#{citing(source)[0].path}"]')
    reads(page, citing(source)[0].path)
    page.go_back()
    reads(page, source.path)

    document, click = next(
        (each, target.path)
        for each in board.live("output")
        for link, target in board.links[each]
        if link.kind == "click"
    )
    page.keyboard.press("/")
    page.keyboard.type(document.title.upper())
    page.keyboard.press("Enter")
    reads(page, document.path)
    page.locator(f'#reader .flowchart a[href="#{click}"]').first.click()
    reads(page, click)

    looks = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for style in ("blueprint", "swiss", "garden", "pin-and-paper"):
            page.select_option("#switcher", style)
            looks.add(colour(page, "body", "backgroundColor"))
    assert len(looks) == 8


def test_search_filter_keys_and_camera(visit, desk):
    page = visit(desk)
    assert page.input_value("#switcher") == "pin-and-paper"
    page.fill("#search", "SÉA came")
    assert (bright(page), page.inner_text("#results p")) == ({FLOOD}, "1 match")
    page.keyboard.press("Escape")
    page.select_option("#tag", "plot")
    assert bright(page) == {EARLY}
    for key in ("Escape", "0", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    reads(page, FLOOD)
    page.keyboard.press("Escape")
    before = card(page, EARLY).bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 70, before["y"] + 20, steps=2)
    page.mouse.up()
    bright(page)
    assert card(page, EARLY).bounding_box()["x"] == pytest.approx(before["x"] + 50, abs=1)
    assert page.is_hidden("#reader")
    page.keyboard.press("+")
    bright(page)
    assert card(page, EARLY).bounding_box()["width"] > before["width"] * 1.2


def test_what_a_card_holds_stays_text(visit, desk):
    title = "\\<img src=x onerror=window.ran=1>"
    desk.put({EARLY: idea("early", HOSTILE, 'tags: "<b>"\n').replace("Early", title)})
    desk.put({"ideas/dot.gif": PIXEL, "index.md": "# \\</title>\\<script>window.ran=1\\</script>"})
    page = visit(desk)
    card(page, EARLY).click()
    text = page.text_content("#reader")
    for typed in ("<script>window.ran = 1</script>", "(javascript:", "/*__CSS__*/ __DATA__"):
        assert typed in text
    links = page.eval_on_selector_all(".prose a[href]", "a => a.map(e => e.getAttribute('href'))")
    assert links == ["https://example.org/d.png", f"#{LATE}"]
    page.wait_for_selector("#reader img")
    assert page.eval_on_selector_all("img", "all => all.map(e => e.naturalWidth)") == [1]
    page.locator("#reader .step").first.click()
    assert page.evaluate("[window.ran, document.scripts.length]") == [None, 2]


def test_an_empty_board_says_how_to_fill_it_and_a_pinned_style_has_no_switcher(visit, tmp_path):
    desk = Desk(tmp_path)
    desk.ok("board init")
    page = visit(desk, f"--css '{desk.ok('board styles')['styles'][1]['file']}'")
    assert (page.locator(".empty").count(), page.locator("#switcher").count()) == (4, 0)
    assert colour(page, "body", "backgroundColor") == "rgb(237, 243, 250)"
    page.keyboard.press("ArrowDown")


def test_other_diagrams_show_their_source_or_use_the_persons_mermaid(visit, desk):
    desk.add(LATE, f"{SEQUENCE}\n```mermaid\ngraph TD\nA --> [\n```\n")
    page = visit(desk)
    card(page, LATE).click()
    assert "A->>B: Hello" in page.inner_text(".other")
    assert "“A --> [” is not understood" in page.inner_text("figcaption")
    stand_in = """// </script>
    var mermaid = { initialize(given) { this.level = given.securityLevel },
                    render: async () => ({ svg: `<svg><text>${mermaid.level}</text></svg>` }) }"""
    desk.ok("config set mermaid", desk.path("mermaid"))
    assert "holds no mermaid.min.js" in desk.run("board canvas").err
    desk.write("mermaid/dist/mermaid.min.js", stand_in)
    page = visit(desk)
    card(page, LATE).click()
    assert page.text_content(".diagram text") == "strict"


def test_a_large_board_draws_only_the_cards_in_sight(visit, desk):
    desk.put({f"ideas/n{n}.md": idea(f"n{n}", "[[flood]]") for n in range(900)})
    page = visit(desk)
    assert bright(page) == set()
    page.fill("#search", "n899")
    page.keyboard.press("Enter")
    reads(page, "ideas/n899.md")
    assert card(page, "ideas/n899.md").is_visible()
    assert page.locator(".card").count() < 100
