"""The board desk."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.desk import Banner, Desk, Summary

if TYPE_CHECKING:
    from vellum.desks.board.check import BoardCheck
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session


class BoardDesk(Desk):
    """What status, the app, the commit check and the hooks ask about a project's boards."""

    NAME = "board"
    NOUN = "board"
    START = "`vellum board init`"

    def boards(self) -> "Iterator[BoardCheck]":
        """Returns a check of each board in the project."""
        from vellum.desks.board.check import BoardCheck
        from vellum.desks.board.workspace import workspaces_in

        # From the disk: before a commit, the file that lists the boards may not be staged.
        return (BoardCheck(workspace, self.files) for workspace in workspaces_in(Files(self.root)))

    def summaries(self) -> Iterator[Summary]:
        for each in self.boards():
            name = each.board.workspace.folder
            yield Summary(name, each.gate.is_open, each.headline, each.next_step, each.to_json())

    def banner(self) -> Banner | None:
        board = next(self.boards(), None)
        if board is None:
            return None
        errors = f"canvas: {counted(len(board.gate.failures), 'error')} to mend"
        verdict = "ready to draw" if board.gate.is_open else errors
        return Banner(self.root.name, (board.contents,), board.gate.is_open, verdict)

    def commit_checks(self) -> Iterator[Check]:
        for board in self.boards():
            yield from (check._replace(findings=check.failures) for check in board.gate.checks)

    def guard(self, session: "Session") -> "Guard":
        from vellum.desks.board.guard import BoardGuard

        return BoardGuard(self.root, session)
