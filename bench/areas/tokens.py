"""`tokens build` beside Style Dictionary and Terrazzo, from tests/tokens/node/package.json."""

import json
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import VELLUM, Job, Row, interleaved
from bench.token_systems import prepare

_SYSTEM = "adobe-spectrum"
# Style Dictionary reads no resolver. As its manual has it, one script builds each theme in turn.
_STYLE_DICTIONARY = """import StyleDictionary from "style-dictionary";
for (const [n, files] of %s.entries()) {
  const options = { outputReferences: true };
  const output = { destination: `theme${n}.css`, format: "css/variables", options };
  const css = { transformGroup: "css", buildPath: "style-dictionary/", files: [output] };
  await new StyleDictionary({ source: files, platforms: { css } }).buildAllPlatforms();
}
"""
_TERRAZZO = """import css from "@terrazzo/plugin-css";
export default {
  tokens: ["./tokens.json"],
  outDir: "./terrazzo",
  lint: { build: { enabled: false } },
  plugins: [css()],
};
"""


def _tokens(count: int) -> dict[str, Any]:
    """Two fifths colours, a fifth dimensions, and two fifths aliases, in groups of ten."""
    chance, fifth = random.Random(1), count // 5
    document: dict[str, Any] = {}

    def add(group: str, number: int, kind: str, value: str) -> None:
        family = document.setdefault(group, {}).setdefault(f"family{number // 10}", {})
        family[f"step{number % 10}"] = {"$type": kind, "$value": value}

    for number in range(2 * fifth):
        add("palette", number, "color", f"#{chance.randrange(1 << 24):06x}")
        target = chance.randrange(2 * fifth)
        add("color", number, "color", f"{{palette.family{target // 10}.step{target % 10}}}")
    for number in range(fifth):
        add("spacing", number, "dimension", f"{chance.randrange(1, 200)}px")
    return document


def _build(folder: Path, source: str) -> Job:
    # vellum would not write again a file that has not changed.
    return Job(
        [VELLUM, "tokens", "build", source, "--to", "css", "--out", "out"],
        folder,
        lambda: (folder / "out/tokens.css").unlink(missing_ok=True),
    )


def _made_up(folder: Path, count: int) -> Job:
    folder.mkdir()
    (folder / "tokens.json").write_text(json.dumps(_tokens(count), indent=2))
    return _build(folder, "tokens.json")


def _against_both(name: str, build: Job, themes: list[list[str]], runs: int) -> Row:
    """Measures a build against the faster of the two tools. `themes` has the files of each."""
    folder = build.cwd
    assert folder
    (folder / "build.mjs").write_text(_STYLE_DICTIONARY % json.dumps(themes))
    terrazzo = [str(folder / "node_modules/.bin/tz"), "build", "-c", "terrazzo.config.mjs"]
    jobs = [Job(["node", "build.mjs"], folder), Job(terrazzo, folder), build]
    *others, cost = interleaved(jobs, runs)
    baseline, tool = min(zip(others, ("Style Dictionary", "Terrazzo"), strict=True))
    return Row(name, cost.seconds / baseline.seconds, tool, 1 / 3, cost)


def _real_system(folder: Path, modules: Path, runs: int) -> Row:
    folder.mkdir()
    resolver, themes = prepare(folder, modules, _SYSTEM)
    files = [
        [f"{_SYSTEM}/{name}.tokens.json" for name in ("base", *map("-".join, theme.items()))]
        for theme in themes
    ]
    name = f"`tokens build` to CSS, Adobe Spectrum in {len(themes)} themes"
    return _against_both(name, _build(folder, resolver), files, runs)


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    build = _made_up(scratch / "set", 5000)
    modules = Path(os.environ.get("VELLUM_TEST_NODE", ""), "node_modules").absolute()
    if (modules / ".bin/tz").is_file():
        (scratch / "set/node_modules").symlink_to(modules)
        (scratch / "set/terrazzo.config.mjs").write_text(_TERRAZZO)
        yield _against_both("`tokens build` to CSS, 5,000 tokens", build, [["tokens.json"]], runs)
        yield _real_system(scratch / "system", modules, runs)
    else:
        print("Style Dictionary and Terrazzo are missing: see VELLUM_TEST_NODE.", file=sys.stderr)
    small, large = interleaved([build, _made_up(scratch / "tenfold", 50_000)], runs)
    name = "`tokens build`, ten times the tokens"
    yield Row(name, large.seconds / small.seconds, "5,000 tokens", 12, large, small.megabytes * 12)
