"""The whole check of a board, as every face shows it."""

from collections import Counter
from functools import cached_property
from typing import Literal

from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check, Gate, NotDone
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
    """A board with its history and all that the rules find in them, each worked out on demand."""

    def __init__(self, workspace: Workspace, files: Files | None = None) -> None:
        self.board = Board(workspace, files)

    @cached_property
    def history(self) -> BoardHistory:
        return BoardHistory(self.board)

    @cached_property
    def ledger_check(self) -> Check:
        """The check that the ledger has only grown, and that it names every change."""
        history = self.history
        found = (
            *journal_damaged(history.journal),
            *record.ledger_rewritten(history),
            *record.ledger_format(history),
            *record.ledger_short(history),
            *record.unlogged(history),
        )
        check = _check("ledger", "The ledger has only grown", *found)
        if history.is_checked:
            return check
        issue = "There is no earlier ledger to compare this one with."
        return check._replace(not_done=NotDone(issue, "Commit the board to git."))

    @cached_property
    def content_checks(self) -> tuple[Check, Check]:
        """The check of the cards, and that of the links."""
        board = self.board
        in_cards = [finding for rule in rules_in(cards) for finding in rule(board)]
        in_links = [finding for rule in rules_in(links) for finding in rule(board)]
        return (
            _check("cards", "The cards are sound", *in_cards),
            _check("links", "The links hold", *in_links),
        )

    @cached_property
    def gate(self) -> Gate:
        """The gate that releases the canvas. It is open when there is no error."""
        checks = [*self.content_checks, self.ledger_check]
        if stopped := record.interrupted(self.board):
            checks.insert(0, _check("finished", "No change is half finished", *stopped))
        return Gate(layout.DESK, tuple(checks))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The gate's findings, and those about what has not kept up with the cards."""
        lagging = (
            record.source_changed,
            record.target_blank,
            record.index_stale,
            record.canvas_stale,
        )
        found = [finding for rule in lagging for finding in rule(self.board)]
        return worst_first((*self.gate.findings, *found, *record.output_behind(self.history)))

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of sources, ideas, references, conflicts and ideas that output lacks."""
        board = self.board
        behind = self.history.behind
        return {
            "sources": len(board.live(layout.SOURCES)),
            "ideas": len(board.live(layout.IDEAS)),
            "references": sum(map(len, board.references.values())),
            "conflicts": len(board.conflicts),
            "behind": len(behind.ideas) if behind else 0,
        }

    @property
    def contents(self) -> str:
        """The counts in words, such as "3 sources, 1 idea, 2 references, 0 conflicts"."""
        nouns = ("source", "idea", "reference", "conflict")
        counts = self.counts
        return ", ".join(counted(counts[f"{noun}s"], noun) for noun in nouns)

    @property
    def behind(self) -> str:
        """How far the output is behind the ideas, in words."""
        return record.behind_text(self.history.behind)

    @property
    def ledger_state(self) -> Literal["not checked", "whole", "rewritten"]:
        if not self.history.is_checked:
            return "not checked"
        return "whole" if self.ledger_check.passed else "rewritten"

    @property
    def tally(self) -> str:
        """The findings counted in words, such as "0 errors, 1 warning, 2 notes"."""
        levels = {"error": Severity.BLOCKER, "warning": Severity.WARNING, "note": Severity.NOTE}
        found = Counter(finding.severity for finding in self.findings)
        return ", ".join(counted(found[level], noun) for noun, level in levels.items())

    @property
    def checklist(self) -> list[tuple[bool | None, str]]:
        """A few lines on the board's state, each True (good), False (bad) or None (unknown)."""
        fired = {finding.technique for finding in self.findings}
        board = self.board
        is_behind = record.output_behind.id in fired
        ledger = self.ledger_check.passed if self.history.is_checked else None
        canvas: tuple[bool | None, str]
        if not board.workspace.canvas:
            canvas = (None, "no canvas is registered")
        elif record.canvas_stale.id in fired:
            canvas = (False, "the canvas is not current")
        else:
            canvas = (True, "the canvas is current")
        return [
            (self.gate.is_open, self.tally),
            (not board.conflicts, counted(len(board.conflicts), "open conflict")),
            (not is_behind if self.history.behind else None, self.behind),
            self._sources_state,
            (ledger, f"the ledger is {self.ledger_state}"),
            canvas,
        ]

    @property
    def _sources_state(self) -> tuple[bool | None, str]:
        grounds = self.board.grounds
        if grounds.changed:
            return False, f"{counted(len(grounds.changed), 'idea')} with a changed source"
        if unwatched := grounds.unwatched:
            ideas = counted(len(unwatched), "idea")
            return None, f"the sources of {ideas} are watched from the next logged change"
        return True, "no source has changed under an idea"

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
        parts = [self.contents, self.behind]
        if self.board.grounds.changed:
            parts.append(self._sources_state[1])
        return f"Board {self.board.workspace.folder}: {'; '.join(parts)}"

    def to_json(self) -> dict[str, object]:
        board = self.board
        behind = self.history.behind
        return {
            "workspace": board.workspace.folder or ".",
            "canvas": board.workspace.canvas or None,
            "counts": self.counts,
            "ledger": self.ledger_state,
            "conflicts": [[one.stem, other.stem] for one, other in board.conflicts],
            "changed_sources": {
                idea.stem: [source.subject for source in sources]
                for idea, sources in board.grounds.changed.items()
            },
            "behind": behind and {"ideas": behind.ideas, "target": behind.target_changed},
        }


def _check(name: str, title: str, *findings: Finding) -> Check:
    return Check(f"{layout.DESK}.{name}", title, worst_first(findings), Severity.BLOCKER)
