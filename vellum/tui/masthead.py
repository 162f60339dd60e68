"""The top line: what the project is, and whether it can go out."""

from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted
from vellum.desks.registry import DESKS, all_boards, all_work, teams_in
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.text import BAD, BLANK, GOOD, QUIET, dotted, fitted, heading, joined, line, plain


class Masthead(NamedTuple):
    title: str
    facts: tuple[str, ...] = ()
    """The first are left out if there is no room."""
    verdict: Content = BLANK

    def draw(self, size: Size) -> Content:
        room, title = size.width - self.verdict.cell_length - 2, heading(self.title)
        tails = (dotted(*self.facts[first:]) for first in range(len(self.facts)))
        names = (joined(title, "  ", line(tail, QUIET)) for tail in tails)
        name = next((name for name in names if name.cell_length <= room), title)
        return joined(fitted(name, room), "  ", self.verdict)


def masthead_of(snapshot: ProjectView) -> Masthead:
    folder = Masthead("vellum", (str(snapshot.root),))
    found = attempt(
        lambda: (
            _of_book(snapshot)
            if DESKS["book"].is_in(snapshot.root)
            else _of_design(snapshot) or folder
        )
    )
    if isinstance(found, VellumError):
        return folder._replace(verdict=plain("✗ cannot be checked", BAD))
    return found


def _of_book(snapshot: ProjectView) -> Masthead:
    book, gate = snapshot.status.book, snapshot.status.readiness.gate
    to_do = plain(f"✗ export: {counted(len(gate.failures), 'thing')} to do", BAD)
    facts = book.story.genre, counted(book.words, "word")
    return Masthead(
        book.story.title, facts, plain("✓ ready to export", GOOD) if gate.is_open else to_do
    )


def _of_design(snapshot: ProjectView) -> Masthead | None:
    for work in all_work(snapshot.files)[:1]:
        left = sum(not check.passed for check in work.handoff_gate.checks)
        to_do = plain(f"✗ hand-off: {counted(left, 'check')} to pass", BAD)
        verdict = to_do if left else plain("✓ ready to hand off", GOOD)
        if work.is_over:
            verdict = plain(work.shown_status, BAD if left else GOOD)
        return Masthead(snapshot.root.name, (work.name,), verdict)
    for team in teams_in(snapshot.files)[:1]:
        mark, style = ("✓", GOOD) if team.gate.is_open else ("✗", BAD)
        return Masthead(
            snapshot.root.name, (team.name,), plain(f"{mark} {team.progress[0]}", style)
        )
    for board in all_boards(snapshot.files)[:1]:
        errors = plain(f"✗ canvas: {counted(len(board.gate.failures), 'error')} to mend", BAD)
        verdict = plain("✓ ready to draw", GOOD) if board.gate.is_open else errors
        return Masthead(snapshot.root.name, (board.contents,), verdict)
    return None
