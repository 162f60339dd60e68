"""What changes a cold read: a sitting, a fresh start, and the triage of an issue."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.document import Document, load_plain
from vellum.core.storage import objects
from vellum.core.storage.change import Change, changing
from vellum.core.storage.journal import Recorder
from vellum.core.system import times
from vellum.core.wording import did_you_mean, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.cold_read import (
    every_cold_read,
    issue_id_in,
    issues_in,
    load_cold_read,
)
from vellum.desks.book.notes.cold_reply import ColdReply, read_cold_reply, reported_in
from vellum.desks.book.notes.cold_sitting import Sitting, sitting_due
from vellum.desks.book.notes.handing_in import clear_away
from vellum.desks.book.notes.keeping import keep_files_of_notes
from vellum.desks.book.notes.looks import STREAM, ColdReadRestarted, ColdReadSat, written
from vellum.desks.book.notes.mending import is_mended
from vellum.desks.book.notes.progress import cold_progress
from vellum.desks.book.notes.verifying import Verifier
from vellum.review.proof import UnprovedError


class Sat(NamedTuple):
    """What came of a reply to a sitting."""

    sitting: Sitting
    issues: list[str]
    """The lines that were added to the issues file."""
    refused: list[str]
    """Each issue that could not be kept, and why. With any, nothing was recorded."""
    written: tuple[str, ...] = ()


def record_sitting(root: Path, given: Document) -> Sat:
    """Checks a reply to the sitting that is due, adds its issues, and moves the read on."""
    reply = read_cold_reply(given)
    with changing(root) as change:
        book = Book(change.files)
        sitting = _answered(book, reply)
        rows, refused = _checked(book, sitting, reply.issue_lines)
        if refused:
            return Sat(sitting, [], refused)
        file = _issues_file(book)
        ids = _fresh_ids(book, len(rows))
        lines = [f"{issue_id} | {row}" for issue_id, row in zip(ids, rows, strict=True)]
        added = issues_in(_append(change, file, lines))
        if not set(ids) <= {issue.id for issue in added if not issue.triage}:
            cause = "The new issues would not be read as open ones."
            fix = "Close any comment in this file, and begin no issue's words with `fixed`."
            raise VellumError(cause, fix, file=file)
        finished = [each.chapter for each in sitting.portions if each.is_to_the_end]
        texts = [objects.keep(change, chapter.prose.as_read) for chapter in finished]
        last = sitting.portions[-1]
        begun = "" if last.is_to_the_end else objects.keep(change, last.read_so_far)
        notes = objects.keep(change, reply.notes)
        Recorder(change, STREAM).add(ColdReadSat(file, texts, begun, notes, ids))
        keep_files_of_notes(change)
        changed = change.written
        clear_away(change, given.file)
    return Sat(sitting, lines, [], changed)


def _answered(book: Book, reply: ColdReply) -> Sitting:
    """The sitting that is due. Raises unless the reply shows that its reader had that."""
    sitting = sitting_due(book, reply.words)
    if sitting is None or sitting.code != reply.code:
        cause = "That sitting is not the one that is due: it was recorded, or its text has changed."
        raise VellumError(cause, "Run `vellum cold-read next`.")
    try:
        sitting.proof.require_words(reply.check_words)
    except UnprovedError as unproved:
        fix = "Read it again, or take less at once: `vellum cold-read next --words 1200`."
        raise VellumError(unproved.cause, fix) from None
    return sitting


def _checked(book: Book, sitting: Sitting, lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """What follows the id on each sound issue's line, and a line on each that is not sound."""
    here = [portion.chapter.number for portion in sitting.portions]
    left = {chapter.number for chapter in cold_progress(book).left}
    earlier = [chapter.number for chapter in reversed(written(book)) if chapter.number not in left]
    verifier = Verifier(book)
    rows, refused = [], []
    for line in lines:
        try:
            issue = reported_in(line)
            quoted = verifier.verified(issue.quote, [*here, *earlier])
        except VellumError as fault:
            refused.append(f"“{shortened(line, 60)}” was not kept. {fault.cause} {fault.fix}")
            continue
        place = f"{quoted.chapter}:{quoted.line}"
        cells = (place, issue.grade, issue.kind, f'"{quoted.words}"', issue.said)
        rows.append(" | ".join(map(_as_a_cell, cells)))
    return list(dict.fromkeys(rows)), refused


