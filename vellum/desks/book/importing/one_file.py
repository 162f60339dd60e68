"""Reads one file into passages, by the source that recognises it."""

from pathlib import Path

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.wording import listed
from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.archive import OLD_WORD, SAVE_AS_DOCX
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.registry import all_suffixes, source_of
from vellum.desks.book.importing.source import ReadOptions


def read_file(path: Path, options: ReadOptions) -> SourceText:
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
