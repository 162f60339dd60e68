"""What Tokens Studio and Style Dictionary write, and the standard does not."""

import pytest

from tests.tokens.everyday import checked, exported, variables
from vellum.core.checks.finding import Severity


def old(kind, value, **others):
    return {"type": kind, "value": value, **others}


def issues(report, severity=Severity.WARNING):
    return [finding.issue for finding in report.findings if finding.severity == severity]


@pytest.mark.parametrize(
    ("written", "css"),
    [
        ("{gap} * {scale}", "8px"),
        ("{gap} / {scale}", "2px"),
        ("{gap} + 2", "6px"),
        ("{gap} ^ {scale}", "16px"),
        ("{double} * {double}", "64px"),
        ("{scale} * 1rem", "2rem"),
        ("{real} * {scale}", "6rem"),
        ("{real} / {scale}", "1.5rem"),
        ("{gap} {gap} * {scale}", "4px 8px"),
        ("{gap} + 1rem", "calc(var(--gap) + 1rem)"),
        ("{gap} * {scale} + 1rem", "calc(4px * 2 + 1rem)"),
    ],
)
def test_a_supplied_unit_gives_way_in_a_sum(written, css):
    values = {"gap": "4", "scale": 2, "real": "3rem", "double": "{gap} * 2", "sum": written}
    assert variables(checked({n: old("spacing", v) for n, v in values.items()}))["sum"] == css


def test_written_units_are_not_multiplied():
    values = {"a": "4px", "b": "{a}", "c": "{a} * {b}"}
    report = checked({name: old("spacing", value) for name, value in values.items()})
    assert "both have a unit" in issues(report, Severity.BLOCKER)[0]


def test_style_dictionary_sizes_are_rem_also_in_sums():
    tokens = {"a": old("fontSize", "0.75"), "b": old("dimension", "2")}
    found = variables(checked(tokens | {"c": old("dimension", "{a} * {b} + 1")}))
    assert [found[name] for name in "abc"] == ["0.75rem", "2rem", "2.5rem"]
    assert variables(checked(tokens | {"c": old("spacing", "1")}))["b"] == "2px"


@pytest.mark.parametrize(
    ("kind", "value", "css"),
    [
        ("time", "200", "200ms"),
        ("time", "1s", "1s"),
        ("asset", "fonts/a b.ttf", 'url("fonts/a b.ttf")'),
        ("asset", "url(a.png)", 'url("a.png")'),
        ("asset", 'a");}', 'url("a\\22 )\\3b \\7d ")'),
        ("content", "home", '"home"'),
        ("content", "\\E63D", '"\\e63d "'),
        ("html", "&#xE63D;", '"\\e63d "'),
        ("boolean", "true", "true"),
        ("text", "$5 for $a.b", '"\\24 5 for \\24 a.b"'),
        ("other", "5", "5"),
        ("paragraphIndent", "8", "8px"),
        ("textCase", "TITLE", "capitalize"),
        ("textDecoration", "strikethrough", "line-through"),
        ("textDecoration", "underline dotted", "underline dotted"),
    ],
)
def test_a_tools_own_type_is_known(kind, value, css):
    report = checked({"a": old(kind, value)})
    assert variables(report)["a"] == css
    assert not issues(report)


def test_an_asset_among_other_css():
    tokens = {"a": old("asset", "a.png"), "b": old("other", "{a} no-repeat")}
    found = variables(checked(tokens | {"c": old("other", "url({a})")}))
    assert [found["b"], found["c"]] == ["var(--a) no-repeat", 'url("a.png")']


def test_members_get_css_words_and_units():
    style = old("typography", {"textCase": "small_caps", "textDecoration": "strikethrough"})
    report = checked({"a": style, "b": old("composition", {"paddingTop": "8", "opacity": "1"})})
    found = variables(report)
    assert (found["a-text-case"], found["a-text-decoration"]) == ("small-caps", "line-through")
    assert (found["b-padding-top"], found["b-opacity"]) == ("8px", "1")
    assert any("`text-transform` does not take" in issue for issue in issues(report))


@pytest.mark.parametrize(
    ("kind", "value", "said"),
    [("size", "2", "2 is exported without a unit"), ("textCase", "loud", "does not take")],
)
def test_what_a_browser_may_ignore_gets_a_warning(kind, value, said):
    [issue] = issues(checked({"a": old(kind, value)}))
    assert said in issue


def test_style_dictionary_deprecation_reaches_the_exports():
    tokens = {
        "a": old("color", "#f00", deprecated=True, deprecated_comment="use b"),
        "b": old("color", "#00f", deprecated=False, deprecated_comment="not yet"),
        "c": {"deprecated": "use a", "d": old("color", "#0f0")},
    }
    css = exported(checked(tokens), "css")
    assert "use b" in css
    assert "use a" in css
    assert "not yet" not in css


def test_old_aliases_are_read():
    tokens = {"c": {"red": old("color", "#f00")}, "a": old("color", "$c.red")}
    found = variables(checked(tokens | {"b": old("color", "rgba($c.red, 0.2)")}))
    assert (found["a"], found["b"]) == ("var(--c-red)", "#ff000033")
    [issue] = issues(checked(tokens | {"b": old("color", "$c.rde")}), Severity.BLOCKER)
    assert "refers to c.rde, which does not exist" in issue
