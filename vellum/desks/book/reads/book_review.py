"""A blind or beta read, as the review protocol sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.wording import sentence_case
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.reads.answered import person_assessment
from vellum.desks.book.reads.due import since_due
from vellum.desks.book.reads.events import reread_chapters
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.fitness import refuse_unfit
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding, reader_key
from vellum.desks.book.reads.leaks import leak_in
from vellum.desks.book.reads.legend import Legend, printed_chapters
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.contents import Contents, gather
from vellum.desks.book.reads.places import chapters_named, place_and_reason
from vellum.desks.book.reads.reply import model_assessment, receipt_for
from vellum.desks.book.reads.sealed import is_present, sealed_material
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.writer import write_report
from vellum.review.launch import dispatches_named
from vellum.review.packets import packet_instructions
from vellum.review.protocol import Material, Review, Shown
from vellum.review.recording import Completion, Dispatch, Receipt, Route


class BookReview(Review):
    """The book's side of the review protocol, for one blind or beta read."""

    stream = layout.STREAM
    no_reply = "Nothing counts as read."

    def __init__(self, book: Book, read_of: Subject, *, since: bool = False) -> None:
        """With `since`, a returning beta reader is given only what has changed."""
        self.book = book
        self.read_of = read_of
        self._since = since
        self.root = book.files.root
        self.recorded = book.reviews
        self.subject = read_of.id
        self.role = read_of.role
        self.verdicts = read_of.verdicts
        self.dispatch_command = f"`vellum read dispatch {read_of.typed_in(book)}`"

    @contextmanager
    def reopened(self) -> Iterator[tuple[Change, Self]]:
        with changing(self.root) as change:
            yield change, type(self)(Book(change.files), self.read_of)

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        refuse_unfit(self.book, self.read_of)
        if self._since and not self.read_of.is_beta:
            fix = "Use `beta --since --reader NAME`."
            raise VellumError("`--since` is for a returning beta reader.", fix)
        if self._since:
            sealed = since_due(self.book, reader).material(change)
        else:
            sealed = sealed_material(change, self.book, self.read_of)
        details = dict(sealed.details)
        if self.read_of.is_beta and self.book.printed.differ:
            details["printed"] = [list(chapter) for chapter in printed_chapters(self.book)]
        return sealed._replace(details=details)

    def contents(self, sent: Dispatch) -> Contents:
        """What a packet holds, in whichever form it goes out."""
        reread = [self.book.chapter(number) for number in reread_chapters(sent)]
        return gather(self.book, self.read_of, reread)._replace(legend=Legend.of(sent))

    def text(self, sent: Dispatch) -> str:
        return plain.prompt(self.contents(sent))

    def read_reply(self, sent: Dispatch, reply: str) -> Receipt:
        found = model_assessment(reply, self.read_of, Legend.of(sent))
        return receipt_for(reply, found, self.read_of)

    def write_report(self, change: Change, done: Completion, reply: str) -> None:
        self._read = write_report(change, self.read_of)

    def outcome(self, filed: Sequence[Completion], written: Sequence[str]) -> Outcome:
        read = self._read
        last = filed[-1]
        name = sentence_case(read.name)
        if last.dispatch.route is Route.HOST:
            message = f"{name}: {last.verdict}, recorded in {read.file}."
        elif last.dispatch.route is Route.COMMAND:
            message = f"{name}, by {last.reader}: {last.verdict}."
        else:
            message = _recorded_from_person(read, last)
        return verdict_outcome(message, written, read)

    # A model

    def headings(self, sent: Dispatch) -> Sequence[str]:
        if not self.read_of.is_beta:
            return ()
        sections = self.contents(sent).sections.values()
        return [f"## {one_line(section.heading)}" for section in sections]

    def stopped_at(self, sent: Dispatch, receipt: Receipt) -> int | None:
        file = str(model_assessment(receipt.reply, self.read_of, Legend.of(sent)).stopped_at)
        chapters = [part.name for part in sent.seal.parts if part.name.isdigit()]
        return chapters.index(file) if file in chapters else None

    # A subagent

    def prompt(self, sent: Dispatch) -> str:
        instructions = packet_instructions(self.root, sent.id)
        return f"You are a {self.read_of.kind} reader. {instructions}\n\nDispatch: {sent.id}"

    def is_current(self, sent: Dispatch) -> bool:
        return is_present(self.book, self.read_of, sent.seal)

    def prompt_fault(self, sent: Dispatch, prompt: str) -> str:
        # Only what was added counts, and the project itself may lie in a folder called work/.
        root = self.root
        for given in (*self.prompt(sent).split("\n\n"), f"{root.as_posix()}/", str(root)):
            prompt = prompt.replace(given, " ")
        if self.verdicts[0] in prompt and self.verdicts[-1] not in prompt:
            return "suggests the verdict"
        if self.read_of.chapter is None:
            return ""
        return leak_in(prompt, self.book, self.read_of.chapter)

    def harshness(self, receipt: Receipt) -> int:
        return self.verdicts.index(receipt.verdict) if receipt.opens else len(self.verdicts)

    # A person

    def read_answers(self, sent: Dispatch, answers: Shown) -> Receipt:
        legend = Legend.of(sent)
        found = person_assessment(answers.text, answers.file, self.read_of, legend)
        given = {int(part.name) for part in sent.seal.parts}
        for point in found.put_downs:
            if self.read_of.is_beta and given.isdisjoint(chapters_named(point)):
                # A number that the book does not print is kept with the reader's own words.
                typed = place_and_reason(point)[1].strip() if legend.chapters else point
                cause = f"The put-down point “{typed}” names no chapter that the reader had."
                raise VellumError(cause, "Ask the reader, and correct it.", file=answers.file)
        if self.read_of.is_beta and found.ran_out_at not in (None, *given):
            cause = "`ran_out_at` names no chapter that the reader had."
            raise VellumError(cause, "Ask the reader, and correct it.", file=answers.file)
        return receipt_for(answers.text, found, self.read_of)

    def is_repeat(self, earlier: Completion, reader: str) -> bool:
        """Whether answers that match earlier ones are the same answers, handed in again.

        Two people may give the same answers to a packet that was made for no one.
        """
        return bool(earlier.dispatch.reader) or reader_key(earlier.reader) == reader_key(reader)


