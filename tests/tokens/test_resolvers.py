"""The DTCG resolver, and picking among its themes."""

import os
from pathlib import Path

import pytest

from tests.support import shared
from tests.tokens.systems import RESOLVED, RESOLVER, color, length, read, ref, said, values, write
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.checks.finding import Severity
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_given
from vellum.desks.tokens.read import notation


def changed(**members):
    resolver = {key: value for key, value in (RESOLVER | members).items() if value is not None}
    return RESOLVED | {"ds.resolver.json": resolver}


def sourced(*sources, **more):
    return changed(sets={"base": {"sources": list(sources)}, **more})


def ordered(*entries):
    return changed(resolutionOrder=list(entries))


def test_each_combination_is_a_theme_and_aliases_resolve_after_merging(empty):
    report = read(empty, RESOLVED, "ds.resolver.json")
    assert list(values(report, "card").items()) == [
        ("light roomy", "#ffffff"),
        ("light tight", "#ffffff"),
        ("dark roomy", "#000000"),
        ("dark tight", "#000000"),
    ]
    assert list(values(report, "gap").values()) == ["4px", "2px", "4px", "2px"]
    assert [theme.is_default for theme in report.themes] == [True, False, False, False]
    assert list(report.themes[3].contexts.items()) == [("theme", "dark"), ("size", "tight")]
    assert [Path(path).name for path in report.paths] == list(RESOLVED)
    assert not said(report, "override")


@pytest.mark.parametrize("given", [["."], sorted([*RESOLVED, "package.json"])])
def test_it_is_found_in_a_folder_or_among_a_shells_files(empty, given):
    report = read(empty, RESOLVED | {"package.json": {"name": "ds"}}, *given)
    assert values(report, "bg")["light roomy"] == "#ffffff"
    assert all(finding.severity is Severity.NOTE for finding in report.findings)


def test_a_file_that_it_does_not_name_is_warned_of(empty):
    report = read(empty, RESOLVED | {"x.json": {"x": color("#111")}}, "ds.resolver.json", "x.json")
    assert "does not name" in said(report, "resolver")[0].issue


def test_two_resolvers_are_not_guessed_between(empty):
    with pytest.raises(VellumError, match="several resolvers"):
        read(empty, RESOLVED | {"other.resolver.json": RESOLVER})


def test_inline_entries_pointers_and_overrides(empty):
    files = ordered(
        {"type": "set", "name": "own", "sources": [ref("#/sets/base"), ref("a%20b/c.json#/x~1y")]},
        ref("#/modifiers/theme", default="dark"),
        {
            "type": "modifier",
            "name": "size",
            "contexts": {"s": [], "l": [ref("a b/c.json#/x~1y", pad=length("9px"))]},
        },
    )
    report = read(empty, files | {"a b/c.json": {"x/y": {"pad": length("1px")}}})
    assert report.check.passed
    assert report.themes[0].name == "dark s"
    assert list(values(report, "pad").values()) == ["1px", "9px", "1px", "9px"]


def test_a_set_in_another_file_takes_its_paths_from_there(empty):
    files = changed(sets={"base": ref("lib/sets.json#/main")})
    files["lib/sets.json"] = {"main": {"sources": [ref("../base.json"), ref("more.json")]}}
    files["lib/more.json"] = {"gap": length("7px")}
    assert values(read(empty, files), "gap")["light roomy"] == "7px"


def modifier(**members):
    return changed(modifiers=RESOLVER["modifiers"] | {"theme": members})


INLINE = {"type": "set", "name": "a", "sources": []}
CHAIN = {f"s{n}": ref(f"#/sets/s{n + 1}") for n in range(40)} | {"s40": {"sources": []}}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (changed(version=None), "no `version`"),
        (changed(version="2031.1"), "is not “2025.10”"),
        (changed(resolutionOrder=None), "no `resolutionOrder`"),
        (changed(sets=[]), "sets is not an object"),
        (changed(sets={"base": {}}), "no `sources`"),
        (ordered(), "lists nothing"),
        (ordered("base"), "is not an object"),
        (ordered({"sources": []}), "neither a named set"),
        (ordered(INLINE, INLINE), "a second set"),
        (ordered(ref("#/sets/bass")), "which does not exist"),
        (modifier(contexts={}), "no `contexts`"),
        (modifier(contexts={"a": [], "b": "dark.json"}), "not a list of sources"),
        (modifier(contexts={"a": [], "b": []}, default="c"), "not one of the modifier's"),
        (sourced(ref("#/modifiers/theme")), "refers to a modifier"),
        (sourced(ref("#/resolutionOrder/0")), "points into"),
        (sourced(ref("#/sets/base")), "its own set"),
        (sourced(ref("#/sets/base/sources/0")), "back to itself"),
        (sourced(ref("ds.resolver.json")), "a whole resolver"),
        (sourced(ref("base.json#/bg")), "one token"),
        (sourced(ref("https://tokens.invalid/base.json")), "remote address"),
        (sourced(ref(4)), "not a path"),
        (sourced(ref("#/sets/s0"), **CHAIN), "limit of 32"),
    ],
)
def test_a_faulty_resolver_is_refused_in_words_that_name_it(empty, files, words):
    report = read(empty, files)
    assert not report.themes
    assert any(words in finding.issue for finding in report.check.failures)
    assert all("resolver" in finding.issue for finding in report.findings)


def test_a_missing_source_names_the_resolvers_line(empty):
    (finding,) = read(empty, sourced(ref("base.json"), ref("gone.json"))).findings
    assert finding.location.file.endswith("ds.resolver.json")
    assert "gone.json" in empty.read("ds.resolver.json").splitlines()[finding.location.line - 1]


