"""How the rules about reads word their faults and their advice."""

from vellum.core.checks.finding import Location
from vellum.core.checks.rule import Fault
from vellum.core.wording import as_typed, sentence_case
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.voices import Tier


def fault_in(read: Read, what: str, field: str, issue: str, fix: str) -> Fault:
    """A fault at a field of the read's report. `what` ends its key."""
    where = read.report.document.at(field) if read.report else Location(read.file)
    key = f"reader:{read.subject.stem}-{what}"
    return Fault(key, where, sentence_case(issue), fix, read.subject.chapter)


def report_name(read: Read) -> str:
    number = read.subject.chapter
    if number is None:
        return "the beta report"
    return f"the blind report on {read.book.chapter_name(number)}"


def text_name(read: Read) -> str:
    number = read.subject.chapter
    return "the book" if number is None else read.book.chapter_name(number)


def while_awaited(read: Read, fault: Fault) -> Fault:
    """Puts the packets that are still out before anything about revising or asking again."""
    awaited = read.awaited
    if not awaited.out:
        return fault
    name = next(iter(awaited.out))
    first = as_typed(name) if name else ""
    fix = (
        f"Wait for {awaited.names}, and record each with `vellum read record {read.typed} "
        f"--reader {first or 'NAME'} FILE`. "
        f"`vellum reader withdraw {first or 'unnamed'}` stops waiting."
    )
    return fault._replace(issue=f"{awaited.tally}. {fault.issue}", fix=fix)


def _has_news_for(read: Read, reader: str) -> bool:
    """Whether a beta reader could be sent only what is new to them."""
    if not read.subject.is_beta:
        return False
    from vellum.desks.book.reads.due import new_to

    return bool(new_to(read.book, reader))


def advice_to_revise(read: Read) -> str:
    packet = f"`vellum read packet {read.typed} --reader"
    unkind = read.tally.unkind if read.tally and read.live_round else ()
    if not unkind:
        return f"Revise from `vellum notes list`, then get a new read: {read.how_to_get_one}."
    people = [voice.name for voice in unkind if voice.tier is Tier.PERSON]
    if people:
        name, since = as_typed(people[0]), " --since" if _has_news_for(read, people[0]) else ""
        return (
            f"Revise from `vellum notes list`, then ask again: {packet} {name}{since}`. "
            f"Or, in the open, `vellum reader set-aside {name} --reason TEXT`."
        )
    return (
        f"Revise from `vellum notes list`, then ask a person: {packet} NAME`. "
        "A model's verdict stands until more has changed than could be carried."
    )
