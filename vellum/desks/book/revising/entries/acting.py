"""What the bible's verbs share: the lock, the snapshot, the dry run, and the account of it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.bible.editing import keep_index
from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.model import state_files
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Entry
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.revising.renumbering.files import DRAFTS
from vellum.desks.book.revising.snapshots import stage_snapshot
from vellum.desks.book.state.rebuild import stage_state


class Mention(NamedTuple):
    """A place that names the entry, and what becomes of it."""

    location: Location
    before: str
    """The words that lead up to it."""
    old: str
    after: str
    new: str | None
    """What takes its place. None if it is left as it is."""
    doubt: str = ""
    """Why it is left."""
    phrase: str = ""
    """In the prose, the name as `--also` and `--keep` take it. Empty for an id."""


class Staged(NamedTuple):
    """What a verb has staged."""

    what: str
    """Such as `rename Ada to Nell`. The first word names the snapshot."""
    page: EntryFile[Entry]
    """The entry as it was."""
    new_id: str
    """The id that references now have. Empty if there is none."""
    mentions: Sequence[Mention]
    remarks: Sequence[str]
    """Sentences for the author, true both before and after."""


class Revised(NamedTuple):
    """What a verb came to, or in a dry run would come to."""

    outcome: Outcome
    staged: Staged
    snapshot: str = ""


def revise(root: Path, stage: Callable[[Change, Book], Staged], *, dry_run: bool) -> Revised:
    """Makes the change that `stage` works out, whole or not at all, with a snapshot."""
    if dry_run:
        return _finish(Change(root), stage, dry_run=True)
    with changing(root) as change:
        return _finish(change, stage, dry_run=False)


def _finish(change: Change, stage: Callable[[Change, Book], Staged], *, dry_run: bool) -> Revised:
    before = Book(change.files)
    staged = stage(change, before)
    if not change.written and not change.removed:
        return Revised(Outcome(" ".join(("There is nothing to change.", *staged.remarks))), staged)
    keep_index(change, Book(change.view()), type(staged.page.entry))
    after = Book(change.view())
    known = {f.key.replace(staged.page.id, staged.new_id) for f in ledger_findings(before)}
    news = after.dismissals.open_among(f for f in ledger_findings(after) if f.key not in known)
    stale = sentence_case(listed(_gone_stale(before, after)))
    remarks = [
        *staged.remarks,
        *([f"{stale} will need to be done again, or carried."] if stale else []),
    ]
    if dry_run:
        size = counted(len(change.written), "file")
        opening = f"This would {staged.what}, changing {size}; nothing was written."
        return Revised(Outcome(" ".join((opening, *remarks)), (), news), staged)
    snapshot = stage_snapshot(change, f"before-{staged.what.split()[0]}", staged.what)
    kept = stage_state(change) if change.staged(state_files.TRACKING) is not None else []
    way_back = f"`vellum undo` takes it back; the snapshot is {snapshot}."
    message = " ".join((f"Done: {staged.what}.", *remarks, way_back))
    return Revised(Outcome(message, change.written, (*news, *kept)), staged, snapshot)


def _gone_stale(before: Book, after: Book) -> list[str]:
    lacking = (Binding.NO_REPORT, Binding.STALE)
    held = {read.subject for read in all_reads(before) if read.binding not in lacking}
    stale = (read.subject for read in all_reads(after) if read.binding is Binding.STALE)
    return [subject.name_in(after) for subject in stale if subject in held]


def require_movable(book: Book, page: EntryFile[Entry]) -> None:
    """Raises if an entry's file cannot be read, or is a link."""
    if page.document.problem:
        raise page.document.problem
    if (book.files.root / page.document.file).is_symlink():
        cause = "It is a link, and moving it would leave behind the file that it leads to."
        raise VellumError(cause, "Put the file itself in its place.", file=page.document.file)


def stage_draft(change: Change, page: EntryFile[Entry], fate: str) -> str:
    """Moves an entry's file to work/drafts/, and returns its path there."""
    path, copy = f"{DRAFTS}/{fate}-{page.id}.md", 1
    while change.staged(path) is not None:
        copy += 1
        path = f"{DRAFTS}/{fate}-{page.id}-{copy}.md"
    change.move(page.document.file, path)
    return path
