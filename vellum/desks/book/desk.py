"""The book desk."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.checks.gate import Check
from vellum.core.wording import counted, listed
from vellum.desks.desk import Banner, Desk, Provenance, ReviewLine, Summary

if TYPE_CHECKING:
    from vellum.desks.book.gates.status import Status
    from vellum.desks.book.reads.evidence import Read
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session


class BookDesk(Desk):
    """The book, as status, provenance, the commit check and the app see it."""

    NAME = "book"
    NOUN = "book"
    START = "`vellum init`, or try `vellum init --sample DIR`"

    @cached_property
    def status(self) -> "Status":
        """All that is known of the book, for the faces that show more than a summary."""
        from vellum.desks.book.gates.status import Status
        from vellum.desks.book.model.book import Book

        return Status(Book(self.files))

    @property
    def leads(self) -> bool:
        return True

    def summaries(self) -> Iterator[Summary]:
        banner = self.banner()
        step = self.status.steps[0]
        headline = f"{banner.title}: {banner.verdict}"
        next_step = f"{step.issue} {step.fix}"
        yield Summary(
            banner.title, banner.ok, headline, next_step, self.status.to_json(date.today())
        )

    def banner(self) -> Banner:
        book = self.status.book
        gate = self.status.readiness.gate
        to_do = f"export: {counted(len(gate.failures), 'thing')} to do"
        facts = book.story.genre, counted(book.words, "word")
        return Banner(
            book.story.title, facts, gate.is_open, "ready to export" if gate.is_open else to_do
        )

    def provenance(self) -> Iterator[Provenance]:
        from vellum.desks.book.reads.evidence import all_reads
        from vellum.desks.book.reads.gate import read_check
        from vellum.desks.book.reads.summary import describe

        reads = all_reads(self.status.book)
        checks = [(read, read_check(read)) for read in reads]
        yield Provenance(
            self.status.book.story.title,
            [
                ReviewLine(read.subject.short_in(read.book), check.passed, _details(read))
                for read, check in checks
            ],
            all(check.passed for read, check in checks if read.required),
            {"reads": [describe(read) for read in reads]},
            tuple(dict.fromkeys(finding for _, check in checks for finding in check.findings)),
        )

    def commit_checks(self) -> Iterable[Check]:
        from vellum.desks.book.gates.agent import commit_checks
        from vellum.desks.book.model.book import Book

        return commit_checks(Book(self.files))

    def guard(self, session: "Session") -> "Guard":
        from vellum.desks.book.guard import BookGuard

        return BookGuard(self.root, session)


def _details(read: "Read") -> list[str]:
    """The cells of a read's line in `vellum provenance`."""
    from vellum.desks.book.reads.in_brief import all_tries, round_in_words, set_aside_in_words

    tries = [
        f"failed (said {attempt.unproved})"
        if attempt.unproved
        else attempt.verdict or attempt.known_by
        for _, attempt in all_tries(read)
    ]
    tries_say_more = len(tries) > (1 if read.verdict else 0)
    return [
        read.awaited.tally if read.awaited.out else "",
        read.verdict or ("no verdict" if read.report else "no report"),
        f"{round_in_words(read) or read.reader}, {read.date}".strip(", "),
        " + ".join(read.records),
        read.binding,
        f"tries: {', '.join(tries)}" if tries_say_more else "",
        _who_read_what(read),
        *(set_aside_in_words(read, each) for each in read.set_aside),
        "" if read.required else "not required",
    ]


def _who_read_what(read: "Read") -> str:
    """The words that each reader covers. Empty while all of them have read all of it."""
    from vellum.desks.book.reads.coverage_summary import CoverageSummary

    if read.coverage is None:
        return ""
    summary = CoverageSummary(read)
    if all(share.way == "round" and share.words == summary.words for share in summary.shares):
        return ""
    ways = {"round": "read {}", "editor": "read {} as editor", "changes": "read the changes in {}"}
    parts = [f"{s.reader} {ways[s.way].format(format(s.words, ','))}" for s in summary.shares]
    parts += (f"{n:,} {state}" for state in ("carried", "unread") if (n := summary.sums[state]))
    return f"of the {counted(summary.words, 'word')} there are now, {listed(parts)}"
