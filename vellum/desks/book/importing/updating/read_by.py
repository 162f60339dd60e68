"""`vellum import --update --read-by`: works out which texts an editor has read."""

from collections.abc import Sequence

from vellum.core.storage.change import Change
from vellum.desks.book.importing import returned_pages
from vellum.desks.book.importing.manuscript import read_manuscript
from vellum.desks.book.importing.updating.base import Base, BaseFinder
from vellum.desks.book.importing.updating.returned_file import ReturnedFile
from vellum.desks.book.merging.merge import MergedBook, MergedPage, merge_book
from vellum.desks.book.merging.version import Names, Page, Version
from vellum.desks.book.reads.editors import note_editor


class EditorsReading:
    """The pages that an editor's file holds: as sent, as they came back, and as they were taken."""

    def __init__(self, name: str, file: ReturnedFile) -> None:
        self.name = name
        self._file = file
        source, manuscript = file.source, file.manuscript
        self._returned = [file.returned.version]
        if not all(each.is_accepted for each in manuscript.tracked):
            options = manuscript.options
            whole = read_manuscript(
                source,
                options.split,
                options.encoding,
                lambda step: None,
                book=manuscript.book,
                selection=options.selection,
            ).divided_as_before(options.division)
            self._returned.insert(0, file.version_of(whole))
        self._versions = self._find_versions()

    def note(self, change: Change) -> None:
        note_editor(change, self.name, self._file.source.name, self._versions)

    def _sent(self) -> Base:
        """The version that the editor was given, also if their file has been brought in since."""
        file, known = self._file, self._file.base.known
        if known is None or known.kind != "imported" or known.source != self._file.source.name:
            return file.base
        own = set(Version(file.base.pages).texts)
        if not any(own.issuperset(version.texts) for version in self._returned):
            return file.base
        earlier = BaseFinder(file.files, file.returned, before=known).find()
        pages = list(map(returned_pages.named_alike, earlier.pages))
        return earlier._replace(pages=pages) if pages else file.base

    def _find_versions(self) -> list[Sequence[Page]]:
        sent = self._sent()
        if not sent.pages:
            return [version.pages for version in self._returned]
        # Laid over the text that was sent, the file's words come out in the author's own typing.
        base = Version(sent.pages)
        merges = [merge_book(base, base, each, self._file.kind) for each in self._returned]
        returned: list[Sequence[Page]] = [_held_pages(merged, base) for merged in merges]
        if sent.doubts.theirs:  # They may have had an older version than this.
            return returned
        lacking = set.intersection(*(set(merged.lacking) for merged in merges))
        return [[page for at, page in enumerate(sent.pages) if at not in lacking], *returned]


def _held_pages(merged: MergedBook, base: Version) -> list[Page]:
    """The merged pages, less those that the file lacks and the merge has spared."""
    held = (page for page in merged.pages if page.opening.mine not in merged.lacking)
    return [Page(page.body, page.opening.division, _names(page, base)) for page in held]


def _names(page: MergedPage, base: Version) -> Names:
    opening = page.opening
    was = Names() if opening.mine is None else base.pages[opening.mine].names
    return Names(**(was._asdict() | opening.renamed))
