"""The verdicts in a team's journal: each lens's reports, and the person's decisions."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record
from vellum.desks.team import layout
from vellum.desks.team.answers import LensAnswer, read_answer
from vellum.desks.team.events import LensWritten, TeamApproved, TeamHashes, TeamRejected
from vellum.review.recording import KnownBy, Reviews
from vellum.review.rounds.open_findings import OpenFinding, asked_about, keys_met

REVIEWED = "REVIEWED"
"""A lens's verdict. It neither approves nor rejects, but may have findings."""


class TeamVerdict(NamedTuple):
    """A lens's report or, with no `lens`, the person's approval or rejection."""

    stream: str
    record: Record
    hashes: TeamHashes
    lens: str = ""
    reader: str = ""
    known_by: KnownBy = KnownBy.ATTESTED
    findings: Sequence[OpenFinding] = ()
    """Those that it raises anew."""
    met: frozenset[str] = frozenset()
    """The keys of the earlier findings that it calls met."""
    left_open: int = 0
    """How many of the earlier findings it does not."""

    @property
    def team(self) -> str:
        """The name that the team had."""
        return self.stream.removeprefix(f"{layout.DESK}_").replace("_", "-")

    @property
    def is_approval(self) -> bool:
        return self.record.is_a(TeamApproved)

    @property
    def is_rejection(self) -> bool:
        return self.record.is_a(TeamRejected)

    @property
    def objects(self) -> bool:
        """Whether it has anything against the design."""
        return bool(self.is_rejection or self.findings or self.left_open)

    @property
    def word(self) -> str:
        if self.lens:
            return REVIEWED
        return "REJECT" if self.is_rejection else "APPROVE"

    @property
    def reason(self) -> str | None:
        """Why the person rejected it, or did without lenses."""
        if self.is_approval:
            return self.record.read(TeamApproved).waived
        return self.record.read(TeamRejected).reason if self.is_rejection else None

    def to_json(self) -> dict[str, object]:
        return {
            "team": self.team,
            "lens": self.lens or None,
            "time": self.record.time,
            "verdict": self.word,
            "reader": self.reader or None,
            "known_by": self.known_by,
            "reason": self.reason,
            "findings": [finding.text for finding in self.findings],
            "unmet": self.left_open,
            **self.hashes._asdict(),
        }


def _with_report(files: Files, bare: TeamVerdict, kept: str, asked: Sequence[str]) -> TeamVerdict:
    """Adds what a lens said. If vellum's copy of that is lost, it said nothing."""
    answer = LensAnswer({}, [], {})
    with suppress(VellumError):
        answer = read_answer(objects.fetch_text(files, kept))
    raised = enumerate(answer.findings, 1)
    met = frozenset(keys_met(asked, answer.met))
    return bare._replace(
        findings=[OpenFinding(f"{bare.record.hash[:12]}-{n}", text) for n, text in raised],
        met=met,
        left_open=len(asked) - len(met),
    )


def verdicts_in(files: Files, stream: str, records: Journal) -> list[TeamVerdict]:
    """A journal's verdicts, oldest first."""
    found = [
        TeamVerdict(stream, record, record.read(TeamHashes))
        for record in records.of(TeamApproved, TeamRejected)
    ]
    for record in records.of(LensWritten):
        written = record.read(LensWritten)
        bare = TeamVerdict(stream, record, record.read(TeamHashes), written.lens)
        found.append(_with_report(files, bare, written.report, written.findings))
    for done in Reviews(records).by_run_id.values():
        sent = done.dispatch
        hashes = sent.record.read(TeamHashes, within="details")
        bare = TeamVerdict(stream, done.record, hashes, sent.role, done.reader, done.known_by)
        found.append(_with_report(files, bare, done.reply, asked_about(sent)))
    return sorted(found, key=lambda verdict: records.position(verdict.record))
