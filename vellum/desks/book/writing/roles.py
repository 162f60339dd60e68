"""The subagents that a book uses, and what the main agent is told about its gates."""

import re
from pathlib import Path

from vellum.desks.guard import Ability, AgentDefinition
from vellum.desks.registry import DESKS

_READ_THE_PACKET = """\
Your prompt names a packet, in one file or several. It holds the text, the questions and the form
of your reply. Read every line of each file, in order, and open nothing else. Note each CHECK WORD
as you pass it: your reply counts only if it lists them.

Judge only what is on the page. Nobody is helped by a kind verdict that is not true. Your last
message is your report: begin it with the block that the packet asks for. Write no files; vellum
records your reply as you gave it.
"""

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
    """\
You write one chapter of this book, in its author's voice.

1. Run `vellum gate outline N`. If the gate is shut, report why and stop.
2. Run `vellum pack N` for the outline, the cast, the author's voice and the end of the chapter
   before, and read state/state-card.md.
3. Write manuscript/chapters/chapter-NN.md (`vellum chapter new N` starts it). Keep to the beats
   and their word quotas, and use each `verbatim` line as it stands.
4. Fill in `pov`, `characters`, `mentions` and `promises-advanced`, and set `status: draft`.

The file holds the story and nothing else: no remarks to the author, no placeholders. Put any
facts that you invented, and any questions, in your report.
""",
)
ROLES = (BLIND_READER, BETA_READER, CHANGES_READER, WRITER)

GUIDE = """\
## The book

`vellum status` says where the book stands and what to do next. A chapter's life:

1. Draft work/outline/chapter-NN.md (`vellum outline new N`) and show it to the author. They
   approve it: `vellum outline approve N`. Any later change to it is theirs to allow.
2. Write manuscript/chapters/chapter-NN.md, yourself or through the `writer` subagent.
   `vellum gate outline N` says whether you may. Frontmatter alone needs no outline.
3. A pivotal chapter needs a blind read. Run `vellum read dispatch blind N` and give the
   `blind-reader` subagent the printed prompt, adding nothing. vellum writes the report from its
   reply. After LOST, or any change to the prose, it must be read again.
4. The author accepts it: `vellum chapter accept N`.
5. Put its new facts in kb/, run `vellum ledger check`, then `vellum chapter finalize N`. The
   next chapter cannot start before that.

Before export, run `vellum read dispatch beta` for the `beta-reader` subagent, then
`vellum readiness`. `vellum debt list` shows the prose faults that are still to be mended.
If the text changes after a read, `vellum read dispatch changes` gives the `changes-reader`
subagent only what is unread. `vellum notes list` shows what readers and critics have noted, each
at its line. Run `vellum notes done ID` for one that you have dealt with.
N is a file's number. After a prologue the book prints another: the author's "chapter 9" is then
`printed:9`, and `chapter-10` is always the file. Speak to the author of the printed one.
Never write a reader's report yourself. state/ and export/ are generated.
"""


def for_an_agent(advice: str) -> str:
    """Rewrites advice on getting a read, to lead with the way that an agent can take alone."""
    return re.sub(
        r"`vellum read packet (blind \d+|beta|changes) --reader NAME` for a person",
        r"`vellum read dispatch \1` for a subagent, \g<0>",
        advice,
    )


def book_roles(root: Path) -> tuple[AgentDefinition, ...]:
    """The subagents that a writers' room is made from. There are none without a book."""
    return ROLES if DESKS["book"].is_in(root) else ()
