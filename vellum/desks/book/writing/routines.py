"""The commands that an author gives their agent."""

from vellum.desks.book.writing.briefs import brief
from vellum.desks.guard import Routine

_READS = "routines/getting-a-read"
_RULES = "routines/ground-rules"

ROUTINES = (
    Routine(
        "write-chapter",
        "Plan, draft and edit the next chapter, stopping for your approval.",
        brief("routines/write-chapter", _READS, _RULES),
        "[chapter] [what should happen]",
    ),
    Routine(
        "revise",
        "Revise the book from its readers' and critics' notes, to a plan that you choose.",
        brief("routines/revise", _RULES),
        "[chapter or reader]",
    ),
    Routine(
        "get-read",
        "Get the book the critiques, the cold read and the verdicts that it lacks.",
        brief("routines/get-read", _READS, _RULES),
        "[critics, cold, blind N, beta or changes]",
    ),
    Routine(
        "book-status",
        "Say where the book stands, and what to do next.",
        brief("routines/book-status"),
    ),
)
