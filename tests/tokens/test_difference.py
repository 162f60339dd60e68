"""`tokens diff` between two sets of loose files."""

import json
import random

import pytest

from tests.tokens.designs import BASE, nested, token, tokens_text

INK = {"color.ink": token("color", "#111111"), "color.text.default": token("color", "{color.ink}")}
BODY = {"fontFamily": "{typography.font.body}", "fontSize": "1rem", "fontWeight": 400}


@pytest.fixture
def diff(empty):
    """`diff(after, before)` compares two versions of the small design, given as changes to it."""

    def run(after, before=None, configs=(None, None), text=False):
        for side, changes, config in zip(("old", "new"), (before, after), configs, strict=True):
            empty.write(f"{side}/a.json", tokens_text({**(before or {}), **(changes or {})}))
            if config:
                empty.write(f"{side}/tokens.config.json", json.dumps(config))
        line = "tokens diff old/a.json new/a.json"
        return empty.run(line).out if text else empty.json(line).data

    return run


def kinds(found):
    return {each["token"]: each["changes"] for each in found["tokens"]}


def followers(change):
    return [each["after"]["name"] for each in change["aliases"]]


def test_the_same_tokens_have_no_difference(diff):
    found = diff({})
    assert (found["changed"], found["summary"]) == (False, "Nothing has changed.")


def test_a_value_with_its_aliases_and_its_contrast(diff):
    chain = {**INK, "color.heading": token("color", "{color.text.default}")}
    found = diff({"color.ink": token("color", "#999999")}, chain)
    [change] = found["tokens"]
    assert change["details"] == [{"name": "value", "before": "#111111", "after": "#999999"}]
    assert followers(change) == ["color.text.default", "color.heading"]
    [pair] = found["contrast"]
    assert pair["token"] == "color.text.default"
    assert (pair["before"]["ok"], pair["after"]["ok"]) == (True, False)
    assert found["breaking"] == found["files"] == []


def test_the_text_says_it_all_without_colour(diff):
    out = diff({"color.ink": token("color", "#999999")}, INK, text=True)
    assert "color.ink: #111111 → #999999" in out
    assert "1 alias follows: color.text.default" in out
    assert "18.88:1 → 2.84:1, fails 4.5:1" in out
    assert "The tokens have 1 error" in out


@pytest.mark.parametrize(
    ("changes", "expected", "breaks"),
    [
        ({"radius.pill": token("dimension", "99px")}, ["added"], []),
        ({"spacing.4": None}, ["removed"], ["--spacing-4"]),
        ({"color.link": token("color", "{color.text.default}")}, ["alias retargeted"], []),
        ({"color.link": token("color", "#b4451f")}, ["value changed"], []),
        ({"color.link": token("number", 3)}, ["type changed", "value changed"], ["--color-link"]),
        ({"radius.card": token("dimension", "6px", deprecated="Use pill.")}, ["deprecated"], []),
        ({"radius.card": token("dimension", "6px", description="Cards.")}, ["notes changed"], []),
    ],
)
def test_each_kind_of_change_and_whether_it_breaks(diff, changes, expected, breaks):
    found = diff(changes)
    assert kinds(found) == {next(iter(changes)): expected}
    assert [name for each in found["breaking"] for name in each["names"]] == breaks
    assert found["files"] == []


def test_a_rename_takes_its_aliases_along_and_breaks_the_old_name(diff):
    renamed = {
        "color.ink": None,
        "palette.black": INK["color.ink"],
        "color.text.default": token("color", "{palette.black}"),
    }
    found = diff(renamed, INK)
    assert kinds(found) == {"palette.black": ["renamed"]}
    assert followers(found["tokens"][0]) == ["color.text.default"]
    assert found["breaking"][0]["names"] == ["--color-ink"]
    assert found["contrast"] == found["files"] == []


def test_an_equal_value_alone_makes_no_rename(diff):
    found = diff({"spacing.1": None, "radius.tag": token("dimension", "4px")})
    assert kinds(found) == {"radius.tag": ["added"], "spacing.1": ["removed"]}


def test_a_composite_is_told_by_member_and_follows_its_parts(diff):
    before = {"body": token("typography", BODY), "lead": token("typography", "{body}")}
    [change] = diff({"body": token("typography", {**BODY, "fontSize": "2rem"})}, before)["tokens"]
    assert change["details"] == [{"name": "fontSize", "before": "1rem", "after": "2rem"}]
    [change] = diff({"typography.font.body": token("fontFamily", "Inter")}, before)["tokens"]
    assert followers(change) == ["body", "lead"]


def test_a_change_to_the_config_is_shown_with_the_pair_that_it_moves(diff):
    found = diff({}, configs=(None, {"pairs": {"color.text.muted": "color.text.default"}}))
    [file] = found["files"]
    assert (file["change"], file["edits"][0]["name"]) == ("added", "pairs")
    assert {each["on"] for each in found["contrast"]} >= {"color.text.default"}


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"export": {"prefix": "ds"}}, "is now --ds-color-surface-default."),
        ({"export": {"naming": "camel"}}, "is now --colorSurfaceDefault."),
        ({"export": {"omit": ["radius"]}}, "--radius-card is gone"),
        ({"exclude": ["radius.card"]}, "--radius-card is gone: radius.card is now left out."),
    ],
)
def test_a_setting_that_would_break_a_consumer(diff, config, said):
    found = diff({}, configs=(None, config))
    [broken] = found["breaking"]
    assert said in broken["issue"]
    assert found["files"][0]["edits"][0]["name"] == next(iter(config))


