"""The writers' room: a team for a book, whose gates are vellum's own commands."""

import re
from collections.abc import Sequence

from vellum.desks.guard import AgentDefinition
from vellum.desks.team import parts

PROJECT = {
    "display_name": "Writers' room",
    "domain": "fiction",
    "brief": "Takes this book from approved outlines to a manuscript that is ready to go out.",
}
TERMS: dict[str, object] = {
    "problem": {
        "statement": "Whoever wrote a chapter cannot tell whether it holds a stranger, or whether "
        "it still agrees with the rest of the book."
    },
    "done_when": [
        {
            "signal": "The chapters agree with the story bible",
            "check": "vellum ledger check exits 0",
        },
        {"signal": "Every read holds for the text as it is", "check": "vellum provenance exits 0"},
        {"signal": "The book may be exported", "check": "vellum readiness exits 0"},
    ],
    "lead_decides": ["Which approved chapter comes next", "When to send a chapter to a reader"],
    "user_decides": [
        "Approving an outline",
        "Accepting a chapter",
        "Dismissing a finding, or carrying a verdict over an edit",
    ],
}
CONSTRAINTS = [
    "The book is its author's. Keep their voice, and never loosen a gate to get through it.",
    "Nobody writes a reader's report but vellum, from that reader's own reply.",
]
MILESTONES: list[dict[str, object]] = [
    {
        "id": "drafted",
        "name": "Drafted",
        "output": "A chapter for every approved outline, true to the story bible",
        "go_no_go": "vellum state check && vellum ledger check",
        "hard_dependencies": [],
    },
    {
        "id": "revised",
        "name": "Revised",
        "output": "No open finding from the critic or the prose checks",
        "go_no_go": "vellum findings && vellum prose check",
        "hard_dependencies": ["drafted"],
    },
    {
        "id": "read",
        "name": "Read",
        "output": "A blind read of each pivotal chapter, and a beta read of the whole",
        "go_no_go": "vellum provenance",
        "hard_dependencies": ["revised"],
    },
    {
        "id": "ready",
        "name": "Ready",
        "output": "A book that may be exported",
        "go_no_go": "vellum readiness",
        "hard_dependencies": ["read"],
    },
]

_LEAD = [
    "Runs the room, and speaks with the author. `vellum status` says what is next.",
    "Give the writer one chapter's number at a time, then give the draft to the critic.",
    "For a read, run `vellum read dispatch blind N` or `vellum read dispatch beta`, and start that "
    "reader afresh, as a subagent, with the printed prompt and nothing else. A reader who has seen "
    "the plan or an earlier draft is no longer blind.",
    "vellum records a reader's reply through its hooks. If `vellum doctor` finds none, ask the "
    "author to run `vellum hooks install`.",
]
_CRITIC = [
    "Reads a drafted chapter beside its outline and the bible (`vellum pack N`), and says what "
    "would make it better. Never edits the manuscript.",
    "Read the chapter through `vellum critique read N`. Write work/hand-in/critic-N.json: an "
    "object whose `check_words` holds the line that each part asks for, and whose `findings` is "
    "a list of objects "
    "with `audit` (continuity, prose, structure, voice or reader), `technique`, `severity` (note, "
    "suggestion, warning or blocker), `location` (`file`, `line` and an exact `quote`), `issue` "
    "and `fix`. Then run `vellum critique record critic N --from work/hand-in/critic-N.json`, "
    "which checks each quote. Anything above a note holds the book up until it is "
    "mended or the author dismisses it.",
]


def roster(book_roles: Sequence[AgentDefinition]) -> list[dict[str, object]]:
    """Returns the room's teammates: a lead, a critic, and the book desk's writer and readers.

    Those are the book desk's own, so that its hooks know their replies.
    """
    members: list[dict[str, object]] = [
        {"name": "lead", "role": parts.ORCHESTRATOR, "purpose": _LEAD, "skills": []},
        {"name": "critic", "role": parts.ADVISE, "purpose": _CRITIC, "skills": []},
    ]
    for role in book_roles:
        paragraphs = re.split(r"\n\n|\n(?=\d\. )", role.instructions.strip())
        member: dict[str, object] = {
            "name": role.name,
            "role": parts.VERIFY if role.isolated else parts.WORK,
            "description": role.description,
            "purpose": [" ".join(paragraph.split()) for paragraph in paragraphs],
            "skills": [],
        }
        if role.isolated:
            member |= {"tools": ("Read",), "blind": True}
        members.append(member)
    return members
