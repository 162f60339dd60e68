"""The board desk."""

from collections.abc import Iterator

from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.desks.base import Desk
from vellum.desks.board.guard import BoardGuard
from vellum.desks.board.workspace import workspaces_in
from vellum.desks.session import Session


class BoardDesk(Desk):
    NOUN = "board"
    START = "`vellum board init`"

    def guard(self, session: Session) -> BoardGuard:
        return BoardGuard(self.root, session)

    def commit_checks(self) -> Iterator[Check]:
        from vellum.desks.board.check import BoardCheck

        for workspace in workspaces_in(Files(self.root)):  # Its registry may not be staged.
            checks = BoardCheck(workspace, self.files).gate.checks
            yield from (check._replace(findings=check.failures) for check in checks)
