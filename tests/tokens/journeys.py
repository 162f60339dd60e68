"""A system that is reviewed where it lives: Figma's SDS if it is installed, or else a small one."""

import json
import os
import shutil
from pathlib import Path

from tests.tokens import systems

_EXAMPLES = Path(os.environ.get("VELLUM_TEST_NODE", "/nowhere")) / "node_modules/dtcg-examples"
CSS, MANIFEST = "web/tokens.css", "web/manifest.json"


class SmallSystem(systems.System):
    paths = f"{systems.BASE} {systems.LOOK}"
    difference = "corner.card: 6px → 8px"
    exported = "--corner-card: 8px"
    untouched = "grey.9"

    def prepare(self):
        return self.write_system()


class SimpleDesignSystem(systems.System):
    paths = "ui/figma-sds.resolver.json"
    difference = "size.radius.200: 0.5rem → 0.625rem (in every theme)"
    exported = "--size-radius-200: 0.625rem"
    untouched = "color.brand.800"

    def prepare(self):
        shutil.copytree(_EXAMPLES / "figma-sds", self.path("ui/figma-sds"))
        shutil.copy(_EXAMPLES / "figma-sds.resolver.json", self.path("ui"))
        roles = {"text": "color.text.default.$root", "surface": "color.background.default.$root"}
        self.write(systems.SETTINGS, json.dumps({"roles": roles}))
        return self

    def change_radius(self):
        before, radius, rest = self.read("ui/figma-sds/size.tokens.json").partition('"radius"')
        rest = rest.replace('"value": 0.5,', '"value": 0.625,', 1)
        self.write("ui/figma-sds/size.tokens.json", before + radius + rest)


def real_system(root):
    return (SimpleDesignSystem if _EXAMPLES.is_dir() else SmallSystem)(root).prepare()
