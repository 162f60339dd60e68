"""Getting a read: from a person, from a command, or from a subagent."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.change import changing
from vellum.core.wording import as_typed, sentence_case, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.awaiting import known_readers
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import reader_key
from vellum.desks.book.reads.near_names import near_miss
from vellum.desks.book.reads.own_questions import questions_for
from vellum.desks.book.reads.packet.kind import WEB_PAGE, PacketKind
from vellum.desks.book.reads.packet.page import length_of
from vellum.desks.book.reads.reviewing import review_on
from vellum.desks.book.reads.subject import Subject
from vellum.review.launch import dispatch_packet
from vellum.review.panel import Panel
from vellum.review.protocol import send
from vellum.review.recording import Dispatch, Route
from vellum.review.runner import Supervision


def issue_packet(
    root: Path,
    subject: Subject,
    reader: str = "",
    *,
    out: Path | None = None,
    since: bool = False,
    questions: Sequence[str] = (),
    kind: PacketKind = WEB_PAGE,
) -> tuple[Outcome, int]:
    """Seals the text, and writes a person's packet.

    Returns how many words it holds, too.
    """
    reader = " ".join(reader.split())
    folder = layout.output_folder(root, out, layout.PACKETS)
    with changing(root) as change:
        book = Book(change.files)
        asked = questions_for(book, subject, questions)
        review = review_on(book, subject, since=since, questions=asked)
        sent = send(change, review, Route.PACKET, reader)
        contents = review.contents(sent)
        # The id keeps a later packet from replacing a form that someone has filled in.
        name = "-".join(filter(None, (subject.stem, slug(reader)[:40], _short_id(book, sent))))
        for file, data in kind.write(change, contents, sent, name).items():
            change.create(f"{folder}/{file}", data)
    typed = subject.typed_in(review.book)
    message = (
        f"Send {name}.{kind.name} to {reader or 'your reader'} "
        f"({', '.join(length_of(contents))}). When {kind.answer} comes back, run "
        f"`vellum read record {typed} --reader {as_typed(reader or 'NAME')} FILE`.\n{kind.advice}"
    )
    known = known_readers(review.book)
    is_new = reader_key(reader) not in map(reader_key, known)
    if reader and is_new and (meant := near_miss(reader, known)):
        rename = f"`vellum reader rename {as_typed(reader)} {as_typed(meant)}`"
        message += f"\n{reader} is a new reader. If you meant {meant}, run {rename}."
    return Outcome(message, change.written), contents.words


def _short_id(book: Book, sent: Dispatch) -> str:
    """The start of a dispatch's id: four characters, or as many as tell it from every other."""
    others = book.reviews.dispatches.keys() - {sent.id}
    starts = (sent.id[:length] for length in range(4, len(sent.id)))
    unique = (start for start in starts if not any(other.startswith(start) for other in others))
    return next(unique, sent.id)


def dispatch(root: Path, subject: Subject) -> tuple[Dispatch, str]:
    """Makes a subagent's packet. Returns the dispatch and the prompt."""
    with changing(root) as change:
        review = review_on(Book(change.files), subject)
        sent = dispatch_packet(change, review, subject.role)
    return sent, review.prompt(sent)


def run_reader(root: Path, subject: Subject, reader: Reader, supervision: Supervision) -> Outcome:
    """Runs a reader command on the subject, and records its reply."""
    panel = Panel(reader, supervision)
    with changing(root) as change:
        panel.add(change, review_on(Book(change.files), subject))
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
        # A LOST stands for its round, so a small edit is no reason to pay for another read.
        stands = read.live_round and read.completions and read.verdict == "LOST"
        if stands or all(finding.technique == "read-verdict" for finding in check.failures):
            name = sentence_case(chapters[0].name)
            message = f"{name} has not been revised since its reader was LOST."
            outcomes.append(Outcome(message, (), check.failures, ok=False))
        else:
            outcomes.append(run_reader(root, read.subject, reader, supervision))
    return Outcome(
        "\n".join(outcome.message for outcome in outcomes) or "No blind read is due.",
        tuple(path for outcome in outcomes for path in outcome.written),
        tuple(finding for outcome in outcomes for finding in outcome.findings),
        all(outcome.ok for outcome in outcomes),
    )
