"""The book desk."""

from collections.abc import Iterable

from vellum.core.checks.gate import Check
from vellum.desks.base import Desk
from vellum.desks.book.guard import BookGuard
from vellum.desks.session import Session


class BookDesk(Desk):
    NOUN = "book"
    START = "`vellum init`, or try `vellum init --sample DIR`"

    def guard(self, session: Session) -> BookGuard:
        return BookGuard(self.root, session)

    def commit_checks(self) -> Iterable[Check]:
        from vellum.desks.book.gates.agent import commit_checks
        from vellum.desks.book.model.book import Book

        return commit_checks(Book(self.files))
