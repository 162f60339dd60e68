"""What every verb goes through: the lock, the ledger, the indexes, the check and the canvas."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.storage.outputs import is_as_signed, unsigned_hash, write_output
from vellum.core.wording import listed
from vellum.desks.board import layout
from vellum.desks.board.canvas.page import canvas_page
from vellum.desks.board.canvas.styles import load_pack
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.index_file import index_path
from vellum.desks.board.indexes import stage_indexes
from vellum.desks.board.ledger import Deed, lines_for
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.workspace import Workspace
from vellum.desks.board.writing import append, one_line


class Done(NamedTuple):
    """What a verb did: a message for the person, and deeds for the ledger."""

    message: str
    deeds: Sequence[Deed]


Verb = Callable[[Change, BoardCheck], Done]
"""Stages its own change to the board that the report is about."""


@contextmanager
def staging(workspace: Workspace, dry_run: bool) -> Iterator[Change]:
    """Opens a change under the project's lock or, for a dry run, one that is never written."""
    if dry_run:
        yield Change(workspace.root)
    else:
        with changing(workspace.root) as change:
            yield change


def perform(
    workspace: Workspace, verb: Verb, reason: str, *, dry_run: bool = False, accept: bool = False
) -> Outcome:
    """Runs a verb and brings the ledger, the indexes and the canvas up to date, all or nothing.

    It refuses a verb that would add an error. With `accept`, the ledger as it stands becomes the
    new baseline.
    """
    if not reason.strip():
        raise VellumError("The reason is empty.", "Say why, for the ledger, with `--reason`.")
    with staging(workspace, dry_run) as change:
        if change.follows_interruption:  # A retry would write its entry twice.
            cause = "An interrupted change has now been finished, and nothing more was done."
            fix = "Run this command again, unless it was the one that was interrupted."
            raise VellumError(cause, fix)
        before = BoardCheck(workspace, change.files)
        if not before.ledger_check.passed and (before.history.journal.damage or not accept):
            raise _refusal("The ledger must be whole first.", before.ledger_check.failures)
        known = set(map(_identity, _errors(before)))
        flagged = list(before.board.grounds.changed)
        done = verb(change, before)
        lines = lines_for(done.deeds, one_line(reason), date.today())
        is_first = not before.history.ledger.entries
        append(change, workspace.file(layout.LEDGER), "\n".join((*lines, "")), paragraph=is_first)
        kept = stage_indexes(change, Board(workspace, change.view()))
        after = BoardCheck(workspace, change.view())
        if added := [error for error in _errors(after) if _identity(error) not in known]:
            raise _refusal("It would add an error to the board.", added)
        for file in (*change.written, *change.removed):
            if not workspace.holds(file):
                raise VellumError("It leads out of the board.", "Remove the symlink.", file=file)
        before.history.record(change, after.history, accept=accept)
        grounds = after.board.grounds
        grounds.record(change, before.board.grounds, done.deeds, set(after.history.unlogged))
        canvas = stage_canvas(change, after, before)
    if dry_run:
        plan = [f"write {file}" for file in change.written]
        plan += (f"remove {file}" for file in change.removed)
        plan += (f"log {line[2:]}" for line in lines)
        return Outcome("\n".join(("Dry run: nothing was changed. It would", *plan)))
    cleared = _cleared(flagged, after.board)
    message = " ".join(filter(None, (done.message, cleared, kept, canvas.message)))
    return Outcome(message, change.written, canvas.findings)


def _cleared(flagged: Sequence[BoardPage], after: Board) -> str:
    """Says which live ideas a verb has rid of their flag for a changed source."""
    clear = {idea.path for idea in after.grounds.cited if idea not in after.grounds.changed}
    names = [idea.stem for idea in flagged if idea.path in clear]
    return f"No longer flagged for a changed source: {listed(names)}." if names else ""


def stage_canvas(change: Change, report: BoardCheck, before: BoardCheck | None = None) -> Outcome:
    """Draws the registered canvas again, if it may. Otherwise its message says why not."""
    file = report.board.workspace.canvas
    if not file:
        return Outcome("")
    if _errors(report):
        return Outcome("The canvas was left as it is: `vellum board check` lists errors.")
    try:
        known = []
        there = change.staged(file)
        if there and before and not is_as_signed(there):
            # A canvas from before they had checksums is known by drawing that board again.
            known.append(unsigned_hash(canvas_page(before.board, load_pack())))
        kept = write_output(change, file, canvas_page(report.board, load_pack()), known)
    except VellumError as error:
        return Outcome(f"The canvas was left as it is. {error}")
    return Outcome("", findings=tuple(kept))


def _errors(report: BoardCheck) -> list[Finding]:
    return [finding for check in report.content_checks for finding in check.failures]


def _identity(error: Finding) -> str:
    """Returns a key for an error that stays the same when its card is archived."""
    return error.key.replace(f"/{layout.ARCHIVE}/", "/")


def _refusal(why: str, findings: Sequence[Finding]) -> RefusedError:
    check = Check("board.verb", "The board stays sound", tuple(findings), Severity.BLOCKER)
    return RefusedError(f"{why} Nothing was changed.", Gate(layout.DESK, (check,)))


def rebuild_indexes(workspace: Workspace, *, dry_run: bool = False) -> Outcome:
    """Rewrites the layers' indexes, and adds nothing to the ledger."""
    with staging(workspace, dry_run) as change:
        board = Board(workspace, change.files)
        for layer in layout.LAYERS:
            page = board.pages.get(index_path(layer))
            if page and page.document.problem:
                raise page.document.problem
        kept = stage_indexes(change, board)
    if dry_run and change.written:
        return Outcome(f"Dry run: it would write {', '.join(change.written)}.")
    return Outcome(f"The indexes are current. {kept}".strip(), change.written)
