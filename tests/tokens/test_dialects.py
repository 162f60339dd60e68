import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tokens.designs import token
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_files
from vellum.desks.tokens.export.formats import FORMATS, Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.pages.specimen import specimen
from vellum.desks.tokens.read.kinds import MEMBERS, STUDIO_KINDS, TYPES

BLUE = token("color", {"colorSpace": "srgb", "components": [0, 0.4, 0.8]})


def values(built, flat):
    return {k: v for k, v in json.loads(built(flat, "json")).items() if k != "$vellum"}


@pytest.mark.parametrize(
    ("kind", "raw", "expected"),
    [
        ("color", {"colorSpace": "oklch", "components": [1, 0, 0]}, "oklch(1 0 0)"),
        ("color", {"colorSpace": "hsl", "components": ["none", 0, 50]}, "hsl(none 0% 50%)"),
        ("color", {"colorSpace": "srgb", "components": [1, 0, 0], "alpha": 0}, "#ff000000"),
        ("color", {"colorSpace": "srgb", "components": [0.5, 0, 0]}, "color(srgb 0.5 0 0)"),
        ("color", "rebeccapurple", "#663399"),
        ("color", "hsl(120, 100%, 25%)", "hsl(120 100% 25%)"),
        ("color", "#f008", "#ff000088"),
        ("dimension", {"value": 1, "unit": "px"}, "1px"),
        ("duration", {"value": 0, "unit": "ms"}, "0ms"),
        ("spacing", "(4 + 2px) * 2 - -1", "13px"),
        ("spacing", "0 -4px 1rem / 2", "0px -4px 0.5rem"),
        ("fontWeights", "Semi Bold", 600),
        ("lineHeights", "150%", 1.5),
        ("lineHeights", "24px", "24px"),
        ("fontFamily", "'A, B', Inter , serif", '"A, B", "Inter", serif'),
        ("strokeStyle", {"dashArray": ["1px", "2px"], "lineCap": "round"}, "dashed"),
        ("gradient", [{"color": "#000", "position": 0.25}], "#000000 25%"),
    ],
)
def test_notations(built, kind, raw, expected):
    assert values(built, {"x": token(kind, raw)})["x"] == expected


@pytest.mark.parametrize(
    ("rule", "node"),
    [
        *(
            ("unsupported", token("dimension", maths))
            for maths in ("2px ^ 3", "twice(4.5)", "1rem + 2s", "4 / 0", "2px * 2px", "calc(1px")
        ),
        ("unsupported", {"$ref": "other.json#/blue"}),
        ("unsupported", {"$extends": "other.json#/group"}),
        ("alias", {"$extends": "{blue}"}),
        ("alias", token("number", {"$ref": "#/blue/$value/components/9"})),
        ("alias", token("color", "rgba({gone}, 0.5)")),
        ("cycle", {"$ref": "#/x"}),
        ("cycle", {"$extends": "{x}"}),
        ("cycle", {"a": {"$extends": "{x.b}"}, "b": {"$extends": "{x.a}"}}),
        ("cycle", {"a": {"$extends": "{x}"}}),
        ("type", {"$value": "#fff"}),
        ("color", token("color", {"colorSpace": "srgb", "components": [255, 0, 0]})),
        ("color", token("color", {"colorSpace": "cmyk", "components": [0, 0, 0]})),
        ("color", token("color", "currentColour")),
    ],
)
def test_what_is_not_evaluated_is_an_error(loose, rule, node):
    done = loose({"blue": BLUE, "x": node})
    assert done.code == 1
    assert f"token.{rule}" in done.techniques


def test_a_type_comes_from_the_alias_target_and_then_the_group_but_not_a_sibling(loose, built):
    size = {
        "font": {"$type": "dimension", "a": {"$value": "1px"}},
        "font-scale": {"b": {"$value": 2}},
    }
    assert loose({"size": size}).keys == ["token.type:size.font-scale.b"]
    group = {"$type": "dimension", "alias": {"$value": "{blue}"}}
    assert values(built, {"blue": BLUE, "g": group})["g-alias"] == "#0066cc"


def test_pointers(built):
    red = {"colorSpace": "srgb", "components": [{"$ref": "#/c/$value/components/2"}, 0, 0]}
    found = values(
        built,
        {
            "a/b": BLUE,
            "c": {"$ref": "#/a~1b"},
            "d": token("color", red),
            "e": token("color", {"$ref": "#/d/$value"}),
            "g.$root": token("color", "{e}"),
            "h": {"$value": "{g.$root}"},
            "i": {"$ref": "#/g"},
        },
    )
    assert found == {**dict.fromkeys(["a-b", "c"], "#0066cc"), **dict.fromkeys("deghi", "#cc0000")}


def test_extends_merges_deeply_and_local_tokens_win_whole(built):
    base = {"$type": "number", "a": {"$value": 1}, "in": {"b": {"$value": 2}, "c": {"$value": 3}}}
    groups = {
        "bare": {"$extends": "{more}"},
        "more": {"$extends": "{base}", "in": {"c": {"$value": 4}}},
        "part": {"$extends": "{bare.in}"},
        "base": base,
    }
    found = values(built, groups)
    assert [found[f"bare-{name}"] for name in ("a", "in-b", "in-c")] == [1, 2, 4]
    assert (found["part-c"], found["base-in-c"], len(found)) == (4, 3, 11)


