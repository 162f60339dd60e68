import json
import shutil

import pytest

from tests.board.boards import CANVAS
from vellum.desks.board.canvas.sheet import StyleSheet, color_of
from vellum.desks.board.canvas.styles import BUILT_IN, load_pack
from vellum.desks.contrast import contrast

GOOD = (BUILT_IN / "swiss/canvas.css").read_text(encoding="utf-8")


def test_every_style_is_sound_and_all_its_text_is_easy_to_read(empty):
    data = empty.ok("board styles")
    assert (len(data["styles"]), data["findings"]) == (4, [])
    inks = ("ink", "ink-2", "muted", "conflict", *(f"accent-{letter}" for letter in "abcd"))
    for style in load_pack().styles:
        for mode, palette in StyleSheet(style.css).palettes().items():
            surface = color_of("--surface", palette)
            faint = [ink for ink in inks if contrast(color_of(f"--{ink}", palette), surface) < 4.5]
            assert faint == [], (style.slug, mode)


@pytest.mark.parametrize(
    ("css", "rule"),
    [
        (GOOD.replace("  --grid: #ececec;\n", ""), "palette"),
        (GOOD.replace("    --grid: #1f1f1f;\n", ""), "palette"),
        (GOOD.replace("--grid: #ececec", "--grid: 12px"), "palette"),
        (GOOD.replace("--grid: #ececec", "--grid: var(--grid)"), "palette"),
        (f"@import 'a.css';{GOOD}", "reach"),
        (f"@\\69mport 'a.css';{GOOD}", "reach"),
        (GOOD + "a { background: URL(a.png) }", "reach"),
        (GOOD + "a { background: u\\72l( 'https://example.org/a' ) }", "reach"),
        (GOOD + "a { background: image-set(url(data:,a) 1x, 'a.png' 2x) }", "reach"),
        (GOOD + "a { content: '/*'; background: url(a.png); quotes: '*/' }", "reach"),
        (GOOD + "a { color: red", "syntax"),
        (GOOD + "}", "syntax"),
        (GOOD + "/* open", "syntax"),
        (GOOD + "/* </STYLE><script> */", "syntax"),
        (GOOD + "a{" * 5000 + "}" * 5000, "syntax"),
    ],
    ids=range(15),
)
def test_a_bad_style_keeps_the_old_canvas(desk, css, rule):
    desk.write("my.css", css)
    before = desk.read(CANVAS)
    done = desk.json("board canvas --css my.css")
    assert (done.code, done.techniques, desk.read(CANVAS)) == (1, [f"style.{rule}"], before)


def test_what_only_looks_bad_passes_and_faint_ink_warns(desk):
    css = GOOD.replace("--grid: #ececec", "--grid: var(--ink)").replace("#d6d6d6", "oklch(.8 0 0)")
    css += "/* @import url(a) { */ a { content: 'url(a) }'; mask: url(#m), url('data:,a') }"
    desk.write("my.css", css)
    assert desk.ok("board canvas --css my.css")["findings"] == []
    desk.write("my.css", css.replace("--ink: #111111", "--ink: #777"))
    done = desk.json("board styles my.css")
    assert (done.code, done.techniques) == (0, ["style.contrast"])


@pytest.mark.parametrize("slugs", [["a"], ["a", "b", "b"], ["a", "b", "c"], ["a", "b", "../b"], 0])
def test_a_packs_index_must_match_its_folders(desk, slugs):
    def index(slugs):
        styles = slugs and [{"slug": slug, "name": "N"} for slug in slugs]
        desk.write("pack/selection-index.json", json.dumps({"styles": styles}) if slugs else "{")
        return desk.json("board canvas --styles pack").techniques

    for slug in "ab":
        shutil.copytree(BUILT_IN / "swiss", desk.path(f"pack/{slug}"))
    assert index(["a", "b"]) == []
    assert index(slugs) == ["style.index"]
