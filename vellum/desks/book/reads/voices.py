"""Every answer that the journal holds, whoever gave it and however vellum knows of it."""

from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.storage.journal import Record
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.events import CHANGES, NOTICES, ReportNoted
from vellum.desks.book.reads.history import ReadHistory, reader_key
from vellum.desks.book.reads.report import Report, load_report, report_paths
from vellum.desks.book.reads.roster import Roster
from vellum.desks.book.reads.sealed import Sealed, Texts, sealed_by
from vellum.desks.book.reads.subject import BETA, Subject, journaled_subject
from vellum.review.recording import About, Completion, KnownBy
from vellum.review.seal import Seal

_ANY_CHAPTER = Subject(0)


class Tier(IntEnum):
    """Whose answer it is. The first of these that has a verdict which has not lapsed decides."""

    PERSON = 0
    MODEL = 1
    ELSEWHERE = 2


class Voice(NamedTuple):
    """One answer to one text."""

    record: Record
    asked: Record
    """Its dispatch. For a report from elsewhere, its own record."""
    subject: str
    name: str
    tier: Tier
    verdict: str
    """Empty if they gave none, as when they ran out of time."""
    opens: bool
    text: Sealed
    completion: Completion | None = None

    @property
    def key(self) -> str:
        return reader_key(self.name)

    @property
    def command(self) -> object:
        """What tells apart two commands that run one program, and so have one name."""
        return self.completion and self.completion.dispatch.details.get("command")

    @property
    def read_of(self) -> Subject:
        """What kind of read it is, which says how its reply is to be understood."""
        if self.subject == CHANGES:
            return Subject(is_changes=True)
        return BETA if self.subject == BETA.id else _ANY_CHAPTER


