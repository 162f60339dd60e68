"""Excluding a token, and dismissing a finding."""

import json

import pytest

from tests.tokens.designs import CONFIG, JUDGES, TOKENS, nested, token, tokens_text
from vellum.cli.parser import is_personal
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_given
from vellum.desks.tokens.runs.listing import listing

FAINT = "token.contrast-text:color.text.logo"
SOUND = {
    "color.surface.default": token("color", "#fff"),
    "color.text.default": token("color", "#111"),
}
ODD = {**SOUND, "odd": token("color", "sort of red"), "warm": token("color", "{odd}")}


def logo(color):
    return {**SOUND, "color.text.logo": token("color", color)}


def dismiss(empty, key, *more):
    return empty.json("tokens dismiss", key, "in.json", *(more or ("--reason", "A logotype.")))


def test_an_error_says_how_to_get_past_it(loose):
    [finding] = loose(ODD).findings
    assert "`exclude` or `vellum tokens dismiss`" in finding["fix"]


@pytest.mark.parametrize(("flag", "config"), [("--exclude odd", None), ("", {"exclude": ["o*"]})])
def test_an_excluded_token_takes_those_without_a_value_along(loose, empty, flag, config):
    done = loose(ODD, f"build --out out {flag}", config)
    assert done.code == 0
    assert [f["technique"] for f in done.data["findings"]] == ["token.left-out", "token.exclude"]
    css = empty.read("out/tokens.css")
    assert ("--color-text-default" in css, "odd" in css, "warm" in css) == (True, False, False)


def test_what_refers_to_an_excluded_token_has_its_value(loose, empty):
    edge = {"color": "{base.red}", "width": "1px", "style": "solid"}
    flat = {
        "base.red": token("color", "#b00020"),
        "danger": token("color", "{base.red}"),
        "edge": token("border", edge),
    }
    done = loose(flat, "build --out out --to css,scss,dtcg,ts,json --exclude base")
    assert len(done.data["written"]) == 5
    for path in done.data["written"]:
        assert ("base" in empty.read(path), "#b00020" in empty.read(path)) == (False, True)


def test_an_exclusion_hides_no_other_error(loose):
    done = loose(ODD | {"gap": token("dimension", "wide")}, "build --out out --exclude odd")
    assert (done.code, done.keys[0]) == (1, "token.dimension:gap")
    assert "token.exclude:odds" in loose(SOUND, "check --exclude odds").keys
    assert loose(SOUND, "check --exclude odds").code == 1
    assert loose(SOUND, "check --exclude **").code == 1
    assert loose(SOUND, "check --exclude a{").code == 2


def test_what_is_no_token_at_all_can_be_excluded(loose):
    assert loose(SOUND | {"stray": "#fff"}).code == 1
    assert loose(SOUND | {"stray": "#fff"}, "check --exclude stray").code == 0


def test_a_design_cannot_exclude_what_the_contract_needs(studio):
    studio.write(CONFIG, '{"exclude": ["color.text"]}')
    assert "token.role" in studio.blockers("check")


def test_a_dismissal_holds_until_the_contrast_gets_worse(loose, empty):
    assert loose(logo("#999")).code == 1
    assert dismiss(empty, FAINT).code == 0
    for color, code, status in (
        ("#999", 0, "active"),
        ("#888", 0, "active"),
        ("#111", 0, "unused"),
        ("#9a9a9a", 1, "stale"),
    ):
        assert loose(logo(color)).code == code
        [entry] = empty.json("tokens dismiss --list in.json").data["dismissed"]
        assert (entry["status"], entry["reason"]) == (status, "A logotype.")
    assert "since it was dismissed" in loose(logo("#9a9a9a")).findings[0]["issue"]
    assert dismiss(empty, FAINT).code == 0
    assert len(empty.json("tokens dismiss --list in.json").data["dismissed"]) == 1
    assert "A logotype." in loose(logo("#9a9a9a")).data["findings"][0]["issue"]


def test_a_dismissal_does_not_cover_a_new_background(loose, empty):
    flat = logo("#999") | {"color.surface.raised": token("color", "#000")}
    loose(flat)
    dismiss(empty, FAINT)
    config = json.loads(empty.read("tokens.config.json"))
    config["pairs"] = {"color.text.logo": {"on": "color.surface.default", "level": "AAA"}}
    assert loose(flat, config=config).code == 1


