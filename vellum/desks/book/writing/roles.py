"""The subagents that a book uses, and what the main agent is told about its gates."""

import re
from pathlib import Path

from vellum.desks.book.model import layout
from vellum.desks.book.writing.briefs import brief
from vellum.desks.guard import Ability, AgentDefinition, Remit
from vellum.desks.registry import DESKS

_READ_THE_PACKET = brief("roles/packet")
_AT_A_DESK = (Ability.READ, Ability.SEARCH_FILES, Ability.RUN, Ability.WRITE)
_LOOKING = (
    *("status", "pack", "knowledge", "wordcount", "ledger check", "prose check", "notes list"),
    *("findings", "bible links", "bible validate", "scene list", "explain"),
)
"""The commands with which any role that may know the plan can look things up."""
_SITTING = ("cold-read next", "cold-read record")


def _critics_remit(lens: str) -> Remit:
    """A critic reads chapters, looks things up, and hands in findings of its own kind."""
    return Remit(
        (layout.HAND_IN,),
        (f"critique record {lens}", "critique read", *_LOOKING),
        reserved=("critique record",),
        readings=("critique read",),
    )


def _critics_brief(role: str, lens: str, audit: str, technique: str) -> str:
    """A critic's own brief, then how to hand findings in, with an example of its own kind."""
    text = brief(f"roles/{role}", "roles/findings")
    return text.replace("{lens}", lens).replace("{audit}", audit).replace("{technique}", technique)


BLIND_READER = AgentDefinition(
    "blind-reader",
    "Reads one pivotal chapter cold and says whether it held. Give it exactly the prompt that "
    "`vellum read dispatch blind N` prints.",
    f"You read fiction for pleasure, and know nothing of this book's plan.\n\n{_READ_THE_PACKET}",
    (Ability.READ,),
    isolated=True,
)
BETA_READER = AgentDefinition(
    "beta-reader",
    "Reads the whole book and scores it before export. Give it exactly the prompt that "
    "`vellum read dispatch beta` prints.",
    f"You are one of the first readers of a finished book.\n\n{_READ_THE_PACKET}",
    (Ability.READ,),
    isolated=True,
)
CHANGES_READER = AgentDefinition(
    "changes-reader",
    "Reads only what has changed since the book was read, and says whether it is OK. Give it "
    "exactly the prompt that `vellum read dispatch changes` prints.",
    f"You check the late changes to a finished book.\n\n{_READ_THE_PACKET}",
    (Ability.READ,),
    isolated=True,
)
WRITER = AgentDefinition(
    "writer",
    "Drafts or revises one chapter from its approved outline. Tell it the chapter's number.",
    brief("roles/writer"),
)
OUTLINER = AgentDefinition(
    "outliner",
    "Drafts one chapter's outline for the author to approve. Tell it the chapter's number, and "
    "what the author wants of it.",
    brief("roles/outliner"),
    _AT_A_DESK,
    remit=Remit((layout.OUTLINES,), ("outline new", "gate outline", "state check", *_LOOKING)),
)
CRITIC = AgentDefinition(
    "critic",
    "Reads a drafted chapter as an editor would, and records findings on its structure, voice and "
    "prose. Tell it the chapter's number.",
    _critics_brief("critic", "critic", "structure", "unearned-turn"),
    _AT_A_DESK,
    remit=_critics_remit("critic"),
)
CONTINUITY_CHECKER = AgentDefinition(
    "continuity-checker",
    "Checks a chapter's facts against the bible and the other chapters, and records the "
    "contradictions. Tell it the chapter's number.",
    _critics_brief("continuity-checker", "continuity", "continuity", "wrong-day"),
    _AT_A_DESK,
    remit=_critics_remit("continuity"),
)
COLD_READER = AgentDefinition(
    "cold-reader",
    "Reads the book from the start in sittings, and records the issues that a stranger meets. It "
    "goes on where the last one stopped. Tell it nothing about the book.",
    brief("roles/cold-reader"),
    (Ability.RUN, Ability.WRITE),
    remit=Remit(
        (layout.HAND_IN,),
        (*_SITTING, "cold-read status"),
        reserved=_SITTING,
        readings=("cold-read next",),
    ),
)
BIBLE_KEEPER = AgentDefinition(
    "bible-keeper",
    "Puts an accepted chapter's new facts in the story bible. Tell it the chapter's number.",
    brief("roles/bible-keeper"),
    _AT_A_DESK,
    remit=Remit(
        (layout.CLOCK, "kb/world", "kb/timeline"),
        ("bible new", "bible set", "bible suggest", "bible reindex", *_LOOKING),
    ),
)
READERS = (BLIND_READER, BETA_READER, CHANGES_READER)
"""Those whose reply is a verdict."""
STAFF = (WRITER, OUTLINER, CRITIC, CONTINUITY_CHECKER, COLD_READER, BIBLE_KEEPER)
ROLES = (*READERS, *STAFF)

GUIDE = brief("guide")


def for_an_agent(advice: str) -> str:
    """Rewrites advice on getting a read, to lead with the way that an agent can take alone."""
    return re.sub(
        r"`vellum read packet (blind \d+|beta|changes) --reader NAME` for a person",
        r"`vellum read dispatch \1` for a subagent, \g<0>",
        advice,
    )


def book_roles(root: Path) -> tuple[AgentDefinition, ...]:
    """The subagents that a writers' room is made from. There are none without a book."""
    return (*READERS, WRITER) if DESKS["book"].is_in(root) else ()
