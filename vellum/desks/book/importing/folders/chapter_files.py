"""What the names of a folder's files say: their headings, and their reading order."""

import os
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.storage.copies import original_of
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import BACK, FRONT
from vellum.desks.book.importing.registry import source_of
from vellum.desks.book.model.folders import natural_order
from vellum.desks.book.prose.headings import Heading, Rank, read_heading


def is_plain_folder(path: Path) -> bool:
    """Whether it is a folder to search for chapters, and not one that a source reads whole."""
    return path.is_dir() and source_of(path) is None


def heading_from_name(stem: str) -> str:
    """A file's name as a heading. A number in front of other words only keeps the order."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", stem):
        return stem
    stem = re.sub(r"^\d{4}-\d\d-\d\d[-_.\s]+(?=\D)", "", stem)  # So does a date.
    words = re.sub(r"[-_\s]+", " ", re.sub(r"^\d+[-_.\s]+(?=\D)", "", stem)).strip()
    words = re.sub(r"(?i)^ch(?:ap(?:ter)?)?\.? ?(?=\d)", "Chapter ", words)
    words = re.sub(r"(?<!\d)0+(?=\d)", "", words)
    words = re.sub(r"^(\w+ \d+) (\w)", lambda match: f"{match[1]}: {match[2].upper()}", words)
    return words[:1].upper() + words[1:]


def is_numbered(stem: str) -> bool:
    """Whether a file's name gives its place in a row, as `03-ash` and `Chapter Three` do."""
    heading = read_heading(heading_from_name(stem))
    return stem[:1].isdigit() or bool(heading and heading.number is not None)


def in_reading_order(top: Path, names: list[str]) -> list[str]:
    """Sorts the paths of a folder's files. Raises if one may be a copy of another."""
    neighbours: dict[str, set[str]] = defaultdict(set)
    for name in names:
        *folders, file = name.split("/")
        neighbours["/".join(folders)].add(file)
        for depth, folder in enumerate(folders):
            neighbours["/".join(folders[:depth])].add(f"{folder}/")
    for folder, held in neighbours.items():
        _refuse_possible_copies(top / folder, held)
    order = cache(_reading_order)
    return sorted(names, key=lambda name: [(order(part), part) for part in name.split("/")])


def _refuse_possible_copies(folder: Path, neighbours: set[str]) -> None:
    """Raises if a file may be the next chapter or a copy, as `Storm 2.md` beside `Storm.md` may."""
    for name in sorted(neighbours):
        if original := original_of(name, neighbours):
            raise VellumError(
                f"It looks like a conflict copy of “{original}”, so nothing was imported.",
                "If it is one, move it away. If it belongs in the book, rename either of the two.",
                file=str(folder / name),
            )


def _numbered_opening(stem: str) -> Heading | None:
    """The heading of a name such as `Chapter Six FINAL`, which has no mark after its number."""
    words = heading_from_name(stem).split()
    for length in (3, 2):
        heading = read_heading(" ".join(words[:length]))
        if heading and heading.word and heading.number is not None:
            return heading._replace(title=" ".join(words[length:]))
    return None


def _reading_order(name: str) -> tuple[int, list[str | int]]:
    """A sort key: 2 before 10, `Two` before `Three`, a prologue first and an epilogue last."""
    stem = os.path.splitext(name)[0]
    heading = None if stem[:1].isdigit() else read_heading(heading_from_name(stem))
    if heading is None and not stem[:1].isdigit():
        heading = _numbered_opening(stem)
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
