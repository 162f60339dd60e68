"""The whole check of a board, as every face shows it."""

from collections import Counter
from functools import cached_property

from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.rule import rules_in
from vellum.core.storage.files import Files
from vellum.core.storage.journal import journal_damaged
from vellum.core.wording import counted
from vellum.desks.board import layout
from vellum.desks.board.history import BoardHistory
from vellum.desks.board.model import Board
from vellum.desks.board.rules import cards, links, record
from vellum.desks.board.workspace import Workspace


class BoardCheck:
    def __init__(self, workspace: Workspace, files: Files | None = None) -> None:
        self.board = Board(workspace, files)

    @cached_property
    def history(self) -> BoardHistory:
        return BoardHistory(self.board)

    @cached_property
    def ledger_check(self) -> Check:
        history = self.history
        found = (
            *journal_damaged(history.journal),
            *record.ledger_rewritten(history),
            *record.ledger_format(history),
            *record.ledger_short(history),
            *record.unlogged(history),
        )
        return _check("ledger", "The ledger has only grown", *found)

    @cached_property
    def content_checks(self) -> tuple[Check, Check]:
        board = self.board
        return (
            _check("cards", "The cards are sound", *(f for r in rules_in(cards) for f in r(board))),
            _check("links", "The links hold", *(f for r in rules_in(links) for f in r(board))),
        )

    @cached_property
    def gate(self) -> Gate:
        """Open when there is no error. It releases the canvas."""
        checks = [*self.content_checks, self.ledger_check]
        if stopped := record.interrupted(self.board):
            checks.insert(0, _check("finished", "No change is half finished", *stopped))
        return Gate(layout.DESK, tuple(checks))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The gate's, and what has not kept up with the cards."""
        lagging = (record.target_blank, record.index_stale, record.canvas_stale)
        found = [finding for rule in lagging for finding in rule(self.board)]
        return worst_first((*self.gate.findings, *found, *record.output_behind(self.history)))

    @property
    def counts(self) -> dict[str, int]:
        board, behind = self.board, self.history.behind
        return {
            "sources": len(board.live(layout.SOURCES)),
            "ideas": len(board.live(layout.IDEAS)),
            "references": sum(map(len, board.references.values())),
            "conflicts": len(board.conflicts),
            "behind": len(behind.ideas) if behind else 0,
        }

    @property
    def contents(self) -> str:
        nouns = ("source", "idea", "reference", "conflict")
        counts = self.counts
        return ", ".join(counted(counts[f"{noun}s"], noun) for noun in nouns)

    @property
    def behind(self) -> str:
        return record.behind_text(self.history.behind)

    @property
    def ledger_state(self) -> str:
        if not self.history.is_checked:
            return "not checked"
        return "whole" if self.ledger_check.passed else "rewritten"

    @property
    def tally(self) -> str:
        levels = {"error": Severity.BLOCKER, "warning": Severity.WARNING, "note": Severity.NOTE}
        found = Counter(finding.severity for finding in self.findings)
        return ", ".join(counted(found[level], noun) for noun, level in levels.items())

    @property
    def checklist(self) -> list[tuple[bool | None, str]]:
        """A few lines on how the board stands, each well, ill or not known."""
        fired = {finding.technique for finding in self.findings}
        board, is_stale = self.board, record.canvas_stale.id in fired
        is_behind = record.output_behind.id in fired
        ledger = self.ledger_check.passed if self.history.is_checked else None
        return [
            (self.gate.is_open, self.tally),
            (not board.conflicts, counted(len(board.conflicts), "open conflict")),
            (not is_behind if self.history.behind else None, self.behind),
            (ledger, f"the ledger is {self.ledger_state}"),
            (not is_stale, f"the canvas is {'not ' * is_stale}current")
            if board.workspace.canvas
            else (None, "no canvas is registered"),
        ]

    @property
    def next_step(self) -> str:
        if self.findings and self.findings[0].severity >= Severity.WARNING:
            first = self.findings[0]
            return f"{first.location.file}:{first.location.line}: {first.issue} {first.fix}"
        if not self.board.cards:
            return "File some evidence with `vellum board add-source TYPE TITLE`."
        return "Nothing is waiting."

    @property
    def headline(self) -> str:
        return f"Board {self.board.workspace.folder}: {self.contents}; {self.behind}"

    def to_json(self) -> dict[str, object]:
        board, behind = self.board, self.history.behind
        return {
            "workspace": board.workspace.folder or ".",
            "canvas": board.workspace.canvas or None,
            "counts": self.counts,
            "ledger": self.ledger_state,
            "conflicts": [[one.stem, other.stem] for one, other in board.conflicts],
            "behind": behind and {"ideas": behind.ideas, "target": behind.target_changed},
        }


def _check(name: str, title: str, *findings: Finding) -> Check:
    return Check(f"{layout.DESK}.{name}", title, worst_first(findings), Severity.BLOCKER)
