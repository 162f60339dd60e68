"""Finds, by its content, the version of the book that a returned file was made from."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage.files import Files
from vellum.core.wording import slug
from vellum.desks.book.importing.updating.doubts import as_in_older, is_sibling
from vellum.desks.book.importing.updating.known_versions import (
    KnownVersion,
    kept_document,
    known_versions,
    named_by,
)
from vellum.desks.book.importing.updating.phrases import outline_of, phrases_in
from vellum.desks.book.merging.merge import Doubts
from vellum.desks.book.merging.version import Page, Version
from vellum.desks.book.revising.versions import KeptPage

_TOUCHED = 0.25
"""The share of a page's phrases by which a file is seen to hold that page."""
_TIME = "%Y-%m-%dT%H:%M:%SZ"
_CLOCKS_DIFFER = timedelta(days=2)


class Returned(NamedTuple):
    """A file that has come back."""

    name: str
    version: Version
    kept: Sequence[KeptPage]
    marks: Sequence[str]
    """The hashes in its bookmarks, which say what was exported."""
    saved: datetime
    may_be_export: bool
    """False for a Word file that has none of an export's styles."""
    was_read: bool
    """Whether these very bytes were imported before. They may have been read less well then."""


class Base(NamedTuple):
    """The version that a file was made from. With none known, it has no pages."""

    known: KnownVersion | None
    pages: list[Page]
    doubts: Doubts = Doubts()
    passed_over: KnownVersion | None = None
    """A later update from the same base, whose changes this file lacks."""


class _Distance(NamedTuple):
    """How a file differs from a version, in phrases. The nearest sorts first."""

    differing: int
    absent_pages: int


class BaseFinder:
    """Compares one returned file with the known versions."""

    def __init__(
        self, files: Files, returned: Returned, before: KnownVersion | None = None
    ) -> None:
        """With `before`, only the versions that are older than that one are looked at."""
        self._files, self._returned, self._before = files, returned, before
        self._body = cache(lambda object_id: kept_document(files, object_id).body)
        self._version = cache(lambda known: Version(self._pages(known)))
        self._overlap = cache(self._overlap_with)

    def find(self) -> Base:
        """The nearest version that the file may come from, and what that leaves in doubt."""
        possible = self._possible()
        if not possible:
            return Base(None, [])
        nearest = self._nearest(possible)
        at = possible.index(nearest)
        older = [each for each in possible[:at] if not each.listing.is_excerpt]
        later = [each for each in possible[at + 1 :] if each.kind == "imported"]
        namesakes = [each for each in later if each.source == self._returned.name]
        if namesakes and not self._is_sibling(nearest, namesakes[-1]):
            # The same file again, which takes back most of what it changed. Or an older copy of it.
            return self._doubting(namesakes[-1], [nearest])
        base = self._doubting(nearest, older if nearest.kind == "sent" else [])
        if not later or self._returned.saved.strftime(_TIME) < later[-1].time:
            return base
        kept_here: frozenset[str] = frozenset()
        if not self._is_sibling(nearest, later[-1]):
            before, after = (set(self._version(each).texts) for each in (nearest, later[-1]))
            kept_here = frozenset(after - before)
        return base._replace(doubts=base.doubts._replace(mine=kept_here), passed_over=later[-1])

    def _doubting(self, base: KnownVersion, older: Sequence[KnownVersion]) -> Base:
        if not older:
            return Base(base, self._pages(base))
        versions = list(map(self._version, older))
        undone = as_in_older(self._version(base), versions, self._returned.version)
        return Base(base, self._pages(base), Doubts(theirs=undone))

    def _is_sibling(self, base: KnownVersion, earlier: KnownVersion) -> bool:
        return is_sibling(self._version(base), self._version(earlier), self._returned.version)

    def _is_readable(self, version: KnownVersion) -> bool:
        try:
            return bool(self._pages(version))
        except UnreadableError:
            return False

    def _pages(self, version: KnownVersion) -> list[Page]:
        return [Page(self._body(p.object), p.division, p.names) for p in version.listing.pages]

    def _possible(self) -> list[KnownVersion]:
        """The versions that the file may have been made from, oldest first."""
        returned = self._returned
        versions = takewhile(lambda each: each != self._before, known_versions(self._files))
        known = [each for each in versions if self._is_readable(each)]
        if returned.marks:
            # Should newer text have been pasted in since, an older base only brings more conflicts.
            if marked := [each for each in known if each.bears(returned.marks)]:
                return marked
            named = named_by(self._files, returned.marks)
            # The import that made the book came before all else, so it makes nothing look undone.
            return (
                [named] if named.listing.pages else [e for e in known[:1] if e.kind == "imported"]
            )
        if not returned.may_be_export and any(each.source == returned.name for each in known):
            known = [each for each in known if each.kind == "imported"]
        latest = (returned.saved + _CLOCKS_DIFFER).strftime(_TIME)
        own = [each for each in known if returned.was_read and each.source == returned.name]
        return [e for e in known if e.time <= latest or e in own or self._is_same(e)]

    def _is_same(self, version: KnownVersion) -> bool:
        return version.listing.pages == tuple(self._returned.kept)

    def _nearest(self, possible: list[KnownVersion]) -> KnownVersion:
        """The version that differs least from the file.

        Of two that are as near, it is the last file of the same name, or else the older, by which
        no later work looks undone.
        """
        same = [each for each in possible if self._is_same(each)]
        if same or len(possible) == 1:
            return (same or possible)[-1]
        name = self._returned.name
        namesake = next((each for each in reversed(possible) if each.source == name), None)
        return min(possible, key=lambda each: (self._distance(each), each is not namesake))

    @cached_property
    def _phrases(self) -> set[int]:
        pages = self._returned.version.pages
        return set().union(outline_of(pages), *(phrases_in(page.body) for page in pages))

    def _overlap_with(self, body: str) -> tuple[set[int], int]:
        """The phrases that a page shares with the file, and how many others it has."""
        own = phrases_in(body)
        shared = own & self._phrases
        return shared, len(own) - len(shared)

    def _is_held(self, page: Page) -> bool:
        shared, others = self._overlap(page.body)
        return len(shared) > (len(shared) + others) * _TOUCHED

    def _distance(self, version: KnownVersion) -> _Distance:
        pages = self._pages(version)
        held = [page for page in pages if self._is_held(page)]
        overlaps = [self._overlap(page.body) for page in held]
        outline = outline_of(held)
        added = len(self._phrases.difference(outline, *(shared for shared, _ in overlaps)))
        cut = len(outline - self._phrases) + sum(others for _, others in overlaps)
        return _Distance(added + cut, len(pages) - len(held))

    def is_of_book(self, pages: Sequence[Page]) -> bool:
        """Whether the file holds the text of one of these pages, or the title of a chapter."""
        titles = {slug(page.names.title) for page in self._returned.version.pages} - {""}
        if any(page.is_chapter and slug(page.names.title) in titles for page in pages):
            return True
        return any(map(self._is_held, pages))
