"""Puts a folder's texts in order when it has no index, and says so if that is a guess."""

from collections import defaultdict
from pathlib import PurePosixPath

from vellum.core.wording import listed
from vellum.desks.book.importing.folders.names import names_a_division
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.source import Doubt
from vellum.desks.book.importing.store import Store, folder_of
from vellum.desks.book.prose.headings import Rank, read_heading

_MOST_LISTED = 4
_SET_IT = (
    "If that is not their order, put a number in front of each name, "
    "or list the files in a `Contents.txt`, one on each line."
)


def by_headings(texts: dict[str, SourceText]) -> dict[str, SourceText]:
    """The texts, with those whose names give no order sorted by the chapters that they open."""
    names = list(texts)
    for row in _unordered(texts).values():
        if numbers := _numbers(row, texts):
            in_order = iter(sorted(row, key=numbers.__getitem__))
            names = [next(in_order) if name in numbers else name for name in names]
    return {name: texts[name] for name in names}


def guessed_order(store: Store, texts: dict[str, SourceText]) -> list[Doubt]:
    """A warning, if only the alphabet puts some of the texts in order."""
    rows = [row for row in _unordered(texts).values() if not _numbers(row, texts)]
    names = [f"“{name}”" for row in rows for name in row]
    if not names:
        return []
    more = [f"{len(names) - _MOST_LISTED:,} more"] if names[_MOST_LISTED:] else []
    shown = listed(names[:_MOST_LISTED] + more)
    issue = f"Nothing gives the order of {shown}, so they are in alphabetical order."
    return [Doubt(str(store.path), issue, _SET_IT)]


def _unordered(texts: dict[str, SourceText]) -> dict[str, list[str]]:
    """By folder, the files and folders whose names give them no place, if there are several."""
    rows: dict[str, list[str]] = defaultdict(list)
    paths = (path for name in texts for path in (*PurePosixPath(name).parents[:-1], name))
    for name in dict.fromkeys(map(str, paths)):
        path = PurePosixPath(name)
        stem = path.stem if name in texts else path.name
        has_place = any(map(str.isdigit, stem)) or names_a_division(stem)
        if not has_place and stem.lower() not in ("index", "_index"):
            rows[folder_of(name)].append(name)
    return {folder: row for folder, row in rows.items() if len(row) > 1}


def _numbers(row: list[str], texts: dict[str, SourceText]) -> dict[str, int]:
    """The number in the heading of each file. Empty unless each has one of its own."""
    numbers = {}
    for name in row:
        passages = texts[name].passages if name in texts else []
        heading = read_heading(next((p.text for p in passages if p.words), ""))
        if heading and heading.form is Rank.CHAPTER and heading.number is not None:
            numbers[name] = heading.number
    return numbers if len(set(numbers.values())) == len(row) else {}
