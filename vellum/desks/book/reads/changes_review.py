"""A read of only what is unread, as the review protocol sees it."""

from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change
from vellum.core.text.decoding import digest
from vellum.core.wording import counted
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.book_review import BookReview
from vellum.desks.book.reads.due import Due, changes_due
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.reply import kept_assessment
from vellum.desks.book.reads.writer import refresh_reports
from vellum.review.protocol import Material, Shown
from vellum.review.recording import Completion, Dispatch


class ChangesReview(BookReview):
    """It has no report of its own: its verdict extends those of the beta and blind reads."""

    def find_due(self, reader: str) -> Due:
        return changes_due(self.book, reader)

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        material = super().material(change, reader, shown)
        return material._replace(details={**material.details, "gaps": self._gaps_hash(reader)})

    def _gaps_hash(self, reader: str) -> str:
        due = self.due(reader)
        return digest(repr([(gap.places, gap.join) for gap in due.gaps] if due else []))

    def is_current(self, sent: Dispatch) -> bool:
        """A subagent's packet is written again as it starts, and must hold what was journaled."""
        try:
            is_as_due = sent.details.get("gaps") == self._gaps_hash(sent.reader)
        except VellumError:
            return False
        return is_as_due and super().is_current(sent)

    def write_report(self, change: Change, done: Completion, reply: str) -> None:
        self._said = kept_assessment(Book(change.view()).files, done, self.read_of)
        refresh_reports(change)
        self._after = Book(change.view())

    def outcome(self, filed: Sequence[Completion], written: Sequence[str]) -> Outcome:
        last = filed[-1]
        lines = [f"The changes read, by {last.reader}: {last.verdict}."]
        if self._said.so_far is not None:
            lines = [f"Recorded what {last.reader} has so far. That is no verdict."]
        elif not last.verdict:
            lines = [f"{last.reader} gave no verdict on the changes, so they stay unread."]
        elif not last.opens:
            lines[0] += f" They stay unread until you mend them, or {last.reader} says OK."
        if self._said.notes and not last.opens:
            lines += ["", self._said.notes, ""]
        return self.as_it_stands("\n".join(lines), written)

    def as_it_stands(self, message: str, written: Sequence[str]) -> Outcome:
        """It is ok if nothing is left unread, and no verdict that it was to extend has lapsed."""
        reads = [read for read in all_reads(self._after) if read.required and read.round]
        unread = {at for read in reads for each in read.unread for at in each.gap.places}
        is_ok = bool(reads) and not unread and all(read.live_round for read in reads)
        if unread:
            message += f"\nStill unread: {counted(len(unread), 'passage')}."
        elif is_ok:
            message += "\nNothing is unread now."
        findings = (finding for read in reads for finding in read_check(read).failures)
        return Outcome(message, tuple(written), tuple(findings), is_ok)