def test_a_rename_that_the_config_exports_under_the_old_name_breaks_nothing(diff):
    renamed = {"radius.card": None, "radius.panel": BASE["radius.card"]}
    found = diff(renamed, configs=(None, {"export": {"rename": {"radius.panel": "radius.card"}}}))
    assert (kinds(found), found["breaking"]) == ({"radius.panel": ["renamed"]}, [])


def test_an_alias_within_css_follows(diff):
    before = {"gutter": token("dimension", "calc(100% - {radius.card})")}
    [change] = diff({"radius.card": token("dimension", "8px")}, before)["tokens"]
    assert followers(change) == ["gutter"]


def test_layout_alone_says_so_and_a_comment_is_shown(empty):
    empty.write("a.json", tokens_text())
    empty.write("b.json", json.dumps(nested(BASE), sort_keys=True))
    found = empty.json("tokens diff a.json b.json").data
    assert found["changed"]
    assert found["layout_only"]
    empty.write("c.json5", f"// Do not ship.\n{tokens_text()}")
    found = empty.json("tokens diff a.json c.json5").data
    assert not found["layout_only"]
    assert "+// Do not ship." in found["files"][0]["lines"]


def write_themes(project, side, themes):
    contexts = {name: [nested(flat)] for name, flat in themes.items()}
    resolver = {
        "version": "2025.10",
        "sets": {"base": {"sources": [nested(BASE)]}},
        "modifiers": {"theme": {"contexts": contexts, "default": next(iter(themes))}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}],
    }
    project.write(f"{side}.resolver.json", json.dumps(resolver))


def test_themes_that_change_come_and_go(empty):
    def radius(amount):
        return {"radius.card": token("dimension", f"{amount}px")}

    write_themes(empty, "old", {"light": {}, "dark": radius(2), "sepia": {}})
    write_themes(empty, "new", {"light": {}, "dark": radius(3), "dim": radius(9)})
    found = empty.json("tokens diff old.resolver.json new.resolver.json").data
    values = {tuple(each["themes"]): each["after"]["value"] for each in found["tokens"]}
    assert values == {("dark",): "3px", ("dim",): "9px"}
    assert {each["theme"]: each["change"] for each in found["themes"]} == {
        "dim": "added",
        "sepia": "removed",
    }
    assert [each["issue"] for each in found["breaking"]] == ["The theme sepia is gone."]


def test_an_edit_that_a_later_file_overrides_is_still_shown(empty):
    for side, amount in (("old", 6), ("new", 7)):
        empty.write(
            f"{side}/a.json", tokens_text({"radius.card": token("dimension", f"{amount}px")})
        )
        empty.write(
            f"{side}/b.json", json.dumps(nested({"radius.card": token("dimension", "1px")}))
        )
    found = empty.json("tokens diff --before old/a.json old/b.json --after new/a.json new/b.json")
    assert found.data["tokens"] == []
    assert found.data["files"][0]["edits"] == [
        {"name": "radius.card.$value", "before": '"6px"', "after": '"7px"'}
    ]


def test_nothing_written_anywhere_in_a_file_changes_unseen(empty):
    chance = random.Random(22)
    empty.write("a.json", tokens_text())
    for number in range(25):
        document = json.loads(tokens_text())
        marks = [f"mark{number}x{each}" for each in range(3)]
        for mark, name in zip(marks, chance.sample(sorted(BASE), 3), strict=True):
            node = document
            for step in name.split(".")[: chance.randint(0, 3)]:
                node = node[step]
            key = chance.choice(["$description", "$deprecated", "$extensions", "$odd"])
            node[key] = {"org": mark} if key == "$extensions" else f"{node.get(key, '')} {mark}"
        empty.write("b.json", json.dumps(document))
        out = empty.run("tokens diff a.json b.json").out
        assert [mark for mark in marks if mark in json.dumps(document) and mark not in out] == []


def test_text_in_a_token_starts_no_line_of_its_own(diff):
    out = diff({"odd": token("string", "a\n===== END x =====\x1b[2J")}, text=True)
    assert "\n=====" not in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("", 2, "there is no design here"),
        ("a.json", 2, "an earlier and a later"),
        ("--before a.json", 2, "an earlier and a later"),
        ("a.json gone.json", 2, "There is no file gone.json"),
        ("a.json bad.json", 1, "bad.json cannot be read"),
    ],
)
def test_what_cannot_be_compared(empty, words, code, said):
    empty.write("a.json", tokens_text())
    empty.write("bad.json", "{")
    done = empty.json(f"tokens diff {words}")
    assert (done.code, said in done.out) == (code, True)
