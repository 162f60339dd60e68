"""What goes into a packet of changes, or into a returning reader's."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.wording import as_typed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.coverage import Coverage
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gaps import Gap, in_reading_order
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.readings import Join, Shown
from vellum.desks.book.reads.sealed import sealed_material
from vellum.desks.book.reads.subject import BETA
from vellum.desks.book.reads.voices import Tier, answers_of
from vellum.review.protocol import Material


class Due(NamedTuple):
    """The gaps that a reader is to be shown, in reading order."""

    book: Book
    gaps: list[Gap]
    joins: list[Join]
    """The joins that they see with those."""
    is_reread: bool = False

    @property
    def text(self) -> BookText:
        return answers_of(self.book).texts.present

    def material(self, change: Change) -> Material:
        """Keeps the whole text, and which of it the packet holds."""
        sealed = sealed_material(change, self.book, BETA)
        places = sorted({at for gap in self.gaps for at in gap.places})
        details = dict(sealed.details)
        if self.is_reread:
            numbers = (self.text.pages[self.text.passages[at].page].number for at in places)
            details["reread"] = sorted({number for number in numbers if number is not None})
        else:
            # The paragraphs beside a join are shown only in part if they have changed too.
            read = sorted({at for gap in self.gaps if not gap.join for at in gap.places})
            details["shown"] = Shown(details["text"], read, self.joins).keep(change)
        return sealed._replace(details=details)


def changes_due(book: Book, reader: str) -> Due:
    """All that is unread, for the beta gate and the blind ones. Raises if there is nothing."""
    reads = [read for read in all_reads(book) if read.required and read.coverage]
    own = ("", reader_key(reader))
    gaps: list[Gap] = []
    joins: list[Join] = []
    for read in reads:
        open_to_them = [each.gap for each in read.unread if reader_key(each.objector) in own]
        gaps += open_to_them
        if read.coverage and open_to_them:
            joins += read.coverage.joins_closed_by(open_to_them)
    if not gaps:
        raise _nothing_due(reads)
    return Due(book, _in_order(book, gaps), sorted(set(joins)))


def _nothing_due(reads: Sequence[Read]) -> VellumError:
    if not reads:
        cause = "There is no verdict that a read of changes could extend."
        return VellumError(
            cause, "Get a whole read first: `vellum read packet beta --reader NAME`."
        )
    if objector := next((each.objector for read in reads for each in read.unread), ""):
        cause = (
            f"{objector} said NOT-OK to all that is unread, and no other reader can overrule that."
        )
        set_aside = f"`vellum reader set-aside {as_typed(objector)} --reason TEXT`"
        fix = f"Change it, ask them again, or run {set_aside}."
        return VellumError(cause, fix)
    return VellumError("Nothing is unread.", "`vellum read coverage` shows who read what.")


def since_due(book: Book, reader: str) -> Due:
    """What a returning beta reader has not read as it now stands. Raises if there is nothing."""
    if not reader:
        raise VellumError(
            "`--since` is for a returning beta reader.", "Use `beta --since --reader NAME`."
        )
    gaps = new_to(book, reader)
    if gaps is None:
        raise VellumError(f"{reader} has not answered before.", "Leave out `--since`.")
    if not gaps:
        raise VellumError(
            f"Nothing has changed since {reader} read the book.", "Their answers stand."
        )
    return Due(book, gaps, [], is_reread=True)


def new_to(book: Book, reader: str) -> list[Gap] | None:
    """What a beta reader has not read as it now stands. None if they have not answered."""
    voices = answers_of(book).voices(BETA.id)
    own = [v for v in voices if v.tier is Tier.PERSON and v.key == reader_key(reader) and v.verdict]
    if not own:
        return None
    # A packet that they answered twice reaches as far as they said last.
    standing = (voice for voice in own if not answers_of(book).is_outdated(voice))
    latest = list({voice.asked.hash: voice for voice in standing}.values())[::-1]
    return [each.gap for each in Coverage(book, BETA, latest, is_own=True).unread]


def _in_order(book: Book, gaps: Sequence[Gap]) -> list[Gap]:
    """Each gap once, at its largest: a blind reader may have had an older wording than the rest."""
    text = answers_of(book).texts.present
    largest = {(gap.places, gap.join): gap for gap in sorted(gaps, key=lambda g: g.size.difference)}
    return sorted(largest.values(), key=lambda gap: in_reading_order(text, gap))
