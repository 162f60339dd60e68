"""The packets that are still out with people."""

from collections.abc import Mapping
from typing import NamedTuple

from vellum.core.wording import listed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.distances import distances_of
from vellum.desks.book.reads.events import EditorRead
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.sealed import sealed_by
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import Tier, Voice, answers_of
from vellum.review.recording import Dispatch, KnownBy, Route


class Awaited(NamedTuple):
    """Who has been asked about a text that has not lapsed, and who of them has answered."""

    out: dict[str, Dispatch]
    """Each reader's latest packet, by their name. A packet for no one has the name ""."""
    back: list[str]
    reached: Mapping[str, str] = {}
    """How far those have got who sent what they have so far, such as `has reached chapter 3`."""

    @property
    def tally(self) -> str:
        """Such as `2 of 5 back`."""
        return f"{len(self.back)} of {len(self.back) + len(self.out)} back"

    @property
    def names(self) -> str:
        return listed(
            f"{name} ({self.reached[name]})"
            if name in self.reached
            else name or "an unnamed reader"
            for name in self.out
        )


def still_reading(book: Book, subject_id: str) -> dict[str, Voice]:
    """By each reader's key, the last that they sent of a packet which they have not finished."""
    answers = answers_of(book)
    without_verdict = (voice for voice in answers.voices(subject_id) if not voice.verdict)
    return {voice.key: voice for voice in without_verdict if answers.so_far(voice) == voice}


def chapter_as_sent(sent: Dispatch, file: int) -> str:
    """What a packet called a chapter."""
    printed = Legend.of(sent).chapters.get(file)
    return printed.name if printed else f"chapter {file}"


def packets_out(book: Book, subject_id: str) -> dict[str, Dispatch]:
    """Each reader's latest packet, unless it is answered, withdrawn or from someone set aside."""
    answers = answers_of(book)
    history, roster = answers.history(subject_id), answers.roster
    answered = {done.dispatch.id for done in history.completions}
    latest: dict[str, tuple[str, Dispatch]] = {}
    for sent in history.packets():
        name = roster.name_now(sent.reader, sent.record)
        latest[reader_key(name)] = name, sent
    if not latest:
        return {}
    # Someone who answers an earlier copy of the same text has answered.
    reading = still_reading(book, subject_id)
    voices = answers.voices(subject_id)
    heard = {(v.key, v.text) for v in voices if v.key not in reading or not answers.so_far(v)}
    unfinished = set()
    for key, voice in reading.items():
        if voice.completion:
            # The packet may have been made for no one in particular.
            latest.setdefault(key, (voice.name, voice.completion.dispatch))
            unfinished.add((key, voice.completion.dispatch.id))
    return {
        name: sent
        for key, (name, sent) in latest.items()
        if sent.id not in answered or (key, sent.id) in unfinished
        if not roster.is_withdrawn(name, sent.record)
        if (key, sealed_by(sent)) not in heard or "reread" in sent.details
    }


def awaited(book: Book, subject: Subject) -> Awaited:
    """How the people who were asked about a read stand."""
    answers, distances = answers_of(book), distances_of(book)

    def is_live(voice: Voice) -> bool:
        return not distances.of(voice, subject).has_lapsed(book.config)

    def as_voice(sent: Dispatch) -> Voice:
        return Voice(
            sent.record, sent.record, subject.id, "", Tier.PERSON, "", False, sealed_by(sent)
        )

    out = {
        name: sent
        for name, sent in packets_out(book, subject.id).items()
        if is_live(as_voice(sent))
    }
    if not out:
        return Awaited({}, [])
    waiting = set(map(reader_key, out))
    people = (
        v for v in answers.voices(subject.id) if v.tier is Tier.PERSON and v.key not in waiting
    )
    back = {voice.key: voice.name for voice in people if is_live(voice)}
    reached = {}
    for voice in still_reading(book, subject.id).values():
        said, sent = answers.said(voice), out.get(voice.name)
        if said and sent and sent.record == voice.asked:
            where = f"has reached {chapter_as_sent(sent, said.so_far)}" if said.so_far else ""
            reached[voice.name] = where or "still reading"
    return Awaited(out, list(back.values()), reached)


def known_readers(book: Book) -> list[str]:
    """The present name of every person who was sent a packet, has answered, or edited the book."""
    answers, reviews = answers_of(book), book.reviews
    packets = (sent for sent in reviews.dispatches.values() if sent.route is Route.PACKET)
    people = (done for done in reviews.by_run_id.values() if done.known_by is KnownBy.ATTESTED)
    named = [
        *((sent.reader, sent.record) for sent in packets),
        *((done.reader, done.dispatch.record) for done in people),
        *((record.read(EditorRead).reader, record) for record in reviews.journal.of(EditorRead)),
    ]
    names = (answers.roster.name_now(name, record) for name, record in named if name)
    return list({reader_key(name): name for name in names}.values())
