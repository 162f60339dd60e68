"""`strict` takes DTCG 2025.10, and so whatever vellum exports as that."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support import require
from tests.tokens.designs import BASE, token
from tests.tokens.everyday import KNOWN, TOKENS, VALUES, checked, exported, variables
from vellum.core.checks.finding import Severity
from vellum.core.storage.files import Files
from vellum.desks.color import SPACES
from vellum.desks.tokens.contract import check_given

PX = {"value": 2, "unit": "px"}


def blockers(report):
    return [finding for finding in report.findings if finding.severity == Severity.BLOCKER]


def assert_round_trip(report):
    text = exported(report, "dtcg")
    again = checked(text, "strict")
    assert exported(again, "dtcg") == text
    assert exported(again) == exported(report)


def test_strict_takes_the_standard():
    standard = {
        "ink": token("color", {"colorSpace": "oklch", "components": [0.5, 0, "none"]}),
        "line": {"$type": "dimension", "$root": {"$value": PX}, "same": {"$value": "{line.$root}"}},
        "more": {"$extends": "{line}"},
        "link": {"$ref": "#/ink"},
        "light": token("number", {"$ref": "#/ink/$value/components/0"}),
        "wait": token("duration", {"value": 1, "unit": "s"}),
    }
    report = checked(BASE | standard, "strict")
    assert report.findings == ()
    expected = {"more": "2px", "link": "var(--ink)", "light": "0.5", "wait": "1s"}
    assert expected.items() <= variables(report).items()


@pytest.mark.parametrize(
    "node",
    [
        *(token("color", raw) for raw in ("currentColor", "inherit", {"r": 0, "g": 0, "b": 0})),
        *(token("dimension", raw) for raw in ("calc(1px)", "auto", {"value": 1, "unit": "vw"})),
        token("fontWeight", "Bold Italic"),
        token("color", "#000") | {"alpha": 0.5},
        token("color", "#000", extensions={"studio.tokens": {"modify": {"type": "alpha"}}}),
    ],
)
def test_strict_takes_no_more(node):
    [finding] = blockers(checked(BASE | {"x": node}, "strict"))
    assert finding.location.quote == "x"


def test_only_what_the_standard_cannot_say_is_marked_and_the_mark_is_reported():
    text = exported(checked(BASE | KNOWN), "dtcg")
    warned = [finding.location.quote for finding in checked(text, "strict").findings]
    assert sorted(warned) == ["fluid", "now", "own"]


def test_the_mark_relaxes_no_contrast():
    mark = {"vellum": {"notation": "open"}}
    for value in ("silver", "currentColor"):
        text = {"color.text.default": token("color", value, extensions=mark)}
        assert blockers(checked(BASE | text, "strict"))


def test_every_everyday_value_goes_round():
    assert_round_trip(checked(BASE | TOKENS))


_SHARE = st.floats(0, 1) | st.just("none")
_COLOR = st.builds(
    lambda space, parts, alpha: {"colorSpace": space, "components": parts, "alpha": alpha},
    st.sampled_from(sorted(SPACES)),
    st.lists(_SHARE, min_size=3, max_size=3),
    st.floats(0, 1),
) | st.sampled_from(["{ink}", "{now}", "tomato", "light-dark(red, {ink})"])
_LENGTH = st.builds(
    lambda amount, unit: {"value": amount, "unit": unit},
    st.floats(0, 99),
    st.sampled_from(["px", "rem", "em", "%", "vw", "dp"]),
) | st.sampled_from([0, "4", "{gap}", "{fluid}", "{gap} / 3", "{fluid} * 2", "{bare}"])
_FAMILY = st.sampled_from(["{face}", "{name}", "'A, B'", "A, B", ["A, B", "C"], "var(--f)"])
_WEIGHT = st.sampled_from([400, "Bold", "Light Italic", "{slant}"])
_STYLE = st.fixed_dictionaries(
    {"fontFamily": _FAMILY, "fontSize": _LENGTH},
    optional={
        "fontWeight": _WEIGHT,
        "lineHeight": _LENGTH | st.sampled_from([1.5, 7, "120%", "AUTO"]),
        "letterSpacing": _LENGTH,
        "paragraphSpacing": _LENGTH,
        "textCase": st.just("uppercase"),
    },
)
_SHADOW = st.fixed_dictionaries({"color": _COLOR}, optional={"x": _LENGTH, "blur": _LENGTH})
_RAW = {
    "color": _COLOR,
    "dimension": _LENGTH | st.just("1px {gap}"),
    "lineHeights": _LENGTH,
    "fontFamily": _FAMILY,
    "fontWeight": _WEIGHT,
    "typography": _STYLE,
    "shadow": _SHADOW | st.lists(_SHADOW | st.just("0 0 {now}"), max_size=2) | st.just("none"),
    "strokeStyle": st.builds(lambda dashes: {"dashArray": dashes}, st.lists(_LENGTH, max_size=2)),
    "string": st.sampled_from(["{name}", "{gap}", "Hi, {name}!", 3, True, ["a", "{ink}"]]),
}
_NODE = st.one_of(
    *(st.builds(token, st.just(kind), raw) for kind, raw in _RAW.items()),
    *(st.builds(lambda v, k=kind: {"type": k, "value": v}, raw) for kind, raw in _RAW.items()),
    st.sampled_from([token(kind, raw) for kind, raw, *_ in VALUES]),
)
_OTHERS = {
    "name": {"value": "Exo 2"},
    "bare": {"value": 3},
    "slant": token("fontWeight", "Bold Italic"),
}


@given(st.dictionaries(st.sampled_from(["a", "g.$root", "g.b"]), _NODE, min_size=1))
def test_the_export_of_any_design_passes_strict_and_exports_the_same(tokens):
    report = checked(BASE | KNOWN | _OTHERS | tokens)
    assume(report.check.passed)
    assert_round_trip(report)


@pytest.mark.parametrize(
    "system",
    [
        *("adobe-spectrum", "figma-sds", "github-primer"),
        *("ibm-carbon", "microsoft-fluent", "shopify-polaris"),
    ],
)
def test_every_value_of_a_real_system_is_read_and_goes_round(system):
    folder = require(os.environ.get("VELLUM_TEST_NODE"), "VELLUM_TEST_NODE")
    resolver = Path(folder, "node_modules/dtcg-examples", f"{system}.resolver.json")
    report = check_given(Files(Path()), [resolver])
    assert all(each.value for theme in report.themes for each in theme.tokens.values())
    first = report._replace(themes=[report.themes[0]._replace(name="", contexts={})], findings=())
    text = exported(first, "dtcg")
    # Its groups have other names than a design's, and that is not a matter of notation.
    again = checked(text, "strict")
    assert [each.issue for each in again.themes[0].findings if each in blockers(again)] == []
    assert json.loads(exported(again._replace(findings=()), "dtcg")) == json.loads(text)
