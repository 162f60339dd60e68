"""Reads whatever the author names, a file or a folder, into chapters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.text.encodings import known_encoding
from vellum.core.wording import listed
from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing.dividing.book_as_it_is import NO_BOOK, BookAsItIs
from vellum.desks.book.importing.dividing.divisions import Division, divisions_of
from vellum.desks.book.importing.dividing.offers import Offer, numbered, offers_of
from vellum.desks.book.importing.dividing.ways import WHOLE
from vellum.desks.book.importing.gathering import gather
from vellum.desks.book.importing.one_file import read_file
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.registry import all_sources, source_of
from vellum.desks.book.importing.source import Matcher, ReadOptions, Skipped
from vellum.desks.book.importing.tracked import Decide, Decided, accept_all
from vellum.desks.book.model.source_file import USUAL, Selection, SourceOptions, fingerprint

_UNLIKE, _ALIKE = 0.5, 0.75
"""How far a division's chapters begin where the book's do."""


class Manuscript(NamedTuple):
    """All that was read: the files, and the chapters and matter that they were divided into."""

    sources: list[SourceText]
    pieces: list[Piece]
    facts: dict[str, str]
    skipped: list[Skipped]
    """What a folder or a project holds that is not part of the book."""
    options: SourceOptions = SourceOptions()
    divisions: Sequence[Division] = ()
    """Each way in which it could be divided, the best first. `pieces` are those of one."""
    book: BookAsItIs = NO_BOOK
    """The book that it was read for, in an update."""

    @property
    def offers(self) -> list[Offer]:
        return offers_of(self.divisions)

    def picked(self, number: int) -> "Manuscript":
        """The manuscript as the author chose to divide it, which is then remembered."""
        division = numbered(self.offers, number).division
        # To accept one chapter for want of headings is not to refuse those that are added later.
        name = "" if (number, division.name) == (1, WHOLE) else division.name
        return self._replace(pieces=division.pieces, options=self.options._replace(division=name))

    def divided_as_before(self, name: str) -> "Manuscript":
        """Takes the division that was picked, or else one that plainly fits the book better."""
        for division in self.divisions:
            if division.name == name:
                options = self.options._replace(division=name)
                return self._replace(pieces=division.pieces, options=options)
        if self.book.likeness(self.pieces) >= _UNLIKE:
            return self
        others = (each.pieces for each in self.divisions if each.name != WHOLE)
        likest = max(others, key=self.book.likeness, default=self.pieces)
        return self._replace(pieces=likest) if self.book.likeness(likest) >= _ALIKE else self

    @property
    def tracked(self) -> list[Decided]:
        return [decided for source in self.sources for decided in source.tracked]

    @property
    def chapters(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.division == BODY]

    @property
    def marks(self) -> tuple[str, ...]:
        """If vellum made it, how the hash of each of its pages' files began."""
        return tuple(mark for source in self.sources for mark in source.exported_from)

    @property
    def left_out(self) -> Counter[str]:
        return sum((source.left_out for source in self.sources), Counter())

    @property
    def encodings(self) -> dict[str, str]:
        """What each text file was read as."""
        return {source.name: source.encoding for source in self.sources if source.encoding}

    @property
    def encoding_remark(self) -> str:
        """A sentence to add to a message, or nothing if there was no text file."""
        names = sorted(set(self.encodings.values()))
        return f" The text was read as {listed(names)}." if names else ""

    def words_in(self, division: str) -> int:
        return sum(piece.words for piece in self.pieces if piece.division == division)

    @property
    def account(self) -> dict[str, int]:
        """Where the source's words went. The rest add up to `source`."""
        return {
            "source": sum(source.words for source in self.sources),
            "chapters": self.words_in(BODY),
            "front_matter": self.words_in(FRONT),
            "back_matter": self.words_in(BACK),
            "headings": sum(piece.heading_words for piece in self.pieces),
            "left_out": self.left_out.total(),
        }


def read_manuscript(
    path: Path,
    split: str,
    encoding: str,
    progress: Callable[[str], None],
    decide: Decide = accept_all,
    book: BookAsItIs = NO_BOOK,
    selection: Selection = USUAL,
) -> Manuscript:
    """Reads a file or a folder, and divides it into chapters and matter.

    `encoding` is that of its text files, as the person typed it. If empty, it is detected.
    `decide` says which of its tracked changes are accepted. `book` is the one to be updated.
    """
    codec = known_encoding(encoding) if encoding else ""
    options = ReadOptions(_matcher(split), codec, decide, progress, *selection)
    as_read = SourceOptions(split, encoding, fingerprint(path), selection=selection)
    kind = source_of(path)
    if encoding and kind and not kind.takes_encoding:
        names = [each.name for each in all_sources() if not each.takes_encoding]
        cause = f"A {listed(names, 'or')} file states its own encoding."
        raise VellumError(cause, "Leave the encoding out.", file=str(path))
    if gathered := gather(path, options):
        sources, pieces, facts, skipped, others = gathered
        own = Division("files", "as its files and folders are", pieces)
        return Manuscript(sources, pieces, facts, skipped, as_read, [own, *others], book)
    progress(f"Reading {path.name}")
    source = read_file(path, options)
    progress("Finding the chapters")
    divisions = divisions_of(source, options.is_split, book)
    return Manuscript([source], divisions[0].pieces, source.facts, [], as_read, divisions, book)


def _matcher(split: str) -> Matcher | None:
    try:
        return re.compile(split).match if split else None
    except re.error as error:
        fix = "Give a pattern for the start of a heading, such as '^Day \\d+'."
        raise VellumError(f"--split is not a regular expression ({error}).", fix) from None
