"""The journal events of a team, besides those of its lenses' reviews."""

from enum import StrEnum
from typing import Any, NamedTuple

from vellum.core.storage.events import event


class GateStatus(StrEnum):
    """How one of a team's gates came out."""

    PASSED = "passed"
    CONFIRMED = "confirmed"
    """It is prose, and the person says that it holds."""
    FAILED = "failed"
    WAITING = "waiting"
    """It is prose, and the person has not confirmed it."""


class TeamHashes(NamedTuple):
    """The fields by which an event names the design and the contract that it is about."""

    design_hash: str
    contract_hash: str


class LensDetails(NamedTuple):
    """What a lens's dispatch has as its `details`."""

    team: str
    design_hash: str
    contract_hash: str


@event("lens-filed")
class LensFiled(NamedTuple):
    """vellum wrote a lens's report from its reviewer's reply."""

    lens: str
    hash: str
    """The hash of its report."""
    kept: str | None
    """The report that it replaced, in the object store."""


@event("lens-written")
class LensWritten(NamedTuple):
    """vellum found a lens's report that a person wrote."""

    design_hash: str
    contract_hash: str
    lens: str
    report: str
    """Its id in the object store."""
    findings: list[str]
    """The keys of the open findings that it answers, in order."""


@event("judged-again")
class JudgedAgain(NamedTuple):
    """The person allows the lenses another review of the same design."""

    design_hash: str
    contract_hash: str
    reason: str
    rejections: list[str]
    """The hashes of the records that stood against it."""


@event("chosen")
class Chosen(NamedTuple):
    """The person chose between lenses that were in conflict."""

    path: str
    lens: str
    value: Any
    sides: str
    """A hash of the proposals."""
    design_hash: str


@event("approved")
class TeamApproved(NamedTuple):
    """The person approved a design and its contract, with these reports and scripts."""

    design_hash: str
    contract_hash: str
    lenses: dict[str, str]
    """The hash of each lens's report."""
    waived: str | None
    """The person's reason for doing without some lenses."""
    scripts: dict[str, dict[str, str]] | None = None
    """For each command, its scripts' hashes by path. The first release recorded none."""
    settles: list[str] | None = None
    """The hashes of the records that stood against the work under its other names."""


@event("rejected")
class TeamRejected(NamedTuple):
    design_hash: str
    contract_hash: str
    reason: str


@event("emitted")
class TeamEmitted(NamedTuple):
    design_hash: str
    contract_hash: str
    files: list[str]


@event("promoted")
class Promoted(NamedTuple):
    """The person promoted a draft skill, whose acceptance had passed."""

    skill: str
    acceptance: str
    scripts: dict[str, str] | None = None
    """Its files' hashes by path. The first release recorded none."""
    design_hash: str | None = None
    contract_hash: str | None = None


@event("gates-run")
class GatesRun(NamedTuple):
    """The journal event for one run of a team's gates."""

    task: str
    """Empty if the gates were run for no task."""
    results: dict[str, GateStatus]
    design_hash: str
