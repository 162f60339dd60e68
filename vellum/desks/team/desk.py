"""The team desk."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.desks.desk import Banner, Desk, Provenance, ReviewLine, Summary
from vellum.desks.team.progress import progress_of, team_json

if TYPE_CHECKING:
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session
    from vellum.desks.team.team import Team


class TeamDesk(Desk):
    """What status, provenance, the app and the hooks ask about a project's teams."""

    NAME = "team"
    NOUN = "team"
    START = "`vellum team new NAME`"

    @cached_property
    def _teams(self) -> "list[Team]":
        from vellum.desks.team.lookup import all_teams

        return list(all_teams(self.files).values())

    def summaries(self) -> Iterator[Summary]:
        for team in self._teams:
            _, next_step = progress_of(team)
            yield Summary(team.name, team.gate.is_open, _headline(team), next_step, team_json(team))

    def provenance(self) -> Iterator[Provenance]:
        from vellum.desks.team.provenance import history_lines, lens_reviews

        for team in self._teams:
            lenses = lens_reviews(team)
            reviews = [ReviewLine(lens.lens, lens.ok, lens.details) for lens in lenses]
            # The person may approve a design without its lenses.
            holds = bool(team.approval) or all(lens.ok for lens in lenses)
            data = {**team_json(team), "lenses": [lens._asdict() for lens in lenses]}
            reviews += history_lines(team)
            yield Provenance(_headline(team), reviews, holds, data | team.past.to_json())

    def banner(self) -> Banner | None:
        if not self._teams:
            return None
        team = self._teams[0]
        status, _ = progress_of(team)
        return Banner(self.root.name, (team.name,), team.gate.is_open, status)

    def guard(self, session: "Session") -> "Guard":
        from vellum.desks.team.guard import TeamGuard

        return TeamGuard(self.root, session)


def _headline(team: "Team") -> str:
    status, _ = progress_of(team)
    return f"Team {team.name}: {status}"
