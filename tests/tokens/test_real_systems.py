"""The systems in dtcg-examples, from their resolvers, beside Terrazzo's build of them."""

import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

from bench.token_systems import prepare
from tests.support import require

COMPARE = Path(__file__).with_name("computed_values.js").read_text()
# The fewest variables that must come out the same, in each theme.
SAME = {
    "adobe-spectrum": 1318,
    "figma-sds": 393,
    "github-primer": 1328,
    "ibm-carbon": 576,
    "microsoft-fluent": 231,
    "shopify-polaris": 67,
}


class TerrazzoFault(NamedTuple):
    """A way in which Terrazzo is wrong: patterns for the name and both values, and how often."""

    reason: str
    name: str
    ours: str
    theirs: str
    counts: dict[str, int]
    only_in: str = ".*"
    """A pattern for the part that differs. The rest of the two values must be the same."""


FAULTS = (
    TerrazzoFault(
        "A letter spacing that is a string or a bare 0 is read as an object that has no members.",
        name=r".*-letter-spacing",
        ours=r"-?[\d.]+px",
        theirs=r"undefinedundefined",
        counts={"ibm-carbon": 58, "microsoft-fluent": 13},
    ),
    TerrazzoFault(
        "A stack of fonts in one string is quoted whole, as the name of a font that nobody has.",
        name=r"(type|fonts|font-stack|text)-.*",
        ours=r'[^"]*"[\w -]+", .*',
        theirs=r'[^"]*"[^"]*, [^"]*"',
        counts={"github-primer": 26, "ibm-carbon": 12, "microsoft-fluent": 26},
    ),
    TerrazzoFault(
        "A length in Android's dp is written as it stands, and CSS has no such unit.",
        name=r"android-elevation",
        ours=r"2px",
        theirs=r"2dp",
        counts={"adobe-spectrum": 1},
    ),
    TerrazzoFault(
        "An `alpha` beside `$value` is ignored, so that even `transparent` is opaque.",
        name=r".*",
        ours=r".* / [\d.]+\).*",
        theirs=r".*",
        counts={"github-primer": 131},
        only_in=r" / [\d.]+(?=\))",
    ),
)


@pytest.fixture(scope="module")
def modules():
    return Path(require(os.environ.get("VELLUM_TEST_NODE"), "VELLUM_TEST_NODE"), "node_modules")


def page_of(ours, theirs, themes):
    """A page with two elements for each theme. Terrazzo's inherit nothing from vellum's `:root`."""
    reset = "".join(f"{name}: initial;" for name in set(re.findall(r"(--[\w-]+):", ours)))
    html = f"<style>{ours}</style><style>{theirs}</style><style>div {{{reset}}}</style>"
    for n, theme in enumerate(themes):
        attributes = " ".join(f"data-{name}={context}" for name, context in theme.items())
        html += f"<p id=ours{n} {attributes}></p><div><p id=theme{n}></p></div>"
    return f"{html}<p id=probe></p>"


def reason_for(name, ours, theirs):
    for fault in FAULTS:
        pairs = ((fault.name, name), (fault.ours, ours or ""), (fault.theirs, theirs))
        rests = {re.sub(fault.only_in, "", text or "") for text in (ours, theirs)}
        if len(rests) == 1 and all(re.fullmatch(pattern, text) for pattern, text in pairs):
            return fault.reason
    return f"{name} is {ours} here, and {theirs} in Terrazzo."


@pytest.mark.parametrize("system", SAME)
def test_chromium_computes_the_same_as_from_terrazzo(empty, browser, modules, system):
    resolver, themes = prepare(empty.root, modules, system)
    empty.ok(f"tokens build {resolver} --out vellum")
    command = [modules / ".bin/tz", "build", "-c", "terrazzo.config.mjs"]
    done = subprocess.run(command, cwd=empty.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    page = browser.new_page()
    page.set_content(
        page_of(empty.read("vellum/tokens.css"), empty.read("terrazzo/tokens.css"), themes)
    )
    listed = {fault.reason: fault.counts[system] for fault in FAULTS if system in fault.counts}
    for n, theme in enumerate(themes):
        found = page.evaluate(COMPARE, [f"#ours{n}", f"#theme{n}"])
        reasons = Counter(reason_for(name, *pair) for name, pair in found["different"].items())
        assert reasons == listed, theme
        assert found["same"] >= SAME[system], theme


def test_the_comparison_tells_a_spelling_from_a_value(browser):
    ours = "--a: #f00; --b: 1rem; --c: #f00; --d: 0 1px #000; --e: 1s"
    theirs = "--a: rgb(100% 0% 0%); --b: 16px; --c: #fe0000; --d: 0 2px #000; --e: 1ms; --f: 0"
    page = browser.new_page()
    page.set_content(f"<p id=probe><p id=a style='{ours}'><p id=b style='{theirs}'>")
    found = page.evaluate(COMPARE, ["#a", "#b"])
    assert (found["same"], sorted(found["different"])) == (2, ["c", "d", "e", "f"])


def test_every_system_in_the_package_is_tried(modules):
    resolvers = (modules / "dtcg-examples").glob("*.resolver.json")
    assert {path.name.partition(".")[0] for path in resolvers} == {*SAME, "apple-hig"}


def test_apples_set_is_refused_for_an_unused_set_and_untyped_colours(empty, modules):
    resolver, _ = prepare(empty.root, modules, "apple-hig")
    done = empty.json(f"tokens build {resolver} --out vellum")
    assert done.code == 1
    assert "sets/typography, but leaves it out of `resolutionOrder`" in done.out
    assert "color.systemBrown has no `$type`" in done.out
    assert not empty.path("vellum").exists()
