"""The bookkeeping that follows an agent's work, and what the agent is told of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core.checks.finding import Finding, Severity
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.system import times
from vellum.desks.book.model import file_rules, state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.proofing.debt import Debt, item_id, owed_findings, stage_debt
from vellum.desks.book.prose.kept_words import loses_most, share_kept
from vellum.desks.book.reads import rules
from vellum.desks.book.reads.evidence import Read, all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.history import Binding
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.state.rebuild import rebuild_state, stage_state
from vellum.desks.book.writing.accepted import accepted_text, prose_in, settled_status

SNAPSHOTS = "work/snapshots"


def after_writes(root: Path, paths: Sequence[str], before: Files | None) -> list[Finding]:
    """Keep the debt, the seals and `state/` in step. Returns what the writes brought about."""
    with changing(root) as change:
        book = Book(change.files)
        written = [number for number, chapter in book.chapters.items() if chapter.file in paths]
        found = file_rules.unreadable_file(book.chapters[n].document.problem for n in written)
        _ = book.bible  # Loaded here, it serves each later view of the change.
        debt = stage_debt(change, written)
        # Laid over the files just parsed, so that only those that were written are parsed again.
        earlier = None
        if before:
            earlier = change.files.overlaid({path: before.data(path) for path in paths})
        found += _added(debt, written, earlier)
        if earlier:
            _follow_acceptance(change, earlier, [book.chapters[number] for number in written])
        note_reports(change)
        if len(written) < len(paths):
            from vellum.desks.book.notes.keeping import keep_files_of_notes

            keep_files_of_notes(change)
        found += stage_state(change)
        if len(written) == len(paths):
            return found
        reports = (read for read in all_reads(Book(change.view())) if set(read.paths) & set(paths))
        checked = (finding for read in reports for finding in read_check(read).findings)
        return found + [finding for finding in checked if finding.severity > Severity.NOTE]


def _follow_acceptance(change: Change, before: Files, chapters: Sequence[Chapter]) -> None:
    """Keeps each accepted chapter that has just lost a little, so that later cuts add up."""
    for chapter in chapters:
        path, number = chapter.file, chapter.number
        status = settled_status(before, path)
        if chapter.is_settled and status not in (chapter.status, "final"):
            from vellum.desks.book.writing.accepted_copies import end_count

            end_count(change, number)
        elif status:
            was, now = prose_in(before, path), prose_in(change.files, path)
            has_lost = not chapter.is_settled or share_kept(was, now) < 1
            # The author was asked or told of a greater loss, and a copy was kept then.
            if has_lost and not loses_most(was, now) and not accepted_text(before, path, number):
                from vellum.desks.book.writing.accepted_copies import start_count

                start_count(change, before, path, number)


def _added(debt: Debt, written: list[int], before: Files | None) -> Iterator[Finding]:
    """Yields the voice debt that the writes added: all that is unknown, if `before` is None."""
    if before is None:
        yield from (finding for finding in debt.findings if item_id(finding) not in debt.known)
    elif debt.findings:
        earlier = Counter(map(item_id, owed_findings(Book(before), written)))
        for finding in debt.findings:
            earlier[item_id(finding)] -= 1
            if earlier[item_id(finding)] < 0:
                yield finding


def broken_seals(before: Files, after: Files) -> Iterator[Finding]:
    """The reads that were of the text as it stood, and no longer are."""
    earlier = Book(before)
    for read in all_reads(Book(after)):
        if (
            read.binding is Binding.STALE
            and Read(earlier, read.subject).binding is not Binding.STALE
        ):
            yield from rules.read_stale(read)


def after_writer(root: Path) -> list[Finding]:
    """Bring word counts and `state/` up to date. Returns what the ledger and the bands say."""
    from vellum.desks.book.bible.ledger import ledger_check, ledger_findings
    from vellum.desks.book.proofing import length_rules
    from vellum.desks.book.writing.chapters import write_counts  # It loads all of readiness.

    chapters = Book.at(root).chapters.values()
    counted = [c.number for c in chapters if c.states("word-count") or not c.is_settled]
    write_counts(root, counted, counts=True, targets=False)
    kept = rebuild_state(root).findings
    book = Book.at(root)
    drafts = [chapter for chapter in book.chapters.values() if not chapter.is_settled]
    bands = book.dismissals.open_among(length_rules.word_band(book, drafts))
    return [*kept, *ledger_check(book, ledger_findings(book)).failures, *bands]


def fresh_card(root: Path) -> bytes:
    """The state card as `state rebuild` would write it now. Nothing is written."""
    change = Change(root)
    stage_state(change)
    return change.staged(state_files.CARD) or b""


def snapshot_card(root: Path) -> None:
    """Saves a copy of the state card, unless the newest copy says the same."""
    with changing(root) as change:
        card = fresh_card(root)
        earlier = [name for name in change.files.names(SNAPSHOTS) if name.startswith("state-card-")]
        if not earlier or change.files.data(f"{SNAPSHOTS}/{earlier[-1]}") != card:
            change.write(f"{SNAPSHOTS}/state-card-{times.now():%Y-%m-%dT%H%M%SZ}.md", card)
