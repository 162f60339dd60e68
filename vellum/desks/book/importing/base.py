"""Finds, by its content, the version of the book that a returned file was made from."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.wording import slug
from vellum.desks.book.importing.known_versions import (
    KnownVersion,
    kept_document,
    known_versions,
    named_by,
)
from vellum.desks.book.merging.version import Page, Version, plain_text
from vellum.desks.book.prose.counting import UNSPACED
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import comments_in
from vellum.desks.book.revising.versions import KeptPage

_UNSPACED = regex(f"[{UNSPACED}]")
_TOUCHED = 0.25
"""The share of a page's phrases by which a file is seen to hold that page."""
_CLOCKS_DIFFER = timedelta(days=2)
_MANY_PARAGRAPHS = 10


class Returned(NamedTuple):
    """A file that has come back."""

    name: str
    pages: Sequence[Page]
    kept: Sequence[KeptPage]
    marks: Sequence[str]
    """The hashes in its bookmarks, which say what was exported."""
    saved: datetime


class Base(NamedTuple):
    """The version that a file was made from. With none known, it has no pages."""

    known: KnownVersion | None
    pages: list[Page]
    doubted: frozenset[str] = frozenset()
    """The paragraphs that an earlier file of the same name changed, and this one has as before."""


class _Distance(NamedTuple):
    """How a file differs from a version, in phrases. The nearest sorts first."""

    differing: int
    absent_pages: int
    added: int


class BaseFinder:
    """Compares one returned file with the known versions."""

    def __init__(self, files: Files, returned: Returned) -> None:
        self._files, self._returned = files, returned
        self._body = cache(lambda object_id: kept_document(files, object_id).body)
        self._overlap = cache(self._overlap_with)

    def find(self) -> Base:
        """The nearest version.

        Of two that are as near, it is the last file of the same name, or else the older, by which
        no later work looks undone.
        """
        known = [each for each in known_versions(self._files) if self._is_readable(each)]
        nearest = self._nearest(known)
        if nearest is None:
            return Base(None, [])
        later = known[known.index(nearest) + 1 :] if nearest in known else []
        namesakes = [each for each in later if each.source == self._returned.name]
        doubted = self._doubted(nearest, namesakes[-1]) if namesakes else frozenset()
        return Base(nearest, self._pages(nearest), doubted)

    def _is_readable(self, version: KnownVersion) -> bool:
        try:
            return bool(self._pages(version))
        except UnreadableError:
            return False

    def _pages(self, version: KnownVersion) -> list[Page]:
        return [Page(self._body(p.object), p.division, p.names) for p in version.listing.pages]

    def _nearest(self, known: list[KnownVersion]) -> KnownVersion | None:
        returned = self._returned
        same = [each for each in known if each.listing.pages == tuple(returned.kept)]
        if same:
            return same[-1]
        marked = [each for each in known if returned.marks and each.bears(returned.marks)]
        if returned.marks and not marked:
            named = named_by(self._files, returned.marks)
            # The import that made the book came before all else, so it makes nothing look undone.
            first = next((each for each in known[:1] if each.kind == "imported"), None)
            return named if named.listing.pages else first
        latest = (returned.saved + _CLOCKS_DIFFER).strftime("%Y-%m-%dT%H:%M:%SZ")
        possible = [each for each in known if each in marked or each.time <= latest]
        if len(possible) < 2:
            return next(iter(possible), None)
        distances = {each: self._distance(each) for each in possible}
        namesake = next((each for each in reversed(possible) if each.source == returned.name), None)

        def nearness(version: KnownVersion) -> tuple[_Distance, bool]:
            return distances[version], version is not namesake

        nearest = min(possible, key=nearness)
        if marked:
            # Bookmarks can be wrong, as when a newer text is pasted into an older file. But only
            # words that came from another version show that, since a cut shows nothing.
            by_marks = min(marked, key=nearness)
            return nearest if distances[nearest].added < distances[by_marks].added else by_marks
        return nearest

    @cached_property
    def _phrases(self) -> set[int]:
        pages = self._returned.pages
        return set().union(_outline(pages), *(_phrases_in(page.body) for page in pages))

    def _overlap_with(self, body: str) -> tuple[set[int], int]:
        """The phrases that a page shares with the file, and how many others it has."""
        own = _phrases_in(body)
        shared = own & self._phrases
        return shared, len(own) - len(shared)

    def _is_held(self, page: Page) -> bool:
        shared, others = self._overlap(page.body)
        return len(shared) > (len(shared) + others) * _TOUCHED

    def _distance(self, version: KnownVersion) -> _Distance:
        pages = self._pages(version)
        held = [page for page in pages if self._is_held(page)]
        overlaps = [self._overlap(page.body) for page in held]
        outline = _outline(held)
        added = len(self._phrases.difference(outline, *(shared for shared, _ in overlaps)))
        cut = len(outline - self._phrases) + sum(others for _, others in overlaps)
        return _Distance(added + cut, len(pages) - len(held), added)

    def is_of_book(self, pages: Sequence[Page]) -> bool:
        """Whether the file holds the text of one of these pages, or the title of a chapter."""
        titles = {slug(page.names.title) for page in self._returned.pages} - {""}
        if any(page.is_chapter and slug(page.names.title) in titles for page in pages):
            return True
        return any(map(self._is_held, pages))

    def _doubted(self, nearest: KnownVersion, namesake: KnownVersion) -> frozenset[str]:
        """What an update from a file of the same name changed, if this one may be taking it back.

        It may as well be an older copy. A second editor's file is known by changes of its own, in
        place of nearly all the first one's.
        """
        base, earlier = (set(Version(self._pages(each)).texts) for each in (nearest, namesake))
        now = set(Version(self._returned.pages).texts)
        changed = earlier - base
        is_sibling = len(changed) > _MANY_PARAGRAPHS and len(changed & now) * 5 < len(changed)
        return frozenset(() if is_sibling and now - base - earlier else base ^ earlier)


def _phrases_in(body: str) -> set[int]:
    """The hash of each run of three words, with their punctuation, and of each comment."""
    text = plain_text(Prose(body).as_read.replace("\n", " "))
    words = ["", "", *(text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)).split()]
    return {
        *map(hash, zip(words, words[1:], words[2:], strict=False)),
        *map(hash, comments_in(body)),
    }


def _outline(pages: Sequence[Page]) -> set[int]:
    """A hash for each title, and for each two pages that stand together."""
    titles = [slug(page.names.title) for page in pages]
    openings = [title or slug(page.body[:60]) for title, page in zip(titles, pages, strict=True)]
    return {*map(hash, titles), *map(hash, pairwise(openings))}
