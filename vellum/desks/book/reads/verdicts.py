"""What the author may do with a verdict: carry it, vouch for it, or get its report back."""

from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import counted
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.book_review import verdict_outcome
from vellum.desks.book.reads.changes import changes_since
from vellum.desks.book.reads.events import ReportAdopted, VerdictCarried
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import note, write_report

_UNTRUSTED = (
    "journal-damaged",
    "unreadable-file",
    "read-missing",
    "read-invalid",
    "read-provenance",
)


def _refusal(message: str, read: Read) -> RefusedError:
    return RefusedError(message, Gate("read", (read_check(read),)))


def _is_untrusted(read: Read) -> bool:
    return any(finding.technique in _UNTRUSTED for finding in read_check(read).failures)


def carry(root: Path, subject: Subject, reason: str) -> Outcome:
    """Keeps a verdict over a small change to the text, for the author's reason.

    Every reading that is close enough is carried, so that the author cannot pick the kind ones.
    """
    if not reason.strip():
        raise VellumError("A carry needs a reason.", "Say what changed with `--reason TEXT`.")
    with changing(root) as change:
        read = Read(Book(change.files), subject)
        if _is_untrusted(read):
            raise _refusal("There is no sound report to carry.", read)
        stale = [
            c for c in changes_since(read) if read.history.binding_of(c.reading) is Binding.STALE
        ]
        if not stale:
            return Outcome("There is nothing to carry: the verdict covers the text as it is.")
        close = [changes for changes in stale if not changes.obstacle]
        if not close:
            message = f"The verdict cannot be carried: {stale[-1].obstacle}. It needs a new read."
            raise _refusal(message, read)
        readings = [changes.reading.record.hash for changes in close]
        carried = VerdictCarried(subject.id, readings, read.history.present_seal, reason.strip())
        Recorder(change, layout.STREAM).add(carried)
        read = Read(Book(change.view()), subject)
        if read.lags_journal:
            read = write_report(change, subject)
        message = f"Carried {read.name} over to the text as it is now."
        if left := len(stale) - len(close):
            message += f" Too much has changed for {counted(left, 'earlier reader')}."
        return verdict_outcome(message, change.written, read)


def adopt(root: Path, subject: Subject) -> Outcome:
    """Records the author's word that a new report from elsewhere is about the text as it is."""
    with changing(root) as change:
        read = Read(Book(change.files), subject)
        if read.history.completions:
            raise _refusal(f"Only a newer read can replace {read.name} in the journal.", read)
        noted = [notice.report for notice in read.history.notices]
        if read.report and read.report.hash in noted and read.binding is Binding.STALE:
            raise _refusal("This is not a new report: it was seen with an older text.", read)
        note(Recorder(change, layout.STREAM), read, ReportAdopted)
        adopted = Read(Book(change.view()), subject)
        if _is_untrusted(adopted):
            raise _refusal("There is no sound report to adopt.", adopted)
        return verdict_outcome(
            f"Adopted {read.file} for the text as it is now.", change.written, adopted
        )


def restore(root: Path, subject: Subject) -> Outcome:
    """Writes the report again from the journal. Raises if the journal has no verdict."""
    with changing(root) as change:
        read = write_report(change, subject)
        if not read.history.standing:
            cause = f"The journal has no verdict for {read.name}."
            raise VellumError(cause, f"Run {read.how_to_get_one}.")
        return verdict_outcome(f"{read.file} is as the journal has it.", change.written, read)
