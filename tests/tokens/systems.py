"""A small system with names of its own, kept in two files. All of it is model-written."""

import json

from tests.tokens.designs import Studio, nested, token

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
