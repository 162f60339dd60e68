"""Everyday values, in a browser and in Sass."""

import os
import subprocess
from itertools import product
from pathlib import Path

import pytest

from tests.support import require
from tests.tokens.designs import token
from tests.tokens.everyday import TOKENS, VALUES, checked, exported, variables

_PAGE = "html { --brand: teal; --channels: 1 2 3; --two: 4; --stack: Georgia; color: olive }"
_COMPUTE = """([property, value]) => {
    const box = document.body.appendChild(document.createElement('div'));
    box.style.setProperty(property, value);
    const computed = getComputedStyle(box).getPropertyValue(property);
    box.remove();
    return computed;
}"""


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


def test_chromium_applies_each_value(page):
    page.set_content(f"<style>{exported(checked(TOKENS))}{_PAGE}</style><body>")
    ignored = [
        css
        for n, (_, _, css, name) in enumerate(VALUES)
        if page.evaluate(_COMPUTE, [name, f"var(--v{n})"]) == page.evaluate(_COMPUTE, [name, ""])
    ]
    assert ignored == []


def test_sass_leaves_each_value_as_it_is(page, tmp_path):
    folder = require(os.environ.get("VELLUM_TEST_NODE"), "VELLUM_TEST_NODE")
    report = checked(TOKENS | {"query": token("other", "(min-width: 1px) and (max-width: 2px)")})
    uses = "".join(f"--s{n}: #{{meta.inspect($v{n})}};" for n in range(len(VALUES)))
    source = f'@use "sass:meta";\n{exported(report, "scss")}@media #{{$query}} {{a {{b: c}}}}'
    (tmp_path / "in.scss").write_text(f"{source}:root {{{uses}}}")
    sass = Path(folder, "node_modules/.bin/sass")
    done = subprocess.run([sass, tmp_path / "in.scss"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "@media (min-width: 1px) and (max-width: 2px)" in done.stdout
    page.set_content(f"<style>{exported(report)}{done.stdout}{_PAGE}</style><body>")
    for n, (*_, name) in enumerate(VALUES):
        ours, theirs = (page.evaluate(_COMPUTE, [name, f"var(--{each}{n})"]) for each in "vs")
        assert ours == theirs


def test_a_mix_is_the_colour_that_chromium_makes(page):
    spaces = ["srgb", "srgb-linear", "hsl", "hwb", "lab", "oklab", "xyz", "lch", "oklch longer hue"]
    pairs = [
        "#336699 30%, orange",
        "white, 25% #b4451f80",
        "red 20%, blue 30%",
        "teal, transparent",
        "oklch(0.7 0.1 none), oklch(0.4 0.1 200) 80%",
    ]
    mixes = [f"color-mix(in {space}, {pair})" for space, pair in product(spaces, pairs)]
    found = variables(checked({f"m{n}": token("color", mix) for n, mix in enumerate(mixes)}))

    def channels(color):
        computed = page.evaluate(_COMPUTE, ["color", f"color(from {color} srgb r g b / alpha)"])
        words = computed[len("color(srgb ") : -1].replace("/", "").replace("none", "0").split()
        return [float(word) for word in words]

    differing = [
        (mix, channels(mix), channels(found[f"m{n}"]))
        for n, mix in enumerate(mixes)
        if channels(found[f"m{n}"]) != pytest.approx(channels(mix), abs=0.003)
    ]
    assert differing == []
