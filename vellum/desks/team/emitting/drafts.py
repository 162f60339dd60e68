"""A skill gap's draft, and its checklist."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.core.wording import listed
from vellum.desks.team.emitting.markdown import code, definition, sections
from vellum.desks.team.parts import Gap

PREFIX = "[DRAFT]"
CHECKLIST = {
    "One capability": "it does one thing that outlasts the task which needed it.",
    "Trigger": "its description starts “Use when”, and fits no other occasion.",
    "Acceptance": "that command passes now, and would fail if the skill were wrong.",
    "Anchor": "it serves the gate, role or milestone that it backs, in this project's own terms.",
    "Discovery": "nothing installed does this already, and what it adapts is cited.",
}
_HEADING = "Promotion checklist"
_BOX = regex(
    r"""
    \s* (?:[-*+]|\d+[.)]) \s+   # A list's bullet or number,
    \[([ xX]?)\] \s* (.*)       # then a box and its words: `- [x] Trigger`
    """,
    re.VERBOSE,
)


def draft(team: str, gap: Gap) -> bytes:
    """Returns the draft skill for a gap, with its checklist unticked."""
    users = f", for {listed(gap.consumers)}" if gap.consumers else ""
    boxes = "\n".join(f"- [ ] **{point}**: {text}" for point, text in CHECKLIST.items())
    body = sections(
        f"# {gap.name}\n\nA {gap.kind} skill that backs {gap.backing}{users}.",
        {
            "Purpose": gap.purpose,
            "Trigger": gap.trigger,
            "Spec": gap.spec,
            "Acceptance": code(gap.acceptance),
            "Adapted from": gap.adapted_from,
            _HEADING: f"{boxes}\n\nThen the user runs `vellum team promote {gap.name} {team}`.",
        },
    )
    return definition(gap.name, f"{PREFIX} {gap.trigger}", body)


def open_points(text: str) -> Iterator[tuple[int, str]]:
    """Yields the line and words of each box that is not ticked, and of each deleted point."""
    lines = text.split("\n")
    headings = (n for n, line in enumerate(lines) if line.strip("# ").lower() == _HEADING.lower())
    start = max(headings, default=0)
    said = ""
    for number, line in enumerate(lines[start:], start + 1):
        if box := _BOX.match(line):
            said += f"\n{box[2].lstrip('*_').lower()}"
            if not box[1].strip():
                yield number, box[2].replace("**", "")
    for point in CHECKLIST:
        if f"\n{point.lower()}" not in said:
            yield start + 1, f"{point}, which is missing from the list."
