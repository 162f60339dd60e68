import json

import pytest

from tests.tokens.designs import BASE, CONFIG, FOLDER, TOKENS, token, tokens_text

SHADOW = {"color": "#000", "offsetX": "0px", "offsetY": "1px", "blur": "2px", "spread": "0px"}
RED, VEIL, FOUR = token("color", "#b4451f"), token("color", "#00000080"), token("dimension", "4px")


def check(studio, changes):
    studio.write(TOKENS, tokens_text(changes))
    return studio.json(f"tokens check {FOLDER}")


def without(prefix):
    return {name: None for name in BASE if name.startswith(prefix)}


def test_a_sound_design_passes(studio):
    done = studio.json("tokens check")
    assert (done.code, done.data["findings"], done.data["tokens"]) == (0, [], len(BASE))
    assert done.data["profile"] == studio.json(f"tokens check {TOKENS}").data["profile"] == "strict"
    assert check(studio, without("motion")).code == 0


@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("shape", {"x": "#fff"}),
        ("shape", {"x": {**token("color", "#fff"), "child": token("color", "#000")}}),
        ("shape", {"x": {"a{b": token("color", "#fff")}}),
        ("shape", {"color.text.$hidden": token("color", "#fff")}),
        ("shape", {"x": {"value": "#fff", "type": "color"}}),
        ("type", {"x": {"y": {"$value": "#fff"}}}),
        ("type", {"x": token(7, "#fff")}),
        ("alias", {"x": token("color", "{color.nothing}")}),
        ("alias", {"x": token("color", "{color.text}")}),
        ("alias", {"x": token("shadow", {**SHADOW, "color": "{gone}"})}),
        ("cycle", {"x": token("color", "{x}")}),
        ("alias-type", {"x": token("color", "{spacing.1}")}),
        ("alias-type", {"x": token("shadow", {**SHADOW, "blur": "{color.link}"})}),
        ("role", {**without("color.accent"), "color.link": None}),
        ("role", {"color.text.default": None}),
        ("role", {"color.surface.default": None, "color.surface.a": token("color", "#fff")}),
        (
            "role",
            {**without("color.accent"), "color.accent": token("color", "#000"), "color.link": None},
        ),
        ("alias", {"radius.card": token("dimension", "{gone}")}),
        ("dimension", {"spacing.1": token("dimension", "wide")}),
        ("group-type", {"radius.card": token("color", "#000")}),
        ("color", {"spacing.1": token("color", "wide")}),
        ("scale", {"spacing.4": None}),
        ("scale", {"typography.size.s": None}),
        ("group-type", {"spacing.1": token("number", 4)}),
        ("group-type", {"color.line": token("dimension", "1px")}),
        ("group-type", {"motion.easing.swell": token("duration", "1s")}),
        *(("color", {"x": token("color", v)}) for v in ("#ffff", "red", "#fff\n", 0, None, [])),
        *(("dimension", {"x": token("dimension", v)}) for v in ("4", 4, "1vw", ".5px", "٤px")),
        ("dimension", {"x": token("dimension", "9" * 400 + "px")}),
        ("dimension", {"typography.size.s": token("dimension", "0px")}),
        ("dimension", {"radius.card": token("dimension", "-1px")}),
        *(("duration", {"x": token("duration", v)}) for v in ("-1s", "3", "2min")),
        *(
            ("bezier", {"x": token("cubicBezier", v)})
            for v in ([0, 0, 1], [True, 0, 1, 1], [1.1, 0, 1, 1], "ease")
        ),
        *(("font", {"x": token("fontFamily", v)}) for v in ([], " ", ["A", ""], [1])),
        *(("number", {"x": token("number", v)}) for v in ("many", True, 10**400)),
        *(("number", {"x": token("fontWeight", v)}) for v in (0, 1001, "Bold")),
        ("composite", {"x": token("shadow", {**SHADOW, "blur": "soft"})}),
        ("composite", {"x": token("border", "1px solid")}),
        ("surface", {"color.surface.default": token("color", "#ffffff80")}),
        ("contrast-text", {"color.text.a.b": token("color", "#777")}),
        ("contrast-text", {"color.text.a": token("color", "{color.surface.default}")}),
        ("contrast-accent", {"color.accent.pale": token("color", "#959595")}),
        ("unsupported", {"x": {"$type": "color", "$ref": "other.json#/color/link"}}),
    ],
)
def test_each_error(studio, rule, changes):
    done = check(studio, changes)
    assert (done.code, done.techniques) == (1, [f"token.{rule}"])


@pytest.mark.parametrize(
    ("rule", "node"),
    [
        ("shape", {}),
        ("type", token("colour", "#fff")),
        ("number", token("number", "1.75")),
        ("composite", token("shadow", {"color": "#000"})),
    ],
)
def test_a_warning_never_blocks(studio, rule, node):
    done = check(studio, {"x": node})
    assert (done.code, done.techniques) == (0, [f"token.{rule}"])


