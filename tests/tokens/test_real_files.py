"""Token files from real projects, with the results that were measured for them."""

import json
import shutil
from collections import Counter

import pytest

from tests.support import shared

SMITH = "2026-07-05-legendary-smith"
FIGMA = ("figma-sds/color.tokens.json", "figma-sds/theme-light.tokens.json")


def real(name):
    return shared("tokens") / name


def tally(done):
    return Counter(f"{f['technique']} {f['severity']}" for f in done.findings)


def ratios(done):
    return {pair["token"]: pytest.approx(pair["ratio"], abs=1e-4) for pair in done.data["contrast"]}


def flat(project, *paths):
    project.ok("tokens build --to json --out out", *paths)
    return json.loads(project.read("out/tokens.flat.json"))


@pytest.mark.parametrize(
    ("names", "count", "findings"),
    [
        ([SMITH], 65, {"token.number warning": 2}),
        (FIGMA[:1], 90, {"token.shape warning": 1}),
        (FIGMA[1:], 126, {"token.alias blocker": 126}),
        (FIGMA, 216, {"token.shape warning": 1}),
        (["figma-sds/typography.tokens.json"], 41, {}),
        (["carbon-layout.tokens.json"], 54, {"token.dimension warning": 4}),
        (["fluent-effects.tokens.json"], 8, {}),
        (
            ["primer-motion.tokens.json"],
            13,
            {"token.alias blocker": 9, "token.composite warning": 4},
        ),
        (["style-dictionary-legacy.json"], 9, {}),
        (["style-dictionary-tailwind.json"], 11, {"token.dimension warning": 1}),
        (
            ["tokens-studio-legacy.tokens.json"],
            35,
            {
                "token.type warning": 1,
                "token.composite warning": 1,
            },
        ),
    ],
)
def test_counts_and_findings(empty, names, count, findings):
    done = empty.json("tokens check", *map(real, names))
    assert (done.data["tokens"], tally(done)) == (count, findings)
    assert done.code == any("blocker" in kind for kind in findings)
    strict = empty.json("tokens check --profile strict", *map(real, names))
    is_whole_design = names == [SMITH]
    assert strict.code == (0 if is_whole_design else 1)
    assert ("token.group" not in strict.techniques) == is_whole_design
    assert empty.snapshot() == {}


def test_the_smiths_contrast(empty):
    text = {"default": 14.8259, "muted": 5.4840, "subtle": 3.5303, "ember": 8.0409}
    accent = {"default": 5.9283, "strong": 3.5071, "cold": 7.0722, "gold": 7.5390}
    assert ratios(empty.json("tokens check", real(SMITH))) == {
        **{f"color.text.{name}": ratio for name, ratio in text.items()},
        **{f"color.accent.{name}": ratio for name, ratio in accent.items()},
    }


def test_the_smith_has_everything_but_its_reviews(empty):
    folder = f"docs/glm-hammer/design/{SMITH}"
    shutil.copytree(real(SMITH), empty.path(folder))
    assert empty.json("tokens gate").findings[0]["technique"] == "design.state"
    empty.ok("tokens start", folder, "--request", "A smithy.")
    gate = empty.json("tokens gate")
    assert gate.findings[0]["technique"] == "design.prospect"
    failed = [check["id"] for check in gate.data["checks"] if not check["ok"]]
    assert failed == ["design.prospect", "design.assay", "design.panel"]


def test_figma_with_a_role_map_and_pairs(empty):
    on_brand = "color.text.brand.on-brand"
    config = {"roles": {"surface": "color.background.default.$root"}}
    empty.write("map.json", json.dumps(config))
    done = empty.json("tokens check --config map.json", *map(real, FIGMA))
    for name, ratio in (("$root", 16.6712), ("secondary", 4.6075), ("tertiary", 2.0967)):
        assert ratios(done)[f"color.text.default.{name}"] == ratio
    assert "token.contrast-text:color.text.default.tertiary" in done.keys
    [pair] = (pair for pair in done.data["contrast"] if pair["token"] == on_brand)
    assert (pair["on"], pair["ok"]) == ("color.background.brand.$root", True)
    empty.write("map.json", json.dumps({**config, "pairs": {on_brand: "color.background.default"}}))
    paired = empty.json("tokens check --config map.json", *map(real, FIGMA))
    assert set(paired.keys) - set(done.keys) == {f"token.contrast-text:{on_brand}"}


def test_style_dictionarys_values(empty):
    values = flat(empty, real("style-dictionary-legacy.json"))
    assert (values["color-base-gray-medium"], values["color-primary"]) == ("#9299a2", "#00ff00")
    values = flat(empty, real("style-dictionary-tailwind.json"))
    assert (values["sd-theme"], values["sd-theme-secondary"]) == ("#1fc5bf", "#6a5096")
    empty.write("white.json", '{"white": {"$type": "color", "$value": "#fff"}}')
    empty.write("tokens.config.json", '{"roles": {"text": "sd.text", "surface": "white"}}')
    expected = {"base": 13.1628, "secondary": 5.8135, "tertiary": 3.8432, "neutral": 4.7417}
    done = empty.json("tokens check white.json", real("style-dictionary-tailwind.json"))
    assert ratios(done) == {f"sd.text.{name}": ratio for name, ratio in expected.items()}


def test_zeros_survive(empty):
    assert flat(empty, real("carbon-layout.tokens.json"))["layout-breakpoints-sm-margin"] == "0"
    shadows = flat(empty, real("fluent-effects.tokens.json"))
    assert shadows["effects-elevation0"] == "0px 0px 0px 0px #00000000"
    assert shadows["effects-elevation4-1-color"] == "rgb(0 0 0 / 0.132)"


def test_tokens_studios_maths(empty):
    values = flat(empty, real("tokens-studio-legacy.tokens.json"))
    assert values["colors-gradient"] == "linear-gradient(180deg, #000000 0%, #00000000 45%)"
    assert values["colors-red-600"] == "color(srgb 0.86470588 0.35647059 0.35647059)"
    sizes = [values[f"dimension-{size}"] for size in ("sm", "md", "lg", "xl")]
    assert sizes == ["8px", "16px", "32px", "64px"]
    assert values["spacing-multi-value"] == "8px 64px"
    assert values["colors-blue-alpha"] == "rgb(0 0 255 / 0.5)"
    assert values["shadow"] == "inset 0px 4px 10px 0px #00000066"
    assert values["heading-6-font-family"] == '"Arial Black", "Suisse Int\'l", sans-serif'
    assert (values["opacity"], values["letter-spacing-decreased"]) == (0.25, "-0.05em")


@pytest.mark.parametrize("names", [FIGMA, ["figma-sds/typography.tokens.json"], [SMITH]])
def test_a_dtcg_export_and_an_import_read_back_the_same(empty, names):
    def values(*paths):
        return [value for name, value in flat(empty, *paths).items() if name != "$vellum"]

    if names == [SMITH]:  # Its subtle text meets the design contract, but not WCAG's 4.5:1.
        for folder in (".", "out"):
            large = {"pairs": {"color.text.subtle": {"level": "large"}}}
            empty.write(f"{folder}/tokens.config.json", json.dumps(large))
    before = values(*map(real, names))
    empty.ok("tokens build --to dtcg --out out", *map(real, names))
    assert values("out/tokens.dtcg.json") == before
    empty.ok("tokens import --out strict.json", *map(real, names))
    assert values("strict.json") == before
    left = empty.json("tokens check --profile strict strict.json").techniques
    assert set(left) <= {"token.group", "token.role", "token.scale"}
