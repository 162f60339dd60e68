import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from tests.tokens.designs import BASE, token
from tests.tokens.everyday import KNOWN, TOKENS, VALUES, checked, exported, variables
from vellum.core.checks.finding import Severity
from vellum.desks.tokens.read.csssyntax import NotCssError, parse, spell


def said(report, severity):
    return [finding for finding in report.findings if finding.severity == severity]


def case(name):
    return checked((shared("cases") / "tokens" / name / "tokens.json").read_text())


def studio(value, /, **modify):
    return {"type": "color", "value": value, "$extensions": {"studio.tokens": {"modify": modify}}}


def test_each_value_is_worked_out_or_passed_on():
    found = variables(checked(TOKENS))
    assert [found[f"v{n}"] for n in range(len(VALUES))] == [css for _, _, css, _ in VALUES]


_FAULTY = {
    "color": [
        *("currentColour", "var(brand)", "light-dark(red)", "light-dark(red, 4px)", "red blue"),
        *("color-mix(in cmyk, red, blue)", "color-mix(in srgb, red 0%, blue 0%)"),
        *("color-mix(in srgb, red 120%, blue)", "color-mix(in srgb, red)", "color-mix(,,)"),
        *("rgba(red, 2)", "rgb(from red r g)", "rgb(1 2)", "linear-gradient(90deg)"),
        *("linear-gradient(red, bleu)", "url(a.png)", "var(--a); color: red", "var(--a, })"),
    ],
    "dimension": [
        *("calc(1rem + 2)", "calc(1vw * 1px)", "calc(1vw / 0)", "calc(1s + 1ms)", "calc()"),
        *("clamp(1px, 2vw)", "max(0, 1vw)", "calc(1px 2px)", "roundTo(1vw + 1px)", "big"),
        *("9^9^9", "sqrt(-1)", "1e999px", "(" * 99 + "1" + ")" * 99, "var(--a) !important"),
        *("var(--a /* */)", "var(--a, </style>)", "var(--a, [)", "calc({ink} * 2)"),
    ],
    "duration": ["calc(1px + 1vw)", "auto"],
    "fontWeight": ["Condensed Italic", "calc(1px + 1vw)"],
    "fontFamily": ["var(--a", "var(a), serif", "var(--a), b;c"],
    "cubicBezier": ["cubic-bezier(2, 0, 0, 1)", "cubic-bezier(0, 1)", "steps(0)", "linear(1)", "x"],
    "shadow": ["1px red", "0 0 red blue", {"offsetX": "auto"}, {"color": "inherit"}],
    "border": ["1px 2px solid", "1px wavy", {"color": "linear-gradient(red, blue)"}],
    "transition": ["ease", "1s cubic-bezier(9, 0, 0, 1)"],
    "gradient": ["red", ["linear-gradient(red, blue)"]],
    "typography": [
        {"fontSize": "1px 2px"},
        "bold",
        "16px",
        {"fontWeight": "Italic", "fontStyle": "normal"},
    ],
    "other": ["blur(4px", "calc(1px + 1s)", "var(x)", "1px solid red;", "none !important"],
}


@pytest.mark.parametrize(("kind", "raw"), [(k, raw) for k, all in _FAULTY.items() for raw in all])
def test_what_a_browser_would_ignore_is_an_error(kind, raw):
    report = checked(KNOWN | {"x": token(kind, raw)})
    assert {finding.location.quote for finding in said(report, Severity.BLOCKER)} == {"x"}


@pytest.mark.parametrize(
    "text",
    [
        "5px wide, or (more)",
        "N/A",
        "Save (draft)",
        "It's Bob's",
        "2027-01-05",
        "1.2.3",
        "https://a.b/c",
        "this and that",
    ],
)
def test_prose_stays_text(text):
    report = checked({"x": token("string", text)})
    assert variables(report)["x"][0] == '"'
    assert json.loads(exported(report, "json"))["x"] == text


_BITS = ["var(--a", "url(", "(", ")", '"', "'", "\\", "/", "*", ";", "{", "}", "<", ">", " ", "\n"]


