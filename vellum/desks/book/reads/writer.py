"""Writes to the record of reads: reports from the journal, and notes of reports from elsewhere."""

from vellum.core.formats.editing import new_document
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.markdown import quoted
from vellum.desks.book.reads.events import ReportAdopted, ReportReplaced, ReportSeen
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.reply import kept_assessment
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion, KnownBy
from vellum.review.seal import seal


def write_report(change: Change, subject: Subject) -> Read:
    """Write the report that the journal calls for. The one that it replaces is kept."""
    read = Read(Book(change.view()), subject)
    if read.history.standing:
        report = _rendered(read, read.history.standing)
        replaced = change.staged(read.file)
        if replaced not in (None, report):
            kept = objects.keep(change, replaced or b"")
            Recorder(change, layout.STREAM).add(ReportReplaced(read.file, kept))
        change.edit(read.file, report)
    return Read(Book(change.view()), subject)


def _rendered(read: Read, standing: list[Completion]) -> bytes:
    subject, said = read.subject, read.assessment_of(standing)
    time = max(completion.record.time for completion in standing)
    fields: dict[str, object] = {"verdict": said.verdict}
    if said.score is not None:
        fields["score"] = said.score
    if said.axes:
        fields["axes"] = {name: int(n) if n.is_integer() else n for name, n in said.axes.items()}
    if subject.is_beta:
        fields |= {"put_down_points": said.put_downs, "readers": len(standing)}
    else:
        points = said.put_downs
        fields["put_down_point"] = points if len(points) > 1 else "".join(points) or "none"
    fields["read_at"] = time[:10]
    if standing[0].known_by is KnownBy.WITNESSED:
        fields["run_stamp"] = f"{subject.role} {said.verdict} {time}"
    run_ids = [completion.run_id for completion in standing]
    fields["run_id"] = run_ids if len(run_ids) > 1 else run_ids[0]
    return new_document(fields, "".join(_notes(read, completion) for completion in standing))


def _notes(read: Read, completion: Completion) -> str:
    said = kept_assessment(read.book.files, completion, read.subject)
    scores = ", ".join(f"{name} {score:g}" for name, score in said.axes.items())
    about = f"{completion.reader}, {completion.record.time[:10]} ({completion.known_by})"
    lines = [f"{about}: {said.verdict}", scores, said.notes]
    return "\n" + quoted("\n\n".join(filter(None, lines))) + "\n"


def note_reports(change: Change) -> None:
    """Note the prose as it stands for each new report from elsewhere, and keep its transcript."""
    book = Book(change.view())
    if not book.reviews.journal.damage:
        due = [read for read in all_reads(book) if _needs_noting(read)]
        recorder = Recorder(change, layout.STREAM)
        for read in due:
            note(recorder, read, ReportSeen)


def _needs_noting(read: Read) -> bool:
    """Whether the report came from elsewhere, and it or its transcript is new to the journal."""
    history, report = read.history, read.report
    if not report or not read.verdict or report.run_ids or history.completions:
        return False
    chapters = read.subject.chapters(read.book)
    if not chapters or any(chapter.document.problem for chapter in chapters):
        return False
    if history.was_voided and not history.baseline:
        return False
    reply = _verified_reply(read)
    return read.is_news or (bool(reply) and digest(reply) != read.kept_transcript)


def _verified_reply(read: Read) -> str:
    """The reader's words from the transcript, if they give the report's verdict."""
    found = read.transcript
    return found.reply if found and found.verdict == read.verdict else ""


def note(recorder: Recorder, read: Read, kind: type[ReportSeen]) -> None:
    """Records that a report from elsewhere was seen, or adopted."""
    change, reply = recorder.change, _verified_reply(read)
    renews = kind is ReportAdopted or not read.readings
    notice = kind(
        subject=read.subject.id,
        verdict=read.verdict,
        report=read.report.hash if read.report else None,
        renews=renews,
        seal=list(seal(change, read.subject.parts(read.book)).parts) if renews else None,
        cited=digest(read.report.transcript) if read.report and reply else None,
        reply=objects.keep(change, reply) if reply else None,
    )
    recorder.add(notice)
