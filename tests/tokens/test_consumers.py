"""The exports, in the programs that they are for."""

import asyncio
import json
import os
import runpy
import subprocess
from pathlib import Path

import pytest
from textual.app import App
from textual.widgets import Static

from tests.support import Project, require, tool
from tests.tokens.designs import BASE, nested, token

FONT = "Ev\"il'; } body { color: red } /* */ #{1+1} \\ </style><script>alert(1)</script>\n@x"
ODD = token("color", "#010203", description='*/ body { color: red } /* \n " \\')
TOKENS = BASE | {
    "color.wash": token("color", "#ff000080"),
    "color.bright": token("color", {"colorSpace": "oklch", "components": [1, 0, 0]}),
    "color.leaf": token("color", {"colorSpace": "hsl", "components": [120, 100, 25]}),
    "color.wide": token("color", {"colorSpace": "display-p3", "components": [0, 0.5, 0]}),
    "color.a\"b'*/; <i>": ODD,
    "color.墨": token("color", "#040506"),
    "2up": token("number", 2),
    "note": token("string", '"; */ body { color: red'),
    "typography.font.odd": token("fontFamily", [FONT, "monospace"]),
    "heading": token(
        "typography",
        {
            "fontFamily": "{typography.font.body}",
            "fontSize": "{typography.size.m}",
            "fontWeight": 700,
        },
    ),
    "shadow.lift": token("shadow", [{"color": "{color.link}", "offsetY": "1px", "blur": "2px"}]),
}
RUST = "rgb(180, 69, 31)"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("consumers"))
    project.write("in.json", json.dumps(nested(TOKENS)))
    project.ok("tokens build in.json --out . --to css,tailwind,scss,js,ts,textual")
    project.ok("tokens preview in.json --out .")
    return project


@pytest.fixture(scope="module")
def node(out):
    """Runs a tool from tests/tokens/node/package.json, installed in $VELLUM_TEST_NODE."""
    folder = os.environ.get("VELLUM_TEST_NODE")
    modules = Path(require(folder, "VELLUM_TEST_NODE"), "node_modules")
    out.path("node_modules").symlink_to(modules)

    def run(program, *arguments):
        command = [modules / ".bin" / program, *arguments]
        return subprocess.run(command, cwd=out.root, capture_output=True, text=True)

    return run


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


def computed(page, css, attribute, name):
    page.set_content(f"<meta charset=utf-8><style>{css}</style><p {attribute}>Ferry</p>")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
    return page.evaluate("n => getComputedStyle(document.querySelector('p'))[n]", name)


def assert_font_is_text(page, family):
    spelled = "name => Object.assign(document.body.style, {fontFamily: name}).fontFamily"
    escaped = "".join(f"\\{ord(char):06x}" for char in FONT)
    assert family == page.evaluate(spelled, f'"{escaped}", monospace')


def test_textual_loads_the_theme(out):
    theme = runpy.run_path(out.path("tokens_theme.py"))["theme"]
    assert (theme.primary, theme.foreground, theme.dark) == ("#b4451f", "#1b2a33", False)

    class Themed(App):
        CSS = "Static { color: $color-text-muted; background: $background; }"

        def __init__(self):
            super().__init__()
            self.register_theme(theme)
            self.theme = theme.name

        def compose(self):
            yield Static("Ferry")

    async def colors():
        async with Themed().run_test() as pilot:
            styles = pilot.app.query_one(Static).styles
            return styles.color.hex, styles.background.hex

    assert asyncio.run(colors()) == ("#767676", "#FFFFFF")


def test_tsc_accepts_the_typescript_and_knows_its_values(out, node):
    use = 'import { tokens, type TokenName } from "./tokens";\nexport const n: TokenName = "2up";\n'
    out.write("good.ts", f'{use}export const link: "#b4451f" = tokens["color-link"];\n')
    out.write("bad.ts", f'{use}export const link = tokens["color-gone"];\n')
    good = node("tsc", "--strict", "--noEmit", "good.ts")
    assert good.returncode == 0, good.stdout
    assert "color-gone" in node("tsc", "--strict", "--noEmit", "bad.ts").stdout


def test_node_loads_the_module(out):
    script = 'import t from "./tokens.mjs"; console.log(JSON.stringify([t.note, t["color-墨"]]))'
    said = subprocess.check_output(
        [tool("node"), "--input-type=module", "-e", script], cwd=out.root
    )
    assert json.loads(said) == [TOKENS["note"]["$value"], "#040506"]


