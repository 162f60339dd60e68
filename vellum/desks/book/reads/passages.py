"""A book as passages: all that the author wrote and the export prints."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.merging.version import CHAPTERS
from vellum.desks.book.prose.counting import weigh_words
from vellum.desks.book.prose.inline import parse_runs
from vellum.desks.book.prose.matching import SCENE_BREAK

PassageKind = Literal["paragraph", "footnote", "title", "picture"]
EDGE = -1
"""Stands for the start or the end of the story, in place of a paragraph's index."""

# Most pages are the same in the text that was read as in the present one, and from save to save.
_PAGES_REMEMBERED = 2048
_LABEL = regex(r"\[\^[^\]\s]{1,100}\]")
_NOTE = regex(r"\[\^[^\]\s]+\]: ")
_PICTURE = regex(r"!\[\[[^]]*\]\]|!\[[^]]*\]\((?:[^()]|\([^()]*\))*\)")
_ALIKE = (*zip("“”‘’\u00a0\u202f", "\"\"''  ", strict=True), (" \\ ", " "), ("--", "—"))


class TextPage(NamedTuple):
    """A chapter or a page of matter, as a reader is given it."""

    division: str
    titles: tuple[str, ...]
    """Its title, its subtitle and the part that it opens, where it has them."""
    prose: str
    """As `Prose.as_read` has it."""
    number: int | None = None
    """A chapter's file number, when it was read."""
    file: str = ""
    lines: Sequence[int] = ()
    """The line of each paragraph. Only the present text has files and lines."""

    @property
    def is_chapter(self) -> bool:
        return self.division == CHAPTERS


class Passage(NamedTuple):
    """A paragraph, a footnote, a title or a picture."""

    kind: PassageKind
    text: str
    """One line of Markdown. For a title it is bare text."""
    key: str
    """What is compared. How quotes, dashes and footnote labels are typed is no part of it."""
    page: int
    line: int = 0

    @property
    def words(self) -> int:
        return 0 if self.kind == "picture" else weigh_words(self.key.replace("[^]", ""))


class BookText:
    """One version of a book, or of a chapter of it.

    `passages` holds every paragraph in reading order, then the footnotes, the titles and the
    pictures. The journal names passages by their indexes here, so that order is a stored format.
    """

    def __init__(self, pages: Sequence[TextPage], picture_hash: Callable[[str, str], str]) -> None:
        """`picture_hash` gives the hash of the picture at an address, in a division."""
        self.pages = pages
        self.pictures: dict[str, str] = {}
        """The hash of each picture, by its division and address."""
        prose = [each for at, page in enumerate(pages) for each in _prose_of(page, at)]
        pictures = [each for passage in prose for each in self._pictures_in(passage, picture_hash)]
        prose = [passage for passage in prose if passage.key]
        self.passages = [passage for passage in prose if passage.kind == "paragraph"]
        self.paragraphs = range(len(self.passages))
        self.passages += (passage for passage in prose if passage.kind == "footnote")
        self.prose = range(len(self.passages))
        """The indexes of the paragraphs and footnotes."""
        for at, page in enumerate(pages):
            self.passages += (
                Passage("title", title, _alike(title), at, 1) for title in page.titles
            )
        self.passages += pictures

    def _pictures_in(
        self, passage: Passage, picture_hash: Callable[[str, str], str]
    ) -> Iterator[Passage]:
        if "![" not in passage.text:
            return
        division = self.pages[passage.page].division
        for run in (run for run in parse_runs(passage.text) if run.image):
            hashed = self.pictures[f"{division} {run.image}"] = picture_hash(division, run.image)
            typed = f"![{run.alt}](<{run.image}>)"
            yield Passage("picture", typed, f"{hashed} {run.alt}", passage.page, passage.line)

    def in_chapter(self, index: int) -> bool:
        return self.pages[self.passages[index].page].is_chapter

    @cached_property
    def keys(self) -> list[str]:
        return [passage.key for passage in self.passages]

    @cached_property
    def by_page(self) -> list[list[int]]:
        """The indexes of each page's passages."""
        indexes: list[list[int]] = [[] for _ in self.pages]
        for index, passage in enumerate(self.passages):
            indexes[passage.page].append(index)
        return indexes

    @cached_property
    def runs(self) -> list[list[int]]:
        """The paragraphs that read on from one another: the chapters', and each other page's."""
        runs: dict[int, list[int]] = {}
        for index in self.paragraphs:
            page = self.passages[index].page
            runs.setdefault(EDGE if self.pages[page].is_chapter else page, []).append(index)
        return list(runs.values())

    @cached_property
    def page_words(self) -> list[int]:
        """The words of each page's prose."""
        return [_words_in(page.prose) for page in self.pages]

    @cached_property
    def words(self) -> int:
        """The words of the chapters."""
        return sum(
            n for n, page in zip(self.page_words, self.pages, strict=True) if page.is_chapter
        )

    def page_of(self, number: int) -> int | None:
        """The index of the page that is this chapter."""
        return next((at for at, page in enumerate(self.pages) if page.number == number), None)

    def shares_page(self, first: int, second: int) -> bool:
        """Whether both are paragraphs, and of one page."""
        are_paragraphs = first in self.paragraphs and second in self.paragraphs
        return are_paragraphs and self.passages[first].page == self.passages[second].page


def _prose_of(page: TextPage, at: int) -> Sequence[Passage]:
    return _placed(page.prose, at, tuple(page.lines))


@lru_cache(_PAGES_REMEMBERED)
def _placed(prose: str, page: int, lines: tuple[int, ...]) -> Sequence[Passage]:
    return [
        Passage(kind, text, key, page, lines[place] if lines else 0)
        for place, kind, text, key in _pieces(prose)
    ]


@lru_cache(_PAGES_REMEMBERED)
def _pieces(prose: str) -> Sequence[tuple[int, PassageKind, str, str]]:
    """Each paragraph's or footnote's place in a page, and its kind, text and key."""
    keys = _alike(prose)
    if "[^" in keys:
        keys = _LABEL.sub("[^]", keys)
    if "![" in keys:
        keys = _PICTURE.sub("", keys)
    pieces: list[tuple[int, PassageKind, str, str]] = []
    for place, (text, key) in enumerate(zip(prose.split("\n\n"), keys.split("\n\n"), strict=False)):
        if text != SCENE_BREAK:
            is_note = key.startswith("[^]: ") and _NOTE.match(text)
            pieces.append((place, "footnote" if is_note else "paragraph", text, key.strip()))
    return pieces


@lru_cache(_PAGES_REMEMBERED)
def _words_in(prose: str) -> int:
    return weigh_words(prose)


def _alike(text: str) -> str:
    """The text in one spelling of all that the export sets alike, or that re-wrapping changes."""
    for typed, plainer in _ALIKE:
        text = text.replace(typed, plainer)
    for dash in "-—–":  # Some editors wrap after a hyphen or a dash, or before a dash.
        if dash in text:
            text = text.replace(f"{dash} ", dash).replace(f" {dash}", dash)
    return re.sub("—-", "—", text) if "—-" in text else text