def test_a_misspelt_default_is_warned_of(empty):
    report = read(empty, modifier(contexts={"a": [], "b": []}, defualt="b"))
    assert "default" in said(report, "resolver")[0].fix


def test_a_set_that_is_left_out_is_an_error_only_if_it_is_needed(empty):
    spare = {"sources": [{"ink": color("#111111")}]}
    (warning,) = said(read(empty, sourced(ref("base.json"), spare=spare)), "resolver")
    assert warning.severity is Severity.WARNING
    (error,) = read(empty, sourced({"text": color("{ink}")}, spare=spare)).check.failures
    assert "sets/spare" in error.issue
    assert "text refers to ink" in error.issue


@pytest.mark.parametrize(
    ("picks", "names"),
    [
        (["dark tight"], ["dark tight"]),
        (["Dark"], ["dark roomy", "dark tight"]),
        (["theme=dark", "size=tight"], ["dark tight"]),
        (["theme=dark,size=tight"], ["dark tight"]),
        (["dark", "light", "roomy"], ["light roomy", "dark roomy"]),
        (["dark tight", "light roomy"], ["light roomy", "dark tight"]),
    ],
)
def test_picking_themes(empty, picks, names):
    themes = read(empty, RESOLVED, picks=picks).themes
    assert [theme.name for theme in themes] == names
    assert [theme.name for theme in themes if theme.is_default] == names[:1]


@pytest.mark.parametrize("verb", ["check", "build", "preview", "import --out one.json"])
def test_a_wrong_pick_lists_the_choices(empty, verb):
    write(empty, RESOLVED)
    done = empty.run(f"tokens {verb} ds.resolver.json --theme dusk")
    assert done.code == 2
    assert "theme is dark or light; size is roomy or tight" in " ".join(done.err.split())


def test_import_takes_one_theme(empty):
    write(empty, RESOLVED)
    assert empty.run("tokens import ds.resolver.json --out one.json --theme dark").code == 2
    empty.ok("tokens import ds.resolver.json --out one.json --theme dark --theme tight")
    assert values(read(empty, {}, "one.json"), "card") == {"": "#000000"}


def test_too_many_themes_can_still_be_picked_from(empty):
    many = {"contexts": {f"c{n}": [] for n in range(20)}}
    files = changed(modifiers={"theme": many, "size": many})
    with pytest.raises(LimitError, match="limit of 256"):
        read(empty, files)
    assert len(read(empty, files, picks=["size=c3"]).themes) == 20
    with pytest.raises(VellumError, match="more than one thing"):
        read(empty, files, picks=["c3"])


def test_a_finding_in_many_themes_is_said_once(empty):
    files = RESOLVED | {"dark.json": {"bg": color("#00000z")}}
    files["base.json"] = RESOLVED["base.json"] | {"odd": color("{nothing}")}
    report = read(empty, files)
    assert sorted(finding.issue.partition(":")[0] for finding in report.check.failures) == [
        "In all 4 themes",
        "In every theme with theme=dark",
    ]
    assert len(read(empty, files, picks=["light"]).check.failures) == 1


def test_themes_share_the_tokens_that_come_out_the_same(empty):
    light, light_tight, dark, _ = read(empty, RESOLVED).themes
    assert light.tokens["card"] is light_tight.tokens["card"]
    assert light.tokens["gap"] is dark.tokens["gap"]
    assert light.tokens["card"].value != dark.tokens["card"].value


def test_an_alias_that_holds_in_one_theme_may_be_broken_in_another(empty):
    files = modifier(contexts={"a": [{"ink": color("#111111")}], "b": []})
    files["base.json"] = {"text": color("{ink}")}
    (error,) = read(empty, files).check.failures
    assert error.issue.startswith("In every theme with theme=b: text refers to ink")


def test_the_shared_case():
    report = check_given(Files(Path()), [shared("cases") / "tokens/resolver-two-themes"])
    assert values(report, "bg") == {"light": "#ffffff", "dark": "#000000"}
    assert values(report, "gap") == {"light": "4px", "dark": "4px"}


def example(name, *picks):
    folder = Path(os.environ.get("VELLUM_TEST_NODE", ""), "node_modules/dtcg-examples")
    if not folder.is_dir():
        pytest.skip("dtcg-examples is not installed: see VELLUM_TEST_NODE")
    return check_given(Files(Path()), [folder / f"{name}.resolver.json"], picks=picks)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("adobe-spectrum", 4),
        ("figma-sds", 2),
        ("github-primer", 12),
        ("ibm-carbon", 4),
        ("microsoft-fluent", 2),
        ("shopify-polaris", 1),
    ],
)
def test_real_resolvers_load(name, count):
    report = example(name)
    assert len(report.themes) == count
    assert not said(report, "resolver")
    assert not said(report, "alias")


@pytest.mark.parametrize("name", ["github-primer", "adobe-spectrum"])
def test_a_real_theme_is_the_same_alone_as_among_the_others(name):
    def outcome(theme):
        tokens = [(t.name, t.value, t.notes, t.place.location()) for t in theme.tokens.values()]
        return tokens, theme.findings

    last = example(name).themes[-1]
    (alone,) = example(name, last.name).themes
    assert outcome(alone) == outcome(last)


def test_apples_resolver_is_refused_for_its_two_faults():
    report = example("apple-hig")
    (left_out,) = said(report, "resolver")
    assert "sets/typography" in left_out.issue
    assert "font.design.default" in left_out.issue
    untyped = [f for f in report.check.failures if f.technique == notation.token_type.id]
    assert len(untyped) == 17
    assert not said(report, "alias")
