"""Figma's collections, what their variables mean, dark modes, and folders that are no design."""

import pytest

from tests.tokens.systems import color, mode, read, said, values, variable, write
from vellum.desks.tokens.model import Profile


def text(value, **more):
    return variable(value, "ALL_SCOPES", kind="string", **more)


def saying(entry, **extensions):
    entry["$extensions"] |= {f"com.figma.{key}": said for key, said in extensions.items()}
    return entry


def alias(entry, target, collection):
    data = {"targetVariableName": target, "targetVariableSetName": collection}
    return saying(entry, aliasData=data)


def shown(report, *names):
    return [value for name in names for value in values(report, name).values()]


@pytest.mark.parametrize("other_mode", ["Mode 1", "Value"])
def test_collections_that_share_names_are_both_kept_with_their_aliases(empty, other_mode):
    radii = {"sm": variable(2, "CORNER_RADIUS"), "card": variable("{sm}", "CORNER_RADIUS")}
    uses = {
        "pad": alias(variable(8, "GAP"), "sm", "Spacing"),
        "corner": alias(variable(2, "CORNER_RADIUS"), "sm", "Renamed since"),
        "far": alias(variable(99, "GAP"), "sm", "Not given"),
    }
    files = {
        "Radius/a.json": mode("Mode 1", **radii),
        "Spacing/a.json": mode(other_mode, sm=variable(8, "GAP")),
        "Uses/a.json": mode("Mode 1", **uses),
    }
    report = read(empty, files)
    assert shown(report, "radius.card", "spacing.sm", *uses) == ["2px", "8px", "8px", "2px", "99px"]
    tokens = report.themes[0].tokens
    assert [tokens[name].value.alias for name in uses] == ["spacing.sm", "radius.sm", ""]
    assert len(said(report, "figma")) == 2


def test_a_variable_does_not_replace_another_collections_group(empty):
    files = {
        "One.json": mode("Mode 1", gap=variable(2, "GAP")),
        "Two.json": mode("Mode 1", gap={"sm": variable(4, "GAP")}),
    }
    assert shown(read(empty, files), "one.gap", "two.gap.sm") == ["2px", "4px"]


def test_a_second_export_of_a_variable_overrides_the_first(empty):
    files = {
        f"{n}.json": mode("Mode 1", sm=saying(variable(n, "GAP"), variableId="1:1")) for n in (2, 4)
    }
    assert shown(read(empty, files), "sm") == ["4px"]


def test_fonts_are_known_by_name_and_modifiers_by_collection(empty):
    files = {
        f"{name}.json": mode(name, Brand=text("Source Sans 3"), Weight={"Bold": text("SemiBold")})
        for name in ("Final", "Sketch")
    }
    files |= {f"{name}.json": mode(name, bg=color("#777777")) for name in ("Light", "Dark")}
    heading = {"Font": alias(text("Source Sans 3"), "Brand", "Typeface"), "Label": text("Bold")}
    report = read(empty, files | {"Scale.json": mode("Mode 1", H1=heading)})
    theme = report.themes[0]
    assert theme.contexts == {"mode": "Light", "typeface": "Final"}
    assert set(shown(report, "Weight.Bold")) == {"600"}
    assert not said(report, "number")
    assert [theme.tokens[name].type for name in ("Brand", "H1.Font")] == ["fontFamily"] * 2
    assert theme.tokens["H1.Label"].type != "fontWeight"


@pytest.mark.parametrize(
    ("amounts", "expected", "warnings"),
    [
        ((1, 2), ["0.01", "0.02"], 0),
        ((0.5, 1), ["0.5", "1"], 1),
        ((0.5, 50), ["0.005", "0.5"], 1),
        ((50, 150), ["0.5", "150"], 1),
    ],
)
def test_a_files_opacities_share_one_scale(empty, amounts, expected, warnings):
    tokens = {name: variable(n, "OPACITY") for name, n in zip("ab", amounts, strict=True)}
    report = read(empty, {"a.json": mode("Mode 1", **tokens)})
    assert shown(report, "a", "b") == expected
    assert len(said(report, "figma")) == warnings


def test_a_collections_modes_share_one_scale(empty):
    files = {f"{n}.json": mode(f"m{n}", veil=variable(n, "OPACITY")) for n in (1, 40)}
    assert shown(read(empty, files), "veil") == ["0.01", "0.4"]


def test_the_nearest_word_of_a_name_wins(empty):
    spacing = {"opacity": variable(50), "columns": variable(12), "md": variable(8)}
    report = read(empty, {"a.json": mode("Mode 1", spacing=spacing)})
    assert shown(report, *(f"spacing.{name}" for name in spacing)) == ["0.5", "12", "8px"]
    assert any("by its name alone" in found.issue for found in said(report, "figma"))


@pytest.mark.parametrize(("value", "is_warned"), [("50", True), ("50%", False), ("0.5", False)])
def test_a_studio_opacity_above_one_is_warned_of(empty, value, is_warned):
    report = read(empty, {"a.json": {"veil": {"type": "opacity", "value": value}}})
    assert any("fully opaque" in found.issue for found in report.findings) == is_warned


def modes(project, *names):
    inks = zip(names, ("#ffffff", "#000000"), strict=True)
    write(project, {f"{name}.json": mode(name, bg=color(ink)) for name, ink in inks}, "in")


@pytest.mark.parametrize(
    ("light", "dark", "case"),
    [("Light mode", "Dark mode", "darkMode"), ("Day", "Night", "night")],
)
def test_a_dark_mode_is_known_by_other_names(empty, light, dark, case):
    modes(empty, light, dark)
    empty.json("tokens build in --themes media --to css,swift,android --out out")
    assert "#000000" in empty.read("out/tokens.css").partition("prefers-color-scheme: dark")[2]
    assert "000000" in empty.read("out/res/values-night/tokens.xml")
    assert f"? .{case} :" in next(empty.path("out").glob("*.swift")).read_text()


def test_a_colour_is_not_a_dark_mode(empty):
    modes(empty, "Sand", "Dark blue")
    done = empty.json("tokens build in --themes media")
    assert "CONTEXT=(prefers-color-scheme: dark)" in str(done)


def test_a_folder_with_tokens_json_is_loose_under_open_unless_it_has_a_spec(empty):
    files = {"in/tokens.json": {"ink": color("#111111")}}
    assert "name the file" in read(empty, files, "in").findings[0].fix
    assert read(empty, files, "in", profile=Profile.OPEN).check.passed
    report = read(empty, files | {"in/design-spec.md": "# Ink"}, "in", profile=Profile.OPEN)
    assert not report.check.passed
    assert "name the file" not in report.findings[0].fix
