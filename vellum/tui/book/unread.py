"""Where in the book the unread passages are, and the page that shows them word by word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from textual.content import Content

from vellum.core.checks.finding import Location
from vellum.core.wording import sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose import diff
from vellum.desks.book.reads.changes import pieces_of
from vellum.desks.book.reads.coverage import Unread
from vellum.desks.book.reads.coverage_summary import CoverageSummary
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.voices import answers_of
from vellum.tui import text
from vellum.tui.book.read_picture import Picture, Span
from vellum.tui.book.shared import on_an_axis
from vellum.tui.text import BLANK, INK, QUIET, Block, Hanging, dotted, joined, line, plain

_PLACES_SHOWN = 40


class Place(NamedTuple):
    """An unread passage, or an unread join."""

    unread: Unread
    start: int
    """Where it is in the picture."""
    name: str
    """Of its chapter or page."""
    location: Location


def survey(book: Book, reads: Sequence[Read]) -> tuple[Picture, list[Place]]:
    """The picture of the beta read, which is the last, and what any gate has unread, in order."""
    summary = CoverageSummary(reads[-1])
    spans: dict[str, list[Span]] = {"read": [], "carried": [], "unread": []}
    starts: dict[str, list[tuple[int, int]]] = {}  # By file, each stretch's line and its place.
    chapters, length = [], 0
    for page in summary.pages:
        if page.number is not None:
            chapters.append((length, on_an_axis(book, page.number)))
        for stretch in page.stretches:
            starts.setdefault(page.file, []).append((stretch.line, length))
            spans[stretch.state].append(Span(length, length + max(stretch.words, 1)))
            length = spans[stretch.state][-1].end
    sums = summary.sums
    words = sums["read"], sums["carried"], sums["unread"]
    picture = Picture(length, spans["carried"], spans["unread"], chapters, words)
    found = {(u.gap.places, u.gap.join): u for read in reads if read.required for u in read.unread}
    places = _places(book, found.values(), starts)
    return picture, sorted(places, key=lambda place: place.start)


def _places(
    book: Book, unread: Iterable[Unread], starts: Mapping[str, Sequence[tuple[int, int]]]
) -> Iterator[Place]:
    present = answers_of(book).texts.present
    words = cache(lambda index: present.passages[index].words)
    for each in unread:
        passage = present.passages[each.gap.places[0]]
        page = present.pages[passage.page]
        first, start = max(stretch for stretch in starts[page.file] if stretch[0] <= passage.line)
        own = present.by_page[passage.page]
        start += sum(words(at) for at in own if first <= present.passages[at].line < passage.line)
        name = page.file.rpartition("/")[2]
        if page.number is not None:
            name = sentence_case(book.chapter_name(page.number))
        yield Place(each, start, name, Location(page.file, passage.line))


def unread_page(book: Book, places: Sequence[Place], chosen: int) -> Iterator[Block]:
    """The chosen passage, and some of those after it."""
    present = answers_of(book).texts.present
    for at, place in enumerate(places[chosen : chosen + _PLACES_SHOWN], chosen):
        gap, obstacle, _ = place.unread
        where = f"{place.name}, line {place.location.line}"
        facts = dotted("", gap.change, f"{at + 1:,} of {len(places):,}")
        lead = plain("▲ " if at == chosen else "  ", INK)
        yield Hanging(lead, joined(line(where, "bold"), plain(f"  {facts}", QUIET)))
        yield Hanging(plain("  "), marked(pieces_of(present, gap)))
        if at == chosen:
            cannot = f"You cannot sign for it, since {obstacle}." if obstacle else ""
            yield Hanging(plain("  "), text.sentence(cannot or "You may sign for it.", QUIET))
        yield BLANK
    if len(places) > chosen + _PLACES_SHOWN:
        yield text.sentence("`→` goes on to the rest.", QUIET)


def marked(pieces: Sequence[diff.DiffPiece]) -> Content:
    """A changed passage, cut back to the sentences that changed."""
    return BLANK.join(map(_piece, diff.in_context(pieces)))


def _piece(piece: diff.DiffPiece) -> Content:
    if piece.kind == diff.SAME:
        return plain(piece.text)
    words = piece.text.rstrip()
    marks, style = ("[-{}-]", text.BAD) if piece.kind == diff.DELETED else ("{{+{}+}}", text.GOOD)
    return joined(plain(marks.format(words), style), piece.text[len(words) :])
