"""The cheapest way to close what several reads leave unread, taken together."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.reads.awaiting import packets_out
from vellum.desks.book.reads.events import CHANGES
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.next_steps import next_step


class ClosingStep(NamedTuple):
    """One thing to do, for every gate that it helps."""

    way: Literal["read", "adopt", "objection", "carry", "changes"]
    issue: str
    fix: str


class Fold(NamedTuple):
    """Findings about several reads, and the fewer steps that settle them all."""

    findings: list[Finding]
    steps: list[ClosingStep]


def folded_reads(reads: Sequence[Read]) -> list[Fold]:
    """What one adoption, one carry or one read of changes would do for more than one gate."""
    failures = [(read, f) for read in reads if read.required for f in read_check(read).failures]
    unadopted = [finding for _, finding in failures if finding.technique == "read-unadopted"]
    stale = {read: f for read, f in failures if f.technique == "read-stale" and read.unread}
    for read, finding in failures:
        if finding.technique in ("read-provenance", "read-invalid"):
            stale.pop(read, None)  # It cannot be carried until its report is mended.
    folds = []
    if len(unadopted) > 1:
        issue = (
            f"{len(unadopted)} reports come from elsewhere, so vellum cannot tell what was read."
        )
        fix = (
            "If their readers had the text as it is now, run `vellum read adopt --all`. "
            "If not, `vellum readiness` says how to get each read."
        )
        folds.append(Fold(unadopted, [ClosingStep("adopt", issue, fix)]))
    if len(stale) > 1:
        first, *rest = steps_for_unread(list(stale))
        issue = f"{len(stale)} reads are stale, since the text has changed. {first.issue}"
        folds.append(Fold(list(stale.values()), [first._replace(issue=issue), *rest]))
    return folds


def closing_steps(reads: Sequence[Read]) -> list[ClosingStep]:
    """First the reads that have no verdict to extend, and then what is unread."""
    lacking = (read_check(read).failures[:1] for read in reads if read.coverage is None)
    needed = [ClosingStep("read", f.issue, f.fix) for failures in lacking for f in failures]
    return [*needed, *steps_for_unread([read for read in reads if read.unread])]


def steps_for_unread(reads: Sequence[Read]) -> Iterator[ClosingStep]:
    """Answers any NOT-OK, carries what can be carried, and has someone read the rest."""
    unread = [each for read in reads for each in read.unread]
    refused = {at for each in unread if each.objector for at in each.gap.places}
    for_reader = {at for each in unread if each.obstacle for at in each.gap.places} - refused
    signable = {at for each in unread for at in each.gap.places} - for_reader - refused
    if refused:
        step = next(step for step in map(next_step, reads) if step.way == "objection")
        objectors = listed(dict.fromkeys(each.objector for each in unread if each.objector))
        issue = f"{objectors} said NOT-OK to {counted(len(refused), 'passage')}."
        yield ClosingStep("objection", issue, step.advice)
    if signable:
        own = [read for read in reads if any(not each.obstacle for each in read.unread)]
        which = own[0].typed if len(own) == 1 else "--all"
        issue = f"You can sign for {counted(len(signable), 'unread passage')}."
        yield ClosingStep("carry", issue, f"Run `vellum read carry {which} --reason TEXT`.")
    if for_reader:
        why = next(each.obstacle for each in unread if each.obstacle and not each.objector)
        needs = "needs" if len(for_reader) == 1 else "need"
        issue = f"{counted(len(for_reader), 'unread passage')} {needs} a reader, since {why}."
        yield ClosingStep("changes", sentence_case(issue), _get_changes_read(reads[0]))


def _get_changes_read(read: Read) -> str:
    ask = (
        "`vellum read packet changes --reader NAME` for a person, "
        "or `vellum read run changes` for a model."
    )
    if out := packets_out(read.book, CHANGES):
        names = listed(name or "an unnamed reader" for name in out)
        record = "`vellum read record changes --reader NAME FILE`"
        return f"A packet of changes is out with {names}: record it with {record}. Or run {ask}"
    return f"Have someone read just the changes: {ask}"
