"""`vellum import --update`: merges a revised manuscript with its book."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, slug
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.edition.names import named_pages
from vellum.desks.book.importing import returned_pages, rules, update_rules
from vellum.desks.book.importing.action import pictures_of, remarks
from vellum.desks.book.importing.base import Base, BaseFinder, Returned
from vellum.desks.book.importing.manuscript import Manuscript
from vellum.desks.book.importing.update_summary import (
    Restructuring,
    restructurings,
    revisions,
    tally,
)
from vellum.desks.book.merging.merge import MergedBook, merge_book
from vellum.desks.book.merging.paragraphs import Source
from vellum.desks.book.merging.version import Version
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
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
    """A revised manuscript, matched with the book. Nothing is written before `apply`."""

    def __init__(self, root: Path, source: Path, manuscript: Manuscript) -> None:
        self._root, self._source, self._manuscript = root, source, manuscript
        self._trial = Change(root)
        self.files = self._trial.files
        self._book = book = Book(self.files)
        self._own = book.pages
        for page in self._own:
            if page.document.problem:
                raise page.document.problem
        self._mine = Version([returned_pages.named_alike(page) for page in named_pages(book)])
        self._theirs = self.version_of(manuscript)
        self.base = self._find_base()
        self._merges: dict[bool, MergedBook] = {}

    def version_of(self, manuscript: Manuscript) -> Version:
        """The file's pages, divided and named as the book's are."""
        pages = returned_pages.pages_in(manuscript.pieces)
        pages = returned_pages.without_title_page(pages, self._book.story, self._mine)
        pages = returned_pages.with_known_headings(pages, self._mine)
        if self._source.suffix.lower() == ".txt":
            pages = returned_pages.with_verse_rejoined(pages, self._mine)
        return Version(returned_pages.with_first_lines(pages, self._mine))

    @cached_property
    def returned(self) -> Returned:
        saved = max(Path(each.name).stat().st_mtime for each in self._manuscript.sources)
        return Returned(
            self._source.name,
            self._theirs,
            tuple(keep_page(self._trial, page) for page in self._theirs.pages),
            self._manuscript.marks,
            datetime.fromtimestamp(saved, UTC),
            not any(each.lacks_export_styles for each in self._manuscript.sources),
        )

    def _find_base(self) -> Base:
        finder = BaseFinder(self.files, self.returned)
        base = finder.find()
        if finder.is_of_book(base.pages):
            return base._replace(pages=list(map(returned_pages.named_alike, base.pages)))
        if not finder.is_of_book(self._mine.pages):
            cause = "Nothing in it matches a chapter of this book, so nothing was changed."
            fix = "Check that it is the right file, or import it with `--into` a new folder."
            raise VellumError(cause, fix, file=str(self._source))
        return Base(None, [])

    @cached_property
    def _base(self) -> Version:
        return Version(self.base.pages)

    def _merged(self, removes: bool) -> MergedBook:
        if removes not in self._merges:
            versions = self._base, self._mine, self._theirs
            self._merges[removes] = merge_book(
                *versions, self.kind, removes=removes, doubts=self.base.doubts
            )
        return self._merges[removes]

    @property
    def kind(self) -> Source:
        """What the file can hold. Bare text holds italics only if the book came in with them so."""
        known = self.base.known
        is_bare = self._source.suffix.lower() == ".txt"
        was_bare = known is not None and known.source.lower().endswith(".txt")
        passages = (passage for each in self._manuscript.sources for passage in each.passages)
        infers_breaks = any(passage.is_inferred for passage in passages)
        return Source(
            self._source.name, self._book.story.language, not is_bare or was_bare, infers_breaks
        )

    @property
    def _is_whole(self) -> bool:
        known = self.base.known
        return self._merged(False).is_whole and known is not None and not known.listing.is_excerpt

    @property
    def removable(self) -> list[Chapter]:
        """The chapters that a file of the whole book lacks, and that are unchanged since."""
        missing = self._merged(False).missing if self._is_whole else []
        pages = (self._own[page] for page, is_changed_here in missing if not is_changed_here)
        return [page for page in pages if isinstance(page, Chapter)]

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
            read = [(page.document.file, page.document.body) for page in self._own]
            if [(page.document.file, page.document.body) for page in now] != read:
                cause = "The book changed while it was being compared, so nothing was written."
                raise VellumError(cause, "Run the command again.")
            updated = self._stage(change, removes=removes, is_real=True)
            remember_source(change, self._source, self._manuscript.options)
            if updated.outcome.written or self._theirs.texts != self._base.texts:
                self._note(change, forgets_missing=removes or is_answered)
            if also:
                also(change)
            return updated

    def _stage(self, change: Change, *, removes: bool, is_real: bool) -> Updated:
        merged = self._merged(removes and bool(self.removable))
        why = f"update from {self._source.name}"
        staged = stage_merged(change, merged, self._mine, self._labels(merged), why)
        is_changed = bool(change.written or change.removed)
        if is_changed:
            refuse_open_conflicts(self._book)
            self._stage_pictures(change)
        after = Book(change.view())
        changes = revisions(merged, self._mine, self._own, staged.files)
        structure = restructurings(merged, self._own, after, staged)
        conflicts = sum(page.conflicts for page in merged.pages)
        findings = (*self._remarks(merged, after, staged.files), *staged.findings)
        if is_changed and is_real:
            stage_snapshot(change, "before-update", why)
        message = _message(
            len(changes), structure, conflicts, is_changed=is_changed, is_real=is_real
        )
        message += self._manuscript.encoding_remark
        outcome = Outcome(message, change.written if is_real else (), findings, not conflicts)
        return Updated(outcome, changes, structure, conflicts, staged.moved)

    def _labels(self, merged: MergedBook) -> dict[int, str]:
        """The file's own numbering, by merged page, if it has changed and fits the merged book."""
        theirs = [page for page in self._theirs.pages if page.is_chapter]
        chapters = {
            at: page.opening.theirs
            for at, page in enumerate(merged.pages)
            if page.opening.division == BODY
        }
        own = [at for at, page in enumerate(self._theirs.pages) if page.is_chapter]
        was = [slug(page.names.label) for page in self.base.pages if page.is_chapter]
        is_news = [slug(page.names.label) for page in theirs] != was
        is_sound = all(p.names.label for p in theirs) and not rules.import_numbering(
            self._manuscript, ""
        )
        if not (self._is_whole and is_news and is_sound and list(chapters.values()) == own):
            return {}
        return {at: page.names.label for at, page in zip(chapters, theirs, strict=True)}

    def _remarks(self, merged: MergedBook, after: Book, files: list[str]) -> list[Finding]:
        kept = {page.opening.mine: file for page, file in zip(merged.pages, files, strict=True)}
        missing = {kept[page]: is_changed for page, is_changed in merged.missing if page in kept}
        conflicts = {
            file: page.conflicts
            for page, file in zip(merged.pages, files, strict=True)
            if page.conflicts
        }
        file, passed_over = str(self._source), self.base.passed_over
        headings = returned_pages.unseen_headings(self._manuscript.pieces, self._mine)
        is_sure = self.base.known is not None and not any(self.base.doubts)
        return [
            *update_rules.update_conflict(conflicts, is_base_sure=is_sure),
            *update_rules.update_other_copy(file, passed_over and passed_over.source),
            *update_rules.update_heading(file, headings),
            *update_rules.update_missing(after, missing if self._is_whole else {}),
            *(
                f
                for f in remarks(self._manuscript, self._source)
                if f.technique != "import-numbering"
            ),
        ]

    def _stage_pictures(self, change: Change) -> None:
        """Stages those of the manuscript's pictures that a changed file shows."""
        pictures = pictures_of(self._manuscript)
        texts = b"".join(change.staged(path) or b"" for path in change.written) if pictures else b""
        for path, data in pictures.items():
            if path.rpartition("/")[2].encode() in texts:
                change.write(path, data)

    def _note(self, change: Change, *, forgets_missing: bool) -> None:
        """Records the file as a version. What it lacks stays in that until the author decides."""
        pages = [keep_page(change, page) for page in self._theirs.pages]
        known = self.base.known
        if known and not (forgets_missing and self._is_whole):
            for page in self._merged(False).lacking:
                pages.insert(page, known.listing.pages[page])
        is_excerpt = known.listing.is_excerpt if known else len(pages) * 2 <= len(self._mine.pages)
        listing = Listing(tuple(pages), self._manuscript.marks, is_excerpt)
        if known is None or known.listing != listing or self.base.passed_over:
            note_import(change, self._source.name, listing)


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