def test_a_dismissed_token_without_a_value_is_left_out_and_that_is_said(loose, empty):
    loose(ODD)
    said = " ".join(found["issue"] for found in dismiss(empty, "token.color:odd").data["findings"])
    assert "odd is left out of the exports" in said
    assert "warm is left out of the exports" in said
    assert loose(ODD, "build --out out").code == 0
    assert "odd" not in empty.read("out/tokens.css")
    assert loose(ODD).data["left_out"] == {"odd": "dismissed", "warm": "no value"}
    assert loose(ODD | {"odd": token("color", "bluish")}).code == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["{}", '{ "profile":"open" }', '{\r\n\t"roles": {"text":  "color.text"}\r\n}\r\n']
)
def test_undoing_gives_back_the_same_config(loose, empty, text, encoding):
    loose(logo("#999"))
    empty.write("tokens.config.json", text.encode(encoding))
    assert dismiss(empty, FAINT, "--reason", 'Café "},\n').code == 0
    assert loose(logo("#999")).code == 0
    assert dismiss(empty, FAINT, "--undo").code == 0
    assert empty.path("tokens.config.json").read_bytes() == text.encode(encoding)


def test_a_key_may_name_one_theme(empty):
    contexts = {name: [nested(logo(color))] for name, color in (("a", "#999"), ("b", "#aaa"))}
    resolver = {
        "version": "2025.10",
        "modifiers": {"theme": {"contexts": contexts, "default": "a"}},
        "resolutionOrder": [{"$ref": "#/modifiers/theme"}],
    }
    empty.write("in.json", json.dumps(resolver))

    def failing():
        return [key for key in empty.json("tokens check in.json").keys if key.startswith(FAINT)]

    dismiss(empty, f"{FAINT}@a")
    assert failing() == [f"{FAINT}@b"]
    dismiss(empty, FAINT)
    assert failing() == []
    dismiss(empty, f"{FAINT}@a", "--undo")
    assert failing() == [f"{FAINT}@a"]


@pytest.mark.parametrize(
    ("config", "words", "said"),
    [
        ("{}", (FAINT, "--reason", " "), "needs a reason"),
        ("{}", (FAINT[:-1], "--reason", "R"), f"Did you mean {FAINT}?"),
        ("{}", (FAINT, "--undo"), "is not dismissed"),
        ('{"roles": {"accent": "x"}}', ("token.role:x", "--reason", "R"), "cannot be dismissed"),
        ("{", (FAINT, "--reason", "R"), "not valid JSON"),
        ('{"dismissed": [{"key": "a", "seen": {}}]}', (FAINT, "--reason", "R"), "reason"),
    ],
)
def test_a_refused_dismissal_changes_nothing(loose, empty, config, words, said):
    loose(logo("#999"))
    empty.write("tokens.config.json", config)
    done = dismiss(empty, *words)
    assert (done.code, said in done.data["error"]) == (2, True)
    assert empty.read("tokens.config.json") == config


def test_it_is_the_persons_act_and_the_books_command_points_to_it(empty):
    assert is_personal(["tokens", "dismiss", FAINT, "--reason", "R"])
    assert not is_personal(["tokens", "dismiss", "--list"])
    assert "vellum tokens dismiss" in empty.run(f"dismiss {FAINT} --reason R").err


def test_in_a_run_it_is_sealed_judged_and_in_the_manifest(prospected):
    prospected.write(TOKENS, tokens_text({"color.text.logo": token("color", "#999")}))
    prospected.ok("tokens seal")
    prospected.ok(f"tokens dismiss {FAINT} --reason", "A logotype.")
    assert "design.seal" in prospected.blockers("gate")
    prospected.ok("tokens seal")
    prospected.pass_reviews(JUDGES)
    prospected.ok("tokens approve")
    written = prospected.json("tokens handoff").data["written"]
    [manifest] = (path for path in written if path.endswith("manifest.json"))
    [entry] = json.loads(prospected.read(manifest))["dismissed"]
    assert (entry["key"], entry["reason"]) == (FAINT, "A logotype.")
    prospected.ok(f"tokens dismiss {FAINT} --undo")
    assert prospected.run("tokens gate").code == 1


def test_the_judges_of_files_in_place_are_told(loose, empty):
    loose(logo("#999"))
    dismiss(empty, FAINT)
    report = check_given(Files(empty.root), [empty.path("in.json")])
    assert "## Dismissed or left out\nDismissed (“A logotype.”)" in listing(report, "")
