"""How a read stands, in the few words that `status`, `readiness` and `provenance` give it."""

from collections import Counter

from vellum.core.wording import listed, sentence_case
from vellum.desks.book.reads.events import CHANGES
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.history import Try, day_of
from vellum.desks.book.reads.roster import SetAside
from vellum.desks.book.reads.voices import Tier, Voice, answers_of
from vellum.review.recording import Completion, KnownBy


def all_tries(read: Read) -> list[tuple[str, Try]]:
    """A read's tries, each with its kind. The beta read's have the reads of changes among them."""
    tries = [(read.subject.kind, each) for each in read.tries]
    if not read.subject.is_beta:
        return tries
    position = read.book.reviews.journal.position
    replies = (position(e.record) for e in read.history.events if isinstance(e, Completion))
    places = (at for at, (_, each) in enumerate(tries) if each.known_by in tuple(KnownBy))
    place_of = dict(zip(replies, places, strict=False))
    for voice in reversed(answers_of(read.book).voices(CHANGES)):
        if voice.completion:
            later = (at for reply, at in place_of.items() if reply > position(voice.record))
            attempt = Try(
                day_of(voice.record), voice.name, voice.completion.known_by, voice.verdict
            )
            tries.insert(next(later, len(read.tries)), (CHANGES, attempt))
    return tries


def dissent(read: Read) -> str:
    """Such as `3 of 4 verdicts were REVISE`, for a verdict that passes. Empty if none was."""
    shuts = read.subject.verdicts[-1]
    if read.verdict in ("", shuts):
        return ""
    given = Counter(each.verdict for each in read.tries if each.verdict)
    if not given[shuts]:
        return ""
    were = "was" if given[shuts] == 1 else "were"
    return f"{given[shuts]} of {given.total()} verdicts {were} {shuts}"


def has_overall_mark(read: Read, voice: Voice) -> bool:
    said = answers_of(read.book).said(voice)
    return said is not None and said.is_overall and said.mean is not None


def round_in_words(read: Read) -> str:
    """Whose verdicts count, such as `Ann (one overall mark) and Sam`. Empty if vellum saw none."""
    found = read.live_round
    if found is None or found.tier is Tier.ELSEWHERE:
        return ""

    def named(voice: Voice) -> str:
        said = answers_of(read.book).said(voice)
        remarks = ["model"] if voice.tier is Tier.MODEL else []
        if said and said.stopped_at is not None:
            remarks.append("put it down")
        elif voice.verdict != read.verdict:
            remarks.append(f"said {voice.verdict}")
        if has_overall_mark(read, voice):
            remarks.append("one overall mark")
        return f"{voice.name} ({', '.join(remarks)})" if remarks else voice.name

    return listed(dict.fromkeys(map(named, found.counted)))


def set_aside_in_words(read: Read, decision: SetAside) -> str:
    who = decision.reader
    if decision.chapter is not None:
        who += f"'s verdict on {read.book.chapter_name(decision.chapter)}"
    return f"{who} is set aside: “{decision.reason}”"


def remark(read: Read) -> str:
    """A sentence on what a read's verdict rests on. Empty if there is nothing to tell."""
    said = [read.awaited.tally] if read.awaited.out else []
    if readers := round_in_words(read):
        said.append(f"{read.verdict} from {readers}")
    if extenders := read.coverage.extenders if read.coverage else ():
        said.append(
            f"changes since were read by {listed(dict.fromkeys(r.reader for r in extenders))}"
        )
    if text := dissent(read):
        said.append(text)
    return f"{sentence_case(read.name)}: {'; '.join(said)}." if said else ""
