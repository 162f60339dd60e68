"""What the author may do with a verdict: carry it, vouch for it, or get its report back."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import counted, listed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.events import ReportAdopted, VerdictCarried
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.readings import Shown
from vellum.desks.book.reads.sealed import keep_text
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note, write_report
from vellum.review.seal import seal_hash

_UNTRUSTED = (
    "journal-damaged",
    "unreadable-file",
    "read-missing",
    "read-invalid",
    "read-provenance",
)


def _refusal(message: str, reads: Sequence[Read]) -> RefusedError:
    return RefusedError(message, Gate("read", tuple(map(read_check, reads))))


def _is_untrusted(read: Read) -> bool:
    return any(finding.technique in _UNTRUSTED for finding in read_check(read).failures)


def _outcome(message: str, change: Change, subjects: Sequence[Subject]) -> Outcome:
    """An outcome with this message, which is ok only if the reads now hold."""
    book = Book(change.view())
    gate = Gate("read", tuple(read_check(Read(book, subject)) for subject in subjects))
    return Outcome(message, change.written, gate.findings, gate.is_open)


def carry(root: Path, subject: Subject | None, reason: str) -> Outcome:
    """Signs for all that the author may of what is unread. With no subject, for every gate."""
    if not reason.strip():
        raise VellumError("A carry needs a reason.", "Say what changed with `--reason TEXT`.")
    with changing(root) as change:
        book = Book(change.files)
        reads = [Read(book, subject)] if subject else [r for r in all_reads(book) if r.required]
        if subject and (_is_untrusted(reads[0]) or reads[0].round is None):
            raise _refusal("There is no sound report to carry.", reads)
        stale = [
            read for read in reads if read.binding is Binding.STALE and not _is_untrusted(read)
        ]
        if not stale:
            return Outcome("There is nothing to carry: no verdict has anything unread.")
        recorder = Recorder(change, layout.STREAM)
        signed = [read for read in stale if any(not each.obstacle for each in read.unread)]
        if not signed:
            why = next((each.obstacle for each in stale[-1].unread), "it has lapsed")
            raise _refusal(f"The verdict cannot be carried: {why}. It needs a reader.", stale)
        for read in signed:
            _sign(recorder, read, reason.strip())
        message = f"Carried {listed(read.name for read in signed)} over to the text as it is now."
        if left := {at for read in stale for e in read.unread if e.obstacle for at in e.gap.places}:
            message = (
                f"Carried what could be. That leaves {counted(len(left), 'passage')} for a reader."
            )
        return _outcome(message, change, [read.subject for read in stale])


def _sign(recorder: Recorder, read: Read, reason: str) -> None:
    coverage, change = read.coverage, recorder.change
    if coverage is None or read.round is None:
        return
    gaps = [each.gap for each in read.unread if not each.obstacle]
    passages = sorted({at for gap in gaps if not gap.join for at in gap.places})
    shown = Shown(keep_text(change, coverage.text), passages, [g.join for g in gaps if g.join])
    carried = VerdictCarried(
        subject=read.subject.id,
        readings=[voice.record.hash for voice in read.round.counted],
        to=seal_hash(read.subject.parts(read.book)),
        reason=reason,
        shown=shown.keep(change),
        covers_matter=read.subject.is_beta and coverage.may_cover_matter,
    )
    recorder.add(carried)


def adoptable(book: Book) -> list[Read]:
    """The reads whose gates wait only for the author to vouch for a report from elsewhere."""
    reads = (read for read in all_reads(book) if read.outsider and not read.outsider.is_adopted)
    return [
        r for r in reads if any(f.technique == "read-unadopted" for f in read_check(r).failures)
    ]


def adopt(root: Path, subjects: Sequence[Subject] | None) -> Outcome:
    """Records the author's word that reports from elsewhere are about the text as it is.

    With None, it is every report that waits for that.
    """
    with changing(root) as change:
        book = Book(change.files)
        reads = adoptable(book) if subjects is None else [Read(book, each) for each in subjects]
        if not reads:
            return Outcome("No report from elsewhere waits to be adopted.")
        recorder = Recorder(change, layout.STREAM)
        for read in reads:
            _require_adoptable(read)
            if read.outsider and not read.outsider.is_adopted:
                note(recorder, read, ReportAdopted)
        message = f"Adopted {listed(read.file for read in reads)} for the text as it is now."
        return _outcome(message, change, [read.subject for read in reads])


def _require_adoptable(read: Read) -> None:
    if read.live_round and read.completions:
        raise _refusal(f"Only a newer read can replace {read.name} in the journal.", [read])
    if read.outsider is None or _is_untrusted(read):
        raise _refusal("There is no sound report to adopt.", [read])
    if read.outsider.is_adopted and read.binding is Binding.STALE:
        raise _refusal("This is not a new report: it was adopted with an older text.", [read])


def restore(root: Path, subject: Subject) -> Outcome:
    """Writes the report again from the journal. Raises if the journal has no verdict."""
    with changing(root) as change:
        read = write_report(change, subject)
        if not read.completions:
            cause = f"The journal has no verdict for {read.name}."
            raise VellumError(cause, f"Run {read.how_to_get_one}.")
        return _outcome(f"{read.file} is as the journal has it.", change, [subject])
