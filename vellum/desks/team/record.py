"""What the journal says of a team. Nothing here is stored as a status."""

from functools import cached_property

from vellum.core.storage.journal import REPAIRED, Journal, Record
from vellum.desks.team.lenses import Conflict
from vellum.review.recording import Reviews

APPROVED, REJECTED, CHOSEN, FILED = "approved", "rejected", "chosen", "lens-filed"
EMITTED, PROMOTED, GATES_RUN = "emitted", "promoted", "gates-run"


class TeamHistory:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def events(self, *names: str) -> list[Record]:
        return [record for record in self.journal.records if record.event in names]

    @cached_property
    def reviews(self) -> Reviews:
        return Reviews(self.journal)

    @cached_property
    def verdict(self) -> Record | None:
        """The newest. Of concurrent ones a rejection wins, and a repair may have hidden one."""
        latest = self.journal.latest(self.events(APPROVED, REJECTED, REPAIRED))
        standing = max(reversed(latest), key=lambda record: record.event != APPROVED, default=None)
        return None if standing is None or standing.event == REPAIRED else standing

    @property
    def rejections(self) -> list[Record]:
        """Those since the last approval."""
        found: list[Record] = []
        for record in self.events(APPROVED, REJECTED):
            found = [*found, record] if record.event == REJECTED else []
        return found

    def choice(self, conflict: Conflict, design_hash: str) -> str:
        """The lens that the person chose, if they have."""
        asked = (conflict.path, conflict.hash, design_hash)
        made = (record.data for record in reversed(self.events(CHOSEN)))
        return next(
            (d["lens"] for d in made if (d["path"], d["sides"], d["design_hash"]) == asked), ""
        )

    @property
    def promoted(self) -> set[str]:
        return {record.data["skill"] for record in self.events(PROMOTED)}

    def approved_scripts(self, command: str) -> dict[str, str]:
        """The hash of each script that a command named at the approval, by its path.

        An approval from before scripts were recorded covers none.
        """
        recorded = self.verdict.data.get("scripts", {}) if self.verdict else {}
        return dict(recorded.get(command, {}))

    @property
    def promoted_scripts(self) -> dict[str, str]:
        """The same for the files of the skills that were promoted since the approval."""
        position = self.journal.position
        hashes: dict[str, str] = {}
        for record in self.events(PROMOTED):
            if self.verdict and position(record) > position(self.verdict):
                hashes |= record.data.get("scripts", {})
        return hashes

    def last_filed(self, lens: str) -> Record | None:
        return next((r for r in reversed(self.events(FILED)) if r.data["lens"] == lens), None)

    def is_heard_since_rejection(self, lens: str) -> bool:
        filed, position = self.last_filed(lens), self.journal.position
        return all(filed and position(filed) > position(r) for r in self.rejections[-1:])

    def gate_results(self, design_hash: str) -> dict[tuple[str, str], tuple[str, str]]:
        """By task and gate, the newest status and its time. The task is empty for a bare run."""
        return {
            (record.data["task"], gate): (status, record.time)
            for record in self.events(GATES_RUN)
            if record.data["design_hash"] == design_hash
            for gate, status in record.data["results"].items()
        }
