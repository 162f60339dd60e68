"""Keeps a copy of each file of notes that vellum did not write, so that its notes outlast it."""

from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, load_plain
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder
from vellum.core.text.decoding import digest
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.cold_read import every_cold_read
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.events import STREAM, NotesFileKept, notes_journal
from vellum.desks.book.reads.report import load_report, subject_of
from vellum.desks.book.reads.sealed import keep_text
from vellum.desks.book.reads.voices import answers_of


def files_of_notes(files: Files) -> Iterator[Document]:
    """The critics' files, cold reads and reports from elsewhere, each as its whole text."""
    for path in critique_paths(files):
        if any(files.load(path, load_critique)) or _is_report_with_notes(files, path):
            yield files.load(path, load_plain)
    yield from every_cold_read(files)


def _is_report_with_notes(files: Files, path: str) -> bool:
    if subject_of(basename(path)) is None:
        return False
    report = files.load(path, load_report)
    return not report.run_ids and bool(report.assessment.notes or report.assessment.put_downs)


def keep_files_of_notes(change: Change) -> None:
    """Stages a copy of each such file that is new or has changed, with the text as it stands."""
    book = Book(change.view())
    documents = [each for each in files_of_notes(book.files) if not each.problem]
    with suppress(UnreadableError):  # `notes list` names a journal that cannot be read.
        known = {each.kept for each in notes_journal(book).read(NotesFileKept)} if documents else ()
        if new := [each for each in documents if digest(each.body) not in known]:
            present = answers_of(book).texts.present
            text = keep_text(change, present)
            lines = objects.keep(change, " ".join(str(each.line) for each in present.passages))
            recorder = Recorder(change, STREAM)
            for each in new:
                kept = objects.keep(change, each.body)
                recorder.add(NotesFileKept(each.file, kept, text, list(book.chapters), lines))
