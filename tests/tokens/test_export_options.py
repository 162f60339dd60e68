"""Prefix, naming, filters and themes, as flags and in the config."""

import json

import pytest

from tests.tokens.designs import BASE, FOLDER, token

INK = token("color", "#111111")
CLASH = {"color.textMuted": INK, "color.text-muted": INK, "color.text.muted": INK}
CHAIN = {
    "palette.black": INK,
    "inner.ink": token("color", "{palette.black}"),
    "color.ink": token("color", "{inner.ink}"),
    "edge": token("border", {"color": "{inner.ink}", "width": "1px", "style": "solid"}),
}
STYLE = {"fontFamily": "A", "fontSize": "2rem", "fontWeight": 700, "letterSpacing": "0px"}
THEMED = {
    "light.ink": INK,
    "dark.ink": token("color", "#eeeeee"),
    "$themes": [
        {"name": name.title(), "selectedTokenSets": {name: "enabled"}} for name in ("light", "dark")
    ],
}


@pytest.fixture
def export(empty, loose):
    """`export(tokens, flags)` is the text of the first file that is built."""

    def build(flat, flags="", **options):
        done = loose(flat, f"build {flags} --out out", {"export": options})
        assert done.code == 0, done.out
        return empty.read(done.data["written"][0])

    return build


@pytest.mark.parametrize(
    ("naming", "line"),
    [
        ("kebab", "--ds-my-link: var(--ds-color-ink-soft);"),
        ("camel", "--dsMyLink: var(--dsColorInkSoft);"),
        ("snake", "--ds_my_link: var(--ds_color_ink_soft);"),
        ("path", "--ds--my--link: var(--ds--color--inkSoft);"),
    ],
)
def test_prefix_and_naming_reach_the_aliases(export, naming, line):
    flat = {"color.inkSoft": INK, "my.link": token("color", "{color.inkSoft}")}
    assert line in export(flat, f"--prefix ds --naming {naming}")
    assert line in export(flat, prefix="ds", naming=naming)
    assert line in export(flat, "--prefix ds", prefix="other", naming=naming)


def test_the_fix_of_a_collision_settles_it(loose, export):
    done = loose(CLASH, "build")
    assert (done.code, done.techniques) == (1, ["export.collision"])
    assert "--naming path" in done.out
    assert export(CLASH, "--naming path").count("#111111") == 3
    assert "--naming path" not in loose(CLASH, "build --to tailwind").out
    renames = "--rename color.textMuted=color.soft --rename color.text=color.ink"
    assert "--color-ink-muted: #111111" in export(CLASH, f"--to tailwind {renames}")


def test_names_that_only_sass_confuses_collide_there(loose):
    flat = {"a-b": INK, "a_b": INK}
    assert loose(flat, "build --naming path").code == 0
    assert loose(flat, "build --naming path --to scss").techniques == ["export.collision"]


def test_nothing_refers_to_a_token_that_is_left_out(export):
    css = export(CHAIN, "--omit inner")
    assert "inner" not in css
    assert "--color-ink: var(--palette-black);" in css
    css = export(CHAIN, "--only col*.{ink,other},edge")
    assert "var(" not in css
    assert "--edge: 1px solid #111111;" in css
    assert "--color-ink" not in export(CHAIN, types=["border"])
    assert "inner" not in export(CHAIN, "--to dtcg", omit=["inner"])


@pytest.mark.parametrize(
    "flags",
    [
        "--only colour",
        "--omit z*",
        "--types colour",
        "--rename no=x",
        "--only ink --omit ink",
        "--media dusk=print",
    ],
)
def test_an_option_that_fits_nothing_is_refused(empty, loose, flags):
    done = loose(THEMED, f"build {flags} --out out")
    assert (done.code, done.techniques) == (1, ["export.option"])
    assert not empty.path("out").exists()


@pytest.mark.parametrize(
    "options",
    [
        {"prefix": "a;b"},
        {"naming": "shouty"},
        {"selector": ".dark"},
        {"selector": "{context} {} body"},
        {"selectors": {"dark": "[a"}},
        {"media": {"dark": "print { body"}},
        {"media": {"dark": "prefers-color-scheme: dark"}},
        {"media": ["dark"]},
        {"only": [1]},
        {"prefixx": "ds"},
        [1],
    ],
)
def test_a_bad_setting_is_named_in_its_file(loose, options):
    done = loose(THEMED, "build", {"export": options})
    assert done.code == 1
    assert [found["location"]["file"] for found in done.findings] == ["tokens.config.json"]


@pytest.mark.parametrize("flags", ["--prefix 1a", "--media dark", "--selector .x", "--package a-b"])
def test_a_bad_flag_is_named(loose, flags):
    done = loose(THEMED, f"build {flags}")
    assert done.code == 2
    assert flags.split()[0] in done.data["error"]


def test_a_file_for_each_theme_is_kept_up_to_date_while_it_is_there(empty, loose):
    done = loose(THEMED, "build --themes files --out out")
    assert done.data["written"] == ["out/tokens_light.css", "out/tokens_dark.css"]
    empty.path("out/tokens_light.css").unlink()
    done = loose(THEMED | {"dark.ink": token("color", "#dddddd")}, "build --out out")
    assert done.data["written"] == ["out/tokens.css", "out/tokens_dark.css"]
    assert ":root {\n  --ink: #dddddd;" in empty.read("out/tokens_dark.css")


def test_a_context_may_have_its_own_selector(export):
    assert "\n\n.night {\n  --ink: #eeeeee;" in export(THEMED, selectors={"dark": ".night"})


def test_a_text_style_has_a_font_shorthand_unless_its_name_is_taken(export):
    flat = {"h.one": token("typography", STYLE | {"lineHeight": 1.2})}
    assert '$h-one: 700 2rem/1.2 "A";' in export(flat, "--to scss")
    assert "--h-one: #111111;" in export(flat | {"hOne": INK})


def test_a_deprecation_is_said_in_every_format(export):
    flat = {
        "old.$deprecated": "Use */ new.",
        "old.ink": INK,
        "old.kept": token("color", "#222222", deprecated=False),
    }
    for to in ("css", "tailwind", "scss"):
        assert export(flat, f"--to {to}").count("Deprecated: Use * / new.") == 1
    assert export(flat, "--to ts").count("/** @deprecated Use * / new. */") == 1
    assert json.loads(export(flat, "--to json"))["$vellum"]["deprecated"] == {
        "old-ink": "Use */ new."
    }
    assert "# Deprecated: Use" in export(BASE | flat, "--to textual")


def test_a_handoff_obeys_the_config(studio, request):
    studio.write(f"{FOLDER}/tokens.config.json", json.dumps({"export": {"prefix": "ds"}}))
    written = request.getfixturevalue("approved").ok("tokens handoff --to css")["written"]
    assert "--ds-color-link: var(--ds-color-accent-default);" in studio.read(written[0])


def test_an_old_spelling_that_is_an_alias_of_the_new_is_no_collision(export):
    flat = {
        "inkSoft": token("color", "{ink-soft}"),
        "ink-soft": INK,
        "a": token("color", "{inkSoft}"),
    }
    assert export(flat).endswith("{\n  --ink-soft: #111111;\n  --a: var(--ink-soft);\n}\n")
