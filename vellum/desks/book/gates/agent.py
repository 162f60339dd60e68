"""What should not be left open when an agent stops, or when work is committed."""

from vellum.core.checks.gate import Check
from vellum.core.wording import counted
from vellum.desks.book.gates.writing import state_gate
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book


def left_open(book: Book) -> list[str]:
    """A line for each failure of the state check, and one for any open voice debt."""
    failures = (f for f in state_gate(book).failures if f.technique != "voice-debt-open")
    left = [f"{finding.issue} {finding.fix}" for finding in failures]
    if book.files.data(layout.VOICE_DEBT) is not None:
        from vellum.desks.book.proofing.debt import Debt

        if items := Debt(book).open:
            owed = counted(len(items), "passage")
            left.append(f"Voice debt is open: {owed} to mend. `vellum debt list` shows them.")
    return left


def commit_checks(book: Book) -> tuple[Check, ...]:
    """The checks before a commit. Unfinished work passes; a book that contradicts itself fails."""
    from vellum.desks.book.bible.ledger import ledger_check, ledger_findings

    ledger = ledger_check(book, ledger_findings(book))
    return (
        Check(ledger.id, ledger.title, ledger.findings),  # A suggestion stops no commit.
        *(check for check in state_gate(book).checks if check.id in ("readable", "blind")),
    )