def test_legacy_aliases_and_untyped_tokens(built):
    legacy = {
        "a": {"value": {"r": 255, "g": 0, "b": 0, "a": 0.2}, "type": "color", "comment": "Wash"},
        "b": {"value": "{a.value}"},
        "c": {"value": "2px solid"},
        "value": {"value": 3, "type": "number"},
    }
    assert values(built, legacy) == {
        "a": "#ff000033",
        "b": "#ff000033",
        "c": "2px solid",
        "value": 3,
    }
    assert "/* Wash */" in built(legacy)


def test_untyped_legacy_text_is_not_passed_unchecked(loose):
    tokens = {"color.text.default": {"value": "#eee"}, "color.surface.default": {"value": "#fff"}}
    assert "token.contrast-text" in loose(tokens).techniques


def test_each_studio_theme_is_checked_and_built_by_itself(empty, loose):
    def theme(name):
        return {"name": name, "selectedTokenSets": {"core": "source", name: "enabled"}}

    sets = {
        "core.color.text.default": token("color", "#111"),
        "light.color.surface.default": token("color", "#fff"),
        "dark.color.surface.default": token("color", "#000"),
        "$themes": [theme("light"), theme("dark")],
    }
    assert loose(sets).keys == ["token.contrast-text:color.text.default@dark"]
    done = loose(sets | {"dark.color.text.default": token("color", "#eee")}, "build --out out")
    assert done.data["written"] == ["out/tokens.css"]
    assert "#eeeeee" in empty.read("out/tokens.css").partition('\n\n[data-theme="dark"] {')[2]
    assert "light or dark" in empty.run("tokens import in.json --out one.json").err
    empty.ok("tokens import in.json --out one.json --theme light")
    assert "#111111" in empty.read("one.json")


def test_two_themes_given_together_do_not_hide_each_other(empty):
    for name in ("light.json", "dark.json"):
        empty.write(name, json.dumps({"ink": BLUE}))
    assert empty.json("tokens check light.json dark.json").keys == ["token.override:ink"]


def test_without_roles_contrast_is_said_to_be_unchecked(loose):
    [note] = loose({"ink": BLUE}).data["findings"]
    assert "contrast not checked" in note["issue"]


def test_an_import_gives_mapped_roles_their_strict_names_and_replaces_nothing(empty, loose):
    tokens = {"ink.$root": BLUE, "ink.soft": BLUE, "paper": token("color", "white")}
    config = {"roles": {"text": "ink", "surface": "paper"}}
    assert loose(tokens, "import --out new.json", config).code == 0
    empty.path("tokens.config.json").unlink()
    pairs = empty.json("tokens check --profile strict new.json").data["contrast"]
    assert [pair["token"] for pair in pairs] == ["color.text.default", "color.text.soft"]
    assert "already exists" in empty.run("tokens import in.json --out new.json").err


def test_doubling_is_refused(loose):
    groups = {f"g{n}": {k: {"$extends": f"{{g{n + 1}}}"} for k in "ab"} for n in range(30)}
    assert "limit" in loose({**groups, "g30.x": BLUE}).data["error"]
    for kind, doubled in (("text", lambda a: f"{a} {a}"), ("shadow", lambda a: [a, a])):
        chain = {f"t{n}": token(kind, doubled(f"{{t{n + 1}}}")) for n in range(60)}
        end = token(kind, "x" if kind == "text" else {"color": "#000"})
        assert loose({**chain, "t60": end}).code == 1


_KEYS = st.sampled_from(
    ["$ref", "value", "unit", "colorSpace", "components", *sorted(set().union(*MEMBERS.values()))]
)
_ATOMS = st.sampled_from(
    [
        None,
        True,
        0,
        -1.5,
        1e300,
        "",
        "px",
        "srgb",
        "#abc",
        "4px",
        "{a}",
        "{b}",
        "{a} * 2",
        "#/a/$value/0",
    ]
)
_RAW = st.recursive(
    _ATOMS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_KEYS, inner, max_size=3)
)
_TOKEN = st.builds(token, st.sampled_from([*TYPES, *STUDIO_KINDS, "odd", None, []]), _RAW)


@given(
    st.fixed_dictionaries({"a": _TOKEN, "b": _TOKEN | _RAW}), st.sampled_from(["open", "strict"])
)
def test_any_json_gets_findings_or_exports(tmp_path_factory, document, profile):
    files = Files(tmp_path_factory.getbasetemp()).overlaid(
        {"t.json": json.dumps(document).encode()}
    )
    report = check_files(files, ["t.json"], None, is_design=False, profile=profile)
    assert "</html>" in specimen(report, Stamp("", False), "t")
    assert not report.check.passed or all(t.value for t in report.themes[0].tokens.values())
    if report.check.passed:
        formats = [name for name in FORMATS if name != "textual"]
        assert all(Exports(report, Stamp("", False), "t").files(formats).values())
