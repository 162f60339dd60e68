"""The one next step for a book's reads, and the form that takes it."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from vellum.core.checks.gate import Check
from vellum.core.settings import Settings
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import listed, sentence_case
from vellum.desks.book.reads import rules
from vellum.desks.book.reads.awaiting import packets_out
from vellum.desks.book.reads.closing import steps_for_unread
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.subject import CHANGES
from vellum.desks.book.reads.voices import Tier, answers_of
from vellum.tui.book import read_forms
from vellum.tui.jobs import Form


class Turn(IntEnum):
    """The order of the steps."""

    REPAIR = 0
    ADOPT = 1
    ASK = 2
    CLOSE = 3
    WAIT = 4
    DONE = 5


class ReadStep(NamedTuple):
    """What to do next. Without a form, it is done on another tab."""

    turn: Turn
    text: str
    form: Form | None = None
    tab: str = ""


def first_step(checked: Sequence[tuple[Read, Check]], settings: Settings) -> ReadStep:
    """The most useful of the steps that the reads with shut gates call for."""
    failing = [(read, check) for read, check in checked if read.required and not check.passed]
    stale = [read for read, check in failing if _is_only_unread(read, check)]
    steps = [_step(read, check) for read, check in failing if read not in stale]
    if stale:
        steps.append(_closing_step(stale, settings))
    done = ReadStep(Turn.DONE, "Every read holds. Go to Export.", tab="export")
    first = min(steps, key=lambda step: step.turn, default=done)
    alike = sum(step.turn is first.turn for step in steps)
    if alike > 1 and first.turn is Turn.ADOPT:
        text = f"Vouch for the {alike} reports that came from elsewhere."
        return ReadStep(Turn.ADOPT, text, read_forms.adopt_form(None))
    return first


def _is_only_unread(read: Read, check: Check) -> bool:
    return bool(read.unread) and all(f.technique == rules.read_stale.id for f in check.failures)


def _step(read: Read, check: Check) -> ReadStep:
    book, subject = read.book, read.subject
    faults = [finding.technique for finding in check.failures]
    if journal_damaged.id in faults:
        return ReadStep(Turn.REPAIR, "Repair the damaged journal.", read_forms.repair_form())
    if not any(chapter.has_prose for chapter in subject.chapters(book)):
        return ReadStep(Turn.ASK, f"Write something for {read.name}.", tab="chapters")
    if rules.read_unadopted.id in faults:
        text = f"Vouch for {read.name}, which came from elsewhere."
        return ReadStep(Turn.ADOPT, text, read_forms.adopt_form(read))
    if read.live_round and read.completions and not _ABOUT_THE_READERS.issuperset(faults):
        text = f"Write the report of {read.name} again, from the journal."
        return ReadStep(Turn.REPAIR, text, read_forms.restore_form(read))
    if read.awaited.out:
        text = f"{read.awaited.tally}. Record what comes from {read.awaited.names}."
        form = read_forms.record_form(book, subject, next(iter(read.awaited.out)))
        return ReadStep(Turn.WAIT, text, form)
    return _asking_step(read)


_ABOUT_THE_READERS = frozenset(
    rule.id
    for rule in (
        rules.read_missing,
        rules.read_verdict,
        rules.beta_pass_rule,
        rules.beta_too_few,
        rules.read_stale,
    )
)
"""The faults that no report mends."""


def _asking_step(read: Read) -> ReadStep:
    unkind = read.tally.unkind if read.tally and read.live_round else ()
    people = list(dict.fromkeys(voice.name for voice in unkind if voice.tier is Tier.PERSON))
    text = f"Send someone a packet for {read.name}."
    if people:
        text = f"Revise from the notes of {listed(people)}, then ask again."
    elif unkind:
        text = f"Revise from the notes, then ask a person for {read.name}."
    elif read.round and read.round.has_lapsed:
        text = f"{sentence_case(read.name)} has lapsed. Send someone a packet."
    form = read_forms.packet_form(read.book, read.subject, people[0] if people else "")
    return ReadStep(Turn.ASK, text, form)


def _closing_step(stale: Sequence[Read], settings: Settings) -> ReadStep:
    """The step that `vellum status` names first, unless the changes are with a reader already."""
    book, way = stale[0].book, next(steps_for_unread(stale)).way
    needs_a_reader = any(each.obstacle for read in stale for each in read.unread)
    out = packets_out(book, CHANGES.id)
    if needs_a_reader and out:
        name = next(iter(out))
        text = f"The changes are with {name or 'a reader'}. When they answer, record it."
        return ReadStep(Turn.CLOSE, text, read_forms.record_form(book, CHANGES, name))
    if way == "carry":
        signable = [read for read in stale if any(not each.obstacle for each in read.unread)]
        only = signable[0] if len(signable) == 1 else None
        where = only.name if only else f"all {len(signable)} reads"
        text = f"Sign for the small changes, in {where}."
        return ReadStep(Turn.CLOSE, text, read_forms.carry_form(only))
    objector = next((each.objector for read in stale for each in read.unread if each.objector), "")
    form = read_forms.packet_form(book, CHANGES, objector)
    if not objector:
        return ReadStep(Turn.CLOSE, "Send someone just the changes to read.", form)
    voices = answers_of(book).voices(CHANGES.id)
    if not any(voice.name == objector and voice.tier is Tier.PERSON for voice in voices):
        form = read_forms.run_form(book, CHANGES, settings)
    return ReadStep(Turn.CLOSE, f"Mend what {objector} found, then ask them again.", form)
