"""The journal events of a book's reads, besides those of the reviews themselves."""

from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.review.recording import Dispatch
from vellum.review.seal import SealedPart


@event("report-seen")
class ReportSeen(NamedTuple):
    """vellum has noticed a report that was written elsewhere."""

    subject: str
    verdict: str
    report: str | None
    """The report's hash."""
    renews: bool
    """Whether the report now counts as being about the text in `seal`."""
    seal: list[SealedPart] | None
    cited: str | None
    """The hash of its transcript's path, since the path itself may be one machine's own."""
    reply: str | None
    """The reader's words from that transcript, in the object store."""


@event("report-adopted")
class ReportAdopted(ReportSeen):
    """The author vouches that such a report is about the text as it is."""


@event("report-replaced")
class ReportReplaced(NamedTuple):
    file: str
    kept: str
    """The earlier report, in the object store."""


@event("verdict-carried")
class VerdictCarried(NamedTuple):
    """The author signs for a small change to the text since it was read."""

    subject: str
    readings: list[str]
    """The hashes of the records whose verdicts are carried."""
    to: str
    """The hash of the seal that they are carried to."""
    reason: str


class _ReadDetails(NamedTuple):
    reread: list[int] | None = None


def reread_chapters(sent: Dispatch) -> list[int]:
    """The chapters that a reader was asked to read again. Empty for a whole read."""
    return sent.record.read(_ReadDetails, within="details").reread or []
