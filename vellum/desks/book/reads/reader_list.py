"""Who was sent what, who answered, how far they got, and whether they count."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import readings
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.awaiting import packets_out, still_reading
from vellum.desks.book.reads.distances import distances_of
from vellum.desks.book.reads.events import CHANGES, EditorRead
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.history import day_of, reader_key
from vellum.desks.book.reads.legend import as_printed
from vellum.desks.book.reads.put_downs import chapters_now
from vellum.desks.book.reads.roster import SetAside
from vellum.desks.book.reads.subject import journaled_subject
from vellum.desks.book.reads.voices import Tier, Voice, answers_of
from vellum.review.recording import Dispatch

UNNAMED = "unnamed"
"""What the reader of a packet that was made for no one is called."""

ReaderKind = Literal["person", "model", "editor", "report"]
State = Literal[
    "counts", "out", "withdrawn", "set-aside", "replaced", "lapsed", "shown", "no-verdict"
]
_KINDS: dict[Tier, ReaderKind] = {
    Tier.PERSON: "person",
    Tier.MODEL: "model",
    Tier.ELSEWHERE: "report",
}


class ReaderRow(NamedTuple):
    """One answer, one packet that has none, or one editor's reading."""

    name: str
    kind: ReaderKind
    subject: str
    """`beta`, `blind 12` or `changes`, as the journal has it."""
    what: str
    """Such as `the book`, `chapter 12`, `the changes`, or the name of an editor's file."""
    state: State
    why: str
    """Why it counts or does not, in a few words."""
    sent: str = ""
    answered: str = ""
    """Like `sent`, a day. Empty if there is no answer."""
    reach: str = ""
    """How far they got, such as `to the end`."""
    verdict: str = ""
    axes: dict[str, float] = {}  # noqa: RUF012
    is_overall: bool = False
    """Whether one overall mark stands for all the axes."""
    put_downs: tuple[str, ...] = ()
    notes: str = ""
    remarks: int = 0
    """How many places in the text they marked."""

    @property
    def counts(self) -> bool:
        return self.state == "counts"

    @property
    def mean(self) -> float | None:
        return Assessment("", self.axes, None, ()).mean

    @property
    def marks(self) -> str:
        """Their scores in full: `voice 8, structure 7, …`, or `8 overall`."""
        if self.is_overall:
            return f"{self.mean:g} overall"
        return ", ".join(f"{name} {round(score, 2):g}" for name, score in self.axes.items())

    def to_json(self) -> dict[str, object]:
        fields = self._asdict()
        fields["overall"] = fields.pop("is_overall")
        fields |= {name: fields[name] or None for name in ("sent", "answered", "reach", "verdict")}
        return {**fields, "counts": self.counts, "score": self.mean}


def reader_rows(book: Book) -> list[ReaderRow]:
    """Every row: the beta read's, each blind read's, and then the changes' and the editors'."""
    reads = _reads(book)
    rows = [row for read in reads for row in (*_answers_to(read), *_packets_for(read))]
    heard = {voice.record.hash for read in reads for voice in read.voices}
    for voice in answers_of(book).blind_voices:
        if voice.record.hash not in heard:
            rows.append(_row(book, voice, "a chapter", "lapsed", "that chapter is gone"))
    changes = _unanswered(book, CHANGES, "the changes", set(packets_out(book, CHANGES)))
    return [*rows, *_answers_to_changes(book), *changes, *_editors(book)]


def _reads(book: Book) -> list[Read]:
    """The beta read, and then every blind read that anyone was asked for."""
    *blind, beta = all_reads(book)
    reads = {read.subject: read for read in blind}
    asked = {sent.subject for sent in book.reviews.dispatches.values()} - {CHANGES}
    for subject in filter(None, map(journaled_subject, asked)):
        if subject.chapter in book.chapters and subject not in reads:
            reads[subject] = Read(book, subject)
    return [beta, *(reads[subject] for subject in sorted(reads))]


