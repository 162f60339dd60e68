"""The exports for SwiftUI, Compose and Android's XML."""

import json
import re
import subprocess
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tree_sitter

from tests.support import Project, require, tool
from tests.tokens.designs import nested, token

TEXT = "@a \"b\" 'c' \\(d) $e <g> & %s %d */ /* --> \f\n 墨"
STYLE = {
    "fontFamily": "Inter",
    "fontSize": "{scale.big}",
    "fontWeight": 450,
    "letterSpacing": "-0.01em",
    "lineHeight": 1.5,
}
SHARED = {
    "wash": token("color", "#ff000080", description=TEXT, deprecated=TEXT),
    "wide": token("color", {"colorSpace": "display-p3", "components": [0, 1, 0]}),
    "vivid": token("color", {"colorSpace": "oklch", "components": [0.7, 0.3, 150]}),
    "space.1.2": token("dimension", "0.5rem"),
    "space.12": token("dimension", "-12px"),
    "half": token("dimension", "50%"),
    "scale.big": token("dimension", "2rem"),
    "title": token("typography", STYLE),
    "slow": token("duration", "0.4s"),
    "swell": token("cubicBezier", [0.4, 0, 0.2, 1]),
    "lift": token("shadow", {"color": "#000", "offsetY": "1px", "blur": "2px"}),
    "note": token("string", TEXT),
    **{name: token("number", 2) for name in ("2up", "default", "class", "choice", "墨")},
}


def in_sets(**sets):
    return {f"{name}.{path}": node for name, flat in sets.items() for path, node in flat.items()}


def studio_theme(group, name):
    return {"group": group, "name": name, "selectedTokenSets": {"all": "enabled", name: "enabled"}}


TOKENS = in_sets(
    all=SHARED,
    light={"ink": token("color", "#111111")},
    dark={"ink": token("color", "#eeeeee"), "glow": token("number", 1)},
    roomy={"gap": token("dimension", "8px")},
    tight={"gap": token("dimension", "4px")},
) | {
    "$themes": [
        *(studio_theme("mode", name) for name in ("light", "dark")),
        *(studio_theme("size", name) for name in ("roomy", "tight")),
    ]
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("apps"))
    project.write("in.json", json.dumps(nested(TOKENS)))
    project.built = project.json("tokens build in.json --out . --to swift,compose,android")
    assert project.built.code == 0, project.built.out
    return project


def lines_of(text):
    return {line.strip() for line in text.splitlines()}


def test_swift_has_points_seconds_and_colour_spaces(out):
    swift = out.read("Tokens.swift")
    assert {
        "public var space1_2: CGFloat { 8 }",
        "public var space12: CGFloat { -12 }",
        "public var titleLetterSpacing: CGFloat { -0.32 }",
        'public var title: Font { Font.custom("Inter", size: 32).weight(Font.Weight.medium) }',
        "public var slow: TimeInterval { 0.4 }",
        "public var wide: Color { Color(.displayP3, red: 0, green: 1, blue: 0, opacity: 1) }",
        "public var default_: Double { 2 }",
        "public var token2up: Double { 2 }",
        "public var glow: Double? {",
        "self.init(mode: scheme == .dark ? .dark : .light, size: size)",
    } <= lines_of(swift)
    assert "vivid: Color { Color(.sRGB, red: -0." in swift
    assert "@available(*, deprecated, message: " in swift
    gap = "switch choice.size { case .roomy: return 8 case .tight: return 4 }"
    assert gap in " ".join(swift.split())


def test_a_swift_grammar_parses_it(out):
    require(find_spec("tree_sitter_swift"), "tree-sitter-swift")
    import tree_sitter_swift

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_swift.language()))
    swift = out.path("Tokens.swift").read_bytes()
    assert not parser.parse(swift).root_node.has_error
    assert parser.parse(swift.replace(b"\\u{22}", b'"')).root_node.has_error


def test_compose_has_dp_sp_and_colour_spaces(out):
    kotlin = out.read("Tokens.kt")
    style = "fontSize = 32.sp, fontWeight = FontWeight(450), letterSpacing = (-0.01).em"
    assert {
        "val wash: Color get() = Color(0x80FF0000)",
        "val wide: Color get() = Color(0f, 1f, 0f, 1f, ColorSpaces.DisplayP3)",
        "val space12: Dp get() = (-12).dp",
        "val scaleBig: TextUnit get() = 32.sp",
        f"val title: TextStyle get() = TextStyle({style}, lineHeight = 1.5.em)",
        "val slow: Int get() = 400",
        "val class_: Float get() = 2f",
        "ModeChoice.Dark -> Color(0xFFEEEEEE)",
        "ModeChoice.Light -> null",
    } <= lines_of(kotlin)
    assert "@Deprecated(" in kotlin


def test_night_resources_hold_only_what_differs(out):
    def resources(folder):
        root = ElementTree.parse(out.path(f"res/{folder}/tokens.xml")).getroot()
        return {each.get("name"): each.text for each in root}

    assert resources("values-night") == {"ink": "#FFEEEEEE"}
    wanted = {"ink": "#FF111111", "wash": "#80FF0000", "gap": "8dp", "scale_big": "32sp"}
    assert wanted.items() <= resources("values").items()


def test_aapt2_links_the_resources(out):
    framework = Path("/usr/share/android-framework-res/framework-res.apk")
    require(framework.is_file(), "android-framework-res")
    out.write("AndroidManifest.xml", '<manifest package="org.example.app"/>')

    def aapt2(line):
        done = subprocess.run([tool("aapt2"), *line.split()], cwd=out.root, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    aapt2("compile --dir res -o res.zip")
    aapt2(f"link res.zip -I {framework} --manifest AndroidManifest.xml --java java -o app.apk")
    table = aapt2("dump resources app.apk")
    assert re.search(r"\(night.*\) #ffeeeeee", table)
    assert TEXT.partition("\f")[0] in table
    assert "@Deprecated" in out.read("java/org/example/app/R.java")


def test_what_a_platform_cannot_express_is_named(out):
    for name, path in (("swift", "Tokens.swift"), ("compose", "Tokens.kt")):
        assert f"export.inexact:{name}:half" in out.built.keys
        assert "// half: left out, since a length in % has no fixed size." in out.read(path)
    assert "export.inexact:swift:title (font-weight)" in out.built.keys
    xml = out.read("res/values/tokens.xml")
    for loss in ("wide: the nearest in sRGB", "the size tight: left out", "glow: the same by day"):
        assert loss in xml


def test_names_that_coincide_only_in_an_app_are_refused_until_kept_apart(loose):
    flat = {"step.1": token("number", 1), "step1": token("number", 2)}
    assert loose(flat, "build --to css,android").code == 0
    assert loose(flat, "build --to swift").techniques == ["export.collision"]
    assert loose(flat, "build --to swift --naming path").code == 0


def test_a_handoff_for_apps_is_verified_down_to_its_folders(approved):
    written = approved.ok("tokens handoff --to swift,compose,android")["written"]
    approved.ok("tokens verify")
    (night,) = (path for path in written if "values-night" in path)
    approved.append(night, "<!-- mine -->")
    assert approved.json("tokens verify").code == 1
