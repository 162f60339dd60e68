"""A small design, its receipts, and a reader that gives them. All of it is model-written."""

import json
import shlex
import sys

from tests.book.readers import proving
from tests.support import Project

FOLDER = "docs/glm-hammer/design/2027-01-05-ferry"
TOKENS, SPEC, REFERENCES = (
    f"{FOLDER}/{name}" for name in ("tokens.json", "design-spec.md", "references.md")
)
CONFIG = f"{FOLDER}/tokens.config.json"
STATE = ".glm-hammer/state.json"
OUT = "export/tokens/2027-01-05-ferry"
REQUEST = "A site for a novel about a night ferry."
PROSPECTS = ("vein-reader", *(f"{n}-prospector" for n in ("color", "type", "layout", "motion")))
FIDELITY, HARMONY, RIGOR = JUDGES = ("fidelity-critic", "harmony-critic", "rigor-critic")

SPEC_TEXT = """\
# Ferry

## Story & Direction

Lamplight on grey water, and a timetable that is always kept.

## References

Harbour signs and tide tables.

## Token Rationale

The color comes from the signs, the typography from the tables; spacing and radius from the
tickets; motion from the swell.

## Application Guide

Set `color.text.default` on `color.surface.default`.

## Fidelity Notes

There is no dark mode.
"""
REFERENCES_TEXT = "# References\n\n## From the color-prospector\n\n- Enamel harbour signs\n"


def token(kind, value, **notes):
    return {"$type": kind, "$value": value, **{f"${k}": v for k, v in notes.items()}}


def nested(flat):
    """From dotted names. A value of None leaves the token out."""
    document = {}
    for name, node in flat.items():
        *groups, leaf = name.split(".")
        holder = document
        if node is not None:
            for group in groups:
                holder = holder.setdefault(group, {})
            holder[leaf] = node
    return document


BASE = {
    "color.surface.default": token("color", "#ffffff"),
    "color.text.default": token("color", "#1b2a33"),
    "color.text.muted": token("color", "#767676"),
    "color.accent.default": token("color", "#b4451f"),
    "color.link": token("color", "{color.accent.default}"),
    "typography.font.body": token("fontFamily", ["Source Serif 4", "serif"]),
    **{f"typography.size.{n}": token("dimension", f"{i}rem") for i, n in enumerate("sml", 1)},
    **{f"spacing.{n}": token("dimension", f"{4 * n}px") for n in range(1, 5)},
    "radius.card": token("dimension", "6px"),
    "motion.duration.swell": token("duration", "400ms"),
    "motion.easing.swell": token("cubicBezier", [0.4, 0, 0.2, 1]),
}


def tokens_text(changes=None):
    return json.dumps(nested({**BASE, **(changes or {})}), indent=2)


def receipt(role, verdict="APPROVE", second=None, findings=None):
    second = second or ("YES" if verdict == "APPROVE" else "NO")
    subjects = ("accent", "body face", "spacing scale", "swell curve", "link alias", "muted text")
    checks = "".join(
        f"- {role[0].upper()}{n}: {second if n == 2 else 'YES'} — compared the {subject} with "
        "the harbour signs and the spec.\n"
        for n, subject in enumerate(subjects, 1)
    )
    usual = "[advisory] Name the ticket." if verdict == "APPROVE" else "[REJECT-level] Too warm."
    met = "- O1: MET — it is cooler.\n" if verdict == "APPROVE" else ""
    return f"CHECKS:\n{checks}VERDICT: {verdict}\nFINDINGS:\n- {findings or usual}\n{met}"


def reply_of(role):
    return receipt(role) if role in JUDGES else f"The {role} found tide tables and enamel signs.\n"


def evidence(role, round_number=1):
    stage = {FIDELITY: "assay", HARMONY: "panel", RIGOR: "panel"}.get(role)
    folder = f"{stage}/round-{round_number}" if stage else "prospect"
    return f".glm-hammer/evidence/design/{folder}/{role}.md"


_READER = f"""\
import os, sys
path = os.path.join(sys.argv[1], os.environ["VELLUM_ROLE"])
prompt = sys.stdin.buffer.read()
open(path + ".prompt", "wb").write(prompt)
sys.stdout.buffer.write(open(path + ".reply", "rb").read())
{proving("prompt")}
"""


class Studio(Project):
    """A project with a design and no book."""

    DESK = "tokens"
    """Whose gate and journal are meant."""

    def __init__(self, root):
        super().__init__(root)
        self.desk = Project(root.with_name(f"{root.name}-reader"))
        self.command = shlex.join([sys.executable, "-S", "-c", _READER, str(self.desk.root)])

    def write_design(self):
        for name, text in (
            (TOKENS, tokens_text()),
            (SPEC, SPEC_TEXT),
            (REFERENCES, REFERENCES_TEXT),
        ):
            self.write(name, text)

    def will_say(self, replies=None):
        for role in (*PROSPECTS, *JUDGES):
            self.desk.write(f"{role}.reply", (replies or {}).get(role, reply_of(role)))

    def stage(self, name, replies=None):
        self.will_say(replies)
        return self.json(f"tokens run {name} --command", self.command)

    def record(self, role, text=None):
        self.desk.write("review.md", text or reply_of(role))
        return self.json(f"tokens record {role} --reader Sam", self.desk.path("review.md"))

    def pass_reviews(self, roles=JUDGES):
        for role in roles:
            done = self.record(role)
            assert done.code == 0, done.out

    def revise(self):
        self.append(SPEC, "Revised.\n")
        self.ok("tokens seal")

    @property
    def gate(self):
        return self.json(f"{self.DESK} gate")

    @property
    def state(self):
        return json.loads(self.read(STATE))

    @property
    def journal(self):
        return next(self.path(".vellum/journal").glob(f"{self.DESK}_*.jsonl"))

    def blockers(self, verb="gate"):
        found = self.json(f"{self.DESK} {verb}").findings
        return {finding["technique"] for finding in found if finding["severity"] == "blocker"}

    def assert_shut(self, *rules):
        """Neither an approval nor a hand-off gets past, and neither writes anything."""
        before = self.snapshot()
        for command in ("gate", "approve", "handoff"):
            assert self.json(f"{self.DESK} {command}").code == 1
        assert set(rules) <= self.blockers("handoff")
        assert self.snapshot() == before
