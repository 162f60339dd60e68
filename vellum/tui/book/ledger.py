"""The Ledger tab."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.content import Content

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.wording import counted
from vellum.desks.book.model import layout
from vellum.desks.book.model.dismissals import Dismissal
from vellum.desks.book.writing.dismiss import dismissal_states
from vellum.tui import text
from vellum.tui.book import forms
from vellum.tui.book.shared import cause_of, finding_identity
from vellum.tui.findings import in_full
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column
from vellum.tui.text import BLANK, QUIET, Block, Hanging, dotted, joined, plain


class LedgerRow(NamedTuple):
    """A finding, with its dismissal if it has one."""

    finding: Finding
    dismissal: Dismissal | None = None
    lapsed: bool = False
    """It was dismissed once, but the facts have changed."""
    twin: int = 0
    """Tells apart findings that differ only in their line."""

    @property
    def is_dismissed(self) -> bool:
        return self.dismissal is not None and not self.lapsed


def _severity(row: LedgerRow, _: int) -> Content:
    if row.is_dismissed:
        return plain("– dismissed", QUIET)
    return text.severity_mark(row.finding.severity, named=True)


def _issue(row: LedgerRow, _: int) -> Content:
    quiet = row.is_dismissed or row.finding.severity is Severity.NOTE
    return text.sentence(" ".join(row.finding.issue.split()), QUIET if quiet else "")


def _unused(dismissal: Dismissal) -> Finding:
    """Stands for a dismissal whose finding is gone, so that it can be seen and taken back."""
    issue = f"{dismissal.key} is dismissed, but nothing has that key now."
    finding = VellumError(issue, file=layout.EXEMPTIONS).as_finding()
    return finding._replace(key=dismissal.key, scope=dismissal.chapter, severity=Severity.NOTE)


class LedgerTab(ListPane[LedgerRow]):
    """Everything that any check finds, worst first, and then what you have dismissed. Notes shut
    no gate. A dismissal lasts until the facts behind its finding change.
    """

    DEFAULT_CLASSES = "-beside"
    COMMAND = ("readiness",)
    IF_EMPTY = "The ledger is clean."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("e", "edit", "Edit the file at the finding's line", "edit"),
        key("d", "dismiss", "Dismiss with a reason", "dismiss"),
        key("u", "undo", "Undo the dismissal", "undo"),
        key("g", "go", "Go to the chapter or the read"),
    ]

    def columns(self) -> Sequence[Column[LedgerRow]]:
        return (
            Column("Severity", _severity, 12),
            Column("Finding", _issue, share=1),
        )

    def identity(self, row: LedgerRow) -> Hashable:
        identity = finding_identity(row.finding)
        return (identity, row.twin) if row.twin else identity

    def words(self, row: LedgerRow) -> str:
        finding = row.finding
        state = "dismissed" if row.is_dismissed else str(finding.severity)
        return dotted(state, finding.issue, finding.technique, finding.key, finding.location.file)

    def location(self, row: LedgerRow) -> Location:
        return row.finding.location

    def gather(self, snapshot: ProjectView) -> Listing[LedgerRow]:
        status, seen = snapshot.status, Counter[Hashable]()
        states = list(dismissal_states(status))
        stale = [dismissal for dismissal, state in states if state == "stale"]
        rows = []
        for finding in status.with_prose:
            covering = status.book.dismissals.covering(finding)
            lapsed = None if covering else next((d for d in stale if d.concerns(finding)), None)
            identity = finding_identity(finding)
            rows.append(LedgerRow(finding, covering or lapsed, lapsed is not None, seen[identity]))
            seen[identity] += 1
        rows += [LedgerRow(_unused(d), d) for d, state in states if state == "unused"]
        rows.sort(key=lambda row: row.is_dismissed)
        return Listing(rows, _tally(rows))

    def describe(self, snapshot: ProjectView, row: LedgerRow) -> Iterator[Block]:
        if row.dismissal:
            when = row.dismissal.stored.get("dismissed_at")
            said = f"Dismissed{f' on {when}' if when else ''}: “{row.dismissal.reason}”"
            since = " The facts have changed since, so it is back." if row.lapsed else ""
            yield from (Hanging(text.mark(None), plain(said + since, "italic")), BLANK)
        yield from in_full(snapshot.files, row.finding)

    def action_dismiss(self) -> None:
        row = self.table.selected
        if row and row.is_dismissed:
            self.workspace.warn("This is already dismissed. Press u to take that back.")
        elif row and not row.finding.dismissible:
            self.workspace.warn(f"This cannot be dismissed. {row.finding.fix}")
        elif row:
            self.ask(forms.dismiss_form(self.workspace.snapshot.status.book, row.finding))

    def action_undo(self) -> None:
        row = self.table.selected
        if row and row.dismissal:
            self.ask(forms.undo_form(self.workspace.snapshot.status.book, row.dismissal))
        elif row:
            self.workspace.warn("This is not dismissed. Dismissed findings are at the end.")

    def action_go(self) -> None:
        if row := self.table.selected:
            tab, target = cause_of(row.finding)
            if tab == "ledger" and row.finding.scope is not None:
                tab, target = "chapters", row.finding.scope
            self.workspace.go(tab, target)


def _tally(rows: Sequence[LedgerRow]) -> Content:
    counts = Counter(row.finding.severity for row in rows if not row.is_dismissed)
    parts = [
        joined(text.severity_mark(severity), plain(counted(count, str(severity)), QUIET))
        for severity, count in counts.items()
    ]
    if dismissed := len(rows) - counts.total():
        parts.append(plain(f"– {dismissed:,} dismissed", QUIET))
    return plain("   ").join(parts)