@given(st.lists(st.sampled_from([*_BITS, "a", "1", ",", "!", "#", "[", "]", "\\3b"])).map("".join))
def test_what_is_spelled_cannot_leave_its_place(text):
    for candidate in (text, f'"{text}"', f"url({text})", f"var(--a, {text})"):
        try:
            css = spell(parse(candidate))
        except NotCssError:
            continue
        assert not any(risk in css for risk in (";", "{", "}", "*/", "/*", "</", "<!", "\n"))
        assert spell(parse(css)) == css


def test_a_mix_of_known_colours_is_measured():
    faint = token("color", "color-mix(in srgb, {color.text.default} 20%, white)")
    [finding] = said(checked(BASE | {"color.text.faint": faint}), Severity.BLOCKER)
    assert finding.key.startswith("token.contrast-text:color.text.faint")


def test_a_query_gets_values_since_it_can_take_no_variables():
    query = token("other", "(max-width: calc({gap} - 0.5px)) and (width >= {gap})")
    found = variables(checked(KNOWN | {"x": query}))
    assert found["x"] == "(max-width: calc(8px - 0.5px)) and (width >= 8px)"


def test_a_cascade_keyword_is_passed_with_a_warning():
    report = checked({"x": token("color", "inherit")})
    assert variables(report) == {"x": "inherit"}
    assert "acts on the variable" in said(report, Severity.WARNING)[0].issue


def test_a_percentage_in_a_border_is_warned_of():
    report = checked({"x": token("border", {"width": "5%", "style": "solid", "color": "red"})})
    assert "ignores the whole border" in said(report, Severity.WARNING)[0].issue


def test_a_regular_style_is_normal():
    report = checked({"x": token("typography", {"fontStyle": "Regular"})})
    assert variables(report) == {"x-font-style": "normal"}


def test_a_weight_keeps_its_style():
    def style(weight):
        return token("typography", {"fontWeight": weight, "fontSize": "9px", "fontFamily": "serif"})

    weights = {"w": token("fontWeight", "SemiBoldItalic"), "a": {"$value": "{w}"}}
    found = variables(checked(weights | {"t": style("{a}"), "u": style("Oblique")}))
    assert (found["w"], found["w-style"], found["a-style"]) == ("600", "italic", "italic")
    assert (found["t-font-weight"], found["t-font-style"]) == ("var(--a)", "italic")
    assert (found["u-font-weight"], found["u-font-style"]) == ("400", "oblique")
    assert not checked(weights | {"w-style": token("number", 1)}).check.passed


@pytest.mark.parametrize(
    ("beside", "named"),
    [
        ({"modify": [{"type": "alpha", "amount": 0.2}]}, "`modify`"),
        ({"mix": {"color": "#fff", "weight": 0.4}}, "`mix`"),
        ({"opacity": 0.2}, "`opacity`"),
        ({"$alpha": "20%"}, "`$alpha`"),
        ({"darken": 0.1}, "`darken`"),
        ({"$extensions": {"alpha": 0.2}}, "`$extensions.alpha`"),
    ],
)
@pytest.mark.parametrize("spelling", ["$", ""])
def test_a_change_that_only_the_teams_build_knows_is_refused(beside, named, spelling):
    node = {f"{spelling}value": "#111111", f"{spelling}type": "color"}
    check = checked({"x": node | beside}).check
    assert not check.passed
    assert any(named in finding.issue for finding in check.findings)


@pytest.mark.parametrize(
    "beside",
    [{"opacity": 0.2}, {"opacity": 20}, {"modifier": "hover"}, {"mix": None}, {"modify": []}],
)
def test_a_member_that_changes_nothing_is_let_be(beside):
    assert variables(checked({"x": token("color", "#11111133") | beside}))["x"] == "#11111133"


def test_alpha_beside_a_value_replaces_its_opacity():
    def faded(value, alpha, kind="color"):
        return token(kind, value) | {"alpha": alpha}

    tokens = {"a": faded("{ink}", "{half}"), "b": faded("{a}", 0), "c": faded("{now}", 0.2)}
    found = variables(checked(tokens | KNOWN))
    assert [found[name] for name in "abc"] == [
        *("rgb(51 102 153 / 0.5)", "#33669900", "rgb(from var(--now) r g b / 0.2)")
    ]
    for wrong in (faded("#000", 2), faded("#000", "some"), faded("1px", 0.5, "dimension")):
        assert not checked({"x": wrong}).check.passed


