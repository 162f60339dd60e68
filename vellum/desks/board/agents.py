"""What a coding agent may do to a board, and what it is told."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.checks.finding import Severity, told
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import as_typed, listed, shortened
from vellum.desks.board import layout
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.history import ledger_in
from vellum.desks.board.ledger import LedgerEntry, entries_in
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import is_archived, layer_of, load_page
from vellum.desks.board.workspace import Workspace
from vellum.desks.guard import Objection, Write, ask

_APPENDS = regex(
    r"""
      >>                            # echo "- 2026-01-05 · …" >> logs.md
    | \btee \s+ (?:-a|--append)\b   # … | tee -a logs.md
    | Add-Content                   # PowerShell
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SYNC_QUESTION = ask(
    "This entry would record that the output reflects every idea.",
    'vellum board synced --reason "The output reflects every idea"',
)
_LOOK_AGAIN = "Tell the user. Whether an idea still holds is for them to confirm."
_LOG = "`vellum board log PATH --delta 'old → new' --reason TEXT`"


def objections(workspace: Workspace, write: Write) -> Iterator[Objection]:
    """Yields what is wrong with an agent's write to the ledger or to an idea."""
    path = write.path[len(workspace.folder) + 1 :]
    if path.casefold() == layout.LEDGER:
        yield from _to_ledger(workspace, write)
    elif layer_of(path) == layout.IDEAS and write.after:
        yield from _to_idea(workspace, path, write, write.after)


def _to_ledger(workspace: Workspace, write: Write) -> Iterator[Objection]:
    """Refuses a write that loses an entry, and asks the person about one that adds a sync."""
    old = ledger_in(write.before, workspace).entries
    fix = f"Add a new entry instead, with {_LOG}."
    if write.after is None:
        # What an append really did is compared after the command.
        if not _APPENDS.search(write.hint):
            yield Objection(f"{write.path} only grows, and this change cannot be foreseen.", fix)
        elif _count_syncs(_entries_in_command(write.hint)):
            yield _SYNC_QUESTION
        return
    new = ledger_in(write.after, workspace)
    if write.removes or new.first_loss(old, ""):
        yield Objection(f"{write.path} only grows: no entry may be changed or removed.", fix)
    elif not write.is_done and _count_syncs(new.entries) > _count_syncs(old):
        yield _SYNC_QUESTION


def _entries_in_command(command: str) -> list[LedgerEntry]:
    """Finds the ledger entries in a shell command, by the dash and year that start each."""
    return entries_in(re.sub(r"- (?=\d{4})", "\n- ", command))


def _count_syncs(entries: Sequence[LedgerEntry]) -> int:
    return sum(entry.is_sync for entry in entries)


def _to_idea(workspace: Workspace, path: str, write: Write, after: Files) -> Iterator[Objection]:
    """Refuses a write that empties an idea, and asks about one that settles a conflict."""
    old = load_page(write.before, path, write.path)
    had_words = decode_roughly(write.before.data(write.path)).strip()
    if had_words and not decode_roughly(after.data(write.path)).strip():
        has_moved = write.is_done and old.stem.lower() in Board(workspace, after).ideas
        if not has_moved:
            fix = f"The user can retire it with `vellum board archive {old.stem} --reason TEXT`."
            yield Objection("An idea is never deleted.", "" if is_archived(path) else fix)
    elif not write.is_done:
        new = load_page(after, path, write.path)
        rivals = {r.stem.lower() for r in Board(workspace, write.before).rivals_named(old)}
        settled = sorted(rivals - set(new.conflicts))
        if settled and not new.document.problem:
            both = f"{as_typed(old.stem)} {as_typed(settled[0])}"
            command = f'vellum board resolve {both} --keep both --reason "They do not conflict"'
            yield ask(
                f"This would settle the conflict between {old.stem} and {settled[0]}.", command
            )


def after_writes(report: BoardCheck, paths: Sequence[str], before: Files | None) -> Iterator[str]:
    """Tells of the errors that these writes added anywhere, and of new warnings in their files."""
    earlier = BoardCheck(report.board.workspace, before).gate.findings if before else ()
    known = {finding.key for finding in earlier}
    for finding in report.gate.findings:
        is_here = finding.location.file in paths
        least = Severity.WARNING if is_here else Severity.BLOCKER
        if finding.severity >= least and finding.key not in known and (is_here or before):
            yield told(finding)
    yield from _newly_changed(report.board, paths, before)


def _newly_changed(board: Board, paths: Sequence[str], before: Files | None) -> Iterator[str]:
    """Tells of the ideas that these writes have flagged, by changing a source."""
    written = [s for to in board.grounds.changed.values() for s in to if s.file in paths]
    earlier = Board(board.workspace, before).grounds.changed if written and before else {}
    known = {(idea.path, source.path) for idea, to in earlier.items() for source in to}
    for source in dict.fromkeys(written):
        under = (idea for idea, to in board.grounds.changed.items() if source in to)
        if names := [idea.stem for idea in under if (idea.path, source.path) not in known]:
            ideas = shortened(", ".join(names), 300)
            yield f"{source.subject} has changed under these ideas: {ideas}. {_LOOK_AGAIN}"


def briefing(report: BoardCheck) -> str:
    """Sums up a board with its first conflicts and changed sources, for an agent's session."""
    board = report.board
    lines = [f"## Board: {board.workspace.folder}", "", f"{report.contents}; {report.tally}."]
    lines += (f"- Open conflict: {a.stem} against {b.stem}" for a, b in board.conflicts[:5])
    for idea, sources in list(board.grounds.changed.items())[:5]:
        lines.append(f"- Changed under {idea.stem}: {listed(s.subject for s in sources)}")
    return "\n".join(lines)
