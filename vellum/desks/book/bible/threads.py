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
    """`findings` are the ledger's open ones; each thread gets those that concern it."""
    listed: dict[str, dict[int, Beat]] = {}
    for link in links(book):
        if link.chapter is not None:
            beat = Beat.MENTIONED if link.field == "mentions" else Beat.TOUCHED
            if listed.setdefault(link.target, {}).get(link.chapter) is not Beat.TOUCHED:
                listed[link.target][link.chapter] = beat
    about: dict[str, list[Finding]] = {}
    for finding in findings:
        named = book.bible.by_id.get(finding.location.quote)
        for file in {finding.location.file, named.document.file if named else ""}:
            about.setdefault(file, []).append(finding)
    return [
        _thread(book, page, listed.get(page.id, {}), about.get(page.document.file, []))
        for kind in _KINDS_IN_ORDER
        for page in book.bible.pages
        if isinstance(page.entry, kind)
    ]


def _thread(
    book: Book, page: EntryFile[Entry], listed: dict[int, Beat], findings: list[Finding]
) -> Thread:
    stated = {n: beat for n, beat in _stated(page.entry) if n is not None}
    due = {n: beat for n, beat in stated.items() if beat is Beat.DUE}
    beats = dict(sorted({**listed, **stated}.items()))
    moves = [n for n, beat in beats.items() if n not in due or n in listed]
    ends = [n for n, beat in beats.items() if beat in (Beat.PAID_OFF, Beat.DEAD)]
    given_up = page.entry.state == "abandoned"
    last = min(ends, default=max(moves, default=0) if given_up else book.latest)
    dormant = page.entry.state == "dormant" or any(
        finding.technique == promise_dormant.id for finding in findings
    )
    runs = range(moves[0], last + 1) if moves else range(0)
    return Thread(page, beats, runs, max(moves, default=0) if dormant else None, tuple(findings))


def _stated(entry: Entry) -> Iterator[tuple[int | None, Beat]]:
    """What the entry itself says. Of two beats in one chapter, the later one here is shown."""
    if isinstance(entry, Promise):
        yield entry.target_by if entry.is_open else None, Beat.DUE
        yield from ((chapter, Beat.TOUCHED) for chapter in entry.reinforced)
        yield from ((entry.planted_in, Beat.PLANTED), (entry.payoff_in, Beat.PAID_OFF))
    elif isinstance(entry, Question):
        yield from ((entry.raised_in, Beat.PLANTED), (entry.answered_in, Beat.PAID_OFF))
    elif isinstance(entry, Character):
        yield entry.died_in if entry.status == "deceased" else None, Beat.DEAD
    elif isinstance(entry, Prop):
        moves = [step.chapter for step in entry.history if step.chapter is not None]
        yield from ((chapter, Beat.TOUCHED) for chapter in moves)
        yield entry.introduced_in, Beat.PLANTED
        if entry.state != "in-play":
            yield (
                max(moves, default=None),
                Beat.PAID_OFF if entry.state == "resolved" else Beat.DEAD,
            )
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
