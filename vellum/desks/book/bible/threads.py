"""Each bible entry followed through the chapters, and who knows what at a given point."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.desks.book.bible.continuity_rules import promise_dormant
from vellum.desks.book.bible.links import links
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character, Entry, Knowledge, Promise, Prop, Question

_KINDS_IN_ORDER = (Promise, Question, Character, Prop, Knowledge)


class Beat(StrEnum):
    """What happens to an entry in one chapter."""

    PLANTED = "planted"
    TOUCHED = "touched"
    MENTIONED = "mentioned"
    PAID_OFF = "paid off"
    DUE = "due"
    DEAD = "dead"
    """A character's death, or the end of a prop."""
    RUNNING = "running"
    DORMANT = "dormant"


class Thread(NamedTuple):
    """One entry, followed through the book."""

    page: EntryFile[Entry]
    beats: dict[int, Beat]
    """What happens to it, by chapter, in order."""
    runs: range
    """The chapters in which it is in play."""
    dormant_from: int | None
    findings: tuple[Finding, ...]

    @property
    def state(self) -> str:
        if self.page.document.problem:
            return "unreadable"
        return self.page.entry.state if self.dormant_from is None else Beat.DORMANT.value

    def at(self, chapter: int) -> Beat | None:
        """What to show for a chapter, or None if the entry is not in play there."""
        if chapter in self.beats or chapter not in self.runs:
            return self.beats.get(chapter)
        asleep = self.dormant_from is not None and chapter >= self.dormant_from
        return Beat.DORMANT if asleep else Beat.RUNNING


class Known(NamedTuple):
    """A fact, as of some chapter."""

    page: EntryFile[Knowledge]
    holders: dict[str, str]
    """How certain each character is who has learned it by then."""
    audience: bool


def threads(book: Book, findings: Iterable[Finding]) -> list[Thread]:
    """A thread for each entry. Each gets those of the ledger's open `findings` that concern it."""
    listed: dict[str, dict[int, Beat]] = {}
    for link in links(book):
        if link.chapter is not None:
            beat = Beat.MENTIONED if link.field == "mentions" else Beat.TOUCHED
            beats = listed.setdefault(link.target, {})
            if beats.get(link.chapter) is not Beat.TOUCHED:
                beats[link.chapter] = beat
    about: dict[str, list[Finding]] = {}
    for finding in findings:
        named = book.bible.by_id.get(finding.location.quote)
        for file in {finding.location.file, named.document.file if named else ""}:
            about.setdefault(file, []).append(finding)
    pages: list[EntryFile[Entry]] = []
    for kind in _KINDS_IN_ORDER:
        pages += (page for page in book.bible.pages if isinstance(page.entry, kind))
    return [
        _thread(book, page, listed.get(page.id, {}), about.get(page.document.file, []))
        for page in pages
    ]


def _thread(
    book: Book, page: EntryFile[Entry], listed: dict[int, Beat], findings: list[Finding]
) -> Thread:
    stated = {n: beat for n, beat in _stated(page.entry) if n is not None}
    due = {n: beat for n, beat in stated.items() if beat is Beat.DUE}
    beats = dict(sorted({**listed, **stated}.items()))
    moves = [n for n, beat in beats.items() if n not in due or n in listed]
    ends = [n for n, beat in beats.items() if beat in (Beat.PAID_OFF, Beat.DEAD)]
    last_move = max(moves, default=0)
    if ends:
        last = min(ends)
    elif page.entry.state == "abandoned":
        last = last_move
    else:
        last = book.latest
    dormant = page.entry.state == "dormant" or any(
        finding.technique == promise_dormant.id for finding in findings
    )
    runs = range(moves[0], last + 1) if moves else range(0)
    return Thread(page, beats, runs, last_move if dormant else None, tuple(findings))


def _stated(entry: Entry) -> Iterator[tuple[int | None, Beat]]:
    """The beats that an entry's own fields give. Of two in a chapter, the later one is shown."""
    if isinstance(entry, Promise):
        if entry.is_open:
            yield entry.target_by, Beat.DUE
        yield from ((chapter, Beat.TOUCHED) for chapter in entry.reinforced)
        yield entry.planted_in, Beat.PLANTED
        yield entry.payoff_in, Beat.PAID_OFF
    elif isinstance(entry, Question):
        yield entry.raised_in, Beat.PLANTED
        yield entry.answered_in, Beat.PAID_OFF
    elif isinstance(entry, Character) and entry.status == "deceased":
        yield entry.died_in, Beat.DEAD
    elif isinstance(entry, Prop):
        moves = [step.chapter for step in entry.history if step.chapter is not None]
        yield from ((chapter, Beat.TOUCHED) for chapter in moves)
        yield entry.introduced_in, Beat.PLANTED
        if entry.state != "in-play":
            ending = Beat.PAID_OFF if entry.state == "resolved" else Beat.DEAD
            yield max(moves, default=None), ending
    elif isinstance(entry, Knowledge):
        yield from ((holder.learned_in, Beat.TOUCHED) for holder in entry.holders)
        yield entry.audience_learned_in, Beat.PLANTED


def known_as_of(book: Book, chapter: int) -> list[Known]:
    """The facts that a character or the audience has by the end of a chapter."""

    def by_then(learned: int | None) -> bool:
        return learned is not None and learned <= chapter

    facts = []
    for page in book.bible.of(Knowledge):
        learned = [holder for holder in page.entry.holders if by_then(holder.learned_in)]
        learned.sort(key=lambda holder: holder.learned_in or 0)
        holders = {h.character: h.certainty for h in learned if h.certainty != "audience-only"}
        shown = any(holder.certainty == "audience-only" for holder in learned)
        audience = shown or by_then(page.entry.audience_learned_in)
        if holders or audience:
            facts.append(Known(page, holders, audience))
    return facts
