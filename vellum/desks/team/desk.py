"""The team desk."""

from vellum.desks.base import Desk
from vellum.desks.session import Session
from vellum.desks.team.guard import TeamGuard


class TeamDesk(Desk):
    NOUN = "team"
    START = "`vellum team new NAME`"

    def guard(self, session: Session) -> TeamGuard:
        return TeamGuard(self.root, session)