@pytest.mark.parametrize(
    ("modify", "expected"),
    [
        # As @tokens-studio/sd-transforms gives them.
        ({"type": "lighten", "value": "0.3", "space": "srgb"}, "#7094b8"),
        ({"type": "lighten", "value": "0.3", "space": "hsl"}, "#5e94c9"),
        ({"type": "lighten", "value": "0.3", "space": "lch"}, "#7491b7"),
        ({"type": "lighten", "value": "0.3", "space": "p3"}, "#7294b8"),
        ({"type": "darken", "value": "0.3", "space": "srgb"}, "#24476b"),
        ({"type": "darken", "value": "0.3", "space": "hsl"}, "#24476b"),
        ({"type": "darken", "value": "0.3", "space": "lch"}, "#284769"),
        ({"type": "darken", "value": "0.3", "space": "p3"}, "#24476b"),
        ({"type": "mix", "value": "0.3", "space": "srgb", "color": "#b4451f"}, "#5a5c74"),
        ({"type": "mix", "value": "0.3", "space": "hsl", "color": "#b4451f"}, "#532da1"),
        ({"type": "mix", "value": "0.3", "space": "lch", "color": "#b4451f"}, "#75579f"),
        ({"type": "mix", "value": "0.3", "space": "p3", "color": "#b4451f"}, "#5f5d77"),
        ({"type": "alpha", "value": "{half} - 0.3", "space": "srgb"}, "#33669933"),
    ],
)
def test_colour_modifiers(modify, expected):
    report = checked({"x": studio("{ink}", **modify), "y": {"value": "{x}"}} | KNOWN)
    assert report.themes[0].tokens["y"].color.hex == expected
    assert "modify" not in exported(report, "dtcg")


@pytest.mark.parametrize(
    "node",
    [
        studio("#000", type="spin", value="0.5", space="srgb"),
        studio("#000", type="lighten", value="5", space="srgb"),
        studio("#000", type="lighten", value="{gone}", space="srgb"),
        studio("#000", type="lighten", value="0.5", space="cmyk"),
        studio("#000", type="mix", value="0.5", space="srgb"),
        studio("{now}", type="darken", value="0.5", space="srgb"),
    ],
)
def test_a_modifier_that_cannot_be_applied_is_an_error(node):
    assert not checked(KNOWN | {"x": node}).check.passed


def test_a_design_tools_line_height_and_bare_length_are_pixels():
    tokens = {
        "n": {"value": 24, "type": "number"},
        "gap": {"value": 16, "type": "dimension"},
        "lh": {"value": 24, "type": "lineHeights"},
        "t": {"value": {"lineHeight": "{n}"}, "type": "typography"},
    }
    found = variables(checked(tokens))
    assert (found["gap"], found["lh"], found["t-line-height"]) == ("16px", "24px", "24px")


@pytest.mark.parametrize(
    ("name", "expected", "warned"),
    [
        (
            "everyday-css",
            {"cur": "currentColor", "mix": "oklab(0 0 0 / 0.1)", "auto": "auto", "r": "25px"},
            "",
        ),
        ("line-height-seven", {"t-line-height": "7"}, "t"),
        (
            "sd-1600-family",
            {"face-sans-main": '"Source Sans 3"', "h-font-family": "var(--face-sans-main)"},
            "",
        ),
        ("sd-dimension-rem", {"gap": "1.5rem"}, "gap"),
        (
            "sdt-305-lh",
            {"lh": "1.3", "t-letter-spacing": "0.02em", "t-paragraph-spacing": "8px"},
            "",
        ),
        ("spec-leniency", {"c-grey": "oklch(0.7 0 none)"}, "c.h360 c.hex8 c.hexwrong d d w"),
    ],
)
def test_cases(name, expected, warned):
    report = case(name)
    assert expected.items() <= variables(report).items()
    warnings = [each for each in said(report, Severity.WARNING) if each.technique != "token.type"]
    assert sorted(each.location.quote for each in warnings) == warned.split()


def test_the_case_of_quoted_values():
    found = variables(case("quoted-css-values"))
    assert [name for name, css in found.items() if css.startswith('"')] == ["one"]
    assert (found["ratio"], found["fluid"]) == ("16/9", "clamp(1rem, 2vw, 2rem)")
