"""Getting a read: from a person, from a command, or from a subagent."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.change import Change, changing
from vellum.core.wording import as_typed, sentence_case, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.answer_file import AnswerFile, read_answers
from vellum.desks.book.reads.book_review import BookReview
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import ReadHistory, reader_key
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.page import packet_page
from vellum.desks.book.reads.subject import Subject, journaled_subject
from vellum.review.launch import dispatch_packet
from vellum.review.panel import Panel
from vellum.review.people import person_named, record_person
from vellum.review.protocol import Shown, send
from vellum.review.recording import Dispatch, Route
from vellum.review.runner import Supervision


def issue_packet(
    root: Path, subject: Subject, reader: str = "", *, out: Path | None = None, since: bool = False
) -> Outcome:
    """Seals the text, and writes a person's packet: a reading page, a text copy and a form."""
    folder = layout.output_folder(root, out, layout.PACKETS)
    with changing(root) as change:
        review = BookReview(Book(change.files), subject, since=since)
        sent = send(change, review, Route.PACKET, reader.strip())
        contents = review.contents(sent)
        # The id keeps a later packet from replacing a form that someone has filled in.
        name = "-".join(filter(None, (subject.stem, slug(reader)[:40], sent.id[:4])))
        form = f"{name}-answers.md"
        pictures = contents.picture_names(name)
        for file, text in (
            (f"{name}.html", packet_page(contents, sent, f"{name}-answers.txt")),
            (f"{name}.md", plain.text_copy(contents, form, pictures)),
            (form, plain.answer_form(contents, sent)),
        ):
            change.create(f"{folder}/{file}", text.encode(errors="replace"))
        for picture, file in pictures.items():
            change.create(f"{folder}/{file}", picture.data)
    typed = subject.typed_in(review.book)
    message = (
        f"Send {name}.html to {reader or 'your reader'}. When their answer file comes back, run "
        f"`vellum read record {typed} --reader {as_typed(reader or 'NAME')} FILE`."
    )
    return Outcome(message, change.written)


def record_files(root: Path, subject: Subject, reader: str, paths: Sequence[Path]) -> Outcome:
    """Records a person's answer files, and writes the report. All are recorded or none."""
    answers = [read_answers(path) for path in paths]
    with changing(root) as change:
        return _record(change, subject, reader, answers)


def record_typed(root: Path, subject: Subject, reader: str, fields: str, notes: str) -> Outcome:
    """Records answers that came by word of mouth.

    They count for the reader's last packet, or for the present text if there is none.
    """
    with changing(root) as change:
        book = Book(change.files)
        sent = last_packet(book, subject, reader)
        sent = sent or send(change, BookReview(book, subject), Route.PACKET, reader.strip())
        text = f"{plain.answer_header(sent)}{fields}---\n{notes}\n"
        answers = AnswerFile("", text, sent.id, sent.seal.hash)
        return _record(change, subject, reader, [answers])


def last_packet(book: Book, subject: Subject, reader: str) -> Dispatch | None:
    """The newest packet that was made for this reader, or else for no one in particular."""
    packets = ReadHistory(book.reviews, subject.id).packets()[::-1]
    for made_for in (reader_key(reader), ""):
        for sent in packets:
            if reader_key(sent.reader) == made_for:
                return sent
    return None


def _record(change: Change, subject: Subject, reader: str, files: Sequence[AnswerFile]) -> Outcome:
    person = person_named(reader)
    if not files:
        raise VellumError("No answer file was given.", "Name one.")
    for answers in files:
        review = BookReview(Book(change.view()), subject)
        packet = _packet_answered(review.book, subject, person, answers)
        done = record_person(change, review, person, Shown(answers.text, answers.file), packet)
    return review.outcome([done], change.written)


def _packet_answered(book: Book, subject: Subject, reader: str, answers: AnswerFile) -> Dispatch:
    """The packet that an answer file names. Raises if it is unknown, or is not this reader's."""
    sent = book.reviews.dispatches.get(answers.packet)
    if sent is None or sent.route != Route.PACKET or sent.seal.hash != answers.seal:
        cause = "It answers a packet that this book's journal does not have."
        fix = "If the packet was made on another machine, bring its .vellum/ folder here first."
    elif sent.subject != subject.id:
        cause, fix = _for_another_read(book, sent)
    elif _is_anothers(ReadHistory(book.reviews, subject.id), sent, reader):
        cause = f"It answers a packet made for {sent.reader}."
        fix = "Record it under that name."
    else:
        return sent
    raise VellumError(cause, fix, file=answers.file)


def _for_another_read(book: Book, sent: Dispatch) -> tuple[str, str]:
    """The cause and the remedy, when answers are to a packet for some other read."""
    other = journaled_subject(sent.subject)
    if other is None:
        return "It answers a packet for a chapter that was removed.", "Make a new packet."
    cause = f"It answers a packet for {other.short_in(book)}."
    return cause, f"Record it as `{other.typed_in(book)}`."


def _is_anothers(history: ReadHistory, sent: Dispatch, reader: str) -> bool:
    """Whether the packet is someone else's, and may not be recorded under this reader's name.

    A packet may be passed on to someone new, but a mistaken name must not replace the answers that
    another person gave.
    """
    name, made_for = reader_key(reader), reader_key(sent.reader)
    if made_for in ("", name):
        return False
    own = [packet for packet in history.packets() if reader_key(packet.reader) == name]
    own += [answer.dispatch for answer in history.completions if reader_key(answer.reader) == name]
    return "reread" in sent.details or any(reader_key(p.reader) != made_for for p in own)


def dispatch(root: Path, subject: Subject) -> tuple[Dispatch, str]:
    """Makes a subagent's packet. Returns the dispatch and the prompt."""
    with changing(root) as change:
        review = BookReview(Book(change.files), subject)
        sent = dispatch_packet(change, review, subject.role)
    return sent, review.prompt(sent)


def run_reader(root: Path, subject: Subject, reader: Reader, supervision: Supervision) -> Outcome:
    """Runs a reader command on the subject, and records its reply."""
    panel = Panel(reader, supervision)
    with changing(root) as change:
        panel.add(change, BookReview(Book(change.files), subject))
    panel.run()
    return panel.outcome()


def run_due(root: Path, reader: Reader, supervision: Supervision) -> Outcome:
    """Read every pivotal chapter that needs it. An unchanged LOST one needs revising instead."""
    outcomes = []
    *blind_reads, _beta = all_reads(Book.at(root))
    for read in blind_reads:
        check = read_check(read)
        chapters = read.subject.chapters(read.book)
        if not read.required or check.passed or not any(c.has_prose for c in chapters):
            continue
        if all(finding.technique == "read-verdict" for finding in check.failures):
            message = f"{sentence_case(chapters[0].name)} is as it was when its reader was LOST."
            outcomes.append(Outcome(message, (), check.failures, ok=False))
        else:
            outcomes.append(run_reader(root, read.subject, reader, supervision))
    return Outcome(
        "\n".join(outcome.message for outcome in outcomes) or "No blind read is due.",
        tuple(path for outcome in outcomes for path in outcome.written),
        tuple(finding for outcome in outcomes for finding in outcome.findings),
        all(outcome.ok for outcome in outcomes),
    )
