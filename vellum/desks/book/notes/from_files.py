"""The notes in files that vellum did not write: critics' findings, cold reads and reports."""

import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.formats.document import Document, parse_document
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.text.decoding import Text
from vellum.core.wording import as_typed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.cold_read import Issue, issues_in, load_cold_read
from vellum.desks.book.notes.critics import critique_in
from vellum.desks.book.notes.entry import Entry, identity_of
from vellum.desks.book.notes.events import NotesFileKept, notes_journal
from vellum.desks.book.notes.free_text import pieces_of, quotes_in
from vellum.desks.book.notes.from_reads import entry_of, pages_by_id, put_down_pieces
from vellum.desks.book.notes.keeping import files_of_notes
from vellum.desks.book.notes.looks import LENSES
from vellum.desks.book.notes.note import FINDING, ISSUE, Place, Status
from vellum.desks.book.notes.note_rules import still_standing, triage_command
from vellum.desks.book.notes.progress import findings_file
from vellum.desks.book.reads.assessment import assess
from vellum.desks.book.reads.events import ReportReplaced
from vellum.desks.book.reads.legend import NO_LABELS
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.remarks import Remark
from vellum.desks.book.reads.report import subject_of
from vellum.desks.book.reads.sealed import Sealed
from vellum.desks.book.reads.voices import answers_of
from vellum.review.seal import Seal

_FENCED_JSON = regex(r"(?ms)^[ ]*(`{3,}|~{3,})\w*\n\s*[\[{].*?^[ ]*\1")
_CHAPTER_AND_LINE = regex(r"(?i)(?:ch[a-z]*\W*)?(\d{1,4})(?::(\d{1,7}))?(?:[-–]\d+)?")


def entries_of_files(book: Book) -> tuple[list[Entry], list[UnreadableError]]:
    """Every note that such files hold or once held, and what could not be read in them."""
    entries: dict[str, Entry] = {}
    for copy in _kept_copies(book):
        for entry in copy.entries():
            first = entries.get(entry.identity, entry)
            entries[entry.identity] = first._replace(
                settled=entry.settled,
                blocker="",
                severity=entry.severity,
                is_praise=entry.is_praise,
            )
    problems: list[UnreadableError] = []
    for document in files_of_notes(book.files):
        file = _File(book, document)
        for entry in file.entries():
            # The first copy has the text as it was nearest to when the note was made.
            first = entries.get(entry.identity, entry)
            entries[entry.identity] = entry._replace(
                text=first.text, page=first.page, passage=first.passage
            )
        problems += file.problems
    return list(entries.values()), problems


def _kept_copies(book: Book) -> Iterator["_File"]:
    for kept in notes_journal(book).read(NotesFileKept):
        with suppress(UnreadableError):  # The file itself may still be there.
            document = Document(kept.file, body=objects.fetch_text(book.files, kept.kept))
            text = answers_of(book).texts.load(Sealed(Seal(()), kept.text))
            lines = list(map(int, objects.fetch_text(book.files, kept.lines).split()))
            yield _File(book, document, _Then(text, kept.chapters, lines) if text else None)
    for replaced in book.reviews.journal.read(ReportReplaced):
        with suppress(UnreadableError):
            body = objects.fetch_text(book.files, replaced.kept)
            yield _File(book, Document(replaced.file, body=body))


def _without_numbers(text: str) -> str:
    """A renumbering rewrites the chapters that these files name, and must change no note's id."""
    return re.sub(r"(?i)(\bch[a-z]*\W*)\d+", r"\1", text)


def finding_identity(finding: Finding) -> str:
    said = _without_numbers(finding.issue)
    return identity_of(FINDING, finding.technique, finding.location.quote, said)


def issue_identity(issue: Issue) -> str:
    return identity_of(issue.location.file, issue.id, issue.grade, _quoted_cell(issue))


def _quoted_cell(issue: Issue) -> str:
    return next((c for c in issue.cells if quotes_in(c) == (c[1:-1].strip(),)), "")


class _Then(NamedTuple):
    """The book at the time of a file."""

    text: BookText
    chapters: list[int]
    lines: list[int]
    """The line of each passage."""


def _now(book: Book) -> _Then:
    present = answers_of(book).texts.present
    return _Then(present, list(book.chapters), [passage.line for passage in present.passages])


