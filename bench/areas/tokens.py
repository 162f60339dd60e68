"""`tokens build` beside Style Dictionary, which tests/tokens/node/package.json installs."""

import json
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import VELLUM, Job, Row, interleaved

_STYLE_DICTIONARY = {
    "source": ["tokens.json"],
    "platforms": {
        "css": {
            "transformGroup": "css",
            "buildPath": "out-style-dictionary/",
            "files": [
                {
                    "destination": "tokens.css",
                    "format": "css/variables",
                    "options": {"outputReferences": True},
                }
            ],
        }
    },
}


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


def _build(folder: Path, count: int) -> Job:
    folder.mkdir()
    (folder / "tokens.json").write_text(json.dumps(_tokens(count), indent=2))
    # vellum would not write again a file that has not changed.
    return Job(
        [VELLUM, "tokens", "build", "tokens.json", "--to", "css", "--out", "out"],
        folder,
        lambda: (folder / "out/tokens.css").unlink(missing_ok=True),
    )


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    name, build = "`tokens build` to CSS, 5,000 tokens", _build(scratch / "set", 5000)
    program = Path(os.environ.get("VELLUM_TEST_NODE", ""), "node_modules/.bin/style-dictionary")
    if program.is_file():
        (scratch / "set/config.json").write_text(json.dumps(_STYLE_DICTIONARY))
        baseline, cost = interleaved([Job([str(program), "build"], scratch / "set"), build], runs)
        yield Row(name, cost.seconds / baseline.seconds, "Style Dictionary", 1 / 3, cost)
    else:
        print("Style Dictionary is missing: see VELLUM_TEST_NODE.", file=sys.stderr)
    small, large = interleaved([build, _build(scratch / "tenfold", 50_000)], runs)
    name = "`tokens build`, ten times the tokens"
    yield Row(name, large.seconds / small.seconds, "5,000 tokens", 12, large, small.megabytes * 12)
