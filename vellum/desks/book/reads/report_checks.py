"""Reasons not to believe that a reader gave a report."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.desks.book.reads.assessment import opens_gate
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.report import Report, stamp_flaws
from vellum.desks.book.reads.subject import journaled_subject


class ProvenanceFlaw(NamedTuple):
    """One reason not to believe a report. `issue` is words to follow "The report"."""

    field: str
    issue: str
    fix: str


def provenance_flaws(read: Read) -> tuple[ProvenanceFlaw, ...]:
    """Every reason not to believe the read's report. None if it gives no verdict at all."""
    report = read.report
    if report is None or not read.verdict:
        return ()
    return (*_flaws_in_report(read, report), *_flaws_against_journal(read, report))


def _flaws_in_report(read: Read, report: Report) -> Iterator[ProvenanceFlaw]:
    anew = f"Get a new read: {read.how_to_get_one}."
    if not (report.stamp or report.transcript or report.run_ids):
        yield ProvenanceFlaw(
            "verdict", "has no provenance: no run stamp, transcript or run id", anew
        )
    if report.stamp:
        for flaw in stamp_flaws(report, read.subject):
            yield ProvenanceFlaw("run-stamp", f"has a stamp that {flaw}", anew)
    if report.is_fallback and not read.book.config.blind_gate_fallback:
        yield ProvenanceFlaw(
            "run-stamp",
            "has a single-agent fallback stamp, which the author has not allowed",
            f"{anew} Or the author sets `blind_gate_fallback` in kb/project-config.json.",
        )
    if report.transcript and (flaw := _transcript_flaw(read, report)):
        fix = f"Point `transcript` at the reader's own run. {anew.replace('Get', 'Or get')}"
        yield ProvenanceFlaw("transcript", f"cites a transcript {flaw}", fix)


def _transcript_flaw(read: Read, report: Report) -> str:
    if read.transcript:
        agrees = read.transcript.verdict == read.verdict
        return "" if agrees else f"in which the last verdict is {read.transcript.verdict}"
    path = os.path.join(read.book.files.root, os.path.expanduser(report.transcript))
    if not os.path.isfile(path):
        return "that is missing, or is not a regular file"
    if os.path.samefile(path, read.book.files.root / read.file):
        return "that is the report itself"
    return "in which the reader states no verdict"


def _flaws_against_journal(read: Read, report: Report) -> Iterator[ProvenanceFlaw]:
    history = read.history
    anew = f"Get a new read: {read.how_to_get_one}."
    restore = f"`vellum read restore {read.typed}` writes the report from the journal."
    fix = f"{anew} {restore}" if history.standing else anew
    if report.run_ids and _has_lost_its_record(read):
        state = "is missing" if objects.is_record_missing(read.book.files) else "holds no read"
        issue = f"names a run that is not in the journal: the hidden folder .vellum/ {state}"
        yield ProvenanceFlaw(
            "run-id", issue, f"{objects.BRING_BACK} Only if it is lost is a new read due."
        )
    elif len(read.completions) < len(report.run_ids):
        yield ProvenanceFlaw("run-id", _why_unknown(read, report), fix)
    elif read.completions:
        try:
            if flaw := _mismatch(read, report):
                yield ProvenanceFlaw("verdict", flaw, restore)
        except VellumError as problem:
            issue = f"cannot be checked against the reader's reply, {problem.file}"
            yield ProvenanceFlaw("run-id", issue, problem.fix)
    elif history.standing:
        last = history.standing[-1]
        issue = f"names no run, and cannot replace the {last.known_by} {last.verdict}"
        yield ProvenanceFlaw("verdict", f"{issue} that {last.reader} gave", fix)
    elif history.was_voided and not history.baseline:
        adopt = f"Or vouch for this report with `vellum read adopt {read.typed}`."
        yield ProvenanceFlaw("verdict", "rested on records that a repair voided", f"{anew} {adopt}")


def _has_lost_its_record(read: Read) -> bool:
    """Whether the journal has no read at all, with no damage or repair to explain that.

    Any command that writes makes a new `.vellum/`, so its being there proves nothing.
    """
    reviews = read.book.reviews
    return not (reviews.by_run_id or reviews.journal.damage or read.history.was_voided)


def _why_unknown(read: Read, report: Report) -> str:
    known = read.book.reviews.by_run_id
    for completion in (known[run_id] for run_id in report.run_ids if run_id in known):
        if completion.dispatch.subject != read.subject.id:
            other = journaled_subject(completion.dispatch.subject)
            what = other.short_in(read.book) if other else "a chapter that was removed"
            return f"names a run that read something else ({what})"
    if read.history.was_voided:
        return "names a run that a journal repair voided"
    return "names a run that is not in the journal"


def _mismatch(read: Read, report: Report) -> str:
    """How the report differs from the replies in the journal. Empty if it does not."""
    history = read.history
    said = read.assessment_of(read.completions)
    if said.verdict != read.verdict and all(c.verdict == read.verdict for c in read.completions):
        return f"comes from an earlier vellum, which misread the answers: they give {said.verdict}"
    if not report.assessment.agrees_with(said):
        what = "scores" if said.verdict == read.verdict else f"verdict, which was {said.verdict}"
        return f"was edited: it no longer gives the reader's {what}"
    if not read.lags_journal:
        return ""
    unreplaced = history.answers if history.is_pooled else history.newest
    if any(completion not in unreplaced for completion in read.completions):
        return f"has been replaced by a newer read ({history.newest[-1].verdict})"
    if read.binding is Binding.STALE:
        return ""
    if opens_gate(read.assessment_of(history.standing), read.subject):
        return ""
    return "leaves out a verdict in the journal that shuts the gate"
