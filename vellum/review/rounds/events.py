"""The journal events of a run, besides those of its reviews."""

from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.review.recording import Dispatch, Dispatched
from vellum.review.seal import SealedPart


class GivenSource(NamedTuple):
    """A text that the person gave a run to work from."""

    name: str
    object: str


@event("started")
class Started(NamedTuple):
    """A run has been opened on the person's request."""

    id: str
    target: str
    """The path of what is under review."""
    request: str
    sources: list[GivenSource] | None = None
    """Only a design has these."""
    design: str | None = None
    """Only a plan has this: the folder of the design that it follows, or empty."""
    name: str | None = None
    """Only work that is reviewed in place has this and the next two."""
    in_place: list[str] | None = None
    """The paths that the person gave, in order."""
    config: str | None = None
    """Where their config is, or would be."""

    @property
    def key(self) -> str:
        """What the runs on one piece of work have in common: its name, or else its path."""
        return self.name or self.target


@event("moved")
class Moved(NamedTuple):
    """Work that is reviewed in place has other paths now. These replace those of `Started`."""

    in_place: list[str]
    config: str


@event("sealed")
class Sealed(NamedTuple):
    """The work's files have been sealed, which voids earlier approvals."""

    seal: list[SealedPart]
    lacking: list[str] | None = None
    """For work in place: files that it names, and that were not there."""


@event("paused")
class Paused(NamedTuple):
    """The run waits for the person."""


@event("approved")
class Approved(NamedTuple):
    """The person has approved the work."""

    seal: str
    """The hash of the seal that the person approved."""
    layout_of: str | None = None
    """If no judge was needed: the hash of the hand-off from which only the layout differs."""


@event("declined")
class Declined(NamedTuple):
    """The person has ended the run."""


@event("change_declined")
class ChangeDeclined(NamedTuple):
    """The person says no to a change since a hand-off. The run and that hand-off go on."""

    seal: list[SealedPart]
    exact: bool = False
    """It says what was handed off, so the no is only to these very bytes."""
    meaning: str | None = None
    """The hash of what it comes to, however it is spelt."""


@event("continued")
class Continued(NamedTuple):
    """The person allows deadlocked stages more rounds, or rejected content another."""

    stages: list[str]
    """Those that were deadlocked."""
    reason: str
    rejections: list[str] | None = None
    """The hashes of the records that rejected or declined this content.

    The first release named none.
    """


@event("waived")
class Waived(NamedTuple):
    """The person lets the run do without a stage's reports, which voids earlier approvals."""

    stage: str
    reason: str


@event("handed_off")
class HandedOff(NamedTuple):
    """The approved work has been handed off."""

    seal: str
    """The hash of the seal that was handed off."""
    manifest: str
    """Its id in the object store."""
    folder: str | None = None
    """Where it went, from the project's root. Earlier releases did not say."""


@event("forgotten")
class Forgotten(NamedTuple):
    """The person says that a folder's hand-off need no longer be kept up to date."""

    folder: str


RESUMING = (Sealed, Approved, Continued, Waived, Dispatched)
"""The events that end a pause."""


class RoundDetails(NamedTuple):
    """What a run's dispatch has as its `details`."""

    stage: str
    round: int
    evidence: str
    """The path at which its receipt is filed."""
    before: int | None = None
    """For a subagent: when that file had last been written, in nanoseconds, at its launch."""
    page: str = ""
    """For a person who answers on a page: that page's code."""
    meaning: str = ""
    """For a design's judge: the hash of what the design comes to, however it is spelt."""


def details_of(sent: Dispatch) -> RoundDetails:
    """The stage, round and evidence file that a run's dispatch was for."""
    return sent.record.read(RoundDetails, within="details")
