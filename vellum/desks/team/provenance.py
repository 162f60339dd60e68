"""Who reviewed a team through each of its lenses, and how that is known."""

from typing import NamedTuple

from vellum.desks.team.summary import LensState, lens_state
from vellum.desks.team.team import Team
from vellum.review.recording import Completion


class LensProvenance(NamedTuple):
    """Who reviewed through one lens, and when. Its fields are those of the JSON."""

    lens: str
    ok: bool
    """It has a report on the design and the contract as they are now."""
    state: LensState
    """As `vellum team review` words it."""
    reader: str | None = None
    date: str | None = None
    known_by: str | None = None
    """None unless the report is a reply as vellum received it."""

    @property
    def details(self) -> list[str]:
        who = f"{self.reader}, {self.date}" if self.known_by else ""
        return [self.state, who]


def lens_reviews(team: Team) -> list[LensProvenance]:
    return [_review(team, lens.name) for lens in team.lenses]


def _review(team: Team, lens: str) -> LensProvenance:
    review = LensProvenance(lens, lens in team.current, lens_state(team, lens))
    replies = [each for each in team.history.reviews.events(lens) if isinstance(each, Completion)]
    if not (replies and lens in team.reports and team.is_witnessed(lens)):
        return review
    last = replies[-1]
    return review._replace(reader=last.reader, date=last.record.time[:10], known_by=last.known_by)
