import json
from hashlib import sha256

import pytest

from tests.tokens.designs import BASE, TOKENS, token, tokens_text

HEADING = {
    "fontFamily": "{typography.font.body}",
    "fontSize": "{typography.size.l}",
    "fontWeight": 700,
    "letterSpacing": "0em",
    "lineHeight": 1.2,
}
LIFT = {"color": "{color.link}", "offsetX": "0px", "offsetY": "1px", "blur": "2px", "spread": "0px"}


@pytest.mark.parametrize(
    "value", ["0 1px 2px rgba(0,0,0,.2)", "cubic-bezier(0.4, 0, 0.2, 1)", "'Open Sans', sans-serif"]
)
def test_an_untyped_value_that_is_plain_css_stays_css(built, value):
    assert f"  --old: {value};" in built({"old": {"value": value}})


def test_pixel_line_heights_and_quoted_font_names_are_read_as_meant(built):
    css = built({"tall": token("lineHeights", "24"), "face": token("fontFamily", ['"Noto Serif"'])})
    assert "--tall: 24px;" in css
    assert '--face: "Noto Serif";' in css


def test_a_negative_blur_is_refused(loose):
    done = loose(BASE | {"lift": token("shadow", LIFT | {"blur": "-2px"})})
    assert (done.code, done.techniques) == (1, ["token.composite"])


def test_css_keeps_aliases_and_spreads_composites(built):
    lines = built(
        BASE
        | {
            "heading": token("typography", HEADING, description="Chapter\ntitles"),
            "title": token("typography", "{heading}"),
            "lift": token("shadow", LIFT, deprecated="Use layers."),
            "layers": token("shadow", ["{lift}", {**LIFT, "inset": True}]),
        }
    ).splitlines()
    assert {
        "  --color-link: var(--color-accent-default);",
        '  --typography-font-body: "Source Serif 4", serif;',
        "  --motion-easing-swell: cubic-bezier(0.4, 0, 0.2, 1);",
        "  /* Chapter titles */",
        "  --heading-font-size: var(--typography-size-l);",
        "  --heading-letter-spacing: 0em;",
        "  --title-font-weight: var(--heading-font-weight);",
        "  /* Deprecated: Use layers. */",
        "  --lift: 0px 1px 2px 0px var(--color-link);",
        "  --layers: var(--lift), inset 0px 1px 2px 0px var(--color-link);",
        "  --layers-1-blur: var(--lift-blur);",
    } <= set(lines)


@pytest.mark.parametrize(
    ("name", "node", "variable"),
    [
        ("colors.inkSoft", token("color", "#000"), "--color-ink-soft"),
        ("typography.font.body", token("fontFamily", "A"), "--font-body"),
        ("typography.size.2XL", token("dimension", "1px"), "--text-2xl"),
        ("typography.fontWeight.loud", token("fontWeight", 700), "--font-weight-loud"),
        ("typography.letterSpacing.wide", token("dimension", "1em"), "--tracking-wide"),
        ("typography.lineHeight.prose", token("number", 1.5), "--leading-prose"),
        ("layout.spacing.01", token("dimension", "1px"), "--spacing-01"),
        ("spacing.$root", token("dimension", "1px"), "--spacing-default"),
        ("borderRadius.sm", token("dimension", "1px"), "--radius-sm"),
        ("elevation.low", token("shadow", {**LIFT, "color": "#000"}), "--shadow-elevation-low"),
        ("motion.easing.in", token("cubicBezier", [0, 0, 1, 1]), "--ease-in"),
        ("motion.duration.slow", token("duration", "1s"), "--motion-duration-slow"),
    ],
)
def test_tailwind_namespaces(built, name, node, variable):
    assert f"\n  {variable}: " in built({name: node}, "tailwind")


def test_every_export_is_stamped_and_the_same_each_time(empty, loose):
    written = loose(BASE, "build --to css,tailwind,scss,json,dtcg,js,ts,textual").data["written"]
    first, source = empty.snapshot(), sha256(empty.path("in.json").read_bytes()).hexdigest()
    assert len(written) == 8
    for path in written:
        assert "not reviewed" in empty.read(path)
        assert source in empty.read(path)
        empty.path(path).unlink()
    empty.ok("tokens build in.json --to css,tailwind,scss,json,dtcg,js,ts,textual")
    assert empty.snapshot() == first


def test_dtcg_keeps_notes(built):
    notes = {"description": "Ink", "deprecated": True, "extensions": {"org.example": [1]}}
    document = json.loads(
        built({"g": {"$description": "G", "a": token("number", 1, **notes)}}, "dtcg")
    )
    assert document["g"] == {"$description": "G", "a": token("number", 1, **notes)}


@pytest.mark.parametrize(
    ("rule", "to", "tokens"),
    [
        ("export.collision", "css", {"color.textMuted": token("color", "#000")}),
        (
            "export.collision",
            "css",
            {"h": token("typography", HEADING), "h-fontSize": BASE["spacing.1"]},
        ),
        ("export.collision", "tailwind", {"colors.link": token("color", "#000")}),
        ("export.theme", "textual", {"color.surface.default": None}),
        ("token.contrast-text", "css", {"color.text.pale": token("color", "#eee")}),
    ],
)
def test_a_refused_build_writes_nothing(empty, loose, rule, to, tokens):
    done = loose(BASE | tokens, f"build --to {to}")
    assert (done.code, done.techniques, list(empty.snapshot())) == (1, [rule], ["in.json"])


def test_a_build_replaces_no_file_of_the_persons(empty, loose):
    empty.write("src/tokens.css", "/* mine */")
    done = loose(BASE, "build --to ts,css --out src")
    assert done.code == 2
    assert "src/tokens.css" in done.data["error"]
    assert [path.name for path in empty.path("src").iterdir()] == ["tokens.css"]
    assert "Did you mean scss?" in loose(BASE, "build --to sccs").data["error"]


def test_a_specimen_shows_a_failing_design(empty, loose):
    done = loose(BASE | {"color.text.pale": token("color", "#777")}, "preview")
    page = empty.read(done.data["written"][0])
    for text in ("✗ fails 4.5:1; try #767676", "Type scale", "Spacing", "Radii", "Motion"):
        assert text in page
    assert "color.accent.default" in empty.run("tokens preview in.json").out


def test_text_of_an_unknown_type_is_quoted_unless_it_is_plain_words(built):
    numbers = "111 " * 200
    css = built({"a": token("case", "small-caps"), "b": token("odd", f"{numbers}!")})
    assert "--a: small-caps;" in css
    assert f'--b: "{numbers}!";' in css


def test_a_member_may_be_the_token_of_the_same_name(built):
    border = token("border", {"width": "{border-width}", "style": "solid", "color": "#000"})
    css = built({"border-width": token("dimension", "2px"), "border": border})
    assert [line for line in css.splitlines() if "width:" in line] == ["  --border-width: 2px;"]


def test_a_negative_step_keeps_its_sign(built):
    flat = {"spacing.-zz": token("dimension", "-4px"), "spacing.zz": token("dimension", "4px")}
    for to in ("css", "tailwind"):
        assert "--spacing-minus-zz: -4px" in built(flat, to)
        assert "--spacing-zz: 4px" in built(flat, to)


def test_check_names_a_collision_before_any_build(loose, studio):
    clash = {name: token("color", "#000") for name in ("color.textMuted", "color.text.muted")}
    done = loose(clash)
    assert done.code == 0
    assert "export.collision" in done.techniques
    studio.write(TOKENS, tokens_text(clash))
    done = studio.json("tokens check")
    assert (done.code, done.techniques) == (1, ["export.collision"])
