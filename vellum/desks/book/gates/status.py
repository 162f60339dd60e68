"""Where the book stands, and what to do next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from vellum.core.checks.finding import Finding, worst_first
from vellum.core.checks.gate import Gate
from vellum.core.wording import counted
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.gates.writing import state_gate
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import conflict_open, open_conflicts
from vellum.desks.book.model.source_file import SourceFile, remembered_source
from vellum.desks.book.proofing.length_check import Lengths, measure
from vellum.desks.book.reads.closing import Fold, folded_reads
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.in_brief import dissent
from vellum.desks.book.reads.summary import awaited_json, set_asides

_FOLDED_FROM = 3


class Step(NamedTuple):
    """One thing to do next, and the finding that calls for it, if any."""

    issue: str
    fix: str
    finding: Finding | None = None
    action: Literal["", "pick", "update"] = ""
    """Set if the app can take the step itself."""


class GateLine(NamedTuple):
    """One of the three hard gates, in a few words."""

    name: str
    ok: bool | None
    """None if the book makes no use of this gate."""
    summary: str


class Progress(NamedTuple):
    """How far the book is towards the author's word goal."""

    words: int
    goal: int
    deadline: date | None
    words_a_day: int | None
    """None without a deadline, or once it has passed."""

    @property
    def summary(self) -> str:
        done = f"{self.words:,} of {self.goal:,} words ({self.words * 100 // self.goal}%)"
        if self.deadline is None or self.words >= self.goal:
            return done
        if self.words_a_day is None:
            return f"{done}; the deadline of {self.deadline} has passed"
        return f"{done}; {counted(self.words_a_day, 'word')} a day until {self.deadline}"


class Status:
    """All that `vellum status` and the app show. Each part is worked out on first use."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.readiness = Readiness(book)

    @cached_property
    def state(self) -> Gate:
        return state_gate(self.book)

    @cached_property
    def lengths(self) -> Lengths:
        return measure(self.book, list(self.book.chapters.values()))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Everything that the gates and the measures find, dismissed or not."""
        return worst_first((*self.readiness.findings, *self.lengths.findings, *self.state.failures))

    @cached_property
    def with_prose(self) -> tuple[Finding, ...]:
        """`findings` with those of the prose checks, which read every word and take longer."""
        from vellum.desks.book.proofing.prose_check import gaps, prose_findings

        book = self.book
        read = (*prose_findings(book, book.chapters), *gaps(book, book.chapters))
        return worst_first((*self.findings, *read))

    def findings_for(self, keys: Iterable[str]) -> tuple[Finding, ...]:
        """The findings among which to look for these keys.

        The prose checks run only when one of their keys is in question.
        """
        return self.with_prose if any(key.startswith("craft:") for key in keys) else self.findings

    @cached_property
    def gates(self) -> tuple[GateLine, GateLine, GateLine]:
        """A line each for the outline gate, the blind gate and the beta gate."""
        outlines = self.book.outlines.values()
        approved = sum(outline.approved for outline in outlines)
        *blind, beta = (read for read in self.readiness.reads if read.required)
        return (
            _tally(
                "Outline", approved, len(outlines), "approved", "none; optional if you write alone"
            ),
            _blind_line(blind),
            _beta_line(beta),
        )

    def progress(self, today: date) -> Progress | None:
        """The progress towards the word goal, or None if the book has no goal."""
        story = self.book.story
        words = self.book.words
        if not story.word_goal:
            return None
        days = (story.deadline - today).days + 1 if story.deadline else 0
        words_left = max(story.word_goal - words, 0)
        a_day = None
        if days > 0:
            a_day = (words_left + days - 1) // days  # Rounded up.
        return Progress(words, story.word_goal, story.deadline, a_day)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The next things to do, most useful first. There is always one."""
        generated = self.state.checks[0].failures
        export = Step("The book is ready to go out.", "Run `vellum export build --epub`.")
        conflicts = self.readiness.conflicts
        listed = set(conflicts)
        rest = (f for f in self.readiness.gate.failures if f not in listed)
        if (awaited := self.readiness.reads[-1].awaited).out:
            issue = f"{awaited.tally}, and on those the book is ready to go out."
            export = Step(issue, f"Wait for {awaited.names}, or run `vellum export build --epub`.")
        steps = (
            *fold_steps(tuple(conflicts)),
            *self._update_step(),
            *_with_reads_folded(fold_steps((*generated, *rest)), self.readiness.reads),
        )
        return steps or (export,)

    @cached_property
    def source(self) -> SourceFile | None:
        """The file that the book last came from, if it is still there."""
        return remembered_source(self.book.files)

    def _update_step(self) -> Iterator[Step]:
        if self.source and self.source.is_newer:
            issue = f"{self.source.path.name} has changed since you last brought it in."
            yield Step(issue, "Run `vellum import --update`.", action="update")

    @property
    def chapter_statuses(self) -> Counter[str]:
        """How many chapters have each status."""
        chapters = self.book.chapters.values()
        return Counter(chapter.status or "without a status" for chapter in chapters)

    def to_json(self, today: date) -> dict[str, object]:
        """The book's part of `vellum status --json`."""
        story = self.book.story
        progress = self.progress(today)
        source = self.source
        return {
            "title": story.title,
            "genre": story.genre or None,
            "words": self.book.words,
            "chapters": len(self.book.chapters),
            "statuses": dict(self.chapter_statuses),
            "ready": self.readiness.gate.is_open,
            "not_done": {
                name: each._asdict() for name, each in self.readiness.gate.not_done.items()
            },
            "state_ok": self.state.is_open,
            "gates": {
                line.name.lower(): {"ok": line.ok, "summary": line.summary} for line in self.gates
            },
            "awaited": awaited_json(self.readiness.reads[-1]),
            "set_aside": [
                {"read": read.subject.id, **each}
                for read in self.readiness.reads
                for each in set_asides(read)
            ],
            "word_goal": story.word_goal,
            "deadline": story.deadline.isoformat() if story.deadline else None,
            "words_a_day": progress.words_a_day if progress else None,
            "conflicts": len(open_conflicts(self.book)),
            "source": source and {"file": source.typed, "newer": source.is_newer},
            "next": [{"issue": step.issue, "fix": step.fix} for step in self.steps],
        }


