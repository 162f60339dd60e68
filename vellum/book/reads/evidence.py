"""One read, weighed: its report, the records that a reader ran, and the text it is bound to."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from vellum.book.project import Book
from vellum.book.reads.assessment import Assessment, opens_gate, pooled
from vellum.book.reads.history import (
    ADOPTED,
    BOUND,
    CARRIED_OVER,
    SEEN,
    STALE,
    UNBOUND,
    History,
    Reading,
    Try,
    reading_of,
)
from vellum.book.reads.report import Report, load_report, report_paths, stamp_flaws
from vellum.book.reads.subject import BETA, Subject
from vellum.core import objects
from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.journal import Record
from vellum.core.review import Completion
from vellum.core.wording import listed

if TYPE_CHECKING:
    from vellum.core.transcript import Statement


class Doubt(NamedTuple):
    """A reason not to believe that a reader gave this report."""

    field: str
    issue: str
    fix: str


class Read:
    def __init__(self, book: Book, subject: Subject, paths: list[str] | None = None) -> None:
        self.book = book
        self.subject = subject
        self.paths = report_paths(book.files).get(subject, []) if paths is None else paths
        self.file = self.paths[0] if self.paths else subject.report_path
        self.required = subject.is_beta or subject.chapter in book.pivotal
        self.report = book.files.load(self.file, load_report) if self.paths else None
        self.history = History(book, subject)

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
    def binding(self) -> str:
        """Empty if there is no report."""
        if self.report is None:
            return ""
        bindings = set(map(self.history.binding_of, self.readings))
        weaker = next((b for b in (STALE, CARRIED_OVER) if b in bindings), None)
        return weaker or (BOUND if self.completions else UNBOUND)

    @property
    def first_seen(self) -> str:
        return self.readings[0].record.time[:10] if self.readings and not self.completions else ""

    @property
    def is_adopted(self) -> bool:
        return any(reading.record.event == ADOPTED for reading in self.readings)

    @property
    def carries(self) -> list[Record]:
        changed = (r for r in self.readings if self.history.binding_of(r) == CARRIED_OVER)
        return list({c.hash: c for c in map(self.history.carry_of, changed) if c}.values())

    @property
    def tries(self) -> list[Try]:
        """Every verdict given, ending with a report from elsewhere that is not yet noted."""
        tries = list(self.history.tries())
        if self.verdict and not self.history.completions and self.is_news:
            tries.append(Try(self.date, "", "seen", self.verdict))
        return tries

    @property
    def is_news(self) -> bool:
        notices = self.history.notices
        return not self.readings or not notices or notices[-1].data["verdict"] != self.verdict

    @property
    def lags_journal(self) -> bool:
        return bool(self.completions) and set(self.report.run_ids if self.report else ()) != {
            completion.run_id for completion in self.history.standing
        }

    def assessment_of(self, completions: list[Completion]) -> Assessment:
        from vellum.book.reads.reply import kept_assessment

        each = [kept_assessment(self.book.files, c, self.subject) for c in completions]
        people = self.subject.is_beta and completions[0].known_by == "attested"
        return pooled(each) if people else each[0]

    @cached_property
    def transcript(self) -> "Statement | None":
        """The reader's last verdict in the transcript, or in vellum's copy once that is gone."""
        if not self.report or not self.report.transcript:
            return None
        from vellum.core.transcript import last_statement, last_statement_in_file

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
        kept = (n.data["reply"] for n in reversed(self.history.notices) if n.data["cited"] == cited)
        return next(kept, None)

    @cached_property
    def has_fresh_transcript(self) -> bool:
        if not self.transcript or self.transcript.verdict != self.verdict:
            return False
        notices = (r for r in self.book.reviews.journal.records if r.event in (SEEN, ADOPTED))
        kept = {notice.data["reply"] for notice in notices} - {None}
        reply = self.transcript.reply
        return digest(reply) not in kept and not any(self._only_adds_to(k, reply) for k in kept)

    def _only_adds_to(self, kept: str, reply: str) -> bool:
        """A transcript that has grown is no new read, unless a verdict was stated again."""
        from vellum.core.transcript import last_statement

        try:
            earlier = objects.fetch_text(self.book.files, kept)
        except VellumError:
            return False
        added = reply.removeprefix(earlier)
        return added != reply and not last_statement(added.split("\n"), self.subject.verdicts)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        report = self.report
        if report is None or not self.verdict:
            return ()
        return (*self._paper_doubts(report), *self._journal_doubts(report))

    def _paper_doubts(self, report: Report) -> Iterator[Doubt]:
        anew = f"Get a new read: {self.subject.how_to_get_one}."
        if not (report.stamp or report.transcript or report.run_ids):
            yield Doubt("verdict", "has no provenance: no run stamp, transcript or run id", anew)
        for flaw in stamp_flaws(report, self.subject) if report.stamp else ():
            yield Doubt("run-stamp", f"has a stamp that {flaw}", anew)
        if report.is_fallback and not self.book.config.blind_gate_fallback:
            yield Doubt(
                "run-stamp",
                "has a single-agent fallback stamp, which the author has not allowed",
                f"{anew} Or the author sets `blind_gate_fallback` in kb/project-config.json.",
            )
        if report.transcript and (flaw := self._transcript_flaw(report)):
            fix = f"Point `transcript` at the reader's own run. {anew.replace('Get', 'Or get')}"
            yield Doubt("transcript", f"cites a transcript {flaw}", fix)

    def _transcript_flaw(self, report: Report) -> str:
        if self.transcript:
            agrees = self.transcript.verdict == self.verdict
            return "" if agrees else f"in which the last verdict is {self.transcript.verdict}"
        path = os.path.join(self.book.files.root, os.path.expanduser(report.transcript))
        if not os.path.isfile(path):
            return "that is missing, or is not a regular file"
        if os.path.samefile(path, self.book.files.root / self.file):
            return "that is the report itself"
        return "in which the reader states no verdict"

    def _journal_doubts(self, report: Report) -> Iterator[Doubt]:
        history = self.history
        anew = f"Get a new read: {self.subject.how_to_get_one}."
        restore = f"`vellum read restore {self.subject.id}` writes the report from the journal."
        fix = f"{anew} {restore}" if history.standing else anew
        if len(self.completions) < len(report.run_ids):
            yield Doubt("run-id", self._why_unknown(report), fix)
        elif self.completions:
            try:
                if flaw := self._mismatch(report):
                    yield Doubt("verdict", flaw, restore)
            except VellumError as problem:
                issue = f"cannot be checked against the reader's reply, {problem.file}"
                yield Doubt("run-id", issue, problem.fix)
        elif history.standing:
            last = history.standing[-1]
            issue = f"names no run, and cannot replace the {last.known_by} {last.verdict}"
            yield Doubt("verdict", f"{issue} that {last.reader} gave", fix)
        elif history.was_voided and not history.baseline:
            adopt = f"Or vouch for this report with `vellum read adopt {self.subject.id}`."
            yield Doubt("verdict", "rested on records that a repair voided", f"{anew} {adopt}")

    def _why_unknown(self, report: Report) -> str:
        known = self.book.reviews.by_run_id
        for completion in (known[run_id] for run_id in report.run_ids if run_id in known):
            if completion.dispatch.subject != self.subject.id:
                return f"names a run that read something else ({completion.dispatch.subject})"
        if self.history.was_voided:
            return "names a run that a journal repair voided"
        return "names a run that is not in the journal"

    def _mismatch(self, report: Report) -> str:
        history = self.history
        said = self.assessment_of(self.completions)
        if not report.assessment.agrees_with(said):
            what = (
                "scores" if said.verdict == self.verdict else f"verdict, which was {said.verdict}"
            )
            return f"was edited: it no longer gives the reader's {what}"
        if not self.lags_journal:
            return ""
        unreplaced = history.answers if history.is_pooled else history.newest
        if any(completion not in unreplaced for completion in self.completions):
            return f"has been replaced by a newer read ({history.newest[-1].verdict})"
        if self.binding != STALE and not opens_gate(
            self.assessment_of(history.standing), self.subject
        ):
            return "leaves out a verdict in the journal that shuts the gate"
        return ""


def all_reads(book: Book) -> list[Read]:
    """Every read that is required or present: the blind ones in order, then the beta read."""
    paths = report_paths(book.files)
    chapters = {*book.pivotal, *(s.chapter for s in paths if s.chapter is not None)}
    subjects = [*map(Subject, sorted(chapters)), BETA]
    return [Read(book, subject, paths.get(subject, [])) for subject in subjects]