def test_a_missing_group_is_named(studio):
    assert "token.group:radius" in check(studio, without("radius")).keys


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{\n"a": {"$value": 1},\n"b": {"$value": 1,\n"$value": 2},\n"c": {"$value": 3}}', 4),
        ('{"a": "NaN",\n"b": {"$value":\nNaN}}', 3),
        ('{\n"a": 1,\n}', None),
        ('{\n"\\ud800": {}}', 2),
        ("[]", 1),
        ("", 1),
        (b"\x00\x01", 1),
    ],
)
def test_json_that_cannot_be_trusted(studio, text, line):
    studio.write(TOKENS, text)
    [finding] = studio.json("tokens check").findings
    assert finding["technique"] == "token.json"
    assert line in (None, finding["location"]["line"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_true_lines(studio, encoding):
    text = tokens_text({"color.text.é": token("color", "#777")})
    studio.write(TOKENS, text.replace("\\u00e9", "é").replace("\n", "\r\n").encode(encoding))
    [finding] = studio.json("tokens check").findings
    line = text[: text.index("\\u00e9")].count("\n") + 1
    assert finding["location"] == {"file": TOKENS, "line": line, "quote": "color.text.é"}


def test_a_loop_is_printed_once_and_a_long_chain_resolves(studio):
    loop = {name: token("color", f"{{{to}}}") for name, to in ("ab", "bc", "ca", "da")}
    [finding] = check(studio, loop).findings
    assert "a → b → c → a" in finding["issue"]
    chain = {f"c.{n}": token("color", f"{{c.{n + 1}}}") for n in range(3000)}
    end = {"c.3000": token("color", "#777"), "color.text.far": token("color", "{c.0}")}
    assert check(studio, chain | end).keys == ["token.contrast-text:color.text.far"]


@pytest.mark.parametrize(
    ("config", "rule"),
    [
        ({"pairs": {"color.text.default": "color.gone"}}, "token.role"),
        ({"pairs": {"color.text.default": "color.text"}}, "token.role"),
        ({"pairs": {"color.text.default": "spacing.1"}}, "token.group-type"),
        ({"pairs": {"color.text.default": "color.link"}}, "token.contrast-text"),
        ({"roles": {"text": "ink"}}, "token.role"),
        ({"role": {}}, "token.json"),
        ({"roles": {"txt": "color"}}, "token.json"),
        ({"schema_version": 2}, "token.json"),
    ],
)
def test_a_config_cannot_leave_text_unchecked(studio, config, rule):
    studio.write(CONFIG, json.dumps(config))
    assert rule in studio.blockers("check")


def test_an_open_design_still_needs_its_roles(studio):
    studio.write(CONFIG, '{"profile": "open"}')
    assert check(studio, {"color.text.default": token("color", "navy")}).code == 0
    assert check(studio, without("color.surface")).techniques == ["token.role"]


def test_what_cannot_be_checked_is_refused_clearly(empty):
    assert "no file gone.json" in empty.run("tokens check gone.json").err
    assert empty.run("tokens check").code == 2
    empty.write("deep.json", '{"a":' * 70 + "1" + "}" * 70)
    assert "limit of 64" in empty.run("tokens check deep.json").err
    empty.write("none.json", "{}")
    assert empty.json("tokens check none.json").code == 1


@pytest.mark.parametrize(
    ("config", "changes", "rules"),
    [
        ({}, {"radius.card": token("dimension", "0px")}, []),
        ({}, {"color.accent.pale": token("color", "#888")}, []),
        ({}, without("color.accent") | {"color.link": None, "color.accent.a": RED}, []),
        ({"roles": {"radius": "corner"}}, without("radius") | {"corner.a": FOUR}, []),
        ({"roles": {"accent": "color.link"}}, {}, []),
        ({"roles": {"text": "color.text"}}, {}, []),
        ({"pairs": {"color.gone": "color.surface.default"}}, {}, ["role"]),
        ({"roles": {"text": "color.text"}, "pairs": {"color.text": "color.link"}}, {}, ["role"]),
        ({"pairs": {"color.text.default": "color.veil"}}, {"color.veil": VEIL}, ["surface"]),
        ({"pairs": {"color.ink": "color.link"}}, {"color.ink": RED}, ["contrast-text"]),
        ({"profile": "open"}, {"radius.card": token("dimension", "2px -1px")}, ["dimension"]),
    ],
)
def test_what_a_config_moves_is_checked_where_it_now_is(studio, config, changes, rules):
    studio.write(CONFIG, json.dumps(config))
    assert check(studio, changes).techniques == [f"token.{rule}" for rule in rules]


def test_a_role_that_names_nothing_is_one_fault(studio):
    studio.write(CONFIG, json.dumps({"roles": {"accent": "ink"}}))
    assert [finding["issue"] for finding in check(studio, {}).findings] == [
        "The config names ink, but there is no such token."
    ]


@pytest.mark.parametrize(
    ("names", "config", "rules"),
    [
        (["text", "surface"], None, []),
        (["text"], None, ["contrast-unchecked"]),
        (["surface"], None, ["contrast-unchecked"]),
        (["text"], {"roles": {"text": "color.text"}}, ["role", "contrast-unchecked"]),
    ],
)
def test_loose_files_say_when_contrast_was_not_measured(loose, names, config, rules):
    flat = {name: BASE[name] for name in (f"color.{role}.default" for role in names)}
    found = loose(flat, config=config).data["findings"]
    assert [finding["technique"] for finding in found] == [f"token.{rule}" for rule in rules]


@pytest.mark.parametrize(("ratio", "code"), [(4.5, 0), (4.499, 1)])
def test_a_ratio_of_exactly_enough_passes(studio, monkeypatch, ratio, code):
    monkeypatch.setattr("vellum.desks.tokens.pairings.contrast", lambda *colors: ratio)
    assert check(studio, {}).code == code
