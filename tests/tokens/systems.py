"""Small design systems in many files, and a short way to read what they resolve to."""

import json
from pathlib import Path

from tests.tokens.designs import Studio, nested, token
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_given
from vellum.desks.tokens.csstext import css_text


def color(value, **more):
    return {"$type": "color", "$value": value, **more}


def length(value, **more):
    return {"$type": "dimension", "$value": value, **more}


def variable(value, *scopes, kind="number", alias=None):
    """A variable as Figma exports it."""
    extensions = {"com.figma.scopes": list(scopes)}
    if alias:
        extensions["com.figma.aliasData"] = {"targetVariableName": alias}
    return {"$type": kind, "$value": value, "$extensions": extensions}


def mode(name, **variables):
    return variables | {"$extensions": {"com.figma.modeName": name}}


def ref(target, **beside):
    return {"$ref": target, **beside}


RESOLVER = {
    "version": "2025.10",
    "sets": {"base": {"sources": [ref("base.json")]}},
    "modifiers": {
        "theme": {"contexts": {"dark": [ref("dark.json")], "light": []}, "default": "light"},
        "size": {"contexts": {"roomy": [], "tight": [{"gap": length("2px")}]}},
    },
    "resolutionOrder": [ref("#/sets/base"), ref("#/modifiers/theme"), ref("#/modifiers/size")],
}
RESOLVED = {
    "ds.resolver.json": RESOLVER,
    "base.json": {"bg": color("#ffffff"), "card": color("{bg}"), "gap": length("4px")},
    "dark.json": {"bg": color("#000000")},
}
STUDIO = {
    "$metadata.json": {"tokenSetOrder": ["core", "mode/day", "mode/night", "brand/b", "brand/a"]},
    "$themes.json": [
        {"name": name, "group": group, "selectedTokenSets": sets}
        for group, name, sets in (
            ("mode", "Day", {"core": "source", "mode/day": "enabled", "mode/night": "disabled"}),
            ("mode", "Night", {"core": "source", "mode/night": "enabled"}),
            ("brand", "A", {"brand/a": "enabled", "brand/b": "enabled", "mode/day": "source"}),
            ("brand", "B", {"brand/b": "enabled"}),
        )
    ],
    "core.json": {"black": color("#000000"), "white": color("#ffffff")},
    "mode/day.json": {"fg": color("{black}")},
    "mode/night.json": {"fg": color("{white}")},
    "brand/a.json": {"logo": color("#aa0000")},
    "brand/b.json": {"logo": color("#0000bb")},
}
FIGMA = {
    "Primitives/Value.tokens.json": mode("Value", n={"8": variable(8), "4": variable(4, "GAP")}),
    "Size/Compact.tokens.json": mode("Compact", pad=variable(4, "GAP", alias="n/4")),
    "Size/Default.tokens.json": mode("Default", pad=variable(8, "GAP", alias="n/8")),
}
MODES = {"bg": color("#ffffff", **{"$extensions": {"mode": {"dark": "#111111", "day": "#ffffff"}}})}
JSON5 = """// Inks.
{
  ink: {$type: 'color', $value: '#112233', /* a comment
  of two lines */ $description: 'The "main" ink, it\\'s \\
dark',},
  half: {$type: "number", $value: .5},
  mask: {$type: "number", $value: +0xFF},
}
"""


def write(project, files, folder="."):
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        project.write(f"{folder}/{name}", text)


def read(project, files, *given, picks=(), profile=None):
    """Writes the files, and checks those given or else the whole folder."""
    write(project, files)
    paths = [project.root / name for name in given or ["."]]
    return check_given(Files(Path()), paths, profile, picks=picks)


def values(report, name):
    """A token's value as CSS, in each theme."""
    return {theme.name: css_text(theme.tokens[name].value) for theme in report.themes}


def said(report, rule):
    return [finding for finding in report.findings if finding.technique == f"token.{rule}"]


# A system with names of its own, kept in two files and reviewed in place.

BASE, LOOK, SETTINGS = (f"ui/{name}.json" for name in ("base", "look", "tokens.config"))
OUT = "export/tokens/ui"
REASON = "They have been in production for two years."
START = f"tokens start --in-place {BASE} {LOOK} --request Harbour"
ROLES = {"text": "fgColor", "surface": "bgColor.default"}
PALETTE = {"grey.0": token("color", "#ffffff"), "grey.9": token("color", "#1b2a33")}
PURPOSES = {
    "fgColor.default": token("color", "{grey.9}"),
    "bgColor.default": token("color", "{grey.0}"),
    "corner.card": token("dimension", {"value": 6, "unit": "px"}),
}


class System(Studio):
    """A repository whose tokens are where its team keeps them."""

    def write_tokens(self, path, flat):
        self.write(path, json.dumps(nested(flat), indent=2) + "\n")

    def write_system(self):
        self.write_tokens(BASE, PALETTE)
        self.write_tokens(LOOK, PURPOSES)
        self.write(SETTINGS, json.dumps({"roles": ROLES}))
        return self

    def start(self, line=START):
        self.ok(f"{line} --waive-prospects", REASON)
        return self

    def approve(self):
        self.pass_reviews()
        self.ok("tokens approve")
        return self

    def change_radius(self, amount=8):
        corner = token("dimension", {"value": amount, "unit": "px"})
        self.write_tokens(LOOK, {**PURPOSES, "corner.card": corner})

    def prompt(self, role):
        return self.desk.read(f"{role}.prompt")
