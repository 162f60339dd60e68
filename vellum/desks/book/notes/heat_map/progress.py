"""How far each beta reader got, in the book as it is now."""

from typing import Literal, NamedTuple

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.awaiting import packets_out
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.put_downs import chapters_now
from vellum.desks.book.reads.reader_list import UNNAMED
from vellum.desks.book.reads.subject import BETA
from vellum.desks.book.reads.voices import Voice, answers_of

State = Literal["finished", "put-down", "out-of-time", "reading", "waiting"]


class Progress(NamedTuple):
    """Where one reader stands."""

    reader: str
    state: State
    words: str
    """Such as `put it down in chapter 7`."""
    chapter: int | None = None
    """The chapter in which they stopped, if they did and that is known."""


def progress_of(book: Book) -> list[Progress]:
    """Each beta reader's latest answer, and those who have the book and have not answered."""
    answers = answers_of(book)
    latest: dict[str, Progress] = {}
    for voice in answers.voices(BETA.id):
        said = answers.said(voice)
        progress = _from_answer(book, voice, said) if said and _is_news(book, voice) else None
        if progress and answers.is_set_aside(voice):
            progress = progress._replace(words=f"{progress.words} (set aside)")
        if progress:
            latest[voice.key] = progress
    for name in packets_out(book, BETA.id):
        latest.setdefault(reader_key(name), Progress(name or UNNAMED, "waiting", "not back yet"))
    return list(latest.values())


def _is_news(book: Book, voice: Voice) -> bool:
    """Whether an answer is to the whole book, and no file that was saved later is in."""
    is_whole = voice.completion is not None and "reread" not in voice.completion.dispatch.details
    return is_whole and not answers_of(book).is_outdated(voice)


def _from_answer(book: Book, voice: Voice, said: Assessment) -> Progress | None:
    """How far an answer says that its reader got. A few more notes say nothing of that."""

    def stopped(state: State, words: str, then: int) -> Progress:
        now = min(chapters_now(book, voice, then), default=None)
        if now is None:
            return Progress(voice.name, state, f"{words} in a chapter since rewritten or cut")
        return Progress(voice.name, state, f"{words} in {book.printed.printed_name(now)}", now)

    if said.stopped_at is not None:
        return stopped("put-down", "put it down", said.stopped_at)
    if said.ran_out_at is not None:
        return stopped("out-of-time", "ran out of time", said.ran_out_at)
    if voice.verdict:
        return Progress(voice.name, "finished", "finished")
    if answers_of(book).so_far(voice) != voice:
        return None
    if said.so_far:
        return stopped("reading", "still reading,", said.so_far)
    return Progress(voice.name, "reading", "still reading")
