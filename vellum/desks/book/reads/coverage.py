"""How far a verdict reaches: which of the present text is read, carried or unread."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from vellum.core.storage.journal import Record
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import readings
from vellum.desks.book.reads.allowances import Allowance, Allowances
from vellum.desks.book.reads.distances import distances_of
from vellum.desks.book.reads.events import CHANGES, VerdictCarried
from vellum.desks.book.reads.gaps import Gap, Gaps
from vellum.desks.book.reads.passages import EDGE, BookText
from vellum.desks.book.reads.readings import Reading
from vellum.desks.book.reads.sealed import present_hashes
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Voice, answers_of


class Unread(NamedTuple):
    """A gap that is open, and what stands in the way of closing it."""

    gap: Gap
    obstacle: str = ""
    """Why the author cannot sign for it. Empty if they can."""
    objector: str = ""
    """The reader who said NOT-OK to it as it stands, and whom no other can overrule."""


class Coverage:
    """The present text, held against a round's readers and all who have read its changes since."""

    def __init__(
        self, book: Book, subject: Subject, voices: Sequence[Voice], *, is_own: bool = False
    ) -> None:
        """With `is_own`, only what these voices reached counts: no other reader, and no carry."""
        self._book, self._subject, self._voices, self._is_own = book, subject, voices, is_own
        self._answers = answers_of(book)

    @property
    def text(self) -> BookText:
        return self._answers.texts.present

    @cached_property
    def is_unchanged(self) -> bool:
        """A quick test of whether someone in the round read it all as it is, and nobody objects."""
        texts = self._answers.texts
        if any(not voice.opens for voice in self._answers.voices(CHANGES)):
            return False
        whole = (
            v for v in self._voices if (said := self._answers.said(v)) and said.stopped_at is None
        )
        return any(texts.is_unchanged(self._subject, text) for text in {v.text for v in whole})

    @cached_property
    def scope(self) -> Sequence[int]:
        """The passages that must be read."""
        text, chapter = self.text, self._subject.chapter
        if chapter is None:
            return range(len(text.passages))
        page = text.page_of(chapter)
        if page is None:
            return ()
        position = self._book.reviews.journal.position
        last_asked = max((position(voice.asked) for voice in self._voices), default=0)
        unblind = {
            at for at, since in distances_of(self._book).unblind.items() if since > last_asked
        }
        titles = self._answers.texts.text_of(self._subject).pages[0].titles
        own = ((at, text.passages[at]) for at in text.by_page[page] if at not in unblind)
        return [at for at, passage in own if passage.kind != "title" or passage.text in titles]

    @cached_property
    def in_round(self) -> list[Reading]:
        """How far each reader in the round got."""
        return list(filter(None, (readings.of_voice(self._book, voice) for voice in self._voices)))

    @cached_property
    def _changes(self) -> tuple[list[Reading], list[Reading]]:
        return ([], []) if self._is_own else readings.of_changes(self._book)

    @cached_property
    def _carry_records(self) -> list[Record]:
        subjects = dict.fromkeys((self._subject.id, *(voice.subject for voice in self._voices)))
        return (
            []
            if self._is_own
            else [r for each in subjects for r in self._answers.history(each).carries]
        )

    @cached_property
    def _carries(self) -> list[Reading]:
        return list(readings.of_carries(self._book, self._carry_records))

    @cached_property
    def readings(self) -> list[Reading]:
        """All whose reading counts: the round, editors and readers of changes."""
        editors = () if self._is_own else readings.of_editors(self._book)
        return [*self.in_round, *editors, *self._changes[0]]

    @cached_property
    def gaps(self) -> Gaps:
        # Readers who had the same text and got as far are one, for this.
        distinct = {
            (id(r.comparison), r.reached is None or id(r)): r for r in reversed(self.readings)
        }
        counted = [*reversed(distinct.values()), *self._matter_carries()]
        counted.sort(key=lambda reading: reading.way != "round")
        return Gaps(self.text, counted, self.scope, is_chapter=self._subject.chapter is not None)

    def _matter_carries(self) -> Iterator[Reading]:
        """The carry of matter that a released version never sealed, as if it had been read."""
        for carry in self._carries:
            if carry.record.read(VerdictCarried).covers_matter:
                old = carry.comparison.old
                matter = {at for at in carry.reached or () if not old.in_chapter(at)}
                yield Reading("", "carry", carry.record, carry.comparison, matter)

    @property
    def may_cover_matter(self) -> bool:
        """Whether the matter was never sealed, and has not yet had its one carry of any size."""
        is_released = not any(voice.text.listing for voice in self._voices)
        return is_released and not any(True for _ in self._matter_carries())

    @cached_property
    def allowances(self) -> Allowances:
        start = self.in_round[0].comparison if self.in_round else None
        return Allowances(self._book, start, self.gaps, is_matter_free=self.may_cover_matter)

    @cached_property
    def carried(self) -> list[tuple[Gap, Record]]:
        """The gaps that the author has signed for, each with its carry."""
        if self.is_unchanged:
            return []
        found = [(gap, self._carry_of(gap)) for gap in self.gaps.all if not self._objection_to(gap)]
        signed = [(gap, carry) for gap, carry in found if carry]
        # A carry rests on the reads under it. If those fall away, it may be over its allowance.
        measured = [gap for gap, carry in signed if carry.read(VerdictCarried).shown]
        over = {
            id(gap)
            for each in self.allowances.of(measured)
            if each.is_exceeded
            for gap in each.gaps
        }
        as_if_read = (
            (Gap("new", (at,)), reading.record)
            for at, reading in self.gaps.readers.items()
            if reading.way == "carry"
        )
        return [*((gap, carry) for gap, carry in signed if id(gap) not in over), *as_if_read]

    def _carry_of(self, gap: Gap) -> Record | None:
        for carry in reversed(self._carries):
            if gap.join and gap.change == "cut" and carry.has_seen(gap.join):
                return carry.record
            if not gap.join and all(map(carry.has_read, gap.places)):
                return carry.record
        first = gap.places[0]
        is_prose = self.text.in_chapter(first) and self.text.passages[first].kind != "title"
        return self._released_carry if is_prose else None

    @cached_property
    def _released_carry(self) -> Record | None:
        """A released version's carry to this very text, which signed for all its prose."""
        whole = [r for r in self._carry_records if not r.read(VerdictCarried).shown]
        hashes = present_hashes(self._book, self._subject) if whole else ()
        return next((r for r in whole if r.read(VerdictCarried).to in hashes), None)

    def _objection_to(self, gap: Gap) -> Reading | None:
        """The NOT-OK that holds a gap's passages, in these words or others, until they are read."""
        for objection in self._changes[1]:
            if objection.has_seen(gap.join) if gap.join else any(map(objection.knows, gap.places)):
                later = (
                    r for r in self.readings if self._answers.follows(r.record, objection.record)
                )
                if not any(self._has_read_anew(r, objection, gap.places[0]) for r in later):
                    return objection
        return None

    @staticmethod
    def _has_read_anew(reading: Reading, objection: Reading, index: int) -> bool:
        """Whether a reader had a passage in other words than those that were objected to."""
        seen, refused = (
            [r.comparison.old.keys[at] for at in r.comparison.olds_of(index)]
            for r in (reading, objection)
        )
        return reading.knows(index) and seen != refused

    def _refused(self) -> Iterator[Unread]:
        """What a reader said NOT-OK to, and is unchanged since, whoever else has read it."""
        objections = self._changes[1]
        if not objections:
            return
        for objection in objections:
            # Without the later readers, these are the very gaps that the objector was shown.
            earlier = [
                r for r in self.readings if self._answers.follows(objection.record, r.record)
            ]
            is_chapter = self._subject.chapter is not None
            for gap in Gaps(self.text, earlier, self.scope, is_chapter=is_chapter).all:
                is_same = all(map(objection.has_read, gap.places))
                if is_same and (gap.join is None or objection.has_seen(gap.join)):
                    yield Unread(gap, f"{objection.reader} said NOT-OK to it", objection.reader)

    @cached_property
    def unread(self) -> list[Unread]:
        """The gaps that are open, in reading order."""
        if self.is_unchanged:
            return []
        closed = {id(gap) for gap, _ in self.carried}
        found = {(each.gap.places, each.gap.join): each for each in self._refused()}
        gaps = [g for g in self.gaps.all if id(g) not in closed and (g.places, g.join) not in found]
        obstacles = {id(gap): self._obstacle(gap) for gap in gaps}
        signable = [gap for gap in gaps if not obstacles[id(gap)]]
        used = self.allowances.of([*(gap for gap, _ in self.carried), *signable])
        for each in (each for each in used if each.is_exceeded):
            obstacles |= dict.fromkeys(map(id, each.gaps), each.excess)
        unread = [*found.values(), *(Unread(gap, obstacles[id(gap)]) for gap in gaps)]
        return sorted(unread, key=lambda each: self.text.passages[each.gap.places[0]][3:])

    @property
    def used(self) -> list[Allowance]:
        """How much of each chapter's allowance its carried and unread words come to."""
        gaps = (*(gap for gap, _ in self.carried), *(each.gap for each in self.unread))
        return self.allowances.of(gaps)

    def _obstacle(self, gap: Gap) -> str:
        if objection := self._objection_to(gap):
            return f"{objection.reader} said NOT-OK to it, and nobody has read it since"
        return "text was moved" if gap.change == "moved" else ""

    def unread_in(self, files: Collection[str] | None) -> list[Unread]:
        """The open gaps that touch these files, or with None all of them."""
        if files is None:
            return self.unread
        text = self.text

        def is_printed(index: int) -> bool:
            return text.pages[text.passages[index].page].file in files

        return [each for each in self.unread if any(map(is_printed, each.gap.places))]

    @property
    def is_as_read(self) -> bool:
        """Whether someone in the round had these very chapters."""
        return any(self._answers.texts.is_as_read(self._subject, v.text) for v in self._voices)

    @property
    def lacks_only_matter(self) -> bool:
        """Whether all that is unread is what a released version never put in a packet."""
        text = self.text
        places = (each.gap.places[0] for each in self.unread)
        return self.may_cover_matter and not any(
            at in text.prose and text.in_chapter(at) for at in places
        )

    @property
    def extenders(self) -> list[Reading]:
        """The editors and readers of changes without whom something would be unread."""
        if self.is_unchanged:
            return []
        needed = {*self.gaps.readers.values(), *self.gaps.joiners}
        return [
            reading for reading in self.readings if reading in needed and reading.way != "round"
        ]

    def joins_closed_by(self, gaps: Sequence[Gap]) -> Iterator[tuple[int, int]]:
        """The joins that a reader sees who is shown these gaps, each with what is around it."""
        text = self.text
        new = {at for gap in gaps if gap.change == "new" for at in gap.places}
        asked = {gap.join for gap in gaps if gap.join}
        unknown, scope = self.gaps.unknown - new, set(self.scope)
        for run in text.runs:
            seen = [at for at in run if at in scope and at not in unknown]
            for above, below in pairwise((EDGE, *seen, EDGE) if seen else ()):
                if above in new or below in new or (above, below) in asked:
                    yield self._in_the_book(run, above, below)

    def _in_the_book(self, run: Sequence[int], above: int, below: int) -> tuple[int, int]:
        """A join, with a blind chapter's edge named by the paragraph beyond it, if there is one."""
        if self._subject.chapter is None:
            return above, below
        if above == EDGE and below > run[0]:
            return below - 1, below
        return (above, above + 1) if below == EDGE and above < run[-1] else (above, below)
