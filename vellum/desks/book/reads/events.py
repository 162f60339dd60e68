"""The journal events of a book's reads, besides those of the reviews themselves."""

from typing import NamedTuple

from vellum.core.storage.events import event
from vellum.review.recording import Dispatch
from vellum.review.seal import SealedPart

CHANGES = "changes"
"""The journal's subject for reads of changes, and for editors' reads."""


@event("report-noted")
class ReportNoted(NamedTuple):
    """vellum has noticed a report that was written elsewhere. That alone opens nothing."""

    subject: str
    verdict: str
    report: str | None
    """The report's hash."""
    renews: bool
    """Whether the report is taken to be about the text in `seal`, and not an earlier record's."""
    seal: list[SealedPart] | None
    cited: str | None
    """The hash of its transcript's path, since the path itself may be one machine's own."""
    reply: str | None
    """The reader's words from that transcript, in the object store."""
    text: str = ""
    """The listing of all the text."""


@event("report-adopted")
class ReportAdopted(ReportNoted):
    """The author vouches that such a report is about the text as it is."""


@event("report-seen")
class ReportSeen(ReportNoted):
    """A released version noticed such a report. It counts as adopted, as it did then."""


NOTICES = (ReportNoted, ReportAdopted, ReportSeen)


@event("report-replaced")
class ReportReplaced(NamedTuple):
    file: str
    kept: str
    """The earlier report, in the object store."""


@event("verdict-carried")
class VerdictCarried(NamedTuple):
    """The author signs for small changes to the text since it was read."""

    subject: str
    readings: list[str]
    """The hashes of the records whose verdicts are carried."""
    to: str
    """The hash of the seal that they are carried to."""
    reason: str
    shown: str = ""
    """The `Shown` passages that were signed for. Without it, all of that one text's prose was."""
    covers_matter: bool = False
    """It is the one carry of titles and matter that a read by a released version may have."""


@event("editor-read")
class EditorRead(NamedTuple):
    """The author vouches that an editor read the whole of the file that they sent back."""

    subject: str
    reader: str
    source: str
    """The file's name."""
    texts: list[str]
    """Listings: the text as it was sent, as it came back, and as the author took it."""


@event("reader-set-aside")
class ReaderSetAside(NamedTuple):
    """What a reader has answered so far is left out."""

    reader: str
    reason: str
    subject: str = ""
    """Such as `blind 7`, if only their verdict on that chapter is."""


@event("reader-restored")
class ReaderRestored(NamedTuple):
    reader: str


@event("reader-renamed")
class ReaderRenamed(NamedTuple):
    old: str
    new: str
    packet: str = ""
    """If only one packet and its answer were someone else's, that packet's id."""


@event("reader-parted")
class ReaderParted(NamedTuple):
    """A reader who was renamed, or joined with another, has this name again."""

    reader: str


@event("reader-withdrawn")
class ReaderWithdrawn(NamedTuple):
    """The packets that a reader has so far are no longer waited for."""

    reader: str


@event("chapters-mixed")
class ChaptersMixed(NamedTuple):
    """A split, a join or a move has changed which prose a pivotal chapter holds."""

    subject: str
    prose: str
    """What it holds that needed no blind read, in the object store. Empty if there is none."""


class _ReadDetails(NamedTuple):
    reread: list[int] | None = None
    shown: str = ""
    questions: list[str] | None = None


def questions_of(sent: Dispatch) -> tuple[str, ...]:
    """The author's own questions that a person's packet asked."""
    return tuple(sent.record.read(_ReadDetails, within="details").questions or ())


def reread_chapters(sent: Dispatch) -> list[int]:
    """The chapters of which a returning reader was given anything. Empty for a whole read."""
    return sent.record.read(_ReadDetails, within="details").reread or []


def shown_by(sent: Dispatch) -> str:
    """The object that says which passages a packet of changes held."""
    return sent.record.read(_ReadDetails, within="details").shown
