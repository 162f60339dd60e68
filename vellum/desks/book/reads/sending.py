"""Getting a read: packets and answers for people, a command for a model."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder, journal_damaged
from vellum.core.text.decoding import digest
from vellum.core.wording import as_typed, sentence_case, slug
from vellum.desks.book.model import file_rules, layout, text_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.garbling_rules import garbled_text
from vellum.desks.book.model.link_rules import unclear_brackets
from vellum.desks.book.reads import reply
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import STALE, ReadHistory, reader_key, reading_of
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.contents import Contents, gather
from vellum.desks.book.reads.packet.page import packet_page
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.sealed import story_hash
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.writer import write_report
from vellum.review import recording
from vellum.review.recording import KnownBy, Route
from vellum.review.runner import Supervision, run_review
from vellum.review.seal import seal


def send(
    change: Change, subject: Subject, route: Route, reader: str, *, since: bool = False
) -> tuple[recording.Dispatch, Contents]:
    """Seal the text as it stands and journal that it goes to a reader."""
    book = Book(change.view())
    _refuse_unfit(book, subject)
    changed = _changed_for(book, subject, reader) if since else []
    contents = gather(book, subject, changed)
    sent = recording.dispatch(
        Recorder(change, layout.STREAM),
        subject.id,
        subject.role,
        seal(change, subject.parts(book)),
        route=route,
        reader=reader,
        details={"reread": [chapter.number for chapter in changed]} if since else None,
    )
    return sent, contents


def _refuse_unfit(book: Book, subject: Subject) -> None:
    """No reader's time is spent on a text that is not whole, or on a verdict that cannot count."""
    chapters = (
        subject.chapters(book) if subject.chapter is None else [book.chapter(subject.chapter)]
    )
    before = book.chapter_before(subject.chapter or 0)
    shown = {chapter.number for chapter in (*chapters, before) if chapter}
    faults = (
        *journal_damaged(book.reviews.journal),
        *text_rules.no_chapters(book),
        *file_rules.unreadable_file(chapter.document.problem for chapter in chapters),
        *(() if any(c.has_prose for c in chapters) else text_rules.chapter_empty(chapters)),
        *(f for f in file_rules.chapter_sequence(book) if f.scope in shown and not f.dismissible),
        *book.dismissals.open_among(garbled_text(book, (c.document for c in chapters))),
        *book.dismissals.open_among(
            f for f in text_rules.unclosed_comment(book) if f.scope in shown
        ),
        *book.dismissals.open_among(f for f in unclear_brackets(book) if f.scope in shown),
    )
    if faults:
        gate = Gate("read", (Check("whole", "The text is fit to be read", faults),))
        raise RefusedError("Nothing was sent to a reader.", gate)


def _changed_for(book: Book, subject: Subject, reader: str) -> list[Chapter]:
    if not subject.is_beta or not reader:
        raise VellumError(
            "`--since` is for a returning beta reader.", "Use `beta --since --reader NAME`."
        )
    history = ReadHistory(book, subject)
    earlier = next((a for a in history.answers if reader_key(a.reader) == reader_key(reader)), None)
    if earlier is None:
        raise VellumError(f"{reader} has not answered before.", "Leave out `--since`.")
    stop = reply.stopped_at(book.files, earlier)
    if stop is None and history.is_present(earlier.dispatch.seal):
        raise VellumError(
            f"Nothing has changed since {reader} read the book.", "Their answers stand."
        )
    known = {
        p.name: story_hash(book, p)
        for p in earlier.dispatch.seal.parts
        if stop is None or int(p.name) < stop
    }
    chapters = subject.chapters(book)
    changed = [c for c in chapters if known.get(str(c.number)) != c.prose.fingerprint]
    return changed or chapters[-1:]  # Only the end was cut, so the ending is what is new.


def issue_packet(
    root: Path, subject: Subject, reader: str = "", *, out: Path | None = None, since: bool = False
) -> Outcome:
    folder = layout.output_folder(root, out, layout.PACKETS)
    with changing(root) as change:
        sent, contents = send(change, subject, Route.PACKET, reader.strip(), since=since)
        # The id keeps a later packet from replacing a form that someone has filled in.
        name = "-".join(filter(None, (subject.stem, slug(reader)[:40], sent.id[:4])))
        form = f"{name}-answers.md"
        for file, text in (
            (f"{name}.html", packet_page(contents, sent, f"{name}-answers.txt")),
            (f"{name}.md", plain.text_copy(contents, form)),
            (form, plain.answer_form(contents, sent)),
        ):
            change.create(f"{folder}/{file}", text.encode(errors="replace"))
    message = (
        f"Send {name}.html to {reader or 'your reader'}. When their answer file comes back, run "
        f"`vellum read record {subject.id} --reader {as_typed(reader or 'NAME')} FILE`."
    )
    return Outcome(message, change.written)


def record_files(root: Path, subject: Subject, reader: str, paths: Sequence[Path]) -> Outcome:
    answers = [reply.read_answers(path) for path in paths]
    with changing(root) as change:
        recorded = [_record(change, subject, reader, each) for each in answers]
        return _after_recording(change, subject, recorded)


def record_typed(root: Path, subject: Subject, reader: str, fields: str, notes: str) -> Outcome:
    """Answers that came by word of mouth: to the reader's last packet, else on the present text."""
    with changing(root) as change:
        sent = last_packet(Book(change.view()), subject, reader)
        sent = sent or send(change, subject, Route.PACKET, reader.strip())[0]
        text = f"{plain.answer_header(sent)}{fields}---\n{notes}\n"
        answers = reply.AnswerFile("the answers", text, sent.id, sent.seal.hash)
        return _after_recording(change, subject, [_record(change, subject, reader, answers)])


