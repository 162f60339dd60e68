"""The plan desk."""

from typing import TYPE_CHECKING

from vellum.desks.rounds_desk import RoundsDesk

if TYPE_CHECKING:
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session
    from vellum.review.rounds.work import Work


class PlanDesk(RoundsDesk):
    """The desk for plans. It imports its parts late, so that the hooks start quickly."""

    NAME = "plan"
    NOUN = "plan"
    START = "`vellum plan start NAME --request TEXT`"

    def guard(self, session: "Session") -> "Guard":
        from vellum.desks.plan.guard import PlanGuard

        return PlanGuard(self.root, session, self.work_kind)

    @staticmethod
    def work_kind() -> "type[Work]":
        from vellum.desks.plan.plan import Plan

        return Plan
