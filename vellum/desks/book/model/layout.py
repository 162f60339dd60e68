"""Where a book keeps its files, and how a chapter is named."""

import re
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.formats.fields import as_name, is_nothing
from vellum.core.formats.values import Value
from vellum.core.patterns import regex
from vellum.core.storage.files import inside
from vellum.desks import registry

CHAPTERS = registry.CHAPTERS
STORY = registry.STORY
CONFIG = registry.BOOK_CONFIG
FRONT_MATTER = "manuscript/front-matter"
BACK_MATTER = "manuscript/back-matter"
EXEMPTIONS = "kb/exemptions.json"
CLOCK = "kb/clock.md"
GENRES = "kb/genres.toml"
VOCABULARY = "kb/vocab.md"
STYLES = "kb/styles"
AVOID = f"{STYLES}/avoid.txt"
BASELINE = f"{STYLES}/baseline.md"
OUTLINES = "work/outline"
REPORTS = "work/critique-reports"
COLD_READS = "work/cold-reads"
PACKETS = "work/packets"
HAND_IN = "work/hand-in"
NOTES_MAP = "work/notes-map.html"
VOICE_DEBT = "work/voice-debt.json"
STATE = "state"
EXPORT = "export"
INDEX = "_index.md"
SOURCE_FOLDERS = ("kb", "manuscript", "work")
STREAM = "book"

_CHAPTER_FILE = regex(r"chapter-(\d{1,9})\.md", re.IGNORECASE)
_CHAPTER_REFERENCE = regex(r"(?:ch(?:apter)?\.?[\s_-]*)?(\d{1,9})", re.IGNORECASE)


def chapter_id(number: int) -> str:
    return f"chapter-{number:02d}"


def chapter_path(number: int) -> str:
    return f"{CHAPTERS}/{chapter_id(number)}.md"


def outline_path(number: int) -> str:
    return f"{OUTLINES}/{chapter_id(number)}.md"


def number_in_name(name: str) -> int | None:
    """The number of a file called `chapter-NN.md`."""
    match = _CHAPTER_FILE.fullmatch(name)
    return int(match[1]) if match else None


def as_chapter(value: Value) -> int | None:
    """Reads a field that names a chapter: `chapter-07`, `07`, `7` or `ch 7`. None is "not yet"."""
    if is_nothing(value):
        return None
    expected = "a chapter, such as chapter-07"
    try:
        match = _CHAPTER_REFERENCE.fullmatch(as_name(value))
    except ValueError:
        match = None
    if not match:
        raise ValueError(expected)
    return int(match[1])


def chapter_number(typed: str) -> int:
    """The file that a number or a path names. Raises if it is neither."""
    try:
        number = as_chapter(typed.replace("\\", "/"))
    except ValueError:
        number = None
    if number is None:
        raise VellumError(f"“{typed}” does not name a chapter.", "Give its number, such as 7.")
    return number


def output_folder(root: Path, out: Path | None, default: str) -> str:
    """The folder to write to: from the root if it is in the project, else an absolute path.

    Raises if the folder holds the book's own files.
    """
    if out is None:
        return default
    target = out.expanduser().resolve()
    own = "." if target == root.resolve() else inside(root.resolve(), str(target))
    guarded = ("kb", "manuscript", OUTLINES, REPORTS, STATE, ".vellum")
    if own and any(f"{own}/".lower().startswith(f"{folder}/") for folder in guarded):
        raise VellumError(
            f"{own} holds the book's own files.", f"Choose a folder such as {default}."
        )
    return own or target.as_posix()
