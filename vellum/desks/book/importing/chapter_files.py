"""Finds the files of a folder that is imported, and puts them in reading order by their names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.storage.copies import has_conflict_mark, original_of
from vellum.core.storage.files import is_litter
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, FRONT
from vellum.desks.book.importing.registry import source_of
from vellum.desks.book.model.folders import is_authors_note, natural_order
from vellum.desks.book.prose.headings import Rank, read_heading


def is_plain_folder(path: Path) -> bool:
    """Whether it is a folder to search for chapters, and not one that a source reads whole."""
    return path.is_dir() and source_of(path) is None


def heading_from_name(stem: str) -> str:
    """A file's name as a heading. A number in front of other words only keeps the order."""
    words = re.sub(r"[-_\s]+", " ", re.sub(r"^\d+[-_.\s]+(?=\D)", "", stem)).strip()
    words = re.sub(r"(?i)^ch(?:ap(?:ter)?)?\.? ?(?=\d)", "Chapter ", words)
    words = re.sub(r"(?<!\d)0+(?=\d)", "", words)
    words = re.sub(r"^(\w+ \d+) (\w)", lambda match: f"{match[1]}: {match[2].upper()}", words)
    return words[:1].upper() + words[1:]


def files_to_import(top: Path) -> list[Path]:
    """The files in a folder and below it, in reading order. Raises if there are too many."""
    _refuse_many(top)
    return list(_files_in(top))


def _files_in(folder: Path) -> Iterator[Path]:
    names = [name for name in os.listdir(folder) if not is_litter(name)]
    _refuse_possible_copies(folder, names)
    for path in (folder / name for name in sorted(names, key=_reading_order)):
        if _is_searched(path):
            yield from _files_in(path)
        else:
            yield path


def _is_searched(path: Path) -> bool:
    return is_plain_folder(path) and not path.is_symlink() and not has_conflict_mark(path.name)


def is_left_out(path: Path) -> bool:
    """Whether a folder's file is no chapter: a kind not read, a conflict copy or a note."""
    if source_of(path) is None:
        return True
    return has_conflict_mark(path.name) or is_authors_note(path.name)


def _refuse_possible_copies(folder: Path, names: list[str]) -> None:
    """Raises if a file may be the next chapter or a copy, as `Storm 2.md` beside `Storm.md` may."""
    folders = {f"{name}/" for name in names if (folder / name).is_dir()}
    neighbours = folders | {name for name in names if not is_left_out(folder / name)}
    for name in sorted(neighbours):
        original = original_of(name, neighbours)
        if original and not has_conflict_mark(name):
            raise VellumError(
                f"It looks like a conflict copy of “{original}”, so nothing was imported.",
                "If it is one, move it away. If it belongs in the book, rename either of the two.",
                file=str(folder / name),
            )


def _refuse_many(top: Path) -> None:
    """Counts the files before any is looked at, so that too many are refused at once."""
    count = 0
    for folder, folders, files in os.walk(top):
        count += sum(not is_litter(name) for name in (*folders, *files))
        if count > limits.PROJECT_FILES:
            cause = f"It is past the limit of {limits.PROJECT_FILES:,} files."
            raise LimitError(cause, "Name the folder that holds only the chapters.", file=str(top))
        folders[:] = (n for n in folders if not is_litter(n) and _is_searched(Path(folder, n)))


def _reading_order(name: str) -> tuple[int, list[str | int]]:
    """A sort key: 2 before 10, `Two` before `Three`, a prologue first and an epilogue last."""
    stem = os.path.splitext(name)[0]
    heading = None if stem[:1].isdigit() else read_heading(heading_from_name(stem))
    place = 0  # The chapters' place. Around them: prologues, named matter, then matter's folders.
    if slug(stem).replace("-", "") in (FRONT, BACK):
        place = -3 if stem[0] in "fF" else 3
    elif heading and heading.form in (Rank.NAMED, Rank.MATTER):
        opens = heading.word.startswith(("pr", "fore", "intro", "dedic", "epigr", "copy", "vor"))
        distance = 1 if heading.form is Rank.NAMED else 2
        place = -distance if opens else distance
    elif heading and heading.number is not None:
        stem = f"{heading.word} {heading.number} {heading.title}"
    return place, natural_order(stem)