class _File:
    """One version of one such file."""

    def __init__(self, book: Book, document: Document, then: _Then | None = None) -> None:
        self._book, self._document = book, document
        self._then = then or book.remembered(_now)
        self._pages = pages_by_id(self._then.text, self._then.chapters)
        text = then.text if then else None
        self._like = Entry("", "", Remark(), document.file, text=text, had_the_text=False)
        self.problems = [document.problem] if document.problem else []

    def entries(self) -> Iterator[Entry]:
        if self._document.problem:
            return
        if self._document.file.startswith(layout.COLD_READS):
            latest = load_cold_read(self._book.files)
            shutting = set(latest.open_issues if latest else ())
            yield from (self._issue(each, each in shutting) for each in issues_in(self._document))
            return
        critique = critique_in(self._document)
        self.problems += critique.problems
        yield from map(self._finding, critique.findings)
        yield from self._report()

    def _page_of(self, chapter: int | None) -> int | None:
        return None if chapter is None else self._pages.get(layout.chapter_id(chapter))

    def _passage_at(self, chapter: int | None, line: int) -> int | None:
        """The paragraph that holds a line of a chapter."""
        page, (text, _, lines) = self._page_of(chapter), self._then
        own = [] if page is None else [at for at in text.by_page[page] if at in text.prose]
        return max((at for at in own if lines[at] <= line), key=lines.__getitem__, default=None)

    def _finding(self, finding: Finding) -> Entry:
        where = finding.location
        is_on_a_chapter = finding.scope is not None and f"{layout.OUTLINES}/" not in where.file
        is_on_a_page = is_on_a_chapter or any(
            p.document.file == where.file for p in self._book.pages
        )
        dismissal = self._book.dismissals.covering(finding)
        shuts = finding.severity is Severity.BLOCKER and not dismissal
        blocker = ""
        if shuts and any(still_standing(self._book, [finding])):
            dismiss = f"`vellum dismiss {as_typed(finding.key)} --reason TEXT`"
            is_handed_in = self._document.file in map(findings_file, LENSES)
            again = "or mend their paragraph and have the critic look again, " * is_handed_in
            blocker = f"Revise the words that it quotes, {again}or run {dismiss}."
        return self._like._replace(
            identity=finding_identity(finding),
            reader=f"{finding.audit} critic",
            remark=Remark(FINDING, f"{finding.issue}\n{finding.fix}".strip(), where.quote),
            page=self._page_of(finding.scope),
            passage=self._passage_at(finding.scope, where.line),
            outside=None if is_on_a_page else Place(file=where.file, line=where.line),
            settled=(Status.DECLINED, dismissal.reason) if dismissal else None,
            blocker=blocker,
            severity=str(finding.severity),
            # Only the critic's brief keeps `note` for what works. Elsewhere it is a mere remark.
            is_praise=finding.severity is Severity.NOTE
            and self._document.file == findings_file("critic"),
        )

    def _issue(self, issue: Issue, shuts: bool) -> Entry:
        place = next(filter(None, map(_CHAPTER_AND_LINE.fullmatch, issue.cells)), None)
        quoted = _quoted_cell(issue)
        said = " | ".join(cell for cell in issue.cells if cell not in (quoted, place and place[0]))
        settled = None
        if issue.triage:
            word, reason = issue.triage
            settled = (Status.DONE, "") if word == "fixed" else (Status.DECLINED, reason or word)
        return self._like._replace(
            identity=issue_identity(issue),
            reader="cold read",
            remark=Remark(ISSUE, f"{issue.id} | {said}", quoted[1:-1]),
            page=self._page_of(int(place[1])) if place else None,
            passage=self._passage_at(int(place[1]), int(place[2] or 0)) if place else None,
            other_quotes=quotes_in(said),
            settled=settled,
            severity=issue.grade.lower(),
            blocker=f"Mend it, then run {triage_command(issue)}." if shuts else "",
        )

    def _report(self) -> Iterator[Entry]:
        """The notes of a blind or beta report, unless vellum wrote it from the journal."""
        subject = subject_of(basename(self._document.file))
        if subject is None:
            return
        try:
            document = parse_document(Text(self._document.body), self._document.file)
        except VellumError:  # The read's own gate says what is wrong with its fields.
            document = self._document
        if "run-id" in document.fields:
            return
        said = assess(document, subject)
        page = self._page_of(subject.chapter)
        like = self._like._replace(identity=subject.role, reader=subject.role, page=page)
        notes = pieces_of(_FENCED_JSON.sub("", said.notes), NO_LABELS)
        for piece in (*put_down_pieces(said, subject), *notes):
            entry = entry_of(piece, like, self._pages if subject.is_beta else {})
            yield entry._replace(identity=_without_numbers(entry.identity))
