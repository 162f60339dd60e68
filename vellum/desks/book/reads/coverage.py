"""How far a verdict reaches: which of the present text is read, carried or unread."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from vellum.core.storage.journal import Record
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import readings
from vellum.desks.book.reads.allowances import Allowance, Allowances
from vellum.desks.book.reads.events import CHANGES, VerdictCarried
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.gaps import Gap, Gaps, in_reading_order
from vellum.desks.book.reads.objections import Objection, find_objections
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.readings import Join, Reading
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
        said = ((voice, self._answers.said(voice)) for voice in self._voices)
        finished = {voice.text for voice, each in said if each and each.stopped_at is None}
        return any(texts.is_unchanged(self._subject, text) for text in finished)

    @cached_property
    def scope(self) -> Sequence[int]:
        """The passages that must be read."""
        text, chapter = self.text, self._subject.chapter
        if chapter is None:
            return range(len(text.passages))
        page = text.page_of(chapter)
        if page is None:
            return ()
        exempt = following_of(self._book).exempt(self._voices, chapter)
        own = text.by_page[page]
        titles: Collection[str] = ()
        if own and own[0] not in exempt:  # A title goes with the prose under it.
            titles = self._answers.texts.text_of(self._subject).pages[0].titles
        passages = ((at, text.passages[at]) for at in own if at not in exempt)
        return [at for at, each in passages if each.kind != "title" or each.text in titles]

    @cached_property
    def in_round(self) -> list[Reading]:
        """How far each reader in the round got."""
        return list(filter(None, (readings.of_voice(self._book, voice) for voice in self._voices)))

    @cached_property
    def _changes(self) -> list[tuple[Voice, Reading]]:
        return [] if self._is_own else readings.of_changes(self._book)

    @cached_property
    def _objections(self) -> list[Objection]:
        return find_objections(self._answers, self._changes, self.readings)

    @cached_property
    def _carry_records(self) -> list[Record]:
        if self._is_own:
            return []
        subjects = dict.fromkeys((self._subject.id, *(voice.subject for voice in self._voices)))
        return [record for each in subjects for record in self._answers.history(each).carries]

    @cached_property
    def _carries(self) -> list[Reading]:
        return list(readings.of_carries(self._book, self._carry_records))

    @cached_property
    def readings(self) -> list[Reading]:
        """All whose reading counts: the round, editors and readers of changes."""
        editors = () if self._is_own else readings.of_editors(self._book)
        approvals = (reading for voice, reading in self._changes if voice.opens)
        return [*self.in_round, *editors, *approvals]

    @cached_property
    def gaps(self) -> Gaps:
        distinct: dict[object, Reading] = {}
        for reading in self.readings:
            # Those who read the same text straight through are one, for this.
            is_whole = reading.way == "round" and reading.reached is None
            distinct.setdefault(id(reading.comparison) if is_whole else reading, reading)
        counted = [*distinct.values(), *self._matter_carries()]
        is_chapter = self._subject.chapter is not None
        return Gaps(self.text, counted, self._objections, self.scope, is_chapter=is_chapter)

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
        return is_released and not any(self._matter_carries())

    @cached_property
    def allowances(self) -> Allowances:
        start = self.in_round[0].comparison if self.in_round else None
        return Allowances(self._book, start, self.gaps, is_matter_free=self.may_cover_matter)

    @cached_property
    def carried(self) -> list[tuple[Gap, Record]]:
        """The gaps that the author has signed for, each with its carry."""
        if self.is_unchanged:
            return []
        found = [(gap, self._carry_of(gap)) for gap in self.gaps.all if not self._doubter(gap)]
        signed = [(gap, carry) for gap, carry in found if carry]
        # A carry rests on the reads under it. If those fall away, it may be over its allowance.
        measured = [gap for gap, carry in signed if carry.read(VerdictCarried).shown]
        over = self.allowances.excesses(measured)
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

    def _objector(self, gap: Gap) -> str:
        """The reader who said NOT-OK to a gap as it stands."""
        join = gap.join and self.gaps.in_the_book(gap.join)
        for each in self._objections:
            if each.refuses_join(join) if join else any(map(each.refuses, gap.places)):
                return each.shown.reader
        return ""

    def _doubter(self, gap: Gap) -> str:
        """The reader whose NOT-OK, to these words or earlier ones, stands in the way of a carry."""
        join = gap.join and self.gaps.in_the_book(gap.join)
        for each in self._objections:
            if join and each.needs_reader_for_join(join):
                return each.shown.reader
            if not join and any(map(each.needs_reader_for, gap.places)):
                return each.shown.reader
        return self._objector(gap)

    @cached_property
    def unread(self) -> list[Unread]:
        """The gaps that are open, in reading order."""
        if self.is_unchanged:
            return []
        carried = [gap for gap, _ in self.carried]
        closed = set(map(id, carried))
        found = [self._as_unread(gap) for gap in self.gaps.all if id(gap) not in closed]
        signable = [each.gap for each in found if not each.obstacle]
        over = self.allowances.excesses([*carried, *signable])
        unread = [each._replace(obstacle=over.get(id(each.gap), each.obstacle)) for each in found]
        return sorted(unread, key=lambda each: in_reading_order(self.text, each.gap))

    def _as_unread(self, gap: Gap) -> Unread:
        if objector := self._objector(gap):
            return Unread(gap, f"{objector} said NOT-OK to it", objector)
        if doubter := self._doubter(gap):
            return Unread(gap, f"{doubter} said NOT-OK to it, and nobody has read it since")
        return Unread(gap, "text was moved" if gap.change == "moved" else "")

    @property
    def used(self) -> list[Allowance]:
        """How much of each chapter's allowance its carried and unread words come to."""
        gaps = (*(gap for gap, _ in self.carried), *(each.gap for each in self.unread))
        return self.allowances.of(gaps)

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

    def joins_closed_by(self, gaps: Sequence[Gap]) -> Iterator[Join]:
        """The joins that a reader sees who is shown these gaps, each with what is around it."""
        new = {at for gap in gaps if gap.change == "new" for at in gap.places}
        asked = {self.gaps.in_the_book(gap.join) for gap in gaps if gap.join}
        for join in self.gaps.joins(self.gaps.unknown - new):
            in_the_book = self.gaps.in_the_book(join)
            if in_the_book in asked or not new.isdisjoint(join):
                yield in_the_book
