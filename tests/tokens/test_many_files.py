"""Overriding files, Tokens Studio folders, JSON5, Figma's export, modes and groups."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import shared
from tests.tokens import systems
from tests.tokens.systems import color, length, mode, read, said, values, variable
from vellum.core.checks.finding import Severity
from vellum.core.formats.json5 import as_json
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_given
from vellum.desks.tokens.model import Profile


def case(name):
    return check_given(Files(Path()), [shared("cases") / "tokens" / name / "tokens.json"])


def one(project, tokens, **options):
    return read(project, {"in.json": tokens}, "in.json", **options)


def test_the_later_file_wins_and_a_note_counts_what_it_overrode(empty):
    files = {"a.json": {"x": color("#111"), "y": color("{x}")}, "b.json": {"x": color("#222")}}
    assert values(read(empty, files, "b.json", "a.json"), "y") == {"": "#111111"}
    report = read(empty, files)
    assert values(report, "y") == {"": "#222222"}
    (note,) = said(report, "override")
    assert note.severity is Severity.NOTE
    assert "overrides 1 token of" in note.issue


def test_a_light_and_a_dark_file_get_a_hint(empty):
    files = {f"theme-{name}.json": {"x": color("#111111")} for name in ("light", "dark")}
    (warning,) = said(read(empty, files), "override")
    assert warning.severity is Severity.WARNING
    assert "resolver" in warning.fix


def test_a_token_that_replaces_a_group_is_warned_of(empty):
    report = read(empty, {"a.json": {"x": {"y": color("#111")}}, "b.json": {"x": color("#222")}})
    assert "replaces the group" in said(report, "override")[0].issue


@pytest.mark.parametrize("given", [["."], ["$themes.json"], ["$metadata.json", "core.json"]])
def test_a_studio_folder(empty, given):
    report = read(empty, systems.STUDIO, *given)
    assert list(values(report, "fg").values()) == ["#000000", "#000000", "#ffffff", "#ffffff"]
    assert values(report, "logo")["Day A"] == "#aa0000"
    assert values(report, "logo")["Day B"] == "#0000bb"
    night = report.themes[2]
    assert night.contexts == {"mode": "Night", "brand": "A"}
    assert [name for name, token in night.tokens.items() if token.is_source] == ["black", "white"]
    assert not report.themes[0].tokens["fg"].is_source
    assert len(report.paths) == len(systems.STUDIO)


def test_a_missing_studio_set_is_an_error(empty):
    files = {name: held for name, held in systems.STUDIO.items() if name != "brand/a.json"}
    (error,) = read(empty, files).check.failures
    assert "uses the set brand/a, which is not there" in error.issue
    assert "brand/a" in empty.read("$themes.json").splitlines()[error.location.line - 1]


def test_excluding_tokens_does_not_hide_a_missing_set(empty):
    themes = [{"name": "Day", "selectedTokenSets": {"core": "enabled", "old": "enabled"}}]
    core = {"old": color("#111111"), "new": color("#222222")}
    systems.write(empty, {"in.json": {"core": core, "$themes": themes}})
    done = empty.json("tokens check in.json --exclude old")
    assert done.code == 1
    assert "token.set:old" in done.keys


def test_studio_sets_with_no_themes_all_apply_in_their_order(empty):
    files = systems.STUDIO | {"$themes.json": [], "stray.json": {"logo": color("#123456")}}
    report = read(empty, files)
    assert values(report, "logo") == {"": "#aa0000"}
    assert "stray.json" in said(report, "set")[0].issue


def test_json5(empty):
    report = read(empty, {"in.json5": systems.JSON5}, "in.json5")
    tokens = report.themes[0].tokens
    assert tokens["ink"].description == """The "main" ink, it's dark"""
    assert (values(report, "half"), values(report, "mask")) == ({"": "0.5"}, {"": "255"})
    assert tokens["mask"].place.location().line == 7


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("'half': {}", "given twice"),
        ("x: {$value: Infinity}", "not a number"),
        ("x: {$value: red}", "not valid JSON"),
        ("x: [,]", "not valid JSON"),
        ("x: 'open", "not closed"),
        ("/* open", "not closed"),
    ],
)
def test_bad_json5_is_refused_at_its_line(empty, bad, words):
    text = systems.JSON5.replace("},\n}", f"}},\n{bad}\n}}")
    (error,) = read(empty, {"in.json5": text}, "in.json5").findings
    assert words in error.issue
    assert error.location.line == 8


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.recursive(
        st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    ),
    st.booleans(),
)
def test_any_json_means_the_same_as_json5(value, is_ascii):
    assert json.loads(as_json(json.dumps(value, ensure_ascii=is_ascii), "f")) == value


def test_figmas_files_are_the_modes_of_their_collections(empty):
    report = read(empty, systems.FIGMA)
    assert report.check.passed
    assert list(values(report, "pad").items()) == [("Default", "8px"), ("Compact", "4px")]
    assert [theme.tokens["pad"].value.alias for theme in report.themes] == ["", "n.4"]
    assert not said(report, "override")


