"""A blind or beta read, as the review protocol sees it."""

import re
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
from vellum.desks.book.reads.due import Due, since_due
from vellum.desks.book.reads.events import questions_of
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.fitness import refuse_unfit
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.leaks import leak_in
from vellum.desks.book.reads.legend import Legend, printed_chapters
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.contents import Contents, gather
from vellum.desks.book.reads.packet.gap_excerpts import (
    files_drawn_on,
    gather_due,
    without_leaving_off,
)
from vellum.desks.book.reads.places import chapters_named, place_and_reason
from vellum.desks.book.reads.recorded import what_stands, what_they_said
from vellum.desks.book.reads.reply import kept_assessment, model_assessment, receipt_for
from vellum.desks.book.reads.sealed import sealed_by, sealed_material
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import answers_of
from vellum.desks.book.reads.writer import write_report
from vellum.review.packets import packet_instructions
from vellum.review.protocol import Material, Review, Shown
from vellum.review.recording import Completion, Dispatch, Receipt, Route


class BookReview(Review):
    """The book's side of the review protocol, for one read."""

    stream = layout.STREAM
    no_reply = "Nothing counts as read."

    def __init__(
        self, book: Book, read_of: Subject, *, since: bool = False, questions: Sequence[str] = ()
    ) -> None:
        """With `since`, a returning beta reader is given only what has changed.

        `questions` are the author's own, for a person's packet.
        """
        self.book = book
        self.read_of = read_of
        self._since = since
        self._questions = questions
        self._due: dict[str, Due | None] = {}
        self.root = book.files.root
        self.recorded = book.reviews
        self.subject = read_of.id
        self.role = read_of.role
        self.verdicts = read_of.verdicts
        self.dispatch_command = f"`vellum read dispatch {read_of.typed_in(book)}`"
        self.run_command = f"`vellum read run {read_of.typed_in(book)}`"

    @contextmanager
    def reopened(self) -> Iterator[tuple[Change, Self]]:
        with changing(self.root) as change:
            yield change, type(self)(Book(change.files), self.read_of)

    def find_due(self, reader: str) -> Due | None:
        """What this reader is to be shown, or None for the whole text. Raises if nothing is."""
        return without_leaving_off(since_due(self.book, reader)) if self._since else None

    def due(self, reader: str) -> Due | None:
        if reader not in self._due:
            self._due[reader] = self.find_due(reader)
        return self._due[reader]

    def material(self, change: Change, reader: str, shown: Shown | None) -> Material:
        # A damaged journal or file is the likelier cause, if nothing seems to be due.
        refuse_unfit(self.book, self.read_of, only=())
        due = self.due(reader)
        refuse_unfit(self.book, self.read_of, files_drawn_on(due) if due else None)
        sealed = due.material(change) if due else sealed_material(change, self.book, self.read_of)
        details = dict(sealed.details)
        if self.read_of.chapter is None and self.book.printed.differ:
            details["printed"] = [list(chapter) for chapter in printed_chapters(self.book)]
        if self._questions:
            details["questions"] = list(self._questions)
        return sealed._replace(details=details)

    def contents(self, sent: Dispatch) -> Contents:
        """What a packet holds, in whichever form it goes out."""
        due = self.due(sent.reader)
        contents = gather_due(due, self.read_of) if due else gather(self.book, self.read_of)
        return contents._replace(legend=Legend.of(sent), questions=questions_of(sent))

    def text(self, sent: Dispatch) -> str:
        return plain.prompt(self.contents(sent))

    def read_reply(self, sent: Dispatch, reply: str) -> Receipt:
        found = model_assessment(reply, self.read_of, Legend.of(sent))
        return receipt_for(reply, found, self.read_of)

    def write_report(self, change: Change, done: Completion, reply: str) -> None:
        self._read = read = write_report(change, self.read_of)
        self._said = kept_assessment(read.book.files, done, self.read_of)

    def outcome(self, filed: Sequence[Completion], written: Sequence[str]) -> Outcome:
        read = self._read
        last = filed[-1]
        name = sentence_case(read.name)
        if last.dispatch.route is Route.PACKET:
            return self.as_it_stands(what_they_said(read, last, self._said), written)
        counts = any(each.run_id == last.run_id for each in read.completions)
        if last.dispatch.route is Route.HOST and counts:
            message = f"{name}: {last.verdict}, recorded in {read.file}."
        else:
            message = f"{name}, by {last.reader}: {last.verdict}."
        if not counts:
            return self.as_it_stands(f"{message} That does not replace what was said.", written)
        return verdict_outcome(message, written, read)

    def as_it_stands(self, message: str, written: Sequence[str]) -> Outcome:
        """An outcome that goes on to say what stands, once the report has been written."""
        stands = " ".join(what_stands(self._read))
        return verdict_outcome(f"{message}\n{stands}", written, self._read)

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
        texts = answers_of(self.book).texts
        sealed = sealed_by(sent)
        if not sealed.listing:  # A released version sealed only the chapters.
            return texts.is_present(self.read_of, sent.seal)
        return texts.is_unchanged(self.read_of, sealed)

    def prompt_fault(self, sent: Dispatch, prompt: str) -> str:
        # Only what was added counts, and the project itself may lie in a folder called work/.
        root = self.root
        for given in (*self.prompt(sent).split("\n\n"), f"{root.as_posix()}/", str(root)):
            prompt = prompt.replace(given, " ")
        return self.hint_in(prompt)

    def hint_in(self, words: str) -> str:
        if re.search(rf"\b{self.verdicts[0]}", words) and self.verdicts[-1] not in words:
            return "suggests the verdict"
        if self.read_of.chapter is None:
            return ""
        return leak_in(words, self.book, self.read_of.chapter)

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


def verdict_outcome(message: str, written: Sequence[str], read: Read) -> Outcome:
    """An outcome with this message, which is ok only if the read now holds."""
    check = read_check(read)
    return Outcome(message, tuple(written), check.findings, check.passed)
