"""One read, weighed: its report, the records that a reader ran, and the text it is bound to."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.core.storage.journal import Record
from vellum.core.text.decoding import digest
from vellum.core.wording import listed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment, pooled
from vellum.desks.book.reads.events import ReportAdopted, ReportSeen
from vellum.desks.book.reads.history import (
    Binding,
    ReadHistory,
    Reading,
    Try,
    reading_of,
)
from vellum.desks.book.reads.report import load_report, report_paths
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.review.recording import Completion, KnownBy

if TYPE_CHECKING:
    from vellum.review.transcript import Statement


class Read:
    def __init__(self, book: Book, subject: Subject, paths: list[str] | None = None) -> None:
        self.book = book
        self.subject = subject
        self.paths = report_paths(book.files).get(subject, []) if paths is None else paths
        self.file = self.paths[0] if self.paths else subject.report_path
        self.required = subject.is_beta or subject.chapter in book.pivotal
        self.report = book.files.load(self.file, load_report) if self.paths else None
        self.history = ReadHistory(book, subject)

    @property
    def verdict(self) -> str:
        return self.report.assessment.verdict if self.report else ""

    @cached_property
    def completions(self) -> list[Completion]:
        """Those of this subject that the report names."""
        live = {completion.run_id: completion for completion in self.history.completions}
        return [live[i] for i in self.report.run_ids if i in live] if self.report else []

    @property
    def records(self) -> list[str]:
        """The records that the report offers. Each must hold, or there is a doubt."""
        report = self.report
        if report is None:
            return []
        offered = ["fallback" if report.is_fallback else "stamp"] if report.stamp else []
        offered += ["transcript"] if report.transcript else []
        return offered + list(dict.fromkeys(c.known_by for c in self.completions))

    @property
    def reader(self) -> str:
        if self.completions:
            return listed(completion.reader for completion in self.completions)
        return self.report.stamp.partition(" ")[0] if self.report else ""

    @property
    def date(self) -> str:
        if self.completions or not self.report:
            return max((completion.record.time[:10] for completion in self.completions), default="")
        return (self.report.read_at or self.report.stamp.rpartition(" ")[2])[:10]

    @cached_property
    def readings(self) -> list[Reading]:
        """The sealed texts that the report is about. None yet, for a new report from elsewhere."""
        if self.completions or not self.report or self.has_fresh_transcript:
            return [reading_of(completion) for completion in self.completions]
        return [self.history.baseline] if self.history.baseline else []

    @cached_property
    def binding(self) -> Binding:
        """The weakest of its readings' bindings."""
        if self.report is None:
            return Binding.NO_REPORT
        bindings = set(map(self.history.binding_of, self.readings))
        weaker = next((b for b in (Binding.STALE, Binding.CARRIED) if b in bindings), None)
        return weaker or (Binding.BOUND if self.completions else Binding.UNBOUND)

    @property
    def first_seen(self) -> str:
        return self.readings[0].record.time[:10] if self.readings and not self.completions else ""

    @property
    def is_adopted(self) -> bool:
        return any(reading.record.is_a(ReportAdopted) for reading in self.readings)

    @property
    def carries(self) -> list[Record]:
        return list({c.hash: c for c in map(self.history.carry_of, self.readings) if c}.values())

    @property
    def tries(self) -> list[Try]:
        """Every verdict given, ending with a report from elsewhere that is not yet noted."""
        tries = list(self.history.tries())
        if self.verdict and not self.history.completions and self.is_news:
            tries.append(Try(self.date, "", "seen", self.verdict))
        return tries

    @property
    def is_news(self) -> bool:
        noted = [notice.verdict for notice in self.history.notices[-1:]]
        return not self.readings or noted != [self.verdict]

    @property
    def lags_journal(self) -> bool:
        named = set(self.report.run_ids if self.report else ())
        return bool(self.completions) and named != {c.run_id for c in self.history.standing}

    def assessment_of(self, completions: list[Completion]) -> Assessment:
        from vellum.desks.book.reads.reply import kept_assessment

        each = [kept_assessment(self.book.files, c, self.subject) for c in completions]
        people = self.subject.is_beta and completions[0].known_by is KnownBy.ATTESTED
        return pooled(each) if people else each[0]

    @cached_property
    def transcript(self) -> "Statement | None":
        """The reader's last verdict in the transcript, or in vellum's copy once that is gone."""
        if not self.report or not self.report.transcript:
            return None
        from vellum.review.transcript import last_statement, last_statement_in_file

        path = self.book.files.root / os.path.expanduser(self.report.transcript.replace("\\", "/"))
        try:
            if not path.exists() and (kept := self.kept_transcript):
                reply = objects.fetch_text(self.book.files, kept)
                found = last_statement(reply.split("\n"), self.subject.verdicts)
                return found._replace(reply=reply) if found else None
            if path.is_file() and not path.samefile(self.book.files.root / self.file):
                return last_statement_in_file(path, self.subject.verdicts)
        except (OSError, ValueError, VellumError):
            pass
        return None

    @property
    def kept_transcript(self) -> str | None:
        cited = digest(self.report.transcript) if self.report else ""
        kept = (n.reply for n in reversed(self.history.notices) if n.cited == cited)
        return next(kept, None)

    @cached_property
    def has_fresh_transcript(self) -> bool:
        if not self.transcript or self.transcript.verdict != self.verdict:
            return False
        notices = self.book.reviews.journal.of(ReportSeen, ReportAdopted)
        kept = {reply for record in notices if (reply := record.read(ReportSeen).reply)}
        reply = self.transcript.reply
        return digest(reply) not in kept and not any(self._only_adds_to(k, reply) for k in kept)

    def _only_adds_to(self, kept: str, reply: str) -> bool:
        """A transcript that has grown is no new read, unless a verdict was stated again."""
        from vellum.review.transcript import last_statement

        try:
            earlier = objects.fetch_text(self.book.files, kept)
        except VellumError:
            return False
        return not last_statement(reply.removeprefix(earlier).split("\n"), self.subject.verdicts)


def all_reads(book: Book) -> list[Read]:
    """Every read that is required or present: the blind ones in order, then the beta read."""
    paths = report_paths(book.files)
    chapters = {*book.pivotal, *(s.chapter for s in paths if s.chapter is not None)}
    subjects = [*map(Subject, sorted(chapters)), BETA]
    return [Read(book, subject, paths.get(subject, [])) for subject in subjects]
