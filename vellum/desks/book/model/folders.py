"""Sorts a folder's files into those that belong to the book and those that would be left out."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from vellum.core.patterns import regex
from vellum.core.storage.copies import is_conflict_copy, is_named_like_a_copy
from vellum.core.storage.files import Files
from vellum.desks.book.model import layout

T = TypeVar("T")
MATTER = (layout.FRONT_MATTER, layout.BACK_MATTER)
_AUTHORS_NOTE = regex(r"(?:_?readme|_?todo|_notes?|_scratch|_template)\.\w+", re.IGNORECASE)


class NumberedFiles(NamedTuple, Generic[T]):
    """Files named by chapter number."""

    by_number: dict[int, T]
    twins: tuple[tuple[int, str, str], ...]
    """A number, the file that has it, and another file that has it too."""
    strays: tuple[str, ...]


def numbered(files: Files, folder: str, load: Callable[[Files, str], T]) -> NumberedFiles[T]:
    """Loads a folder's `chapter-NN.md` files, and lists its twins and its other files."""
    paths: dict[int, str] = {}
    twins, strays = [], []
    for name in files.names(folder):
        number = layout.number_in_name(name)
        path = f"{folder}/{name}"
        if number is None:
            if name != layout.INDEX:
                strays.append(path)
        elif number in paths:
            twins.append((number, paths[number], path))
        else:
            paths[number] = path
    loaded = {number: files.load(paths[number], load) for number in sorted(paths)}
    return NumberedFiles(loaded, tuple(twins), tuple(strays))


def pages(files: Files, folder: str) -> tuple[list[str], list[str]]:
    """The paths of a folder's pages, and of everything else in it."""
    kept, strays = [], []
    names = files.names(folder)
    neighbours = set(names)
    for name in names:
        if name == layout.INDEX:
            continue
        is_page = name.lower().endswith(".md") and not is_conflict_copy(name, neighbours)
        # Matter is printed whole, so a name that raises any doubt keeps a page out.
        if folder in MATTER and (is_set_aside(name) or is_named_like_a_copy(name)):
            is_page = False
        if is_page:
            kept.append(f"{folder}/{name}")
        else:
            strays.append(f"{folder}/{name}")
    return kept, strays


def is_set_aside(name: str) -> bool:
    """Whether the name is one that people give to a file that is not for publication."""
    return name.startswith("_") or is_authors_note(name)


def is_authors_note(name: str) -> bool:
    """Whether the name can only be of a note to oneself: `README.md`, `_notes.md`."""
    return bool(_AUTHORS_NOTE.fullmatch(name))


def natural_order(name: str) -> list[str | int]:
    """A sort key that orders names as a file manager does: 2 before 10, in any letter case."""
    pieces = re.split(r"(\d+)", name.lower())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def critique_paths(files: Files) -> Iterator[str]:
    """The files among the reports that may hold critics' findings."""
    return (path for path, is_copy in _report_files(files, layout.REPORTS) if not is_copy)


def critique_copies(files: Files) -> Iterator[str]:
    """The conflict copies among the reports, which are not read."""
    return (path for path, is_copy in _report_files(files, layout.REPORTS) if is_copy)


def _report_files(files: Files, folder: str) -> Iterator[tuple[str, bool]]:
    """Each file that may hold findings, and whether it is a conflict copy."""
    names = files.names(folder)
    neighbours = set(names)
    for name in names:
        if name.endswith("/"):
            if not (files.root / folder / name).is_symlink():
                yield from _report_files(files, f"{folder}/{name[:-1]}")
        elif name.lower().endswith((".json", ".jsonl", ".md")):
            yield f"{folder}/{name}", is_conflict_copy(name, neighbours)
