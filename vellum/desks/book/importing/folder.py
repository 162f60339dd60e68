"""Reads a plain folder of files into chapters."""

import re
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, BODY, FRONT
from vellum.desks.book.importing.chapter_files import (
    files_to_import,
    heading_from_name,
    is_left_out,
)
from vellum.desks.book.importing.dividing import divide
from vellum.desks.book.importing.one_file import read_file
from vellum.desks.book.importing.openings import as_heading
from vellum.desks.book.importing.passages import Passage, SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.source import Gathered, Matcher, ReadOptions, Skipped
from vellum.desks.book.prose.headings import Heading, Rank, looks_like_title, read_heading


def read_folder(top: Path, options: ReadOptions) -> Gathered:
    """Reads a folder whose files are the chapters, and whose folders are parts or matter."""
    book = Gathered([], [], {}, [])
    numbers: dict[tuple[Path, str], Path] = {}
    for path in files_to_import(top):
        if is_left_out(path):
            book.skipped.append(
                Skipped(str(path), "it is a conflict copy, a note, or a kind not read")
            )
            continue
        key = path.parent, re.sub(r"(?<!\d)0+(?=\d)", "", slug(path.stem))
        if (twin := numbers.setdefault(key, path)) != path:
            cause = f"{twin} and {path} seem to be the same chapter."
            raise VellumError(cause, "Move one away, or rename it.")
        options.progress(f"Reading {path.name}")
        source = read_file(path, options)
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