def _tally(name: str, good: int, total: int, verb: str, if_none: str) -> GateLine:
    if not total:
        return GateLine(name, None, if_none)
    return GateLine(name, good == total, f"{good} of {total} {verb}")


def _blind_line(reads: Sequence[Read]) -> GateLine:
    holding = sum(read_check(read).passed for read in reads)
    line = _tally("Blind", holding, len(reads), "hold", "no pivotal chapters")
    if out := sum(len(read.awaited.out) for read in reads):
        return line._replace(summary=f"{line.summary}; {counted(out, 'packet')} out")
    return line


def _beta_line(read: Read) -> GateLine:
    holds = read_check(read).passed
    said = "no verdict" if read.report else "no report"
    if read.verdict:
        said = f"{read.verdict}, {read.binding}"
    if read.verdict == "PASS" and not holds and read.binding is not Binding.STALE:
        said = "PASS does not hold"
    parts = [said, dissent(read)]
    if read.awaited.out:
        parts[:1] = read.awaited.tally, f"so far {said}" if read.verdict else ""
    if read.set_aside:
        parts.append(f"{len(read.set_aside)} set aside")
    return GateLine("Beta", holds, "; ".join(filter(None, parts)))


def _with_reads_folded(steps: Iterable[Step], reads: Sequence[Read]) -> Iterator[Step]:
    """The steps, with those of several reads that one command would settle given as one."""
    folds = folded_reads(reads)
    given: list[Fold] = []
    for step in steps:
        fold = next((each for each in folds if step.finding in each.findings), None)
        if fold is None:
            yield step
        elif fold not in given:
            given.append(fold)
            yield from (Step(each.issue, each.fix, step.finding) for each in fold.steps)


def fold_steps(findings: tuple[Finding, ...]) -> Iterator[Step]:
    """A step for each finding, but one for a run of them that one command would mend."""
    for technique, group in groupby(findings, key=lambda finding: finding.technique):
        run = list(group)
        if technique == "chapter-not-final" and len(run) >= _FOLDED_FROM:
            fix = "When they are done, run `vellum chapter finalize --all`."
            yield Step(f"{len(run)} chapters are not final.", fix, run[0])
        elif technique == conflict_open.id:
            many = f"An update left {len(run):,} conflicts, each with two versions."
            yield Step(many if len(run) > 1 else run[0].issue, run[0].fix, run[0], "pick")
        else:
            yield from (Step(finding.issue, finding.fix, finding) for finding in run)
