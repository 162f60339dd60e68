"""Each role's place in a run: what it last said, and whether that counts now."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import cached_property

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.storage import objects
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.recording import Completion, Dispatch, Failure
from vellum.review.rounds.changes import change_json
from vellum.review.rounds.events import details_of
from vellum.review.rounds.receipts import Judgment, parse_receipt
from vellum.review.rounds.roles import Role
from vellum.review.rounds.sealed_work import SealedWork

REPORTED = "REPORTED"
"""A prospector's verdict."""
FEWEST_REPORT_BYTES = 20


class ReviewerState(StrEnum):
    """Where a reviewer stands in the current round."""

    APPROVED = "APPROVE"
    REPORTED = REPORTED
    CHANGED = "changed"
    """Its receipt is in, but no longer holds."""
    DISPATCHED = "dispatched"
    NO_RECEIPT = "no receipt"
    STALE = "stale"
    UNBACKED = "unbacked"
    """There is an evidence file that no dispatch brought back."""
    PENDING = "pending"


ReplyFaults = Callable[[Completion | Failure, str, str], list[Finding]]
"""Finds why a try does not count, given its reply and the path of its evidence file."""


class Reviewer:
    """One role in one run. `standing` is its report, or its approval of the files as they are."""

    def __init__(self, work: SealedWork, role: Role, reply_faults: ReplyFaults) -> None:
        self._reply_faults = reply_faults
        self.work = work
        self._files = work.files
        self._run = work.run
        self.role = role
        self.events = work.run.reviews.events(role.name)
        # A report outlasts an edit of the work, but a judge's approval does not.
        can_stand = work.seal_holds or not role.checks
        self.standing = work.run.standing.get(role.name) if can_stand else None
        self.round = work.run.rounds[role.stage]
        if self.standing and work.run.is_taken_back:
            self.round = details_of(self.standing.dispatch).round
        self.path = role.evidence_path(self.round)

    @property
    def tries(self) -> list[Completion | Failure]:
        """Its replies and failures in every round, oldest first."""
        return [event for event in self.events if isinstance(event, Completion | Failure)]

    @property
    def last_try(self) -> Completion | Failure | None:
        """Its last reply or failure in this round."""
        for attempt in self.tries[::-1]:
            if details_of(attempt.dispatch).round == self.round:
                return attempt
        return None

    @property
    def waiting(self) -> list[Dispatch]:
        """What has gone out since the last answer, and could still count."""
        unanswered = self._run.reviews.unanswered(self.role.name)
        return [s for s in unanswered if s is self.events[-1] and self._run.is_current(s)]

    @cached_property
    def lost(self) -> UnreadableError | None:
        """Why the copy of its standing receipt cannot be had, if it cannot."""
        try:
            if self.standing:
                objects.fetch(self._files, self.standing.reply)
        except UnreadableError as error:
            return error
        return None

    def reply(self, attempt: Completion | Failure | None) -> str:
        """The text of a try. Empty if it said nothing, or if the copy is lost."""
        with suppress(UnreadableError):
            if attempt and attempt.reply:
                return objects.fetch_text(self._files, attempt.reply)
        return ""

    def judgment(self, attempt: Completion | Failure | None) -> Judgment:
        return parse_receipt(self.reply(attempt))

    def faults(self, attempt: Completion | Failure | None) -> list[Finding]:
        """Why a judge's try is no valid receipt."""
        if not (attempt and self.role.checks and self.reply(attempt)):
            return []
        return self._reply_faults(attempt, self.reply(attempt), self.path)

    @cached_property
    def on_disk(self) -> str | None:
        """The hash of its evidence file, whatever its line ends.

        None if there is no such file, and empty if it cannot be read.
        """
        try:
            data = self._files.data(self.path)
        except UnreadableError:
            return ""
        return None if data is None else digest(decode_roughly(data))

    @cached_property
    def is_foreign(self) -> bool:
        """Whether its evidence file holds something that no run has put there."""
        if self.on_disk is None or (self.standing and self.standing.reply == self.on_disk):
            return False
        return self.on_disk not in self.work.filed_at(self.path)

    @cached_property
    def holds(self) -> bool:
        """Whether its receipt is in, valid, and as it came back."""
        if self.standing is None or self.lost or self.is_foreign:
            return False
        return not self.faults(self.standing)

    @property
    def state(self) -> ReviewerState:
        """Where it stands in this round, as one word for the person."""
        if self.holds:
            return ReviewerState.APPROVED if self.role.checks else ReviewerState.REPORTED
        if self.standing:
            return ReviewerState.CHANGED
        if self.waiting:
            return ReviewerState.DISPATCHED
        if isinstance(self.last_try, Failure):
            return ReviewerState.NO_RECEIPT
        if self.last_try:
            return ReviewerState.STALE
        return ReviewerState.UNBACKED if self.is_foreign else ReviewerState.PENDING

    def to_json(self) -> dict[str, object]:
        """Its entry in `--json` and in a manifest. Only a receipt that holds gives a verdict."""
        counted = self.standing if self.holds else None
        return {
            "role": self.role.name,
            "stage": self.role.stage,
            "round": self.round,
            "file": self.path,
            "ok": self.holds,
            "verdict": counted.verdict if counted else None,
            "reader": counted.reader if counted else None,
            "known_by": counted.known_by if counted else None,
            "sha256": counted.reply if counted else None,
            **(change_json(self._run, counted.dispatch) if counted else {}),
            "tries": [
                {
                    "round": details_of(attempt.dispatch).round,
                    "time": attempt.record.time,
                    "verdict": attempt.verdict if isinstance(attempt, Completion) else None,
                }
                for attempt in self.tries
            ],
        }