def _what(read: Read) -> str:
    number = read.subject.chapter
    return "the book" if number is None else read.book.chapter_name(number)


def _row(book: Book, voice: Voice, what: str, state: State, why: str) -> ReaderRow:
    said = answers_of(book).said(voice) or Assessment(voice.verdict, {}, None, ())
    is_beta = voice.read_of.is_beta
    return ReaderRow(
        voice.name,
        _KINDS[voice.tier],
        voice.subject,
        what,
        state,
        why,
        sent=day_of(voice.asked) if voice.completion else "",
        answered=day_of(voice.record),
        reach=_reach(book, voice, said) if voice.completion else "",
        verdict=voice.verdict,
        axes=said.axes,
        is_overall=said.is_overall and said.mean is not None,
        put_downs=tuple(as_printed(book, each) if is_beta else each for each in said.put_downs),
        notes=said.notes,
        remarks=said.remarks,
    )


def _reach(book: Book, voice: Voice, said: Assessment) -> str:
    def place(number: int) -> str:
        """The chapter that they named, under the number that it has now."""
        now = chapters_now(book, voice, number) if voice.read_of.is_beta else []
        return book.chapter_name(min(now, default=number))

    if said.so_far is not None:
        return f"so far, to {place(said.so_far)}" if said.so_far else "part of it, so far"
    if said.stopped_at is not None:
        return f"put it down in {place(said.stopped_at)}"
    if said.ran_out_at is not None and voice.read_of.is_changes:
        return "ran out of time"
    if said.ran_out_at is not None:
        return f"ran out of time in {place(said.ran_out_at)}"
    return "to the end" if said.verdict else ""


def _answers_to(read: Read) -> Iterator[ReaderRow]:
    outsider = read.outsider
    waits = outsider is not None and not outsider.is_adopted and not read.completions
    for voice in read.voices:
        state, why = _standing(read, voice)
        yield _row(read.book, voice, _what(read), state, why + _put_down_remark(read, voice, state))
    if outsider and waits and (read.is_news or read.verdict != read.subject.verdicts[-1]):
        said = outsider.report.assessment
        state, why = "shown", "a report from elsewhere, which you have not adopted"
        if said.verdict == read.subject.verdicts[-1]:
            state, why = "counts", "a report from elsewhere, which shuts the gate"
        row = ReaderRow(read.subject.role, "report", read.subject.id, _what(read), state, why)
        yield row._replace(
            answered=read.date, verdict=said.verdict, axes=said.axes, notes=said.notes
        )


def _standing(read: Read, voice: Voice) -> tuple[State, str]:
    """Whether an answer to a blind or beta read counts, and why."""
    book, found = read.book, read.live_round
    roster = answers_of(book).roster
    for chapter in (None, read.subject.chapter):
        if decision := roster.setting_aside(voice.name, voice.record, chapter):
            return "set-aside", _set_aside(decision)
    if not voice.verdict:
        return _without_verdict(book, voice, read.awaited.out)
    distance = distances_of(book).of(voice, read.subject)
    if found and voice in found.counted:
        if voice.tier is Tier.ELSEWHERE:
            return "counts", "you adopted it" if voice.opens else "it shuts the gate"
        return "counts", "read an earlier text" if distance.difference else "read this text"
    if found is None or distance.has_lapsed(book.config):
        return "lapsed", "too much has changed since"
    if voice.tier is not found.tier:
        first = "people" if found.tier is Tier.PERSON else "reads that vellum saw"
        return "shown", f"{first} come first"
    if voice not in found.held:
        return "lapsed", "others have read a text that is closer to this one"
    if voice.tier is Tier.PERSON:
        return "replaced", "another answer of theirs replaces it"
    return "replaced", "a model's first verdict stands"


