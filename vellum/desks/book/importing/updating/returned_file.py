"""A revised manuscript, held against its book."""

from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.edition.names import named_pages
from vellum.desks.book.importing import returned_pages, rules
from vellum.desks.book.importing.manuscript import Manuscript
from vellum.desks.book.importing.updating.base import Base, BaseFinder, Returned
from vellum.desks.book.importing.updating.returned_notes import with_notes_inline
from vellum.desks.book.merging.merge import MergedBook, merge_book
from vellum.desks.book.merging.paragraphs import Source
from vellum.desks.book.merging.version import Version
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.source_file import was_read
from vellum.desks.book.revising.versions import keep_page


class ReturnedFile:
    """A revised manuscript, with its base found and its merge worked out. It writes nothing."""

    def __init__(self, root: Path, source: Path, manuscript: Manuscript) -> None:
        self.source, self.manuscript = source, manuscript
        self._trial = Change(root)
        self.files = self._trial.files
        self.book = book = Book(self.files)
        self.own = book.pages
        for page in self.own:
            if page.document.problem:
                raise page.document.problem
        self.mine = Version([returned_pages.named_alike(page) for page in named_pages(book)])
        self.theirs = self.version_of(manuscript)
        self.base = self._find_base()
        self._merges: dict[bool, MergedBook] = {}

    def version_of(self, manuscript: Manuscript) -> Version:
        """The file's pages, divided and named as the book's are."""
        pages = returned_pages.pages_in(manuscript.pieces)
        pages = returned_pages.without_title_page(pages, self.book.story, self.mine)
        pages = returned_pages.with_known_headings(pages, self.mine)
        pages = with_notes_inline(pages, self.mine)
        if self.source.suffix.lower() == ".txt":
            pages = returned_pages.with_verse_rejoined(pages, self.mine)
        return Version(returned_pages.with_first_lines(pages, self.mine))

    @cached_property
    def returned(self) -> Returned:
        # A project's text may be in a zip, or be still unwritten.
        files = [path for each in self.manuscript.sources if (path := Path(each.name)).is_file()]
        saved = max(path.stat().st_mtime for path in files or [self.source])
        return Returned(
            self.source.name,
            self.theirs,
            tuple(keep_page(self._trial, page) for page in self.theirs.pages),
            self.manuscript.marks,
            datetime.fromtimestamp(saved, UTC),
            not any(each.lacks_export_styles for each in self.manuscript.sources),
            was_read(self.files, self.manuscript.options.fingerprint),
        )

    def _find_base(self) -> Base:
        finder = BaseFinder(self.files, self.returned)
        base = finder.find()
        if finder.is_of_book(base.pages):
            return base._replace(pages=list(map(returned_pages.named_alike, base.pages)))
        if not finder.is_of_book(self.mine.pages):
            cause = "Nothing in it matches a chapter of this book, so nothing was changed."
            fix = "Check that it is the right file, or import it with `--into` a new folder."
            raise VellumError(cause, fix, file=str(self.source))
        return Base(None, [])

    @cached_property
    def base_version(self) -> Version:
        return Version(self.base.pages)

    def merged(self, removes: bool) -> MergedBook:
        if removes not in self._merges:
            versions = self.base_version, self.mine, self.theirs
            self._merges[removes] = merge_book(
                *versions, self.kind, removes=removes, doubts=self.base.doubts
            )
        return self._merges[removes]

    @property
    def kind(self) -> Source:
        """What the file can hold. Bare text holds italics only if the book came in with them so."""
        known = self.base.known
        is_bare = self.source.suffix.lower() == ".txt"
        was_bare = known is not None and known.source.lower().endswith(".txt")
        passages = (passage for each in self.manuscript.sources for passage in each.passages)
        infers_breaks = any(passage.is_inferred for passage in passages)
        return Source(
            self.source.name, self.book.story.language, not is_bare or was_bare, infers_breaks
        )

    @property
    def is_whole(self) -> bool:
        known = self.base.known
        return self.merged(False).is_whole and known is not None and not known.listing.is_excerpt

    @property
    def removable(self) -> list[Chapter]:
        """The chapters that a file of the whole book lacks, and that are unchanged since."""
        missing = self.merged(False).missing if self.is_whole else []
        pages = (self.own[page] for page, is_changed_here in missing if not is_changed_here)
        return [page for page in pages if isinstance(page, Chapter)]

    def labels(self, merged: MergedBook) -> dict[int, str]:
        """The file's own numbering, by merged page, if it has changed and fits the merged book."""
        theirs = [page for page in self.theirs.pages if page.is_chapter]
        chapters = {
            at: page.opening.theirs
            for at, page in enumerate(merged.pages)
            if page.opening.division == BODY
        }
        own = [at for at, page in enumerate(self.theirs.pages) if page.is_chapter]
        was = [slug(page.names.label) for page in self.base.pages if page.is_chapter]
        is_news = [slug(page.names.label) for page in theirs] != was
        has_slips = bool(rules.import_numbering(self.manuscript, ""))
        is_sound = all(page.names.label for page in theirs) and not has_slips
        if not (self.is_whole and is_news and is_sound and list(chapters.values()) == own):
            return {}
        return {at: page.names.label for at, page in zip(chapters, theirs, strict=True)}
