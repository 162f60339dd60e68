"""What has changed since a round read the text, word by word, as `read diff` shows it."""

from typing import NamedTuple

from vellum.desks.book.prose.diff import DELETED, SAME, DiffPiece, word_pieces
from vellum.desks.book.reads.comparing import Size, total
from vellum.desks.book.reads.coverage import Coverage
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gaps import Gap
from vellum.desks.book.reads.history import day_of
from vellum.desks.book.reads.passages import EDGE, BookText

_AROUND_A_JOIN = 80
"""Characters."""


class ChapterChange(NamedTuple):
    """What no reader has read of one chapter or page."""

    chapter: int | None
    """None for matter."""
    name: str
    passages: tuple[tuple[DiffPiece, ...], ...]
    size: Size
    allowance: int | None
    """The most words that the author may sign for there. None if these changes use no allowance."""
    used: int
    """The words that count against that allowance, which a split chapter's halves share."""


class Changes(NamedTuple):
    """All that nobody has read as it stands, whether or not it has been carried."""

    reader: str
    date: str
    chapters: tuple[ChapterChange, ...]
    obstacle: str
    """Why the author cannot sign for it all. Empty if they can, or have."""
    is_carried: bool


def changes_since(read: Read) -> Changes | None:
    """What has changed since the round. None if nobody has given a verdict."""
    if read.round is None:
        return None
    coverage = read.coverage or Coverage(read.book, read.subject, read.round.covering)
    text, unread = coverage.text, coverage.unread
    by_page: dict[int, list[Gap]] = {}
    gaps = (*(gap for gap, _ in coverage.carried), *(each.gap for each in unread))
    for gap in sorted(gaps, key=lambda gap: text.passages[gap.places[0]][3:]):
        by_page.setdefault(text.passages[gap.places[0]].page, []).append(gap)
    allowances = {gap: each for each in coverage.used for gap in each.gaps} if by_page else {}
    chapters = []
    for page, own in by_page.items():
        number, file = text.pages[page].number, text.pages[page].file
        limits = [allowances[gap] for gap in own if gap in allowances]
        tightest = min(limits, key=lambda each: each.limit - each.size.difference, default=None)
        chapters.append(
            ChapterChange(
                chapter=number,
                name=file if number is None else read.book.chapter_name(number),
                passages=tuple(pieces_of(text, gap) for gap in own),
                size=total(gap.size for gap in own),
                allowance=tightest.limit if tightest else None,
                used=tightest.size.difference if tightest else 0,
            )
        )
    obstacle = next((each.obstacle for each in unread if each.obstacle), "")
    if read.round.has_lapsed:
        obstacle = "so much has changed that the verdict has lapsed"
    reader = read.reader if read.completions else ""
    return Changes(reader, day_of(read.round.start.record), tuple(chapters), obstacle, not unread)


def pieces_of(text: BookText, gap: Gap) -> tuple[DiffPiece, ...]:
    """A gap as kept, deleted and inserted words. A join has a little of the text on either side."""
    if gap.join is None:
        return tuple(
            word_pieces(gap.before, "\n\n".join(text.passages[at].text for at in gap.places))
        )
    above, below = ("" if at == EDGE else text.passages[at].text for at in gap.join)
    ending = f"…{above[-_AROUND_A_JOIN:]}" if len(above) > _AROUND_A_JOIN else above
    opening = f"{below[:_AROUND_A_JOIN]}…" if len(below) > _AROUND_A_JOIN else below
    if gap.change == "cut":
        return (
            DiffPiece(SAME, f"{ending} "),
            DiffPiece(DELETED, f"{gap.before} "),
            DiffPiece(SAME, opening),
        )
    return (
        DiffPiece(SAME, f"{ending or '(the start)'} ⟨now followed by⟩ {opening or '(the end)'}"),
    )
