"""Who reviewed a team through each of its lenses, and how that is known."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.wording import counted
from vellum.desks.desk import ReviewLine
from vellum.desks.team.events import JudgedAgain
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


def history_lines(team: Team) -> Iterator[ReviewLine]:
    """A line for each of the person's decisions and reasons, and for each earlier report."""
    past = team.past
    latest = {each.lens: each for each in past.verdicts if each.lens in team.current}
    for verdict in past.verdicts:
        if verdict is latest.get(verdict.lens) and verdict.hashes == team.hashes:
            continue
        date = verdict.record.time[:10]
        name = f"as {verdict.team}" if verdict.team != team.name else ""
        if verdict.lens:
            found = counted(len(verdict.findings) + verdict.left_open, "finding")
            who = f"{verdict.reader or 'written'}, {date}"
            yield ReviewLine(f"earlier, {verdict.lens}", None, (found, who, name))
        else:
            why = f"“{verdict.reason}”" if verdict.reason else ""
            ok = False if verdict in past.standing else None
            yield ReviewLine("you", ok, (verdict.word, why, date, name))
    for record in past.continuations:
        why = f"“{record.read(JudgedAgain).reason}”"
        yield ReviewLine("you", None, ("had it judged again", why, record.time[:10]))


def _review(team: Team, lens: str) -> LensProvenance:
    review = LensProvenance(lens, lens in team.current, lens_state(team, lens))
    replies = [each for each in team.history.reviews.events(lens) if isinstance(each, Completion)]
    if not (replies and lens in team.reports and team.is_witnessed(lens)):
        return review
    last = replies[-1]
    return review._replace(reader=last.reader, date=last.record.time[:10], known_by=last.known_by)
