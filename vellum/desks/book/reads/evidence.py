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
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.report import load_report, report_paths
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.review.recording import Completion, KnownBy

if TYPE_CHECKING:
    from vellum.review.transcript import Statement


class Read:
    """One blind or beta read: its report file, set against what the journal recorded."""

    def __init__(self, book: Book, subject: Subject, paths: list[str] | None = None) -> None:
        self.book = book
        self.subject = subject
        self.paths = report_paths(book.files).get(subject, []) if paths is None else paths
        self.file = self.paths[0] if self.paths else subject.report_path
        self.required = subject.is_beta or subject.chapter in book.pivotal
        self.report = book.files.load(self.file, load_report) if self.paths else None
        self.history = ReadHistory(book, subject)

    @property
    def name(self) -> str:
        return self.subject.name_in(self.book)

    @property
    def typed(self) -> str:
        """Its subject in a suggested command."""
        return self.subject.typed_in(self.book)

    @property
    def how_to_get_one(self) -> str:
        return (
            f"`vellum read packet {self.typed} --reader NAME` for a person, "
            f"or `vellum read run {self.typed}` for a model"
        )

    @property
    def said(self) -> Assessment | None:
        """The report's assessment, held to the opening of the book that its readers had."""
        if self.report is None:
            return None
        said = self.report.assessment
        openings = (Legend.of(completion.dispatch).opening for completion in self.completions)
        return said._replace(opening=max(openings, default=said.opening))

    @property
    def verdict(self) -> str:
        return self.report.assessment.verdict if self.report else ""

    @cached_property
    def completions(self) -> list[Completion]:
        """The journal's completions of this subject that the report names by run id."""
        live = {completion.run_id: completion for completion in self.history.completions}
        return [live[i] for i in self.report.run_ids if i in live] if self.report else []

    @property
    def records(self) -> list[str]:
        """The kinds of record that the report offers, such as `stamp`. Each must hold."""
        report = self.report
        if report is None:
            return []
        offered = []
        if report.stamp:
            offered.append("fallback" if report.is_fallback else "stamp")
        if report.transcript:
            offered.append("transcript")
        return offered + list(dict.fromkeys(c.known_by for c in self.completions))

    @property
    def reader(self) -> str:
        """Who read it: the journal's readers, or else the agent in the stamp."""
        if self.completions:
            return listed(completion.reader for completion in self.completions)
        return self.report.stamp.partition(" ")[0] if self.report else ""

    @property
    def date(self) -> str:
        """The day of the read: from the journal, or else as the report states it."""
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
        if Binding.STALE in bindings:
            return Binding.STALE
        if Binding.CARRIED in bindings:
            return Binding.CARRIED
        return Binding.BOUND if self.completions else Binding.UNBOUND

    @property
    def first_seen(self) -> str:
        """The day on which vellum noted a report from elsewhere. Empty for any other."""
        return self.readings[0].record.time[:10] if self.readings and not self.completions else ""

    @property
    def is_adopted(self) -> bool:
        return any(reading.record.is_a(ReportAdopted) for reading in self.readings)

    @property
    def carries(self) -> list[Record]:
        """The carries that cover its readings, each once."""
        carries = (self.history.carry_of(reading) for reading in self.readings)
        return list({carry.hash: carry for carry in carries if carry}.values())

    @property
    def tries(self) -> list[Try]:
        """Every verdict given, ending with a report from elsewhere that is not yet noted."""
        tries = list(self.history.tries())
        if self.verdict and not self.history.completions and self.is_news:
            tries.append(Try(self.date, "", "seen", self.verdict))
        return tries

    @property
    def is_news(self) -> bool:
        """Whether the journal has yet to note this report from elsewhere, or its verdict."""
        noted = [notice.verdict for notice in self.history.notices[-1:]]
        return not self.readings or noted != [self.verdict]

    @property
    def lags_journal(self) -> bool:
        """Whether the report names other runs than those that stand in the journal."""
        named = set(self.report.run_ids if self.report else ())
        return bool(self.completions) and named != {c.run_id for c in self.history.standing}

    def assessment_of(self, completions: list[Completion]) -> Assessment:
        """What these readers said, from their kept replies. People's beta answers are pooled."""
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
        """The object id of vellum's copy of the cited transcript, if it has one."""
        cited = digest(self.report.transcript) if self.report else ""
        kept = (n.reply for n in reversed(self.history.notices) if n.cited == cited)
        return next(kept, None)

    @cached_property
    def has_fresh_transcript(self) -> bool:
        """Whether the transcript gives the report's verdict, and is not one seen before."""
        if not self.transcript or self.transcript.verdict != self.verdict:
            return False
        notices = self.book.reviews.journal.of(ReportSeen, ReportAdopted)
        kept = {reply for record in notices if (reply := record.read(ReportSeen).reply)}
        reply = self.transcript.reply
        return digest(reply) not in kept and not any(self._only_adds_to(k, reply) for k in kept)

    def _only_adds_to(self, kept: str, reply: str) -> bool:
        """Whether a transcript is a kept one with no further verdict after it.

        A transcript that has grown is no new read, unless a verdict was stated again.
        """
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
