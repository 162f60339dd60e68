"""Which packet an answer is to, and whether it has been recorded before."""

from contextlib import suppress

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.storage import objects
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.answer_file import AnswerFile
from vellum.desks.book.reads.history import day_of, reader_key
from vellum.desks.book.reads.packet.message_form import packet_code
from vellum.desks.book.reads.sealed import sealed_by
from vellum.desks.book.reads.subject import CHANGES, Subject, journaled_subject
from vellum.desks.book.reads.voices import answers_of
from vellum.review.recording import Completion, Dispatch, KnownBy, Route

_SHORTEST_CODE = 4
"""A packet's files have this much of its id in their names."""
_BRING_JOURNAL = "If the packet was made on another machine, bring its .vellum/ folder here first."


def made_for(book: Book, sent: Dispatch) -> str:
    """The present name of a packet's reader. Empty if it was for no one in particular."""
    return answers_of(book).roster.name_now(sent.reader, sent.record)


def _packets_of(book: Book, subject: Subject, reader: str) -> list[Dispatch]:
    """Those that were made for this reader, or else for no one in particular, oldest first."""
    packets = answers_of(book).history(subject.id).packets()
    for key in (reader_key(reader), ""):
        if own := [sent for sent in packets if reader_key(made_for(book, sent)) == key]:
            return own
    return []


def last_packet(book: Book, subject: Subject, reader: str) -> Dispatch | None:
    """The newest packet that was made for this reader, or else for no one in particular."""
    packets = _packets_of(book, subject, reader)
    return packets[-1] if packets else None


def rival_packet(book: Book, subject: Subject, reader: str) -> Dispatch | None:
    """An earlier packet of another text, which a message without a code may as well answer."""
    packets = _packets_of(book, subject, reader)
    voices = answers_of(book).voices(subject.id)
    judged = {voice.text for voice in voices if voice.key == reader_key(reader) and voice.verdict}
    for sent in packets[-2::-1]:
        if sealed_by(sent) in judged:
            break
        if sealed_by(sent) != sealed_by(packets[-1]):
            return sent
    return None


def packet_of_file(book: Book, subject: Subject, reader: str, answers: AnswerFile) -> Dispatch:
    """The packet that an answer file names. Raises if it is unknown, or cannot be this reader's."""
    sent = book.reviews.dispatches.get(answers.packet)
    if sent is None or sent.route != Route.PACKET or sent.seal.hash != answers.seal:
        cause = "It answers a packet that this book's journal does not have."
        raise VellumError(cause, _BRING_JOURNAL, file=answers.file)
    return _if_theirs(book, subject, reader, sent, answers.file)


def packet_coded(book: Book, subject: Subject, reader: str, code: str, file: str) -> Dispatch:
    """The packet whose id starts with a code. Raises as `packet_of_file` does."""
    packets = (sent for sent in book.reviews.dispatches.values() if sent.route is Route.PACKET)
    found = [sent for sent in packets if sent.id.startswith(code.strip().lower())]
    if len(found) == 1 and len(code.strip()) >= _SHORTEST_CODE:
        return _if_theirs(book, subject, reader, found[0], file)
    cause = f"The packet code “{code[:40]}” does not name one packet in this book's journal."
    fix = _BRING_JOURNAL
    if last := last_packet(book, subject, reader):
        packet = f"{reader}'s packet of {day_of(last.record)}"
        fix = f"If it answers {packet}, add `--packet {packet_code(last)}`. {fix}"
    raise VellumError(cause, fix, file=file)


def _if_theirs(book: Book, subject: Subject, reader: str, sent: Dispatch, file: str) -> Dispatch:
    if sent.subject != subject.id:
        cause, fix = _for_another_read(book, sent)
    elif "reread" in sent.details and reader_key(made_for(book, sent)) != reader_key(reader):
        cause = f"It answers a packet made for {made_for(book, sent)}, of what was new to them."
        fix = "Record it under that name."
    else:
        return sent
    raise VellumError(cause, fix, file=file)


def _for_another_read(book: Book, sent: Dispatch) -> tuple[str, str]:
    """The cause and the remedy, when answers are to a packet for some other read."""
    other = CHANGES if sent.subject == CHANGES.id else journaled_subject(sent.subject)
    if other is None:
        return "It answers a packet for a chapter that was removed.", "Make a new packet."
    cause = f"It answers a packet for {other.short_in(book)}."
    return cause, f"Record it as `{other.typed_in(book)}`."


def kept_reply(book: Book, done: Completion) -> str:
    """The answer file that was recorded. Empty if the object store has lost it."""
    with suppress(UnreadableError):
        return objects.fetch_text(book.files, done.reply)
    return ""


def recorded_before(book: Book, subject: Subject, answers: AnswerFile) -> Completion | None:
    """The record of this very file, even if a mail program has since wrapped or spaced it anew."""
    words = "".join(answers.text.split())
    for done in answers_of(book).history(subject.id).completions:
        if done.dispatch.id == answers.packet and "".join(kept_reply(book, done).split()) == words:
            return done
    return None


def recorded_messages(book: Book, subject: Subject, field: str) -> list[Completion]:
    """The records of one message, in order. `field` is the line that tells it from others."""
    completions = answers_of(book).history(subject.id).completions
    people = (done for done in completions if done.known_by is KnownBy.ATTESTED)
    return [
        done for done in people if field in kept_reply(book, done).partition("\n---\n")[0] + "\n"
    ]
