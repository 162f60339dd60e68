"""What the journal says of a team. Nothing here is stored as a status."""

from functools import cached_property

from vellum.core.storage.journal import Journal, Record, Repaired
from vellum.desks.team.events import (
    Chosen,
    GatesRun,
    GateStatus,
    JudgedAgain,
    LensFiled,
    Promoted,
    TeamApproved,
    TeamRejected,
)
from vellum.desks.team.lenses import Conflict
from vellum.review.recording import Reviews


class TeamHistory:
    """A team's verdicts, choices, promotions and gate runs, read from its journal."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    @cached_property
    def reviews(self) -> Reviews:
        return Reviews(self.journal)

    @cached_property
    def verdict(self) -> Record | None:
        """The newest approval or rejection, unless a repair may have hidden a newer one.

        Of concurrent ones, a rejection wins.
        """
        latest = self.journal.latest(self.journal.of(TeamApproved, TeamRejected, Repaired))
        standing = max(reversed(latest), key=lambda r: not r.is_a(TeamApproved), default=None)
        return None if standing is None or standing.is_a(Repaired) else standing

    @property
    def rejections(self) -> list[Record]:
        """The rejections since the last approval."""
        found: list[Record] = []
        for record in self.journal.of(TeamApproved, TeamRejected):
            if record.is_a(TeamRejected):
                found.append(record)
            else:
                found.clear()
        return found

    def choice(self, conflict: Conflict, design_hash: str) -> str:
        """Returns the lens that the person chose in a conflict, or ""."""
        asked = (conflict.path, conflict.hash, design_hash)
        for chosen in self.journal.read(Chosen)[::-1]:
            if (chosen.path, chosen.sides, chosen.design_hash) == asked:
                return chosen.lens
        return ""

    @property
    def promoted(self) -> set[str]:
        return {promotion.skill for promotion in self.journal.read(Promoted)}

    def approved_scripts(self, command: str) -> dict[str, str]:
        """Returns the hash of each script that a command named at the approval, by its path.

        An approval from before scripts were recorded covers none.
        """
        if not (self.verdict and self.verdict.is_a(TeamApproved)):
            return {}
        recorded = self.verdict.read(TeamApproved).scripts or {}
        return recorded.get(command, {})

    @property
    def promoted_scripts(self) -> dict[str, str]:
        """The hash of each file of the skills promoted since the approval, by its path."""
        position = self.journal.position
        hashes: dict[str, str] = {}
        for record in self.journal.of(Promoted):
            if self.verdict and position(record) > position(self.verdict):
                hashes |= record.read(Promoted).scripts or {}
        return hashes

    def last_filed(self, lens: str) -> Record | None:
        filings = reversed(self.journal.of(LensFiled))
        return next((record for record in filings if record.read(LensFiled).lens == lens), None)

    def is_asked_again(self, lens: str) -> bool:
        """Whether the person has asked for another review since this lens last reported."""
        asked = self.journal.of(JudgedAgain, TeamApproved)[-1:]
        if not asked or asked[0].is_a(TeamApproved):
            return False
        filed = self.last_filed(lens)
        return filed is None or self.journal.position(filed) < self.journal.position(asked[0])

    def gate_results(self, design_hash: str) -> dict[tuple[str, str], tuple[GateStatus, str]]:
        """Returns the newest status and its time, by task and gate.

        The task is empty for a run that was for no task.
        """
        newest = {}
        for record in self.journal.of(GatesRun):
            run = record.read(GatesRun)
            if run.design_hash == design_hash:
                for gate, status in run.results.items():
                    newest[run.task, gate] = status, record.time
        return newest
