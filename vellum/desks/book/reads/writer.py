"""Writes to the record of reads: reports from the journal, and notes of reports from elsewhere."""

from vellum.core.formats.editing import new_document
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import digest
from vellum.core.wording import as_typed, counted
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.markdown import quoted
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.events import ReportAdopted, ReportNoted, ReportReplaced
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.history import day_of
from vellum.desks.book.reads.report_checks import provenance_flaws
from vellum.desks.book.reads.sealed import sealed_material
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Voice, answers_of
from vellum.review.recording import Completion, KnownBy


def write_report(change: Change, subject: Subject) -> Read:
    """Write the report that the journal calls for. The one that it replaces is kept."""
    read = Read(Book(change.view()), subject)
    if read.tally and read.completions:
        report = _rendered(read, read.tally.said, read.completions)
        replaced = change.staged(read.file)
        if replaced not in (None, report):
            kept = objects.keep(change, replaced or b"")
            Recorder(change, layout.STREAM).add(ReportReplaced(read.file, kept))
        change.edit(read.file, report)
    return Read(Book(change.view()), subject)


def _rendered(read: Read, said: Assessment, standing: list[Completion]) -> bytes:
    subject = read.subject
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
    return new_document(fields, "".join(_notes(read, voice) for voice in _to_quote(read)))


def _to_quote(read: Read) -> list[Voice]:
    """Those who count, and those who have given only notes since the round began."""
    counting = read.round.counted if read.round else []
    position = read.book.reviews.journal.position
    began = min(position(voice.asked) for voice in counting)
    texts = {voice.text for voice in counting}
    only_notes = (
        v for v in read.voices if not v.verdict and (v.text in texts or position(v.asked) > began)
    )
    answers = answers_of(read.book)
    return [*counting, *(voice for voice in only_notes if not answers.is_outdated(voice))]


def _notes(read: Read, voice: Voice) -> str:
    said = answers_of(read.book).said(voice)
    if said is None or voice.completion is None:
        return ""
    scores = ", ".join(f"{name} {score:g}" for name, score in said.axes.items())
    if said.is_overall:
        scores = f"one overall mark: {said.mean:g}"
    about = f"{voice.name}, {day_of(voice.record)} ({voice.completion.known_by})"
    lines = [f"{about}: {said.verdict or 'no verdict'}", scores, said.notes]
    if said.remarks:
        command = f"vellum notes list --reader {as_typed(voice.name)}"
        lines.append(f"{counted(said.remarks, 'remark')} on the text. To see them, run: {command}")
    return "\n" + quoted("\n\n".join(filter(None, lines))) + "\n"


def refresh_reports(change: Change) -> None:
    """Writes again each report of vellum's own that no longer says what stands."""
    for read in all_reads(Book(change.view())):
        if read.lags_journal and not provenance_flaws(read):
            write_report(change, read.subject)


def note_reports(change: Change) -> None:
    """Notes each new report from elsewhere with the prose as it stands, and keeps its transcript.

    That opens no gate. It keeps a LOST from being retyped, and a transcript from being lost.
    """
    book = Book(change.view())
    if not book.reviews.journal.damage:
        reads = (Read(book, subject) for subject in answers_of(book).report_paths)
        due = [read for read in reads if _needs_noting(read)]
        recorder = Recorder(change, layout.STREAM)
        for read in due:
            note(recorder, read, ReportNoted)


def _needs_noting(read: Read) -> bool:
    """Whether the report came from elsewhere, and its verdict or transcript is news."""
    outsider, chapters = read.outsider, read.subject.chapters(read.book)
    if outsider is None or not chapters or any(chapter.document.problem for chapter in chapters):
        return False
    reply = outsider.verified_reply
    return read.is_news or (bool(reply) and digest(reply) != outsider.kept_transcript)


def note(recorder: Recorder, read: Read, kind: type[ReportNoted]) -> None:
    """Records that a report from elsewhere was noticed, or adopted."""
    change, outsider = recorder.change, read.outsider
    if outsider is None:
        return
    report, reply = outsider.report, outsider.verified_reply
    shuts = report.assessment.verdict == read.subject.verdicts[-1]
    sealed = (
        sealed_material(change, read.book, read.subject)
        if kind is ReportAdopted or (shuts and read.is_news)
        else None
    )
    notice = kind(
        subject=read.subject.id,
        verdict=report.assessment.verdict,
        report=report.hash,
        renews=sealed is not None,
        seal=list(sealed.seal.parts) if sealed else None,
        cited=digest(report.transcript) if reply else None,
        reply=objects.keep(change, reply) if reply else None,
        text=sealed.details["text"] if sealed else "",
    )
    recorder.add(notice)
