"""Outlines and chapters: starting them, and moving them through the gates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT
from vellum.desks.book.reads.rules import read_waived
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.writing.accepted_copies import end_count


def _chapters_are(book: Book, numbers: Sequence[int]) -> str:
    """The opening of a message, such as `Chapters 1 and 2 are`."""
    if len(numbers) == 1:
        return f"{sentence_case(book.chapter_name(numbers[0]))} is"
    if book.printed.differ:
        return f"{sentence_case(book.printed.names(numbers))} are"
    return f"Chapters {listed(numbers)} are" if len(numbers) < 6 else f"{len(numbers)} chapters are"


def new_outline(root: Path, number: int | None = None, title: str = "") -> Outcome:
    """Writes an empty, unapproved outline. With no number, it follows the last outline."""
    with changing(root) as change:
        book = Book(change.files)
        number = max((0, *book.outlines)) + 1 if number is None else number
        if number in book.outlines:
            raise VellumError("It already exists.", "Edit it.", file=book.outlines[number].file)
        _start_outline(change, book, number, title, pivotal=False)
    message = f"Write the beats, then run `vellum outline approve {book.printed.argument(number)}`."
    return Outcome(message, change.written)


def _start_outline(change: Change, book: Book, number: int, title: str, *, pivotal: bool) -> None:
    chapter = book.chapters.get(number)
    target = book.word_target(chapter) if chapter else book.default_word_target
    fields = {
        "chapter": number,
        "title": title or (chapter.title if chapter else ""),
        "approved": False,
        "pivotal": pivotal,
        "word-target": target or "none",
        "verbatim": [],
    }
    body = "\n## Beats\n\n<!-- One a line, such as: 1. She finds the letter — quota 800 -->\n"
    change.create(layout.outline_path(number), new_document(fields, body))


def approve_outlines(root: Path, numbers: Sequence[int]) -> Outcome:
    """Approves all of these outlines, or none if one has not been filled in."""
    with changing(root) as change:
        book = Book(change.files)
        for number in numbers:
            if not book.outlines[number].approved:
                _require_a_plan(book, number)
                set_fields(change, book.outlines[number].file, {"approved": True})
    return Outcome(f"{_chapters_are(book, numbers)} approved in outline.", change.written)


def _require_a_plan(book: Book, number: int) -> None:
    """Raises if an outline is still the empty form, unless its chapter is written already."""
    from vellum.core.formats.sections import has_words, lines_of

    outline, chapter = book.outlines[number], book.chapters.get(number)
    if outline.document.problem or (chapter and chapter.has_prose):
        return
    # A heading of the person's own is a plan, however short.
    lines = [line for line in lines_of(outline.document.body) if line.text != "Beats"]
    if not has_words([line._replace(heading=0) for line in lines]):
        cause = "This outline has not been filled in, so nothing was approved."
        raise VellumError(cause, "Write at least one line under `## Beats`.", file=outline.file)


def mark_pivotal(root: Path, numbers: Sequence[int], *, pivotal: bool = True) -> Outcome:
    """Sets or clears `pivotal`. A chapter with no outline gets an unapproved one to hold it."""
    with changing(root) as change:
        book = Book(change.files)
        for number in numbers:
            outline, chapter = book.outlines.get(number), book.chapters.get(number)
            if outline is None and pivotal:
                _start_outline(change, book, number, "", pivotal=True)
            elif outline and (outline.pivotal != pivotal or outline.document.problem):
                set_fields(change, outline.file, {"pivotal": pivotal})
            if chapter and chapter.pivotal and not pivotal:
                set_fields(change, chapter.file, {"pivotal": False})
        reads = (r for r in Readiness(Book(change.view())).reads if r.subject.chapter in numbers)
        waived = tuple(finding for read in reads for finding in read_waived(read))
    meaning = "pivotal, and must be read blind" if pivotal else "not pivotal"
    return Outcome(f"{_chapters_are(book, numbers)} {meaning}.", change.written, waived)


def new_chapters(root: Path, numbers: Sequence[int] = (), title: str = "") -> Outcome:
    """Writes chapter stubs, or with no number the next chapter's.

    A stub holds no prose, and so needs no outline.
    """
    with changing(root) as change:
        book = Book(change.files)
        numbers = numbers or [max((0, *book.chapters)) + 1]
        for number in numbers:
            if number in book.chapters:
                raise VellumError("It already exists.", "Edit it.", file=book.chapters[number].file)
            outline = book.outlines.get(number)
            fields = {
                "title": title or (outline.title if outline else ""),
                **_first_fields(number, "outlined", 0),
            }
            if label := book.printed.label(number):
                fields["label"] = label
            if book.default_word_target is None and not (outline and outline.word_target):
                fields["word-target"] = "none"
            if outline:
                fields["approved-outline"] = outline.file
            change.create(layout.chapter_path(number), new_document(fields, "\n"))
    return Outcome(f"{_chapters_are(book, numbers)} started.", change.written)


def _first_fields(number: int, status: str, words: int) -> dict[str, object]:
    lists = dict.fromkeys(("characters", "mentions", "promises-advanced"), ())
    return {"number": number, "status": status, "pov": OMNISCIENT, **lists, "word-count": words}


def accept(root: Path, numbers: Sequence[int]) -> Outcome:
    return _advance(root, numbers, "accepted")


def finalize(root: Path, numbers: Sequence[int]) -> Outcome:
    return _advance(root, numbers, "final")


def _advance(root: Path, numbers: Sequence[int], status: Literal["accepted", "final"]) -> Outcome:
    """Gives all of the chapters this status if the acceptance gate is open, or else none.

    A final chapter is never moved back to accepted.
    """
    with changing(root) as change:
        book = Book(change.files)
        gate = Readiness(book).acceptance(numbers)
        if not gate.is_open:
            raise RefusedError(f"Nothing was made {status}.", gate)
        for chapter in map(book.chapter, numbers):
            if not chapter.document.has_frontmatter:
                fields = _first_fields(chapter.number, status, chapter.prose.words)
                set_fields(change, chapter.file, fields)
            elif chapter.status not in (status, "final"):
                set_fields(change, chapter.file, {"status": status})
            end_count(change, chapter.number)
        note_reports(change)
        after = Readiness(Book(change.view()))
        if all(after.book.chapters[number].status == "final" for number in numbers):
            found = after.book.dismissals.open_among(after.findings)
            remarks = tuple(finding for finding in found if finding.scope in numbers)
            return Outcome(f"{_chapters_are(book, numbers)} final.", change.written, remarks)
        which = " ".join(map(book.printed.argument, numbers))
        if len(numbers) > 1 and set(numbers) == set(book.chapters):
            which = "--all"
        next_step = f"Put the new facts in the bible, then run `vellum chapter finalize {which}`."
        return Outcome(
            f"{_chapters_are(book, numbers)} accepted. {next_step}", change.written, gate.remarks
        )


def reopen(root: Path, numbers: Sequence[int]) -> Outcome:
    """Sets accepted and final chapters back to `revised`."""
    with changing(root) as change:
        book = Book(change.files)
        for chapter in map(book.chapter, numbers):
            if chapter.is_settled or chapter.document.problem:
                set_fields(change, chapter.file, {"status": "revised"})
    return Outcome(f"{_chapters_are(book, numbers)} open for revision.", change.written)


def write_counts(root: Path, numbers: Sequence[int], *, counts: bool, targets: bool) -> Outcome:
    """Set `word-count`, `word-target` or both to today's lengths."""
    with changing(root) as change:
        for chapter in map(Book(change.files).chapter, numbers):
            words = chapter.prose.words
            if counts and chapter.word_count != words and not chapter.document.problem:
                set_fields(change, chapter.file, {"word-count": words})
            if targets and words and chapter.word_target != words:
                set_fields(change, chapter.file, {"word-target": words})
    return Outcome(f"Updated {counted(len(change.written), 'chapter')}.", change.written)
