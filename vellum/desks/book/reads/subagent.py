"""A read by an agent host's subagent: the packet, the checks on its prompt, and its reply."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.core.wording import sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads import reply
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.sealed import is_present
from vellum.desks.book.reads.sending import send, verdict_outcome
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.writer import write_report
from vellum.review import recording
from vellum.review.packets import leave_packet, packet_path
from vellum.review.recording import KnownBy, Route
from vellum.review.transcript import last_statement_in_file

_QUOTED_WORDS = 6
_PLAN_FOLDER = re.compile(r"(?<![\w.-])(?:kb|work|state)[/\\][\w./\\-]*", re.IGNORECASE)


def subject_of(sent: recording.Dispatch) -> Subject:
    return BETA if sent.subject == BETA.id else Subject(int(sent.subject.split()[1]))


def prompt_for(root: Path, sent: recording.Dispatch) -> str:
    return (
        f"You are a {subject_of(sent).kind} reader. Read the whole of this file, and no other:\n\n"
        f"{(root / packet_path(sent.id)).as_posix()}\n\n"
        f"Then reply as its last lines ask.\n\nDispatch: {sent.id}"
    )


def dispatch(root: Path, subject: Subject) -> recording.Dispatch:
    """Seal the text as it stands, and put it in a packet for a subagent."""
    with changing(root) as change:
        sent, contents = send(change, subject, Route.HOST, subject.role)
        leave_packet(change, sent.id, plain.prompt(contents))
    return sent


def open_dispatches(book: Book) -> list[recording.Dispatch]:
    subjects = {
        sent.subject for sent in book.reviews.dispatches.values() if sent.route == Route.HOST
    }
    waiting = (sent for subject in sorted(subjects) for sent in book.reviews.unanswered(subject))
    return [sent for sent in waiting if sent.route == Route.HOST]


def launched(root: Path, agent_type: str, prompt: str) -> recording.Dispatch | None:
    """The dispatch that a subagent is about to serve. Raises if its verdict could not count."""
    book = Book.at(root)
    named = [
        s for s in book.reviews.dispatches.values() if s.route == Route.HOST and s.id in prompt
    ]
    is_reader = agent_type in (BETA.role, Subject(0).role)
    if not named and not is_reader:
        return None
    again = "Run `vellum read dispatch {}`, and pass on the prompt that it prints."
    if not named and agent_type == BETA.role:
        with changing(root) as change:  # It may read the manuscript itself.
            return send(change, BETA, Route.HOST, BETA.role)[0]
    if len(named) != 1:
        raise VellumError("A reader's prompt must name one dispatch.", again.format("blind N"))
    [sent] = named
    subject = subject_of(sent)
    if is_reader and agent_type != sent.role:
        raise VellumError(f"That prompt is for the {sent.role}.", f"Give it to the {sent.role}.")
    if sent not in book.reviews.unanswered(sent.subject):
        raise VellumError("That dispatch has been answered.", again.format(subject.id))
    if not is_present(book, subject, sent.seal):
        raise VellumError("The text has changed since that dispatch.", again.format(subject.id))
    for leak in _leaks(book, sent, prompt):
        raise VellumError(
            f"The prompt for {subject.name} {leak}.",
            "Pass on the prompt that `vellum read dispatch` printed, adding nothing.",
        )
    return sent


def _leaks(book: Book, sent: recording.Dispatch, prompt: str) -> Iterator[str]:
    subject, root = subject_of(sent), book.files.root
    # Only what was added counts, and the project itself may lie in a folder called work/.
    for given in (*prompt_for(root, sent).split("\n\n"), f"{root.as_posix()}/", str(root)):
        prompt = prompt.replace(given, " ")
    if subject.verdicts[0] in prompt and subject.verdicts[-1] not in prompt:
        yield "suggests the verdict"
    if subject.is_beta:
        return
    if place := _PLAN_FOLDER.search(prompt):
        yield f"points to {place[0].rstrip('.')}, but the reader must not see the plan"
    said = f" {' '.join(_words(prompt))} "
    for outline in book.outlines.values():
        own = outline.number == subject.chapter
        lines = [*outline.document.body.split("\n"), *outline.verbatim]
        if any(f" {run} " in said for line in lines for run in _runs(line, 3 if own else 6)):
            yield f"quotes {outline.file}, but the reader must not see the plan"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _runs(line: str, fewest: int) -> Iterator[str]:
    """The runs of words in a line of an outline that would give it away."""
    words = _words(re.sub(r"(?i)^\s*\d+[.)]|\bquota\b.*", "", line))
    if len(words) >= fewest:
        for start in range(max(len(words) - _QUOTED_WORDS, 0) + 1):
            yield " ".join(words[start : start + _QUOTED_WORDS])


def replied(
    root: Path, dispatch_id: str, replies: Sequence[str], transcript: str, *, last: bool
) -> Outcome | None:
    """Journal the first reply that gives a verdict. None if there is none, but more may come."""
    with changing(root) as change:
        sent = Book(change.files).reviews.dispatches.get(dispatch_id)
        if sent is None:
            return Outcome("The reader's dispatch is no longer in the journal.", ok=False)
        subject, recorder = subject_of(sent), Recorder(change, layout.STREAM)
        try:
            receipt = _receipt(subject, replies or [_from_transcript(subject, transcript)])
        except VellumError as problem:
            if not last:
                return None
            recording.fail(recorder, sent, problem.cause, "".join(replies[:1]))
            again = f"`vellum read dispatch {subject.id}` starts another."
            outcome = Outcome(f"{problem.cause} Nothing counts as read. {again}", ok=False)
        else:
            recording.complete(
                recorder, sent, receipt, known_by=KnownBy.WITNESSED, reader=sent.role
            )
            read = write_report(change, subject)
            message = f"{sentence_case(subject.name)}: {receipt.verdict}, recorded in {read.file}."
            outcome = verdict_outcome(message, change, read)
    with suppress(OSError):
        (root / packet_path(sent.id)).unlink()
    return outcome


def _receipt(subject: Subject, replies: Sequence[str]) -> recording.Receipt:
    first, *others = replies
    try:
        return reply.receipt_for(first, reply.model_assessment(first, subject), subject)
    except VellumError:
        if not others:
            raise
    return _receipt(subject, others)


def _from_transcript(subject: Subject, transcript: str) -> str:
    path = Path(transcript).expanduser()
    statement = last_statement_in_file(path, subject.verdicts) if path.is_file() else None
    return statement.reply if statement else ""
