"""The notes in files that vellum did not write: critics' findings, cold reads and reports."""

import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename, splitext

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.formats.document import Document, parse_document
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.text.decoding import Text
from vellum.core.wording import as_typed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.cold_read import Issue, every_cold_read, issues_in, load_cold_read
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.entry import Entry, identity_of
from vellum.desks.book.notes.free_text import pieces_of, quotes_in
from vellum.desks.book.notes.from_reads import entry_of, pages_by_id, put_down_pieces
from vellum.desks.book.notes.note import FINDING, ISSUE, Status
from vellum.desks.book.notes.note_rules import still_standing
from vellum.desks.book.reads.assessment import assess
from vellum.desks.book.reads.events import ReportReplaced
from vellum.desks.book.reads.legend import NO_LABELS
from vellum.desks.book.reads.remarks import Remark
from vellum.desks.book.reads.report import load_report, subject_of
from vellum.desks.book.reads.voices import answers_of

_FENCED_JSON = regex(r"(?ms)^\s*(`{3,}|~{3,})\w*\n\s*[\[{].*?^\s*\1")
_CHAPTER_AND_LINE = regex(r"(?i)(?:ch[a-z]*\W*)?(\d{1,4})(?::(\d{1,7}))?(?:[-–]\d+)?")


def entries_of_files(book: Book) -> tuple[list[Entry], list[UnreadableError]]:
    """Every note in such files, and what could not be read in them."""
    entries = list(_of_reports(book))
    problems: list[UnreadableError] = []
    for path in critique_paths(book.files):
        critique = book.files.load(path, load_critique)
        entries += (_of_finding(book, path, finding) for finding in critique.findings)
        problems += critique.problems
    latest = load_cold_read(book.files)
    for document in every_cold_read(book.files):
        if document.problem:
            problems.append(document.problem)
        shutting = latest.open_issues if latest and latest.document.file == document.file else ()
        entries += (_of_issue(book, issue, issue in shutting) for issue in issues_in(document))
    return entries, problems


def _page_of(book: Book, chapter: int | None) -> int | None:
    return None if chapter is None else answers_of(book).texts.present.page_of(chapter)


def _without_numbers(text: str) -> str:
    """A renumbering rewrites the chapters that these files name, and must change no note's id."""
    return re.sub(r"\d+", "", text)


def _of_finding(book: Book, path: str, finding: Finding) -> Entry:
    where = finding.location
    pages = answers_of(book).texts.present.pages
    page = None if f"{layout.OUTLINES}/" in where.file else _page_of(book, finding.scope)
    if page is None:
        page = next((at for at, each in enumerate(pages) if each.file == where.file), None)
    is_on_another_file = page is None and not layout.number_in_name(basename(where.file))
    dismissal = book.dismissals.covering(finding)
    shuts = finding.severity is Severity.BLOCKER and not dismissal
    blocker = ""
    if shuts and any(still_standing(book, [finding])):
        dismiss = f"`vellum dismiss {as_typed(finding.key)} --reason TEXT`"
        blocker = f"Revise the words that it quotes, or run {dismiss}."
    text = "\n".join(filter(None, (finding.issue, finding.fix)))
    return Entry(
        identity_of(FINDING, finding.technique, where.quote, _without_numbers(finding.issue)),
        reader=f"{finding.audit} critic",
        remark=Remark(FINDING, text, where.quote),
        source=path,
        page=page,
        line=where.line,
        file=where.file if is_on_another_file or layout.OUTLINES in where.file else "",
        settled=(Status.DECLINED, dismissal.reason) if dismissal else None,
        blocker=blocker,
    )


def _of_issue(book: Book, issue: Issue, shuts: bool) -> Entry:
    places = (_CHAPTER_AND_LINE.fullmatch(cell) for cell in issue.cells)
    place = next(filter(None, places), None)
    quoted = next((cell for cell in issue.cells if quotes_in(cell) == (cell[1:-1].strip(),)), "")
    said = " | ".join(cell for cell in issue.cells if cell not in (quoted, place and place[0]))
    settled = None
    if issue.triage:
        word, reason = issue.triage
        settled = (Status.DONE, "") if word == "fixed" else (Status.DECLINED, reason or word)
    triage = f"Add the line `{issue.id} | triage | fixed | what you did` to {issue.location.file}."
    return Entry(
        identity_of(issue.location.file, issue.id, quoted or _without_numbers(said)),
        reader="cold read",
        remark=Remark(ISSUE, f"{issue.id} | {said}", quoted[1:-1]),
        source=issue.location.file,
        page=_page_of(book, int(place[1])) if place else None,
        line=int(place[2]) if place and place[2] else None,
        other_quotes=quotes_in(said),
        settled=settled,
        blocker=triage if shuts else "",
    )


def _of_reports(book: Book) -> Iterator[Entry]:
    """The notes in reports from elsewhere, also in those that one of vellum's has replaced."""
    present = answers_of(book).texts.present
    pages = pages_by_id(present, list(book.chapters))
    for document in _reports(book):
        subject = subject_of(basename(document.file))
        if subject is None or "run-id" in document.fields:  # Its notes are the journal's.
            continue
        said = assess(document, subject)
        like = Entry(
            identity=subject.role,
            reader=subject.role,
            remark=Remark(),
            source=splitext(basename(document.file))[0],
            page=_page_of(book, subject.chapter),
        )
        notes = pieces_of(_FENCED_JSON.sub("", said.notes), NO_LABELS)
        for piece in (*put_down_pieces(said, subject), *notes):
            entry = entry_of(piece, like, pages if subject.is_beta else {})
            yield entry._replace(identity=_without_numbers(entry.identity))


def _reports(book: Book) -> Iterator[Document]:
    for paths in answers_of(book).report_paths.values():
        yield from (book.files.load(path, load_report).document for path in paths)
    for replaced in book.reviews.journal.read(ReportReplaced):
        with suppress(VellumError):  # What was replaced need not have been a report at all.
            text = objects.fetch_text(book.files, replaced.kept)
            if "\nrun_id:" not in text:
                yield parse_document(Text(text), replaced.file)
