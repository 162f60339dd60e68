"""The tokens desk."""

from typing import TYPE_CHECKING

from vellum.desks.rounds_desk import RoundsDesk

if TYPE_CHECKING:
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session
    from vellum.review.rounds.work import Work


class TokensDesk(RoundsDesk):
    """The desk for designs. It imports its parts late, so that the hooks start quickly."""

    NAME = "tokens"
    NOUN = "design"
    START = "`vellum tokens start NAME --request TEXT`"

    def guard(self, session: "Session") -> "Guard":
        from vellum.desks.tokens.guard import TokensGuard

        return TokensGuard(self.root, session, self.work_kind)

    @staticmethod
    def work_kind() -> "type[Work]":
        from vellum.desks.tokens.runs.design import Design

        return Design
