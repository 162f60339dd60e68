"""The design systems in the npm package dtcg-examples, and Terrazzo's settings to build them."""

import json
import shutil
from itertools import product

_CONFIG = """import css from "@terrazzo/plugin-css";
const inRule = (n) => (variables) => `#theme${n} {\\n${variables}\\n}`;
const permutations = %s.map((input, n) => ({ input, prepare: inRule(n) }));
export default {
  tokens: ["./%s"],
  outDir: "./terrazzo",
  lint: { build: { enabled: false } },
  plugins: [css({ filename: "tokens.css", permutations })],
};
"""


def prepare(folder, modules, system):
    """Lays out a system in a new folder. Returns its resolver's name, and each theme's contexts.

    `tz build` there writes terrazzo/tokens.css, with a rule for each theme: `#theme0`, and so on.
    """
    examples, name = modules / "dtcg-examples", f"{system}.resolver.json"
    shutil.copytree(examples / system, folder / system)
    shutil.copy(examples / name, folder)
    (folder / "node_modules").symlink_to(modules)
    resolver = json.loads((folder / name).read_text())
    modifiers = resolver.get("modifiers", {})
    choices = product(*(modifier["contexts"] for modifier in modifiers.values()))
    themes = [dict(zip(modifiers, choice, strict=True)) for choice in choices]
    if system == "github-primer":
        # Terrazzo stops at a token that the default theme lacks, as it does control.minTarget.auto.
        modifiers["size"]["default"] = "coarse"
    (folder / "terrazzo.resolver.json").write_text(json.dumps(resolver))
    config = _CONFIG % (json.dumps(themes), "terrazzo.resolver.json")
    (folder / "terrazzo.config.mjs").write_text(config)
    return name, themes
