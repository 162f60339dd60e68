"""The tokens desk."""

from typing import TYPE_CHECKING

from vellum.desks.rounds_desk import RoundsDesk
from vellum.desks.session import Session
from vellum.desks.tokens.guard import TokensGuard

if TYPE_CHECKING:
    from vellum.review.rounds.work import Work


class TokensDesk(RoundsDesk):
    NOUN = "design"
    START = "`vellum tokens start NAME --request TEXT`"

    def guard(self, session: Session) -> TokensGuard:
        return TokensGuard(self.root, session, self.work_kind)

    @staticmethod
    def work_kind() -> "type[Work]":
        from vellum.desks.tokens.runs.design import Design

        return Design