def review_for(book: Book, agent_type: str, prompt: str) -> BookReview | None:
    """The read that a subagent is being started for, if it is a reader."""
    named = dispatches_named(book.reviews, prompt)
    is_reader = agent_type in (BETA.role, Subject(0).role)
    if named:
        role = named[0].role
        if is_reader and agent_type != role:
            raise VellumError(f"That prompt is for the {role}.", f"Give it to the {role}.")
        return review_of(book, named[0].subject)
    if agent_type == BETA.role:
        fix = "Run `vellum read dispatch beta`, and pass on the prompt that it prints."
        raise VellumError("A beta reader's prompt must name its dispatch.", fix)
    if is_reader:
        fix = "Run `vellum read dispatch blind N`, and pass on the prompt that it prints."
        raise VellumError("A blind reader's prompt must name its dispatch.", fix)
    return None


def review_of(book: Book, subject: str) -> BookReview:
    """The read that the journal files under this subject."""
    return BookReview(book, BETA if subject == BETA.id else Subject(int(subject.split()[1])))


def verdict_outcome(message: str, written: Sequence[str], read: Read) -> Outcome:
    """An outcome with this message, which is ok only if the read now holds."""
    check = read_check(read)
    return Outcome(message, tuple(written), check.findings, check.passed)


def _recorded_from_person(read: Read, last: Completion) -> str:
    message = f"Recorded {last.verdict} from {last.reader}."
    # By id, since a record learns its place in the journal only when it is read back.
    counts = any(done.run_id == last.run_id for done in read.completions)
    if not counts or read.binding is Binding.STALE:
        older = not is_present(read.book, read.subject, last.dispatch.seal)
        message += " It is about an older text." if older else " A newer verdict stands."
    if len(read.completions) > 1:
        message += f" With {read.reader} together, the verdict is {read.verdict}."
    return message