def _without_verdict(book: Book, voice: Voice, out: Mapping[str, Dispatch]) -> tuple[State, str]:
    answers = answers_of(book)
    said = answers.said(voice)
    if answers.so_far(voice) == voice:
        if voice.name in out and out[voice.name].record == voice.asked:
            return "out", "still reading; their notes so far are in"
        if answers.roster.is_withdrawn(voice.name, voice.asked):
            return "withdrawn", "you stopped waiting, but their notes are kept"
    elif answers.is_outdated(voice) or (said and said.so_far is not None):
        return "replaced", "another answer of theirs replaces it"
    return "no-verdict", "no verdict, but their notes are kept"


def _set_aside(decision: SetAside) -> str:
    return f"set aside: “{decision.reason}”"


def _put_down_remark(read: Read, voice: Voice, state: State) -> str:
    """What a beta reader's put-down points add to the reason."""
    book, remarks = read.book, []
    standing = read.tally.put_downs if read.tally and read.live_round else ()
    if state != "counts" and any(each.voice == voice for each in standing):
        remarks.append("; their put-down point stands")
    for each in read.set_aside if read.subject.is_beta and state != "set-aside" else ():
        is_theirs = answers_of(book).roster.setting_aside(voice.name, voice.record, each.chapter)
        if each.chapter is not None and is_theirs == each:
            remarks.append(f"; on {book.chapter_name(each.chapter)}, {_set_aside(each)}")
    return "".join(remarks)


def _packets_for(read: Read) -> Iterator[ReaderRow]:
    return _unanswered(read.book, read.subject.id, _what(read), set(read.awaited.out))


def _unanswered(book: Book, subject: str, what: str, awaited: set[str]) -> Iterator[ReaderRow]:
    """The packets that are out, and those that were withdrawn."""
    answers, out = answers_of(book), packets_out(book, subject)
    roster, history = answers.roster, answers.history(subject)
    named = ((roster.name_now(sent.reader, sent.record), sent) for sent in history.packets())
    answered = {done.dispatch.id for done in history.completions}
    begun = {(key, voice.asked.hash) for key, voice in still_reading(book, subject).items()}
    for name, sent in {reader_key(name): (name, sent) for name, sent in named}.values():
        state: State
        if (reader_key(name), sent.record.hash) in begun:
            continue  # What they sent so far has a row.
        if name in awaited:
            state, why = "out", "not back yet"
        elif name in out:
            state, why = "lapsed", "not back, and too much has changed since"
        elif sent.id not in answered and roster.is_withdrawn(name, sent.record):
            state, why = "withdrawn", "you stopped waiting"
        else:
            continue
        yield ReaderRow(name or UNNAMED, "person", subject, what, state, why, day_of(sent.record))


def _answers_to_changes(book: Book) -> Iterator[ReaderRow]:
    answers = answers_of(book)
    voices = answers.voices(CHANGES)
    standing = [voice for voice, _ in readings.of_changes(book)] if voices else []
    for voice in voices:
        state: State = "replaced"
        why = "a later answer of theirs replaces it"
        if decision := answers.roster.setting_aside(voice.name, voice.record):
            state, why = "set-aside", _set_aside(decision)
        elif not voice.verdict:
            state, why = _without_verdict(book, voice, packets_out(book, CHANGES))
        elif voice in standing and voice.opens:
            state, why = "counts", "covers the changes that they were shown"
        elif voice in standing and not any(
            o.opens and answers.replaces(o, voice) for o in standing
        ):
            state, why = "counts", "what they were shown stays unread until it is mended"
        yield _row(book, voice, "the changes", state, why)


def _editors(book: Book) -> Iterator[ReaderRow]:
    answers = answers_of(book)
    for record in (each for each in answers.history(CHANGES).records if each.is_a(EditorRead)):
        read = record.read(EditorRead)
        name = answers.roster.name_now(read.reader, record)
        state: State = "counts"
        why = "covers the text of that file"
        if decision := answers.roster.setting_aside(name, record):
            state, why = "set-aside", _set_aside(decision)
        row = ReaderRow(name, "editor", CHANGES, read.source, state, why)
        yield row._replace(answered=day_of(record), reach="all of it")
