"""Reasons not to believe that a reader gave a report."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.desks.book.reads.assessment import pooled
from vellum.desks.book.reads.elsewhere import Outsider
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.report import Report, stamp_flaws
from vellum.desks.book.reads.subject import journaled_subject
from vellum.desks.book.reads.voices import answers_of


class ProvenanceFlaw(NamedTuple):
    """One reason not to believe a report. `issue` is words to follow "The report"."""

    field: str
    issue: str
    fix: str


def provenance_flaws(read: Read) -> tuple[ProvenanceFlaw, ...]:
    """Every reason not to believe the read's report, or the journal's record of its replies."""
    report = read.report
    if report is None or not report.assessment.verdict:
        return tuple(lost_replies(read))
    return (
        *_flaws_in_report(read, report),
        *_flaws_against_journal(read, report),
        *lost_replies(read),
    )


def lost_replies(read: Read) -> Iterator[ProvenanceFlaw]:
    """A flaw for each reply that counts, but is gone from the object store."""
    answers = answers_of(read.book)
    for voice in read.live_round.counted if read.live_round else ():
        if voice.completion and answers.said(voice) is None:
            kept = f"{objects.FOLDER}/{voice.completion.reply}"
            issue = f"cannot be checked against the reader's reply, {kept}"
            yield ProvenanceFlaw("run-id", issue, "Restore .vellum/ from git or a backup.")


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
    if found := Outsider(read.book, read.subject, report, read.history).transcript:
        agrees = found.verdict == report.assessment.verdict
        return "" if agrees else f"in which the last verdict is {found.verdict}"
    path = os.path.join(read.book.files.root, os.path.expanduser(report.transcript))
    if not os.path.isfile(path):
        return "that is missing, or is not a regular file"
    if os.path.samefile(path, read.book.files.root / read.file):
        return "that is the report itself"
    return "in which the reader states no verdict"


def _flaws_against_journal(read: Read, report: Report) -> Iterator[ProvenanceFlaw]:
    anew = f"Get a new read: {read.how_to_get_one}."
    restore = f"`vellum read restore {read.typed}` writes the report from the journal."
    if report.run_ids and _has_lost_its_record(read):
        state = "is missing" if objects.is_record_missing(read.book.files) else "holds no read"
        issue = f"names a run that is not in the journal: the hidden folder .vellum/ {state}"
        yield ProvenanceFlaw(
            "run-id", issue, f"{objects.BRING_BACK} Only if it is lost is a new read due."
        )
    elif len(read.named) < len(report.run_ids):
        fix = restore if read.completions else anew
        yield ProvenanceFlaw("run-id", _why_unknown(read, report), fix)
    elif read.named:
        if flaw := _edit_in(read, report):
            yield ProvenanceFlaw("verdict", flaw, restore)
    elif read.live_round and read.completions:
        last = read.completions[-1]
        issue = f"names no run, and cannot replace the {last.known_by} {last.verdict}"
        yield ProvenanceFlaw("verdict", f"{issue} that {last.reader} gave", restore)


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


def _edit_in(read: Read, report: Report) -> str:
    """How the report differs from the replies that it names. Empty if it does not."""
    from vellum.desks.book.reads.reply import kept_assessment

    try:
        each = [kept_assessment(read.book.files, done, read.subject) for done in read.named]
    except VellumError:
        return ""  # If the reply counts, its loss is a flaw of its own.
    stated, together = report.assessment, pooled(each)
    given = {read.verdict, *(done.verdict for done in read.named)}
    if read.subject.is_beta:
        # A put-down point from an earlier round may have failed the book, or been set aside.
        given |= {
            together.verdict,
            "REVISE"
            if stated.put_downs
            else pooled([a._replace(put_downs=()) for a in each]).verdict,
        }
    if stated.verdict not in given:
        was = together.verdict if len(each) > 1 and read.subject.is_beta else read.named[-1].verdict
        return f"was edited: it no longer gives the reader's verdict, which was {was}"
    if stated.axes not in (together.axes, *(said.axes for said in each)):
        return "was edited: it no longer gives the reader's scores"
    return ""
