"""Recording a person's answers: whose they are, which packet they answer, and only once."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import to_yaml
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.wording import as_typed
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.answer_file import AnswerFile
from vellum.desks.book.reads.awaiting import known_readers
from vellum.desks.book.reads.editors import is_author
from vellum.desks.book.reads.history import day_of, reader_key
from vellum.desks.book.reads.near_names import near_miss
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.reviewing import review_on
from vellum.desks.book.reads.subject import CHANGES, Subject, journaled_subject
from vellum.desks.book.reads.voices import answers_of
from vellum.review.people import person_named, record_person
from vellum.review.protocol import Shown, send
from vellum.review.recording import Completion, Dispatch, Route


class NameDoubt(NamedTuple):
    """Why the name that answers are given under may be a slip."""

    cause: str
    meant: str
    """The name that is likelier."""


def name_doubt(
    book: Book, subject: Subject, reader: str, files: Sequence[AnswerFile]
) -> NameDoubt | None:
    """What to ask before these files, or typed answers, are recorded under a name."""
    name = person_named(reader)
    new = [answers for answers in files if not _recorded_before(book, subject, answers)]
    if files and not new:
        return None
    for answers in new:
        made_for = _made_for(book, _packet_answered(book, subject, name, answers))
        if reader_key(made_for) not in ("", reader_key(name)):
            return NameDoubt(f"These answers are to a packet made for {made_for}.", made_for)
    known = known_readers(book)
    if reader_key(name) not in map(reader_key, known) and (meant := near_miss(name, known)):
        return NameDoubt(f"{name} is a new reader, and the name is much like {meant}.", meant)
    return None


def record_files(root: Path, subject: Subject, reader: str, files: Sequence[AnswerFile]) -> Outcome:
    """Records a person's answer files, and writes the report. All are recorded or none."""
    with changing(root) as change:
        person = _reader_named(Book(change.files), subject, reader)
        outcomes = [_record_file(change, subject, person, answers) for answers in files]
    return outcomes[-1]._replace(written=change.written)


def _reader_named(book: Book, subject: Subject, typed: str) -> str:
    """A person's name as it is recorded. The author's own word on changes is a carry."""
    name = person_named(typed)
    if subject.is_changes and is_author(book, name):
        cause = f"“{name}” is the author, whose own reading of the changes does not count."
        raise VellumError(cause, "Ask someone else, or sign for small edits: `vellum read carry`.")
    return name


def _record_file(change: Change, subject: Subject, person: str, answers: AnswerFile) -> Outcome:
    book = Book(change.view())
    review = review_on(book, subject)
    earlier = _recorded_before(book, subject, answers)
    if earlier is None:
        packet = _packet_answered(book, subject, person, answers)
        done = record_person(change, review, person, Shown(answers.text, answers.file), packet)
        return review.outcome([done], ())
    # An old file must not bring back a verdict that was replaced, nor give one reader two voices.
    review.write_report(change, earlier, answers.text)
    first = answers_of(book).roster.name_now(earlier.reader, earlier.dispatch.record)
    message = (
        f"These answers were recorded from {first} on {day_of(earlier.record)}, and count once."
    )
    if reader_key(first) != reader_key(person):
        message += (
            f" To mend the name, run `vellum reader rename {as_typed(first)} {as_typed(person)} "
            f"--packet {earlier.dispatch.id}`."
            f" If {person} is someone else who said the same, record that without a file."
        )
    return review.as_it_stands(message, ())


def record_typed(root: Path, subject: Subject, reader: str, fields: str, notes: str) -> Outcome:
    """Records answers that came by word of mouth.

    They count for the reader's last packet, or for the present text if there is none.
    """
    with changing(root) as change:
        book = Book(change.files)
        person = _reader_named(book, subject, reader)
        sent = last_packet(book, subject, person)
        sent = sent or send(change, review_on(book, subject), Route.PACKET, person)
        # The name sets apart two people who gave the same scores.
        text = f"{plain.answer_header(sent)}typed_for: {to_yaml(person)}\n{fields}---\n{notes}\n"
        review = review_on(Book(change.view()), subject)
        done = record_person(change, review, person, Shown(text), sent)
    return review.outcome([done], change.written)


def last_packet(book: Book, subject: Subject, reader: str) -> Dispatch | None:
    """The newest packet that was made for this reader, or else for no one in particular."""
    packets = answers_of(book).history(subject.id).packets()[::-1]
    for made_for in (reader_key(reader), ""):
        for sent in packets:
            if reader_key(_made_for(book, sent)) == made_for:
                return sent
    return None


def _made_for(book: Book, sent: Dispatch) -> str:
    """The present name of a packet's reader. Empty if it was for no one in particular."""
    return answers_of(book).roster.name_now(sent.reader, sent.record)


def _recorded_before(book: Book, subject: Subject, answers: AnswerFile) -> Completion | None:
    """The record of this very file, even if a mail program has since wrapped or spaced it anew."""
    for done in answers_of(book).history(subject.id).completions:
        if done.dispatch.id == answers.packet:
            with suppress(UnreadableError):
                if objects.fetch_text(book.files, done.reply).split() == answers.text.split():
                    return done
    return None


def _packet_answered(book: Book, subject: Subject, reader: str, answers: AnswerFile) -> Dispatch:
    """The packet that an answer file names. Raises if it is unknown, or cannot be this reader's."""
    sent = book.reviews.dispatches.get(answers.packet)
    if sent is None or sent.route != Route.PACKET or sent.seal.hash != answers.seal:
        cause = "It answers a packet that this book's journal does not have."
        fix = "If the packet was made on another machine, bring its .vellum/ folder here first."
    elif sent.subject != subject.id:
        cause, fix = _for_another_read(book, sent)
    elif "reread" in sent.details and reader_key(_made_for(book, sent)) != reader_key(reader):
        cause = f"It answers a packet made for {_made_for(book, sent)}, of what was new to them."
        fix = "Record it under that name."
    else:
        return sent
    raise VellumError(cause, fix, file=answers.file)


def _for_another_read(book: Book, sent: Dispatch) -> tuple[str, str]:
    """The cause and the remedy, when answers are to a packet for some other read."""
    other = CHANGES if sent.subject == CHANGES.id else journaled_subject(sent.subject)
    if other is None:
        return "It answers a packet for a chapter that was removed.", "Make a new packet."
    cause = f"It answers a packet for {other.short_in(book)}."
    return cause, f"Record it as `{other.typed_in(book)}`."
