"""Recording a person's answers: whose they are, which packet they answer, and only once."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import to_yaml
from vellum.core.storage.change import Change, changing
from vellum.core.wording import as_typed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.answer_file import AnswerFile
from vellum.desks.book.reads.answered import as_answered
from vellum.desks.book.reads.awaiting import known_readers
from vellum.desks.book.reads.drafts import Draft
from vellum.desks.book.reads.editors import is_author
from vellum.desks.book.reads.history import day_of, reader_key
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.near_names import near_miss
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.message_form import packet_code
from vellum.desks.book.reads.packets_answered import (
    kept_reply,
    last_packet,
    made_for,
    packet_of_file,
    recorded_before,
)
from vellum.desks.book.reads.reviewing import review_on
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.understood import Understood
from vellum.desks.book.reads.voices import answers_of
from vellum.review.people import person_named, record_person
from vellum.review.protocol import Shown, send
from vellum.review.recording import Completion, Dispatch, Route

Answer = AnswerFile | Draft


class NameDoubt(NamedTuple):
    """Why the name that answers are given under may be a slip."""

    cause: str
    meant: str
    """The name that is likelier."""


class Recorded(NamedTuple):
    outcome: Outcome
    understood: list[Understood]
    after: Book
    """The book with the answers in it."""


def name_doubt(
    book: Book, subject: Subject, reader: str, answers: Sequence[Answer]
) -> NameDoubt | None:
    """What to ask before these answers, or typed ones, are recorded under a name."""
    name = person_named(reader)
    new = [each for each in answers if not _earlier(book, subject, each)]
    if answers and not new:
        return None
    for each in new:
        sent = each.sent if isinstance(each, Draft) else packet_of_file(book, subject, name, each)
        meant = made_for(book, sent) if sent else ""
        if reader_key(meant) not in ("", reader_key(name)):
            return NameDoubt(f"These answers are to a packet made for {meant}.", meant)
    known = known_readers(book)
    if reader_key(name) not in map(reader_key, known) and (near := near_miss(name, known)):
        return NameDoubt(f"{name} is a new reader, and the name is much like {near}.", near)
    return None


def record(
    root: Path, subject: Subject, reader: str, answers: Sequence[Answer], *, dry_run: bool = False
) -> Recorded:
    """Records a person's answers, and writes the report. All are recorded or none."""
    with nullcontext(Change(root)) if dry_run else changing(root) as change:
        person = _reader_named(Book(change.files), subject, reader)
        each = [_record_one(change, subject, person, answer) for answer in answers]
        after = Book(change.view())
    outcome = each[-1][0]._replace(written=() if dry_run else change.written)
    return Recorded(outcome, [understood for _, understood in each], after)


def typed_draft(reader: str, fields: str, notes: str) -> Draft:
    """Answers that came by word of mouth. The name sets apart two people who said the same."""
    return Draft(f"typed_for: {to_yaml(person_named(reader))}\n{fields}", notes)


def _reader_named(book: Book, subject: Subject, typed: str) -> str:
    """A person's name as it is recorded. The author's own word on changes is a carry."""
    name = person_named(typed)
    if subject.is_changes and is_author(book, name):
        cause = f"“{name}” is the author, whose own reading of the changes does not count."
        raise VellumError(cause, "Ask someone else, or sign for small edits: `vellum read carry`.")
    return name


def _earlier(book: Book, subject: Subject, answer: Answer) -> Completion | None:
    """The record that makes this answer no news."""
    if isinstance(answer, AnswerFile):
        return recorded_before(book, subject, answer)
    earlier = answer.earlier
    if earlier and answer.is_correction:
        return earlier if kept_reply(book, earlier) == _text(answer, earlier.dispatch) else None
    return earlier


def _text(draft: Draft, sent: Dispatch) -> str:
    text = f"{plain.answer_header(sent)}{draft.fields}---\n{draft.notes}\n"
    return text.encode(errors="replace").decode()


def _record_one(
    change: Change, subject: Subject, person: str, answer: Answer
) -> tuple[Outcome, Understood]:
    book = Book(change.view())
    earlier = _earlier(book, subject, answer)
    found_by = "named"
    if earlier:
        sent, text = earlier.dispatch, kept_reply(book, earlier)
        if isinstance(answer, AnswerFile):
            text = text or answer.text
        outcome = _counted_once(change, subject, person, earlier, text)
    else:
        if isinstance(answer, AnswerFile):
            sent, text = packet_of_file(book, subject, person, answer), answer.text
        else:
            sent, found_by = _packet_for(change, subject, person, answer)
            text = _text(answer, sent)
        outcome = _record_new(change, subject, person, answer, sent, text)
    said = as_answered(text, answer.file, subject, Legend.of(sent))
    understood = Understood(answer.file, subject, sent, found_by, said, is_new=not earlier)
    if isinstance(answer, Draft) and not (earlier and said.verdict):
        understood = understood._replace(
            doubts=answer.doubts, left_out=answer.left_out, is_cover=answer.is_cover
        )
    return outcome, understood


def _packet_for(
    change: Change, subject: Subject, person: str, draft: Draft
) -> tuple[Dispatch, str]:
    """Answers that name no packet count for the reader's last, or else for the present text."""
    book = Book(change.view())
    if draft.sent:
        return draft.sent, "named"
    if last := last_packet(book, subject, person):
        return last, "last"
    return send(change, review_on(book, subject), Route.PACKET, person), "present"


def _record_new(
    change: Change, subject: Subject, person: str, answer: Answer, sent: Dispatch, text: str
) -> Outcome:
    review = review_on(Book(change.view()), subject)
    try:
        done = record_person(change, review, person, Shown(text, answer.file), sent)
    except VellumError as problem:
        if isinstance(answer, AnswerFile) or not answer.file or problem.file != answer.file:
            raise
        # Its line would be one of the answer file that was made for the message.
        fix = (
            "Give that answer yourself, such as `--answer put_down_points='ch 4: slow'` or "
            "`--answer stopped_at=4`. With `--as-notes`, no answer is read from the message."
        )
        raise VellumError(problem.cause, fix, file=answer.file) from None
    return review.outcome([done], ())


def _counted_once(
    change: Change, subject: Subject, person: str, earlier: Completion, text: str
) -> Outcome:
    """An old file must not bring back a verdict that was replaced, nor give a reader two voices."""
    book = Book(change.view())
    review = review_on(book, subject)
    review.write_report(change, earlier, text)
    first = answers_of(book).roster.name_now(earlier.reader, earlier.dispatch.record)
    message = (
        f"These answers were recorded from {first} on {day_of(earlier.record)}, and count once."
    )
    last = last_packet(book, subject, person)
    if reader_key(first) != reader_key(person):
        message += (
            f" To mend the name, run `vellum reader rename {as_typed(first)} {as_typed(person)} "
            f"--packet {earlier.dispatch.id}`."
            f" If {person} is someone else who said the same, record that without a file."
        )
    elif last and last.id != earlier.dispatch.id and "\nmessage: " in text:
        message += (
            f" If they say the same of their later packet, add `--packet {packet_code(last)}`."
        )
    elif "\nmessage: " in text:
        message += " If they have said the same again since, record that without a file."
    return review.as_it_stands(message, ())
