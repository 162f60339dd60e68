"""A report that vellum did not write, and the transcript that it may cite."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.core.text.decoding import digest
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.events import ReportNoted
from vellum.desks.book.reads.history import ReadHistory
from vellum.desks.book.reads.report import Report
from vellum.desks.book.reads.subject import Subject

if TYPE_CHECKING:
    from vellum.review.transcript import Statement


class Outsider:
    """One report from elsewhere, set against what the journal has noted of such reports."""

    def __init__(self, book: Book, subject: Subject, report: Report, history: ReadHistory) -> None:
        self._book, self._subject, self._history = book, subject, history
        self.report = report

    @property
    def is_adopted(self) -> bool:
        """Whether the author has vouched for this very report, with whatever text."""
        adopted = (r for r in self._history.noticed if not r.is_a(ReportNoted))
        return any(record.read(ReportNoted).report == self.report.hash for record in adopted)

    @cached_property
    def transcript(self) -> "Statement | None":
        """The reader's last verdict in the transcript, or in vellum's copy once that is gone."""
        if not self.report.transcript:
            return None
        from vellum.review.transcript import last_statement, last_statement_in_file

        files, verdicts = self._book.files, self._subject.verdicts
        path = files.root / os.path.expanduser(self.report.transcript.replace("\\", "/"))
        try:
            if not path.exists() and (kept := self.kept_transcript):
                reply = objects.fetch_text(files, kept)
                found = last_statement(reply.split("\n"), verdicts)
                return found._replace(reply=reply) if found else None
            if path.is_file() and not path.samefile(files.root / self.report.document.file):
                return last_statement_in_file(path, verdicts)
        except (OSError, ValueError, VellumError):
            pass
        return None

    @property
    def kept_transcript(self) -> str | None:
        """The object id of vellum's copy of the cited transcript, if it has one."""
        cited = digest(self.report.transcript)
        return next((n.reply for n in reversed(self._history.notices) if n.cited == cited), None)

    @property
    def verified_reply(self) -> str:
        """The reader's words from the transcript, if they give the report's verdict."""
        found = self.transcript
        return found.reply if found and found.verdict == self.report.assessment.verdict else ""
