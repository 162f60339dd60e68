"""Offers to adopt reports from elsewhere, just before a gate that waits for that."""

from collections.abc import Collection

from vellum.commands.command import Call
from vellum.commands.result import Line
from vellum.core.wording import sentence_case
from vellum.desks.book.reads import verdicts
from vellum.desks.book.reads.evidence import Read


def offer_adoption(call: Call, chapters: Collection[int] | None = None) -> None:
    """Asks the person about each report that these chapters' gate, or else the export's, waits for.

    A script or an agent is never asked.
    """
    if not call.can_ask or call.face.may_be_agent:
        return
    waiting = (read for read in verdicts.adoptable(call.book) if read.required)
    asked = (read for read in waiting if chapters is None or read.subject.chapter in chapters)
    vouched = [read for read in asked if _vouches_for(call, read)]
    if vouched:
        verdicts.adopt(call.root, [read.subject for read in vouched])


def _vouches_for(call: Call, read: Read) -> bool:
    number = read.subject.chapter
    text = "the whole book" if number is None else call.book.chapter_name(number)
    call.face.show(
        [
            Line(f"{sentence_case(read.name)} says {read.verdict}, in {read.file}.", "title"),
            Line(
                "That report comes from elsewhere, so vellum cannot tell what was read. To adopt "
                f"it is to give your word that its reader had {text} as it is now. The manifest "
                "will say that you did."
            ),
        ]
    )
    return call.face.confirm(f"Did its reader have {text} as it is now?")