def last_packet(book: Book, subject: Subject, reader: str) -> recording.Dispatch | None:
    """The newest packet that was made for this reader, or else for no one in particular."""
    packets = ReadHistory(book, subject).packets()[::-1]
    own = (
        sent
        for key in (reader_key(reader), "")
        for sent in packets
        if reader_key(sent.reader) == key
    )
    return next(own, None)


def _record(
    change: Change, subject: Subject, reader: str, answers: reply.AnswerFile
) -> recording.Completion:
    if not reader.strip():
        raise VellumError("The reader has no name.", "Give it with `--reader NAME`.")
    book = Book(change.view())
    sent = _packet_answered(book, subject, reader, answers)
    found = reply.person_assessment(answers.text, answers.file, subject)
    given = {int(part.name) for part in sent.seal.parts}
    for point in found.put_downs if subject.is_beta else ():
        if given.isdisjoint(chapters_named(point)):
            cause = f"The put-down point “{point}” names no chapter that the reader had."
            raise VellumError(cause, "Ask the reader, and correct it.", file=answers.file)
    for earlier in ReadHistory(book, subject).completions:
        # Recording an old file again must not bring back a verdict that was replaced.
        if earlier.reply == digest(answers.text) and (
            sent.reader or reader_key(earlier.reader) == reader_key(reader)
        ):
            return earlier
    return recording.complete(
        Recorder(change, layout.STREAM),
        sent,
        reply.receipt_for(answers.text, found, subject),
        known_by=KnownBy.ATTESTED,
        reader=" ".join(reader.split()),
    )


def _packet_answered(
    book: Book, subject: Subject, reader: str, answers: reply.AnswerFile
) -> recording.Dispatch:
    sent = book.reviews.dispatches.get(answers.packet)
    if sent is None or sent.route != Route.PACKET or sent.seal.hash != answers.seal:
        cause = "It answers a packet that this book's journal does not have."
        fix = "If the packet was made on another machine, bring its .vellum/ folder here first."
    elif sent.subject != subject.id:
        cause, fix = f"It answers a packet for {sent.subject}.", f"Record it as `{sent.subject}`."
    elif _is_anothers(ReadHistory(book, subject), sent, reader):
        cause, fix = f"It answers a packet made for {sent.reader}.", "Record it under that name."
    else:
        return sent
    raise VellumError(cause, fix, file=answers.file)


def _is_anothers(history: ReadHistory, sent: recording.Dispatch, reader: str) -> bool:
    """A packet may be passed on to someone new, but a slip must not replace someone's answers."""
    name, made_for = reader_key(reader), reader_key(sent.reader)
    if made_for in ("", name):
        return False
    own = [packet for packet in history.packets() if reader_key(packet.reader) == name]
    own += [answer.dispatch for answer in history.answers if reader_key(answer.reader) == name]
    return "reread" in sent.details or any(reader_key(p.reader) != made_for for p in own)


def _after_recording(
    change: Change, subject: Subject, recorded: list[recording.Completion]
) -> Outcome:
    read, last = write_report(change, subject), recorded[-1]
    message = f"Recorded {last.verdict} from {last.reader}."
    if last not in read.completions or read.binding == STALE:
        older = read.history.binding_of(reading_of(last)) == STALE
        message += " It is about an older text." if older else " A newer verdict stands."
    if len(read.completions) > 1:
        message += f" With {read.reader} together, the verdict is {read.verdict}."
    return verdict_outcome(message, change, read)


def verdict_outcome(message: str, change: Change, read: Read) -> Outcome:
    check = read_check(read)
    return Outcome(message, change.written, check.findings, check.passed)


def run_reader(root: Path, subject: Subject, reader: Reader, supervision: Supervision) -> Outcome:
    with changing(root) as change:
        sent, contents = send(change, subject, Route.COMMAND, reader.name)

    def read_receipt(said: str) -> recording.Receipt:
        return reply.receipt_for(said, reply.model_assessment(said, subject), subject)

    prompt = plain.prompt(contents)
    receipt = run_review(root, layout.STREAM, sent, reader, prompt, read_receipt, supervision)
    with changing(root) as change:
        recorder = Recorder(change, layout.STREAM)
        recording.complete(recorder, sent, receipt, known_by=KnownBy.WITNESSED, reader=reader.name)
        message = f"{sentence_case(subject.name)}, by {reader.name}: {receipt.verdict}."
        return verdict_outcome(message, change, write_report(change, subject))


def run_due(root: Path, reader: Reader, supervision: Supervision) -> Outcome:
    """Read every pivotal chapter that needs it. An unchanged LOST one needs revising instead."""
    outcomes = []
    for read in all_reads(Book.at(root))[:-1]:
        check, chapters = read_check(read), read.subject.chapters(read.book)
        if not read.required or check.passed or not any(c.has_prose for c in chapters):
            continue
        if all(finding.technique == "read-verdict" for finding in check.failures):
            message = f"Chapter {read.subject.chapter} is as it was when its reader was LOST."
            outcomes.append(Outcome(message, (), check.failures, ok=False))
        else:
            outcomes.append(run_reader(root, read.subject, reader, supervision))
    return Outcome(
        "\n".join(outcome.message for outcome in outcomes) or "No blind read is due.",
        tuple(path for outcome in outcomes for path in outcome.written),
        tuple(finding for outcome in outcomes for finding in outcome.findings),
        all(outcome.ok for outcome in outcomes),
    )