def _as_a_cell(text: str) -> str:
    """The text on one line, with nothing that would end its cell or open a comment."""
    return " ".join(text.replace("|", "/").replace("<!--", "<!-").replace("%%", "%").split())


def _issues_file(book: Book) -> str:
    """This month's file, unless starting it would hide the latest one's open issues."""
    this_month = f"{layout.COLD_READS}/{times.now():%Y-%m}/issues.md"
    latest = load_cold_read(book.files)
    if latest is None or latest.document.file == layout.COLD_READS:
        return this_month
    if latest.document.problem:
        raise latest.document.problem
    file = latest.document.file
    is_in_hand = any(sitting.file == file for sitting in cold_progress(book).sittings)
    if latest.open_issues or is_in_hand or file.lower() == this_month:
        return file
    # A folder that is dated later would stay the latest, and only the latest is gated.
    with_it = load_cold_read(book.files.overlaid({this_month: b""}))
    return with_it.document.file if with_it else this_month


def _fresh_ids(book: Book, count: int) -> list[str]:
    """Ids that no line of any cold read has, so that no old triage line can settle them."""
    lines = (line for each in every_cold_read(book.files) for line in each.body.split("\n"))
    ids = filter(None, (issue_id_in(line.lstrip("| ").partition("|")[0]) for line in lines))
    highest = max((int("".join(filter(str.isdecimal, each))) for each in ids), default=0)
    return [f"CR-{highest + step:03d}" for step in range(1, count + 1)]


def _append(change: Change, file: str, lines: Sequence[str]) -> Document:
    """Stages more lines at the end of an issues file, and returns it as it will be."""
    text = change.files.text(file)
    if text is None:
        opening = f"# Cold read, {times.now():%B %Y}\n\n"
        change.create(file, (opening + "".join(f"{line}\n" for line in lines)).encode())
    elif lines:
        gap = "" if text.content.endswith("\n") or not text.content else text.newline
        added = "".join(f"{line}{text.newline}" for line in lines)
        change.edit(file, text.encode(f"{text.typed}{gap}{added}"))
    return change.view().load(file, load_plain)


def restart(root: Path) -> Outcome:
    """Has the next sitting begin at the first page. The issues that were found stay."""
    with changing(root) as change:
        if sittings := cold_progress(Book(change.files)).sittings:
            Recorder(change, STREAM).add(ColdReadRestarted(len(sittings)))
    return Outcome("The next sitting begins at the first page. Run `vellum cold-read next`.")


def triage(root: Path, typed: str, word: str, reason: str, *, elsewhere: bool) -> Outcome:
    """Settles an issue of the latest cold read. `fixed` needs a change at its quote."""
    if not reason.strip():
        raise VellumError("The reason is empty.", "Say what you did, or why it stays.")
    with changing(root) as change:
        book = Book(change.files)
        latest = load_cold_read(book.files)
        if latest and latest.document.problem:
            raise latest.document.problem
        issues = issues_in(latest.document) if latest else []
        named = [issue for issue in issues if issue.id == issue_id_in(typed)]
        if not named:
            guess = did_you_mean(typed, [issue.id for issue in issues])
            cause = f"The latest cold read has no issue {typed}."
            raise VellumError(cause, f"{guess}`vellum cold-read status` lists the open ones.")
        issue_id, file = named[0].id, named[0].location.file
        if word == "fixed" and not elsewhere and not all(is_mended(book, each) for each in named):
            cause = f"Nothing shows that {issue_id} is fixed: no change is seen where it quotes."
            raise VellumError(cause, "If it was mended in another place, add `--elsewhere`.")
        after = _append(change, file, [f"{issue_id} | triage | {word} | {_as_a_cell(reason)}"])
        if not all(issue.triage for issue in issues_in(after) if issue.id == issue_id):
            raise VellumError("A comment in this file is never closed.", "Close it.", file=file)
        changed = change.written
    return Outcome(f"{issue_id} is triaged as {word}.", changed)
