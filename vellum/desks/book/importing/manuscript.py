"""Reads whatever the author names, a file or a folder, into chapters."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.text.encodings import known_encoding
from vellum.core.wording import listed, slug
from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.archive import OLD_WORD, SAVE_AS_DOCX
from vellum.desks.book.importing.chapter_files import (
    files_to_import,
    heading_from_name,
    is_left_out,
    is_plain_folder,
)
from vellum.desks.book.importing.dividing import divide
from vellum.desks.book.importing.openings import as_heading
from vellum.desks.book.importing.passages import Passage, SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.registry import all_sources, all_suffixes, source_of
from vellum.desks.book.importing.source import Matcher, ReadOptions
from vellum.desks.book.importing.tracked import Decide, Decided, accept_all
from vellum.desks.book.model.source_file import SourceOptions, fingerprint
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title, read_heading


class Manuscript(NamedTuple):
    """All that was read: the files, and the chapters and matter that they were divided into."""

    sources: list[SourceText]
    pieces: list[Piece]
    facts: dict[str, str]
    skipped: list[str]
    """The files of a folder that are not part of the book."""
    options: SourceOptions = SourceOptions()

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
) -> Manuscript:
    """Reads a file or a folder, and divides it into chapters and matter.

    `encoding` is that of its text files, as the person typed it. If empty, it is detected.
    `decide` says which of its tracked changes are accepted.
    """
    options = ReadOptions(_matcher(split), known_encoding(encoding) if encoding else "", decide)
    as_read = SourceOptions(split, encoding, fingerprint(path))
    kind = source_of(path)
    if encoding and kind and not kind.takes_encoding:
        names = [each.name for each in all_sources() if not each.takes_encoding]
        cause = f"A {listed(names, 'or')} file states its own encoding."
        raise VellumError(cause, "Leave the encoding out.", file=str(path))
    if is_plain_folder(path):
        return _read_folder(path, options, progress)._replace(options=as_read)
    progress(f"Reading {path.name}")
    source = _read_file(path, options)
    progress("Finding the chapters")
    return Manuscript([source], divide(source, options.is_split), source.facts, [], as_read)


def _matcher(split: str) -> Matcher | None:
    try:
        return re.compile(split).match if split else None
    except re.error as error:
        fix = "Give a pattern for the start of a heading, such as '^Day \\d+'."
        raise VellumError(f"--split is not a regular expression ({error}).", fix) from None


def _read_file(path: Path, options: ReadOptions) -> SourceText:
    """Reads it by the source that recognises it, less any Project Gutenberg wrapper."""
    if not (path.is_file() or path.is_dir()):
        raise VellumError(f"There is no file or folder {path}.", "Check its name and folder.")
    kind = source_of(path)
    if kind is None:
        known = f"vellum imports {listed(all_suffixes())} files, and this is none of them."
        cause = OLD_WORD if path.suffix.lower() == ".doc" else known
        raise UnreadableError(cause, SAVE_AS_DOCX, file=str(path))
    source = kind.read(path, options)
    book, facts = gutenberg.find_book([p.text for p in source.passages], are_lines=False)
    rest = source.passages[: book.start] + source.passages[book.stop :]
    source.left_out[gutenberg.REASON] += sum(passage.words for passage in rest)
    source.passages = source.passages[book.start : book.stop]
    source.facts = facts | {name: value for name, value in source.facts.items() if value}
    return source


def _read_folder(top: Path, options: ReadOptions, progress: Callable[[str], None]) -> Manuscript:
    """Reads a folder whose files are the chapters, and whose folders are parts or matter."""
    book = Manuscript([], [], {}, [])
    numbers: dict[tuple[Path, str], Path] = {}
    for path in files_to_import(top):
        if is_left_out(path):
            book.skipped.append(str(path))
            continue
        key = path.parent, re.sub(r"(?<!\d)0+(?=\d)", "", slug(path.stem))
        if (twin := numbers.setdefault(key, path)) != path:
            cause = f"{twin} and {path} seem to be the same chapter."
            raise VellumError(cause, "Move one away, or rename it.")
        progress(f"Reading {path.name}")
        source = _read_file(path, options)
        book.sources.append(source)
        for piece in _pieces_of(path, source, options.is_split):
            folders = [heading_from_name(name) for name in path.relative_to(top).parts[:-1]]
            piece.part = piece.part or ", ".join(filter(_is_part, folders))
            told = {slug(name).replace("-", "") for name in folders} & {FRONT, BACK}
            piece.division = min(told, default=piece.division)
            book.pieces.append(piece)
        for name in ("author", "language"):
            if value := source.facts.get(name):
                book.facts[name] = value
    _place_matter(book.pieces)
    return book


def _place_matter(pieces: list[Piece]) -> None:
    """Gives each piece that has no division one, by where it stands among the chapters."""
    story = [index for index, piece in enumerate(pieces) if piece.division == BODY] or [0]
    for index, piece in enumerate(pieces):
        if piece.division:
            continue
        if index < story[0]:
            piece.division = FRONT
        elif index > story[-1]:
            piece.division = BACK
        else:
            piece.division = BODY


def _is_part(folder: str) -> bool:
    return slug(folder).replace("-", "") not in ("", "chapters", "manuscript", "draft", FRONT, BACK)


def _pieces_of(path: Path, source: SourceText, is_split: Matcher | None) -> list[Piece]:
    """The pieces in one of a folder's files.

    A file is one chapter, unless it plainly holds several. Matter has no division yet.
    """
    called = [h for p in source.passages if (h := read_heading(p.text)) and h.form is Rank.CHAPTER]
    if is_split or len(called) > 1:
        return divide(source, is_split)
    piece = Piece(as_heading(heading_from_name(path.stem)), list(source.passages))
    piece.fields = dict(source.fields)
    for _ in ("label", "title"):
        first = next((passage for passage in piece.passages if passage.words), None)
        said = first and read_heading(first.text)
        is_said = said and (said.word or not said.title) and len(piece.passages) > 1
        if first is None or not (first.rank or is_said or _is_title(first)):
            break
        heading, before = as_heading(first.text), piece.heading
        if not heading.label:
            break
        piece.passages.remove(first)
        piece.take_heading(first)
        if heading.form is Rank.OTHER and before.number is not None:
            heading = before._replace(title=" ".join(first.text.split()))
        piece.heading = heading
        if heading.title or heading.form is Rank.OTHER:
            break
    if not piece.heading.word and not piece.heading_words:  # All that it has is its file's name.
        named = piece.heading
        piece.heading = Heading(Rank.CHAPTER, "", named.title if named.numeral else named.label)
    piece.division = "" if piece.heading.form is Rank.MATTER else BODY
    return [piece]


def _is_title(passage: Passage) -> bool:
    """Whether a passage is an unstyled title, and not an epigraph or a bold opening sentence."""
    text = " ".join(passage.text.split())
    is_sentence = text.endswith((".", "!")) and not read_heading(text)
    return passage.stands_out and looks_like_title(text) and not is_sentence
