"""The cheapest way to close what a read leaves unread."""

from typing import Literal, NamedTuple

from vellum.core.wording import as_typed, counted, listed
from vellum.desks.book.reads.awaiting import packets_out
from vellum.desks.book.reads.events import CHANGES
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.voices import Tier, answers_of


class NextStep(NamedTuple):
    """What to do about a read's unread passages."""

    way: Literal["carry", "changes", "objection"]
    what_is_unread: str
    advice: str


def next_step(read: Read) -> NextStep:
    """For a read that has unread passages. What the author may sign for costs least."""
    unread = read.unread
    places = {at for each in unread for at in each.gap.places}
    what = f"{counted(len(places), 'passage')} {'is' if len(places) == 1 else 'are'} unread"
    shows = f"`vellum read diff {read.typed}` shows what."
    if objector := next((each.objector for each in unread if each.objector), ""):
        voices = answers_of(read.book).voices(CHANGES)
        is_person = any(v.name == objector and v.tier is Tier.PERSON for v in voices)
        name = as_typed(objector)
        ask = f"packet changes --reader {name}" if is_person else "run changes"
        advice = (
            f"Mend what they found, then ask them again: `vellum read {ask}`. "
            f"`vellum notes list --reader {name}` has their notes."
        )
        return NextStep("objection", f"{what}, since {objector} said NOT-OK", advice)
    obstacle = next((each.obstacle for each in unread if each.obstacle), "")
    if not obstacle:
        advice = f"{shows} To sign for it, run `vellum read carry {read.typed} --reason TEXT`."
        return NextStep("carry", what, advice)
    advice = (
        f"{shows} Have someone read just the changes: `vellum read packet changes --reader NAME` "
        "for a person, or `vellum read run changes` for a model."
    )
    if out := packets_out(read.book, CHANGES):
        names = listed(name or "an unnamed reader" for name in out)
        record = "`vellum read record changes --reader NAME FILE`"
        advice = f"A packet of changes is out with {names}: record it with {record}. Else: {advice}"
    return NextStep("changes", f"{what}, and you cannot sign for that, since {obstacle}", advice)
