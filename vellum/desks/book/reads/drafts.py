"""Turns a message into the answer file that is recorded for it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import to_yaml
from vellum.core.text.decoding import digest
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import questionnaire
from vellum.desks.book.reads.events import questions_of
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.mail.hearing import NOTHING, Heard, code_in, hear
from vellum.desks.book.reads.mail.labelled import PUT_DOWN, SCORED, VERDICT
from vellum.desks.book.reads.mail.sentences import STOPPED, signs_of_stopping
from vellum.desks.book.reads.mail.settling import Settled, settle
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.packets_answered import last_packet, packet_coded, recorded_messages
from vellum.desks.book.reads.remarks import CHANGE, remark_lines
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Completion, Dispatch

_PHRASE = 5
_COMMON_WORDS = 12
"""Two readers may well send the same message, if it is shorter than this."""


class Draft(NamedTuple):
    """An answer file that lacks only its packet's lines, made for a message or typed answers."""

    fields: str
    notes: str
    sent: Dispatch | None = None
    """Its packet, if the message or the author names it."""
    file: str = ""
    gives_verdict: bool = False
    earlier: Completion | None = None
    """The last record of the same message."""
    is_correction: bool = False
    """Whether the author says more of it than the message does, and so may record it again."""
    is_cover: bool = False
    doubts: tuple[str, ...] = ()
    left_out: int = 0
    """How many lines of quoted mail are no part of it."""


class Taking(NamedTuple):
    """What the author says about a message."""

    answers: Mapping[str, str] = {}
    packet: str = ""
    as_notes: bool = False
    """Read no score, verdict or stopping place from it."""
    with_quoted: bool = False
    """The reader answered inside the mail that they quote."""


class _BookWords:
    def __init__(self, book: Book) -> None:
        self._book = book

    @cached_property
    def _text(self) -> str:
        return " ".join(_words(" ".join(page.prose.as_read for page in self._book.pages)))

    def holds(self, quoted: str) -> bool:
        """Whether these words are the book's, though some may have been edited since."""
        words = _words(quoted)
        starts = range(0, max(len(words) - _PHRASE + 1, 1), _PHRASE)
        phrases = [" ".join(words[at : at + _PHRASE]) for at in starts][:20]
        found = sum(f" {phrase} " in f" {self._text} " for phrase in phrases)
        return len(words) > 1 and 2 * found >= len(phrases)


def _words(text: str) -> list[str]:
    return "".join(each if each.isalnum() else " " for each in text.casefold()).split()


def draft_of(
    book: Book, subject: Subject, reader: str, message: Message, taking: Taking
) -> Draft | None:
    """What is to be recorded for a message. None for a covering note that says nothing."""
    code = taking.packet or message.packet or code_in(message.text)
    named = packet_coded(book, subject, reader, code, message.file) if code else None
    sent = named or last_packet(book, subject, reader)
    questions = questions_of(sent) if sent else ()
    is_in_book = _BookWords(book).holds
    heard = hear(message.text, subject, questions, is_in_book, with_quoted=taking.with_quoted)
    is_only_notes = taking.as_notes or message.is_cover
    given = {} if message.is_cover else dict(taking.answers)
    added = given.pop("notes", "")
    in_comments = (
        said
        for each in message.remarks
        if each.kind != CHANGE
        for said in signs_of_stopping(each.text, subject)
    )
    said = [] if is_only_notes else [*heard.said, *in_comments]
    settled = settle(said, given, subject, message)
    notes = heard.notes(lambda name: _is_taken(name, settled, is_only_notes))
    remarks = remark_lines((*message.remarks, *heard.answers))
    fields = _fields(settled, subject)
    if not (notes or remarks or fields or added):
        if message.is_cover:
            return None
        raise _nothing_in(message, heard)
    is_rare = remarks or len(heard.notes(lambda _: True).split()) >= _COMMON_WORDS
    # A short message may be sent again by someone else, or by its reader on another day.
    mark = _mark(heard.notes(lambda _: False) + remarks, "" if is_rare else reader + message.date)
    field = f"message: {to_yaml(mark)}\n"
    earlier = [
        done
        for done in recorded_messages(book, subject, field)
        if named is None or done.dispatch.id == named.id
    ]
    return Draft(
        field + (f"saved: {to_yaml(message.date)}\n" if message.date else "") + fields + remarks,
        "\n\n".join(filter(None, (notes, added))),
        # The same words are about the text that they were first recorded for.
        earlier[-1].dispatch if earlier else named,
        file=message.file,
        is_cover=message.is_cover,
        gives_verdict=any(n in settled.answers for n in (*SCORED, VERDICT, STOPPED))
        or bool(settled.put_downs),
        earlier=earlier[-1] if earlier else None,
        is_correction=bool(given) or taking.with_quoted or taking.as_notes,
        doubts=(*message.caveats, *settled.doubts, *_on_quoted_mail(heard)),
        left_out=heard.left_out,
    )


def _mark(words: str, reader: str) -> str:
    """What tells a message again, however it has been wrapped or sent on since."""
    return digest(" ".join((reader_key(reader), *words.split())).encode(errors="replace"))[:16]


def _is_taken(name: str, settled: Settled, is_only_notes: bool) -> bool:
    """Whether a line that only gives this answer is recorded as that, or says nothing."""
    if name == PUT_DOWN:
        return bool(settled.put_downs)
    return name == NOTHING or (name in settled.answers and not is_only_notes)


def _fields(settled: Settled, subject: Subject) -> str:
    fields, _ = questionnaire.as_answer_form(settled.answers)
    if not settled.put_downs:
        return fields
    points: Sequence[str] | str = settled.put_downs
    name = "put_down_points" if subject.is_beta else "put_down_point"
    return f"{fields}{name}: {to_yaml(points[0] if len(points) == 1 else points)}\n"


def _on_quoted_mail(heard: Heard) -> list[str]:
    if not heard.quoted_answers:
        return []
    return [
        f"“{heard.quoted_answers[0][:80]}” stands in quoted mail, so it was left out. "
        "If they answered there, record it again with `--with-quoted`."
    ]


def _nothing_in(message: Message, heard: Heard) -> VellumError:
    cause = "It holds no answer and no note."
    fix = "Check that it is the reader's reply, and that they saved what they wrote."
    if heard.left_out:
        cause = "It holds nothing but quoted or forwarded mail."
        fix = "If that is the reader's, or they answered inside it, add `--with-quoted`."
    return VellumError(" ".join((cause, *message.caveats)), fix, file=message.file)
