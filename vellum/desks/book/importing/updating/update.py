"""`vellum import --update`: merges a revised manuscript with its book."""

from collections.abc import Callable
from typing import NamedTuple

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted
from vellum.desks.book.importing import returned_pages
from vellum.desks.book.importing.action import keep_comments, pictures_of, remarks
from vellum.desks.book.importing.updating import update_rules
from vellum.desks.book.importing.updating.returned_file import ReturnedFile
from vellum.desks.book.importing.updating.summary import (
    Restructuring,
    restructurings,
    revisions,
    tally,
)
from vellum.desks.book.merging.merge import MergedBook
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.conflict_rules import conflict_findings
from vellum.desks.book.model.source_file import remember_source
from vellum.desks.book.revising.merged_files import stage_merged
from vellum.desks.book.revising.revision import Revision
from vellum.desks.book.revising.snapshots import stage_snapshot
from vellum.desks.book.revising.versions import Listing, keep_page, note_import


class Updated(NamedTuple):
    """What an update did, or would do."""

    outcome: Outcome
    revisions: list[Revision]
    structure: list[Restructuring]
    conflicts: int
    moved: dict[str, str]
    """Each renumbered file's old path and its new one."""


class Update:
    """Writes a returned file's merge into the book."""

    def __init__(self, file: ReturnedFile) -> None:
        self._file, self._root = file, file.files.root

    def preview(self, *, removes: bool) -> Updated:
        """What `apply` would do."""
        return self._stage(Change(self._root), removes=removes, is_real=False)

    def apply(
        self,
        *,
        removes: bool,
        is_answered: bool = False,
        also: Callable[[Change], None] | None = None,
    ) -> Updated:
        """Writes the merged book, after a snapshot.

        `is_answered` means that the author was asked about the removable chapters, and so is not to
        be asked again. `also` stages whatever else is to be written with the update.
        """
        with changing(self._root) as change:
            now = Book(change.files).pages
            read = [(page.document.file, page.document.body) for page in self._file.own]
            if [(page.document.file, page.document.body) for page in now] != read:
                cause = "The book changed while it was being compared, so nothing was written."
                raise VellumError(cause, "Run the command again.")
            updated = self._stage(change, removes=removes, is_real=True)
            remember_source(change, self._file.source, self._file.manuscript.options)
            if updated.outcome.written or self._file.theirs.texts != self._file.base_version.texts:
                self._note(change, forgets_missing=removes or is_answered)
            if also:
                also(change)
            noted = keep_comments(change, self._file.manuscript)
            outcome = updated.outcome
            return updated._replace(outcome=outcome._replace(message=outcome.message + noted))

    def _stage(self, change: Change, *, removes: bool, is_real: bool) -> Updated:
        merged = self._file.merged(removes and bool(self._file.removable))
        why = f"update from {self._file.source.name}"
        staged = stage_merged(change, merged, self._file.mine, self._file.labels(merged), why)
        is_changed = bool(change.written or change.removed)
        if is_changed:
            refuse_open_conflicts(self._file.book)
            self._stage_pictures(change)
        after = Book(change.view())
        changes = revisions(merged, self._file.mine, self._file.own, staged.files)
        structure = restructurings(merged, self._file.own, after, staged)
        conflicts = sum(page.conflicts for page in merged.pages)
        findings = (*self._remarks(merged, after, staged.files), *staged.findings)
        if is_changed and is_real:
            stage_snapshot(change, "before-update", why)
        message = _message(
            len(changes), structure, conflicts, is_changed=is_changed, is_real=is_real
        )
        message += self._file.manuscript.encoding_remark
        outcome = Outcome(message, change.written if is_real else (), findings, not conflicts)
        return Updated(outcome, changes, structure, conflicts, staged.moved)

    def _remarks(self, merged: MergedBook, after: Book, files: list[str]) -> list[Finding]:
        kept = {page.opening.mine: file for page, file in zip(merged.pages, files, strict=True)}
        missing = {kept[page]: is_changed for page, is_changed in merged.missing if page in kept}
        conflicts = {
            file: page.conflicts
            for page, file in zip(merged.pages, files, strict=True)
            if page.conflicts
        }
        file, passed_over = str(self._file.source), self._file.base.passed_over
        headings = returned_pages.unseen_headings(self._file.manuscript.pieces, self._file.mine)
        is_sure = self._file.base.known is not None and not any(self._file.base.doubts)
        # A chapter that was split or moved in Word seldom gets its right number there.
        of_reading = remarks(self._file.manuscript, self._file.source)
        return [
            *update_rules.update_conflict(conflicts, is_base_sure=is_sure),
            *update_rules.update_other_copy(file, passed_over and passed_over.source),
            *update_rules.update_heading(file, headings),
            *update_rules.update_missing(after, missing if self._file.is_whole else {}),
            *(finding for finding in of_reading if finding.technique != "import-numbering"),
        ]

    def _stage_pictures(self, change: Change) -> None:
        """Stages those of the manuscript's pictures that a changed file shows."""
        pictures = pictures_of(self._file.manuscript)
        texts = b"".join(change.staged(path) or b"" for path in change.written) if pictures else b""
        for path, data in pictures.items():
            if path.rpartition("/")[2].encode() in texts:
                change.write(path, data)

    def _note(self, change: Change, *, forgets_missing: bool) -> None:
        """Records the file as a version. What it lacks stays in that until the author decides."""
        pages = [keep_page(change, page) for page in self._file.theirs.pages]
        known = self._file.base.known
        if known and not (forgets_missing and self._file.is_whole):
            for page in self._file.merged(False).lacking:
                pages.insert(page, known.listing.pages[page])
        is_excerpt = (
            known.listing.is_excerpt if known else len(pages) * 2 <= len(self._file.mine.pages)
        )
        listing = Listing(tuple(pages), self._file.manuscript.marks, is_excerpt)
        if known is None or known.listing != listing or self._file.base.passed_over:
            note_import(change, self._file.source.name, listing)


def refuse_open_conflicts(book: Book) -> None:
    """Raises if there are conflicts already, lest new text land between their markers."""
    if faults := tuple(conflict_findings(book)):
        gate = Gate("update", (Check("conflicts", "No conflict is open", faults),))
        raise RefusedError("Nothing was updated. Settle the conflicts first.", gate)


def _message(
    files: int, structure: list[Restructuring], conflicts: int, *, is_changed: bool, is_real: bool
) -> str:
    if not is_changed:
        return "It has no changes to bring in; nothing was changed."
    what = counted(files, "file") if files else "the book"
    if structure:
        what += f" ({tally(structure)})"
    if conflicts:
        what += f", with {counted(conflicts, 'conflict')} to settle"
    if not is_real:
        return f"This would update {what}. Nothing was written."
    next_step = " Next: `vellum conflict pick`." if conflicts else ""
    return f"Updated {what}. `vellum undo` takes it back.{next_step}"
