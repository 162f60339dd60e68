"""Values as teams write them, each with its CSS and a property that it is meant for."""

import json
from pathlib import Path

from tests.tokens.designs import nested, token
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_files
from vellum.desks.tokens.export.formats import Exports
from vellum.desks.tokens.export.sheet import Stamp

SAME = object()
KNOWN = {
    "ink": token("color", "#336699"),
    "now": token("color", "currentColor"),
    "own": token("color", "var(--brand)"),
    "gap": token("dimension", "8px"),
    "fluid": token("dimension", "clamp(1rem, 2vw, 2rem)"),
    "half": token("number", 0.5),
    "face": token("fontFamily", ["Source Sans 3", "serif"]),
}
_BY_PROPERTY = {
    ("color", "background-color"): [
        ("currentColor", SAME),
        ("CanvasText", SAME),
        ("var(--brand, red)", SAME),
        ("light-dark({ink}, #fff)", "light-dark(var(--ink), #fff)"),
        ("light-dark(rgba({ink}, 20%), red)", "light-dark(#33669933, red)"),
        ("color-mix(in srgb, {now} 20%, red)", "color-mix(in srgb, var(--now) 20%, red)"),
        ("color-mix(in srgb, {ink}, #333)", "color(srgb 0.2 0.3 0.4)"),
        ("color-mix(in oklab, #000 10%, transparent)", "oklab(0 0 0 / 0.1)"),
        ("oklch(from {ink} calc(l * 0.9) c h)", "oklch(from var(--ink) calc(l * 0.9) c h)"),
        ("rgb(var(--channels) / 50%)", SAME),
        ("rgba({own}, 0.5)", "rgb(from var(--brand) r g b / 0.5)"),
        ("rgba({ink}, {half})", "rgb(51 102 153 / 0.5)"),
        ("rgb(calc(50 + 1) 0 0)", "#330000"),
        ("oklch(0.7 0 none)", SAME),
        ({"colorSpace": "srgb", "components": [1, "none", 0]}, "color(srgb 1 none 0)"),
    ],
    ("color", "background-image"): [("linear-gradient(90deg, #fff 0%, red 100%)", SAME)],
    ("dimension", "margin-left"): [
        ("calc({gap} * 2)", "16px"),
        ("calc(100%-2px)", "calc(100% - 2px)"),
        ("calc({gap} * 2 + 1vw)", "calc(var(--gap) * 2 + 1vw)"),
        ("{gap} + 1rem", "calc(var(--gap) + 1rem)"),
        ("{fluid} / 2", "calc(var(--fluid) / 2)"),
        ("-{fluid}", "calc((-1 * clamp(1rem, 2vw, 2rem)))"),
        ("-{gap}", "-8px"),
        ("round(up, 1vw, 4px)", SAME),
        ("min(4px, {gap})", "4px"),
        (
            "max({gap}, env(safe-area-inset-top, 0px))",
            "max(var(--gap), env(safe-area-inset-top, 0px))",
        ),
        ("clamp(2px, {gap}, 6px)", "6px"),
        ("roundTo(16 * 1.25^2)", "25px"),
        ("roundTo(10px / 3, 2)", "3.33px"),
        ("round(2.5) + floor(1.9) + 2^3^0 - 2^2", "2px"),
        ({"value": 2, "unit": "dp"}, "2px"),
    ],
    ("dimension", "width"): [("min-content", SAME)],
    ("dimension", "margin"): [("{gap} auto", "var(--gap) auto")],
    ("dimension", "border-radius"): [("calc(infinity * 1px)", SAME), ("50% / 10%", SAME)],
    ("duration", "transition-duration"): [("calc(1s + 200ms)", SAME), ("calc(2 * 1s)", "2s")],
    ("number", "aspect-ratio"): [
        ("3/2", "1.5"),
        ("calc(var(--two) * {half})", "calc(var(--two) * var(--half))"),
    ],
    ("fontWeight", "font-weight"): [("Bold Italic", "700"), ("bolder", SAME)],
    ("fontFamily", "font-family"): [
        ("var(--stack), Exo 2, serif", 'var(--stack), "Exo 2", serif'),
        (["var(--stack)", "serif"], "var(--stack), serif"),
        (["'Mona Sans', -apple-system, Arial"], '"Mona Sans", -apple-system, "Arial"'),
        ("Inter, {face}", '"Inter", "Source Sans 3", serif'),
    ],
    ("cubicBezier", "transition-timing-function"): [
        ("cubic-bezier(0.4,0,0.2,1)", "cubic-bezier(0.4, 0, 0.2, 1)"),
        ("ease-out", "cubic-bezier(0, 0, 0.58, 1)"),
        ("steps(4, end)", SAME),
        ("linear(0, 0.25 75%, 1)", SAME),
    ],
    ("shadow", "box-shadow"): [
        ("inset 0 0 0 {gap} {ink}", "inset 0 0 0 var(--gap) var(--ink)"),
        ("0 1px rgba({ink}, 0.2), 0 0 red", "0 1px #33669933, 0 0 red"),
        (
            {"color": "{now}", "offsetY": "calc({gap} + 1em)"},
            "0 calc(var(--gap) + 1em) 0 0 var(--now)",
        ),
        ({"color": "{ink}", "alpha": 0.2, "offsetY": "1px"}, "0 1px 0 0 #33669933"),
    ],
    ("border", "border"): [
        ("thin solid {ink}", "thin solid var(--ink)"),
        ({"color": "currentColor", "width": "thin", "style": "solid"}, "thin solid currentColor"),
    ],
    ("transition", "transition"): [("opacity 200ms ease-in 1s", SAME)],
    ("gradient", "background-image"): [("radial-gradient(circle at top, red, blue 50%)", SAME)],
    ("typography", "font"): [("italic 700 1rem/1.5 {face}", "italic 700 1rem/1.5 var(--face)")],
    ("other", "filter"): [
        ("blur(4px)", SAME),
        ("blur({gap}) invert(1)", "blur(var(--gap)) invert(1)"),
    ],
    ("other", "aspect-ratio"): [("16/9", SAME)],
    ("other", "grid-area"): [("1 / 2 / 3 / 4", SAME)],
    ("other", "grid-template-columns"): [("[side] 10px repeat(2, minmax(0, 1fr))", SAME)],
    ("other", "grid-template-areas"): [('"a b"\n"c d"', '"a b" "c d"')],
    ("other", "margin-left"): [("{gap} * 2", "16px"), ("{gap} + 1em", "calc(var(--gap) + 1em)")],
    ("other", "background-image"): [
        ("url(data:image/gif;base64,R0lGOD//)", 'url("data:image/gif\\3b base64,R0lGOD//")'),
    ],
    ("string", "box-shadow"): [
        ("0 0 0 2px rgb(0 0 0 / 50%)", SAME),
        ("inset 0 0 0 {gap}", "inset 0 0 0 var(--gap)"),
    ],
    ("string", "font-family"): [
        ("Inter, 'Helvetica Neue'", SAME),
        ("Inter, var(--stack)", SAME),
        ("Source Sans 3", '"Source Sans 3"'),
        ("Press Start 2P, serif", '"Press Start 2P", serif'),
        ("-apple-system, Exo 2", '-apple-system, "Exo 2"'),
    ],
}
VALUES = [
    (kind, raw, raw if css is SAME else css, css_property)
    for (kind, css_property), rows in _BY_PROPERTY.items()
    for raw, css in rows
]
TOKENS = KNOWN | {f"v{n}": token(kind, raw) for n, (kind, raw, *_) in enumerate(VALUES)}


def checked(document, profile="open"):
    """The report on a document, or on tokens by their dotted names."""
    text = document if isinstance(document, str) else json.dumps(nested(document))
    files = Files(Path("/nowhere")).overlaid({"t.json": text.encode()})
    return check_files(files, ["t.json"], None, is_design=False, profile=profile)


def exported(report, to="css"):
    assert report.check.passed, [finding.issue for finding in report.findings]
    [text] = Exports(report, Stamp("", False), "t").files([to]).values()
    return text if isinstance(text, str) else text.decode()


def variables(report):
    """Each CSS variable's value, by its name."""
    lines = (line.strip() for line in exported(report).splitlines())
    return dict(line[2:-1].split(": ", 1) for line in lines if line.startswith("--"))
