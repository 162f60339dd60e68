"""One read, weighed: whose verdict it is, how far that reaches, and what its report says."""

from collections.abc import Collection
from functools import cached_property

from vellum.core.storage.journal import Record
from vellum.core.wording import listed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.awaiting import Awaited, awaited
from vellum.desks.book.reads.coverage import Coverage, Unread
from vellum.desks.book.reads.elsewhere import Outsider
from vellum.desks.book.reads.events import CHANGES, EditorRead, ReportAdopted
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.history import Binding, Try, day_of, reader_key
from vellum.desks.book.reads.roster import SetAside
from vellum.desks.book.reads.rounds import Round, find_round
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.tally import Tally, tally
from vellum.desks.book.reads.voices import Tier, Voice, answers_of
from vellum.review.recording import Completion


class Read:
    """One blind or beta read. Its verdict comes from the journal, and its report must agree."""

    def __init__(
        self, book: Book, subject: Subject, printed: Collection[str] | None = None
    ) -> None:
        """`printed` is the files that an excerpt holds, which are then all that must be read."""
        self.book = book
        self.subject = subject
        self.printed = printed
        self._answers = answers = answers_of(book)
        self.paths = answers.report_paths.get(subject, [])
        self.file = self.paths[0] if self.paths else subject.report_path
        self.report = answers.report(subject.id)
        self.history = answers.history(subject.id)

    @cached_property
    def required(self) -> bool:
        """Whether a gate needs it: a chapter that was given some of a pivotal one's prose does."""
        chapter = self.subject.chapter
        if chapter is None or chapter in self.book.pivotal:
            return True
        return chapter in following_of(self.book).heirs()

    @property
    def name(self) -> str:
        return self.subject.name_in(self.book)

    @property
    def typed(self) -> str:
        """Its subject in a suggested command."""
        return self.subject.typed_in(self.book)

    @property
    def how_to_get_one(self) -> str:
        return (
            f"`vellum read packet {self.typed} --reader NAME` for a person, "
            f"or `vellum read run {self.typed}` for a model"
        )

    @cached_property
    def outsider(self) -> Outsider | None:
        """The report, if it comes from elsewhere and gives a verdict."""
        report = self.report
        if report is None or report.run_ids or not report.assessment.verdict:
            return None
        return Outsider(self.book, self.subject, report, self.history)

    @cached_property
    def voices(self) -> list[Voice]:
        """Every answer that bears on it, whether or not it counts."""
        return following_of(self.book).voices_on(self.subject)

    @cached_property
    def round(self) -> Round | None:
        """The round that decides or, if all have lapsed, the last. None if nobody has judged."""
        found = find_round(self.book, self.subject)
        is_replaced = found and found.has_lapsed and self.outsider and not self.outsider.is_adopted
        return None if is_replaced else found

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and not self.round.has_lapsed else None

    @cached_property
    def tally(self) -> Tally | None:
        return self.round and tally(self.book, self.subject, self.round)

    @cached_property
    def coverage(self) -> Coverage | None:
        """How far the round reaches. None without a round that has not lapsed."""
        found = self.live_round
        if found is None:
            return None
        voices = sorted(found.covering, key=lambda voice: voice.text != found.start.text)
        return Coverage(self.book, self.subject, voices)

    @property
    def unread(self) -> list[Unread]:
        """What must be read or carried before its gate opens."""
        return self.coverage.unread_in(self.printed) if self.coverage else []

    @cached_property
    def awaited(self) -> Awaited:
        return awaited(self.book, self.subject)

    @property
    def set_aside(self) -> list[SetAside]:
        """The author's decisions that leave out an answer to it."""
        roster, own = self._answers.roster, self.subject.chapter
        answers = [(voice.name, voice.record) for voice in self.voices]
        if own is None and roster.set_aside:
            editors = self.book.reviews.journal.of(EditorRead)
            answers += ((roster.name_now(r.read(EditorRead).reader, r), r) for r in editors)
            answers += ((voice.name, voice.record) for voice in self._answers.voices(CHANGES))
        return [
            each
            for each in roster.set_aside
            if each.chapter in (None, own) or (own is None and self._has_put_downs(each))
            if any(roster.setting_aside(*answer, each.chapter) == each for answer in answers)
        ]

    def _has_put_downs(self, decision: SetAside) -> bool:
        theirs = (voice for voice in self.voices if voice.key == reader_key(decision.reader))
        return any(said and said.put_downs for said in map(self._answers.said, theirs))

    @property
    def stands_alone(self) -> bool:
        """Whether its report from elsewhere is all that there is to go by, or shuts the gate."""
        if self.outsider is None:
            return False
        shuts = self.outsider.report.assessment.verdict == self.subject.verdicts[-1]
        noticed = [voice for voice in self.voices if voice.tier is Tier.ELSEWHERE][-1:]
        is_set_aside = not self.is_news and any(self._is_set_aside(voice) for voice in noticed)
        if is_set_aside:
            return False
        return self.round is None or (shuts and self.round.tier is Tier.ELSEWHERE)

    def _is_set_aside(self, voice: Voice) -> bool:
        chapters = (None, self.subject.chapter)
        return any(self._answers.is_set_aside(voice, chapter) for chapter in chapters)

    @property
    def said(self) -> Assessment | None:
        """What its readers said, taken together."""
        if self.outsider and self.stands_alone:
            return self.outsider.report.assessment
        return self.tally.said if self.tally else None

    @property
    def verdict(self) -> str:
        return self.said.verdict if self.said else ""

    @property
    def completions(self) -> list[Completion]:
        """The replies that vellum saw or the author recorded, whose verdicts count."""
        counted = self.round.counted if self.round else ()
        return [voice.completion for voice in counted if voice.completion]

    @cached_property
    def named(self) -> list[Completion]:
        """The replies that the report names by run id, if they are this read's.

        One that came with another chapter's prose may be named still, when that prose has moved on.
        """
        if self.report is None:
            return []
        inherited = (voice.completion for voice in self.voices if voice.completion)
        live = {done.run_id: done for done in (*inherited, *self.history.completions)}
        if not self.subject.is_beta and not live.keys().isdisjoint(self.report.run_ids):
            blind = (voice.completion for voice in self._answers.blind_voices if voice.completion)
            live |= {done.run_id: done for done in blind}
        return [live[run_id] for run_id in self.report.run_ids if run_id in live]

    @property
    def records(self) -> list[str]:
        """The kinds of record by which it is known, such as `stamp`. Each must hold."""
        report, offered = self.report, []
        if report and report.stamp:
            offered.append("fallback" if report.is_fallback else "stamp")
        if report and report.transcript:
            offered.append("transcript")
        return offered + list(dict.fromkeys(c.known_by for c in self.completions))

    @property
    def reader(self) -> str:
        """Who read it: the round's readers, or else the agent in the stamp."""
        if self.round and self.completions:
            return listed(dict.fromkeys(voice.name for voice in self.round.counted))
        return self.report.stamp.partition(" ")[0] if self.outsider and self.report else ""

    @property
    def date(self) -> str:
        """The day of the read: from the journal, or else as the report states it."""
        if self.completions or not self.report:
            return max((day_of(completion.record) for completion in self.completions), default="")
        return (self.report.read_at or self.report.stamp.rpartition(" ")[2])[:10]

    @cached_property
    def binding(self) -> Binding:
        if self.round is None:
            return Binding.UNBOUND if self.outsider else Binding.NO_REPORT
        coverage = self.coverage
        if coverage is None or self.unread:
            return Binding.STALE
        if coverage.extenders:
            return Binding.EXTENDED
        if coverage.carried:
            return Binding.CARRIED
        if self.round.tier is Tier.ELSEWHERE:
            return Binding.UNBOUND
        return Binding.BOUND if coverage.is_as_read else Binding.EXTENDED

    @property
    def first_seen(self) -> str:
        """The day on which vellum noted a report from elsewhere. Empty for any other."""
        if self.outsider is None:
            return ""
        hashed = self.outsider.report.hash
        return next((day_of(r) for r in self.history.noticed if r.data.get("report") == hashed), "")

    @property
    def is_adopted(self) -> bool:
        counted = self.round.counted if self.round else ()
        return any(voice.record.is_a(ReportAdopted) for voice in counted)

    @property
    def carries(self) -> list[Record]:
        """The carries without which something would be unread, each once."""
        carried = self.coverage.carried if self.coverage else ()
        found = {record.hash: record for _, record in carried}.values()
        return sorted(found, key=self.book.reviews.journal.position)

    @property
    def tries(self) -> list[Try]:
        """Every verdict given, ending with a report from elsewhere that is not yet noted."""
        inherited = [
            Try(day_of(voice.record), voice.name, voice.completion.known_by, voice.verdict)
            for voice in self.voices
            if voice.completion and voice.subject != self.subject.id
        ]
        tries = [*inherited, *self.history.tries()]
        if self.outsider and self.is_news:
            tries.append(Try(self.date, "", "seen", self.outsider.report.assessment.verdict))
        return tries

    @property
    def is_news(self) -> bool:
        """Whether the journal has yet to note the verdict of this report from elsewhere."""
        noted = [notice.verdict for notice in self.history.notices[-1:]]
        return self.outsider is not None and noted != [self.outsider.report.assessment.verdict]

    @property
    def lags_journal(self) -> bool:
        """Whether the report is missing, or says other than what stands in the journal."""
        own = [c for c in self.completions if c.dispatch.subject == self.subject.id]
        if not own or self.outsider:
            return False
        if self.report is None:
            return True
        is_same = set(self.report.run_ids) == {c.run_id for c in self.completions}
        return not is_same or self.report.assessment.verdict != self.verdict


def all_reads(book: Book, printed: Collection[str] | None = None) -> list[Read]:
    """Every read that is required or present: the blind ones in order, then the beta read."""
    reported = (s.chapter for s in answers_of(book).report_paths if s.chapter is not None)
    chapters = {*book.pivotal, *following_of(book).heirs(), *reported}
    return [Read(book, subject, printed) for subject in (*map(Subject, sorted(chapters)), BETA)]