def test_a_figma_alias_follows_the_mode_of_its_target(empty):
    def ink(value, alias=None):
        return variable(value, kind="color", alias=alias)

    files = {
        "Brand/Sea.json": mode("Sea", brand=ink("#0000aa")),
        "Brand/Sun.json": mode("Sun", brand=ink("#aaaa00")),
        "Scheme/Dark.json": mode("Dark", link=ink("#ffffff", "elsewhere/white")),
        "Scheme/Light.json": mode("Light", link=ink("#0000aa", "brand")),
    }
    report = read(empty, files, picks=["brand=Sun"])
    assert values(report, "link") == {"Sun Light": "#aaaa00", "Sun Dark": "#ffffff"}


def test_figmas_scopes_say_what_a_variable_is(empty):
    tokens = {
        "round": variable(8, "CORNER_RADIUS", "GAP"),
        "same": variable("{round}", "ALL_SCOPES"),
        "heavy": variable(700, "FONT_WEIGHT"),
        "style": variable("Bold", "FONT_STYLE", kind="string"),
        "faint": variable(40, "OPACITY"),
        "count": variable(3, "ALL_SCOPES"),
    }
    report = one(empty, tokens)
    shown = [values(report, name)[""] for name in tokens]
    assert shown == ["8px", "8px", "700", "700", "0.4", "3"]
    assert report.themes[0].tokens["same"].value.alias == "round"
    assert "1 number" in said(report, "figma")[0].issue


def test_figmas_broken_aliases_are_errors(empty):
    tokens = {"a": variable("{b}", "GAP"), "b": variable("{a}", "GAP"), "c": variable("{z}", "GAP")}
    failures = one(empty, tokens).check.failures
    assert {finding.technique for finding in failures} == {"token.cycle", "token.alias"}


def test_modes_are_themes_and_the_one_like_the_value_is_the_default(empty):
    report = one(empty, systems.MODES | {"card": color("{bg}")})
    assert list(values(report, "card").items()) == [("day", "#ffffff"), ("dark", "#111111")]
    assert not said(report, "modes")


def test_the_value_is_a_theme_of_its_own_if_no_mode_has_it(empty):
    report = one(empty, {"gap": length("4px", **{"$extensions": {"modes": {"wide": "8px"}}})})
    assert values(report, "gap") == {"default": "4px", "wide": "8px"}


@pytest.mark.parametrize(
    "beside",
    [
        {"$extensions": {"com.acme.modes": {"dark": "#000"}}},
        {"$extensions": {"com.acme": {"themes": {"dark": "#000"}}}},
        {"$extensions": {"dark": "#000"}},
        {"darkValue": "#000"},
    ],
)
def test_modes_that_are_not_read_are_warned_of(empty, beside):
    (warning,) = said(one(empty, {"bg": color("#fff", **beside)}), "modes")
    assert warning.severity is Severity.WARNING


def test_modes_give_way_to_a_resolver_and_to_the_strict_profile(empty):
    assert said(one(empty, systems.MODES, profile=Profile.STRICT), "modes")
    report = read(empty, systems.RESOLVED | {"base.json": systems.MODES}, picks=["light"])
    assert set(values(report, "bg").values()) == {"#ffffff"}
    assert len(said(report, "modes")) == 1


def test_primers_overrides_apply_when_their_theme_is_named(empty):
    def overridden(**modes):
        return color("#ffffff", **{"$extensions": {"org.primer.overrides": modes}})

    tokens = {
        "grey": color("#222222"),
        "bg": overridden(dark={"$value": "{grey}"}),
        "fg": overridden(**{"dark": "#eeeeee", "dark-dimmed": "#aaaaaa"}),
    }
    assert "--theme" in said(one(empty, tokens), "modes")[0].fix
    report = one(empty, tokens, picks=["dark-dimmed"])
    assert [values(report, name)["dark-dimmed"] for name in ("bg", "fg")] == ["#222222", "#aaaaaa"]


def test_a_groups_ref_takes_overrides(empty):
    card = {"$type": "dimension", "pad": {"$value": "4px"}, "gap": {"$value": "2px"}}
    report = one(empty, {"card": card, "wide": {"$ref": "#/card", "pad": {"$value": "9px"}}})
    assert [values(report, f"wide.{name}")[""] for name in ("pad", "gap")] == ["9px", "2px"]


def test_a_groups_deprecation_passes_to_its_tokens_and_no_further(empty):
    kept = length("1px", **{"$deprecated": False})
    files = {
        "a.json": {"old": {"$deprecated": "Use new.", "deep": {"a": length("1px")}, "b": kept}},
        "b.json": {"$deprecated": True, "c": length("1px")},
        "c.json": {"d": length("{old.deep.a}")},
    }
    tokens = read(empty, files).themes[0].tokens.values()
    assert [token.notes.get("$deprecated") for token in tokens] == ["Use new.", False, True, None]


def test_the_shared_case_of_source_sets():
    report = case("studio-source-sets")
    assert values(report, "fg") == {"Light": "#111111", "Dark": "#eeeeee"}
    assert [name for name, t in report.themes[1].tokens.items() if not t.is_source] == ["fg"]


def test_the_shared_case_of_figmas_numbers():
    report = case("figma-numbers")
    assert report.check.passed
    assert [values(report, name)[""] for name in ("radius.card", "spacing.md")] == ["8px", "16px"]


def test_the_shared_case_of_modes():
    (failure,) = case("mode-extension").check.failures
    assert "In the theme dark" in failure.issue
    assert "1.18:1" in failure.issue


def test_the_shared_case_of_a_deprecated_group():
    assert case("group-deprecated").themes[0].tokens["old.gap"].notes["$deprecated"] == "Use base."