class Answers:
    """A book's voices, and what is worked out once for all its reads. See `answers_of`."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.texts = Texts(book)
        self.roster = Roster(book.reviews.journal)
        self.report_paths = report_paths(book.files)
        self._histories: dict[str, ReadHistory] = {}
        self._voices: dict[str, list[Voice]] = {}
        self._said: dict[str, Assessment | None] = {}

    def history(self, subject: str) -> ReadHistory:
        if subject not in self._histories:
            self._histories[subject] = ReadHistory(self.book.reviews, subject)
        return self._histories[subject]

    def voices(self, subject: str) -> list[Voice]:
        """The answers that the journal files under a subject, in order, set aside or not."""
        if subject not in self._voices:
            completed = self._less_misread(list(self._completed(subject)))
            found = (*completed, *self._from_elsewhere(subject))
            position = self.book.reviews.journal.position
            self._voices[subject] = sorted(found, key=lambda voice: position(voice.record))
        return self._voices[subject]

    @cached_property
    def blind_voices(self) -> list[Voice]:
        """The answers to every blind read, also of chapters that were since joined or removed."""
        reviews = self.book.reviews
        noticed = (record.read(About).subject for record in reviews.journal.of(*NOTICES))
        subjects = dict.fromkeys(
            (*(sent.subject for sent in reviews.dispatches.values()), *noticed)
        )
        voices = [
            v for each in subjects if each not in (BETA.id, CHANGES) for v in self.voices(each)
        ]
        return sorted(voices, key=lambda voice: reviews.journal.position(voice.record))

    def _completed(self, subject: str) -> Iterator[Voice]:
        files: dict[tuple[str, str], str] = {}
        for done in self.history(subject).completions:
            sent = done.dispatch
            name = self.roster.name_now(done.reader, sent.record)
            # One file counts once, under the first name that it was given.
            if files.setdefault((sent.id, done.reply), reader_key(name)) == reader_key(name):
                tier = Tier.PERSON if done.known_by is KnownBy.ATTESTED else Tier.MODEL
                verdict = done.verdict, done.opens
                yield Voice(
                    done.record, sent.record, subject, name, tier, *verdict, sealed_by(sent), done
                )

    def _less_misread(self, voices: list[Voice]) -> Iterator[Voice]:
        """Leaves out a pass whose message the author has since recorded again, as only notes.

        A verdict that shuts the gate stays, since that is set aside in the open.
        """
        only_notes = [each for each in voices if each.tier is Tier.PERSON and not each.verdict]

        def message_of(voice: Voice) -> str:
            said = self.said(voice)
            return said.message if said else ""

        for voice in voices:
            later = (
                each
                for each in only_notes
                if voice.opens and each.asked == voice.asked
                if self.follows(each.record, voice.record)
            )
            again = set(filter(None, map(message_of, later)))
            if not again or message_of(voice) not in again:
                yield voice

    def _from_elsewhere(self, subject: str) -> Iterator[Voice]:
        """A report that shuts the gate is a voice once it is noticed.

        One that would open it is a voice only while the file is the very one that was adopted.
        """
        history, read_of = self.history(subject), BETA if subject == BETA.id else _ANY_CHAPTER
        report = self.report(subject) if history.notices else None
        text = None
        for record, notice in zip(history.noticed, history.notices, strict=True):
            if notice.renews:
                text = Sealed(Seal(tuple(notice.seal or ())), notice.text)
            opens = notice.verdict != read_of.verdicts[-1]
            is_adopted = not record.is_a(ReportNoted) and report and report.hash == notice.report
            if text and (is_adopted or not opens):
                name = self.roster.name_now(read_of.role, record)
                yield Voice(
                    record, record, subject, name, Tier.ELSEWHERE, notice.verdict, opens, text
                )

    def report(self, subject: str) -> Report | None:
        """A subject's report file, if it has one."""
        read_of = journaled_subject(subject)
        paths = self.report_paths.get(read_of) if read_of else None
        return self.book.files.load(paths[0], load_report) if paths else None

    def said(self, voice: Voice) -> Assessment | None:
        """What a reader said. None if the object store has lost their reply."""
        if voice.record.hash not in self._said:
            self._said[voice.record.hash] = None
            with suppress(VellumError):
                self._said[voice.record.hash] = self._assessment(voice)
        return self._said[voice.record.hash]

    def _assessment(self, voice: Voice) -> Assessment:
        if voice.completion:
            from vellum.desks.book.reads.reply import kept_assessment

            return kept_assessment(self.book.files, voice.completion, voice.read_of)
        report = self.report(voice.subject)
        if report and report.hash == voice.record.read(ReportNoted).report:
            return report.assessment
        return Assessment(voice.verdict, {}, None, ())

    def is_set_aside(self, voice: Voice, chapter: int | None = None) -> bool:
        return self.roster.setting_aside(voice.name, voice.record, chapter) is not None

    def follows(self, later: Record, earlier: Record) -> bool:
        """Whether one record was written in the knowledge of another."""
        return later != earlier and self.book.reviews.journal.latest([earlier, later]) == [later]

    def replaces(self, later: Voice, earlier: Voice) -> bool:
        """Whether an answer is the same reader's to a later packet, or a person's correction."""
        if later.key != earlier.key:
            return False
        if later.asked != earlier.asked:
            return self.follows(later.asked, earlier.asked)
        if later.tier is not Tier.PERSON or later == earlier or self.is_outdated(later):
            return False
        return self.is_outdated(earlier) or self.follows(later.record, earlier.record)

    def _to_the_same_packet(self, voice: Voice) -> list[Voice]:
        """All of a reader's answers to the packet that this one answers, itself included."""
        voices = self.voices(voice.subject)
        return [each for each in voices if each.asked == voice.asked and each.key == voice.key]

    def is_outdated(self, voice: Voice) -> bool:
        """Whether the reader sent a later file or email, whichever of them was recorded first.

        Only a verdict outdates a verdict, and only the same browser holds the same notes.
        """
        others = [each for each in self._to_the_same_packet(voice) if each != voice]
        said = self.said(voice) if others else None
        if said is None or not said.saved:
            return False
        later = (each for each in map(self.said, others) if each and each.saved > said.saved)
        if voice.verdict:
            return any(each.verdict for each in later)
        return any(each.copy and each.copy == said.copy for each in later)

    def so_far(self, voice: Voice) -> Voice | None:
        """If the reader is still reading this packet, the answer that says how far they are."""
        own = self._to_the_same_packet(voice)
        if any(each.verdict for each in own):
            return None
        last: tuple[Voice, Assessment] | None = None
        for each in own:
            said = self.said(each)
            # A message with a few more notes says nothing of how far they are.
            if said is None or not (said.copy or (said.so_far, said.ran_out_at) != (None, None)):
                continue
            if not (last and said.saved and said.saved < last[1].saved):
                last = each, said
        return last[0] if last and last[1].so_far is not None else None


def answers_of(book: Book) -> Answers:
    """The one `Answers` of a book as it was loaded."""
    return book.remembered(Answers)
