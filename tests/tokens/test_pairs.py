"""Which colours are measured on which, at what level, and what is advised."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from tests.tokens.designs import CONFIG, TOKENS, token, tokens_text
from vellum.desks.color import Color
from vellum.desks.contrast import contrast, nearest_passing

GREY = "#929292"
"""3.11:1 on white."""


@pytest.fixture
def check(loose):
    def run(colors, pairs=None, command="check"):
        colors = {"surface.default": "#fff", "text.default": "#111", **colors}
        flat = {f"color.{name}": token("color", value) for name, value in colors.items()}
        return loose(flat, command, {"pairs": pairs or {}})

    return run


def pairs_of(done, name):
    return [pair for pair in done.data["contrast"] if pair["token"] == f"color.{name}"]


def told(done):
    return [(found["technique"], found["severity"]) for found in done.findings]


@pytest.mark.parametrize(
    ("name", "level", "code"),
    [
        *((f"text.{n}", "text", 1) for n in ("muted", "input_placeholder", "link.focus", "a.b")),
        *((f"text.{n}", "text", 1) for n in ("iconLabel", "not-disabled", "enlarged")),
        *((f"text.{n}", "exempt", 0) for n in ("disabled", "disabled.a", "linkDisabled")),
        ("text.large", "large", 0),
        ("text.icon", "non-text", 0),
        ("accent.default", "non-text", 0),
        ("accent.text", "text", 1),
        *((n, "non-text", 0) for n in ("border.input", "icon.muted", "focus.ring")),
        ("border.divider", "exempt", 0),
    ],
)
def test_open_has_wcags_levels(check, name, level, code):
    done = check({name: GREY})
    assert ([pair["level"] for pair in pairs_of(done, name)], done.code) == ([level], code)


@pytest.mark.parametrize(
    ("name", "severity"),
    [
        *((n, "warning") for n in ("border.default", "icon.a", "accent.100", "accent.subtle")),
        *((n, "blocker") for n in ("border.focus", "focus.ring", "accent.default")),
    ],
)
def test_a_guess_at_a_colours_use_only_warns(check, name, severity):
    assert [found["severity"] for found in check({name: "#eee"}).findings] == [severity]
    assert check({name: "#eee"}, {f"color.{name}": {"level": "non-text"}}).code == 1


@pytest.mark.parametrize(
    ("name", "required"),
    [
        *((n, 3) for n in ("muted", "onDarkMuted", "input_placeholder", "disabled.a", "a-Subtle")),
        *((n, 4.5) for n in ("unmuted", "subtlety", "a.b.c", "mutedness", "large")),
    ],
)
def test_under_strict_only_a_whole_quiet_word_lowers_the_threshold(studio, name, required):
    studio.write(TOKENS, tokens_text({f"color.text.{name}": token("color", GREY)}))
    done = studio.json("tokens check")
    assert pairs_of(done, f"text.{name}")[0]["required"] == required
    assert done.code == (required == 4.5)


def test_the_contracts_allowance_is_never_called_a_wcag_pass(studio):
    studio.write(TOKENS, tokens_text({"color.text.muted": token("color", GREY)}))
    [pair] = pairs_of(studio.json("tokens check"), "text.muted")
    assert (pair["ok"], pair["level"], pair["wcag"]) == (True, "quiet", "fail")
    [row] = (row for row in studio.run("tokens check").out.splitlines() if "text.muted" in row)
    assert row.endswith("meets the contract's 3:1, not WCAG's 4.5:1")
    studio.ok("tokens preview --out out")
    assert re.search(r"3\.11:1 meets the contract", studio.read("out/specimen.html"))


def test_a_design_may_set_a_level(studio):
    studio.write(CONFIG, json.dumps({"pairs": {"color.text.*": {"level": "AAA"}}}))
    assert studio.json("tokens check").keys == ["token.contrast-text:color.text.muted"]


@pytest.mark.parametrize(
    ("name", "background"),
    [
        ("text.on-brand", "surface.brand"),
        ("text.onBrand", "brand.default"),
        ("text.on-brand", "brand.$root"),
        ("text.on.brand", "accent.brand"),
        ("text.on-brand-muted", "surface.brand"),
        ("text.on-brand.soft", "bg.brand"),
        ("text.danger.on-strong", "surface.danger.strong"),
        ("text.on-accent", "accent.default"),
        ("accent.on-default", "accent.default"),
        ("text.inverse", "surface.inverted"),
        ("text.reversed", "surface.inverse"),
        ("text.primary-foreground", "surface.primary"),
        ("icon.on-brand", "surface.brand"),
    ],
)
def test_a_name_leads_to_its_background(check, name, background):
    done = check({name: "#f5f5f5", background: "#222"})
    assert [pair["on"] for pair in pairs_of(done, name)] == [f"color.{background}"]
    assert done.findings == []


@pytest.mark.parametrize("others", [{}, {"bg.brand": "#000", "background.brand": "#222"}])
def test_an_unknown_background_is_asked_for_and_no_colour_is_offered(check, empty, others):
    [finding] = check({"text.on-brand": "#f5f5f5", **others}).findings
    assert "Name its background under `pairs`" in finding["fix"]
    assert "#" not in finding["fix"]
    empty.run("tokens preview in.json --out out")
    assert "try #" not in empty.read("out/specimen.html")
    passing = check({"text.on-brand": "#111", **others})
    assert told(passing) == [("token.contrast-unmeasured", "warning")]


@pytest.mark.parametrize("name", ["text.white", "text.brand-foreground"])
def test_text_that_vanishes_on_the_surface_is_not_recoloured(check, name):
    [finding] = check({name: "#fafafa"}).findings
    assert finding["severity"] == "blocker"
    assert "Name its background under `pairs`" in finding["fix"]
    assert "#" not in finding["fix"]


def test_the_most_specific_pattern_applies_whatever_the_order(check):
    colors = {"surface.raised": "#eee", "text.logo": "#eee", "text.disabled": "#eee"}
    pairs = {
        "color.text.logo": {"level": "exempt"},
        "color.text.*": {"on": "color.surface.{default,raised}", "level": "AAA"},
        "color.t**": {"level": "large"},
    }
    done = check(colors, pairs)
    assert [pair["required"] for pair in pairs_of(done, "text.default")] == [7, 7]
    assert {pair["wcag"] for pair in pairs_of(done, "text.disabled")} == {"exempt"}
    assert done.code == 0


def test_a_background_may_repeat_what_a_wildcard_matched(check):
    colors = {"tag.a.fg": "#fff", "tag.a.bg": "#000", "tag.b.fg": "#fff"}
    done = check(colors, {"color.tag.*.fg": "color.tag.$1.bg"})
    assert [pair["ratio"] for pair in pairs_of(done, "tag.a.fg")] == [21]
    assert done.keys == ["token.contrast-unmeasured:color.tag.b.fg"]


@pytest.mark.parametrize(
    ("pairs", "rule"),
    [
        ({"colour.text.*": "color.surface.default"}, "pair"),
        ({"color.text.default": ["color.surface.default", "bg.*"]}, "pair"),
        ({"color.text.default": {"on": "color.surface.default", "over": "gone"}}, "role"),
        *(({"color.text.default": bad}, "json") for bad in ([], 3, None, {"level": "AAAA"})),
        *(({"color.text.default": bad}, "json") for bad in ({"onto": "a"}, {"on": []}, "a{b")),
        ({"color.*.default": "color.$2"}, "json"),
        ({"*a*a*a*a*a*": "color.surface.default"}, "json"),
    ],
)
def test_a_pair_that_says_nothing_usable_is_an_error(check, pairs, rule):
    done = check({}, pairs)
    assert (done.code, f"token.{rule}" in done.techniques) == (1, True)


def test_advice_passes_on_every_background_or_says_that_none_does(check):
    both = {"color.text.default": ["color.surface.default", "color.surface.raised"]}
    [finding] = check({"text.default": "#999", "surface.raised": "#ccc"}, both).findings
    better = re.search("#[0-9a-f]{6}", finding["fix"])[0]
    assert check({"text.default": better, "surface.raised": "#ccc"}, both).code == 0
    [finding] = check({"surface.raised": "#333"}, both).findings
    assert "No colour of its hue passes on all" in finding["fix"]


_greys = st.integers(0, 255).map(lambda n: Color.from_hex("#" + f"{n:02x}" * 3))


@given(_greys, st.lists(st.tuples(_greys, st.sampled_from([3.0, 4.5])), min_size=1, max_size=3))
def test_a_colour_is_offered_exactly_when_there_is_one(color, demands):
    def passes(each):
        return all(contrast(each, surface) >= needed for surface, needed in demands)

    better = nearest_passing(color, tuple(demands))
    every = (Color.from_hex("#" + f"{n:02x}" * 3) for n in range(256))
    assert passes(better) if better else not any(map(passes, every))


def test_a_translucent_background_needs_what_is_under_it(check):
    colors = {"surface.veil": "#00000080", "text.on-veil": "#000"}
    assert told(check(colors)) == [("token.contrast-unmeasured", "warning")]
    named = check(colors, {"color.text.on-veil": "color.surface.veil"})
    assert told(named) == [("token.surface", "blocker")]
    over = check(colors, {"color.text.on-veil": {"over": "color.surface.default"}})
    assert pairs_of(over, "text.on-veil")[0]["ratio"] == pytest.approx(21 / 4.0041, abs=1e-3)


def test_every_theme_is_measured(empty):
    def theme(surface):
        return {"bg": token("color", surface), "fg": token("color", "#111")}

    contexts = {"light": [theme("#fff")], "dark": [theme("#000")]}
    resolver = {
        "version": "2025.10",
        "modifiers": {"theme": {"contexts": contexts, "default": "light"}},
        "resolutionOrder": [{"$ref": "#/modifiers/theme"}],
    }
    empty.write("a.resolver.json", json.dumps(resolver))
    empty.write("tokens.config.json", '{"pairs": {"f*": "bg"}}')
    assert empty.json("tokens check a.resolver.json").keys == ["token.contrast-text:fg@dark"]


def test_a_long_report_shows_what_falls_short(check, empty):
    check({f"text.t{n}": "#111" for n in range(70)} | {"text.pale": "#eee"})
    short, whole = (empty.run(f"tokens check in.json {flag}").out for flag in ("", "--all"))
    assert (short.count(" Aa ") + short.count("\nAa "), "72 pairs: 71 pass" in short) == (1, True)
    assert "color.text.t69" in whole


@pytest.mark.parametrize(
    ("case", "failing"),
    [
        ("quiet-text-threshold", {"text.muted", "text.placeholder", "text.on-subtle"}),
        ("on-colour-advice", set()),
        ("accent-pair", {"accent.on-default"}),
        ("one-pair-only", {"text.default"}),
    ],
)
def test_the_shared_cases(empty, case, failing):
    path = shared("cases") / "tokens" / case / "tokens.json"
    done = empty.json("tokens check", path)
    assert {key.partition(":color.")[2] for key in done.keys} == failing
    assert empty.run("tokens build --out out", path).code == done.code == bool(failing)