def test_chromium_computes_the_css(out, page):
    def value(name, variable):
        return computed(page, out.read("tokens.css"), f'style="{name}: var(--{variable})"', name)

    assert value("color", "color-link") == RUST
    assert value("color", "color-wash") == "rgba(255, 0, 0, 0.5)"
    assert value("color", "color-bright") == "oklch(1 0 0)"
    assert value("color", "color-leaf") == "rgb(0, 128, 0)"
    assert value("color", "color-wide") == "color(display-p3 0 0.5 0)"
    assert value("color", "color-a-b-i") == "rgb(1, 2, 3)"
    assert value("color", "color-墨") == "rgb(4, 5, 6)"
    assert value("font-size", "heading-font-size") == "32px"
    assert value("box-shadow", "shadow-lift") == f"{RUST} 0px 1px 2px 0px"
    assert_font_is_text(page, value("font-family", "typography-font-odd"))


def test_tailwind_makes_utilities_that_work(out, node, page):
    expected = {
        "text-link": ("color", RUST),
        "bg-a-b-i": ("backgroundColor", "rgb(1, 2, 3)"),
        "text-l": ("fontSize", "48px"),
        "text-heading": ("fontWeight", "700"),
        "p-3": ("paddingTop", "12px"),
        "rounded-card": ("borderRadius", "6px"),
        "ease-swell": ("transitionTimingFunction", "cubic-bezier(0.4, 0, 0.2, 1)"),
    }
    out.write(
        "app.css",
        '@import "tailwindcss" source(none);\n@import "./tokens.tailwind.css";\n'
        f'@source inline("{" ".join(expected)} font-odd shadow-lift");\n',
    )
    done = node("tailwindcss", "-i", "app.css")
    assert done.returncode == 0, done.stderr
    for utility, (name, value) in expected.items():
        assert computed(page, done.stdout, f"class={utility}", name) == value
    assert f"{RUST} 0px 1px 2px" in computed(page, done.stdout, "class=shadow-lift", "boxShadow")
    assert_font_is_text(page, computed(page, done.stdout, "class=font-odd", "fontFamily"))


def test_the_font_shorthand_is_one_that_chromium_takes(out, page):
    font = computed(page, out.read("tokens.css"), 'style="font: var(--heading)"', "font")
    assert font == '700 32px "Source Serif 4", serif'


def test_tailwinds_utilities_follow_the_theme(out, node, page):
    def theme(name, color):
        return {
            f"{name}.color.ink": token("color", color),
            f"{name}.color.link": token("color", "{color.ink}"),
            f"{name}.shadow.lift": token("shadow", {"color": color, "offsetY": "1px"}),
        }

    themes = [{"name": name, "selectedTokenSets": {name: "enabled"}} for name in ("day", "night")]
    sets = theme("day", "#010101") | theme("night", "#020202") | {"$themes": themes}
    out.write("themed.json", json.dumps(nested(sets)))
    out.ok("tokens build themed.json --to tailwind --out themed")
    out.write(
        "themed.css",
        '@import "tailwindcss" source(none);\n@import "./themed/tokens.tailwind.css";\n'
        '@source inline("text-link shadow-lift");\n',
    )
    css = node("tailwindcss", "-i", "themed.css").stdout
    for chosen, color in (("", "rgb(1, 1, 1)"), ("data-theme=night", "rgb(2, 2, 2)")):
        attributes = f'{chosen} class="text-link shadow-lift"'
        assert computed(page, css, attributes, "color") == color
        assert f"{color} 0px 1px" in computed(page, css, attributes, "boxShadow")


def test_sass_compiles_the_variables(out, node, page):
    rules = "color: $color-link; font-family: $typography-font-odd; order: $token-2up"
    out.write("app.scss", f'@use "tokens.scss" as *;\np {{ {rules}; }}\n')
    done = node("sass", "app.scss")
    assert (done.returncode, done.stderr) == (0, "")
    css = done.stdout.replace("</", "<\\/")  # Sass spells the string anew, for a file of its own.
    assert (computed(page, css, "", "color"), computed(page, css, "", "order")) == (RUST, "2")
    assert_font_is_text(page, computed(page, css, "", "fontFamily"))


def test_the_specimen_needs_nothing_and_runs_no_token(out, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(out.path("specimen.html").as_uri())
    assert requests == [page.url]
    assert page.locator("i").count() == 0
    assert page.locator("script").count() == 1, "only the filter"
    assert "a\"b'*/; <i>" in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (
        page.evaluate("getComputedStyle(document.querySelector('article')).color")
        == "rgb(27, 42, 51)"
    )
