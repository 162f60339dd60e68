"""Chapters, their outlines, and the pages before and after them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, load_document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.formats.fields import (
    as_count,
    as_flag,
    as_items,
    as_name,
    as_names,
    as_scalar,
    as_text,
    is_nothing,
    one_of,
)
from vellum.core.formats.values import Pair, Value
from vellum.core.storage.files import Files
from vellum.core.text.decoding import line_at
from vellum.desks.book.model import labels, layout
from vellum.desks.book.prose.comments import blanked
from vellum.desks.book.prose.printed_fields import as_printed
from vellum.desks.book.prose.private import private_spans
from vellum.desks.book.prose.text import Prose

STATUSES = ("outlined", "draft", "revised", "accepted", "final")
OMNISCIENT = "omniscient"
NO_TARGET = 0
"""What `word-target: none` reads as."""

_TOP_OF_THE_FILE = 1500
# Two verbose patterns for a field's line. The first are words that no story has.
_OWN_FIELDS = r"""
      pivotal: [ ]* (?: true | yes ) \b                             # pivotal: true
    | (?: word.count | promises.advanced | approved.outline ) :     # word-count: 3120
"""
_COMMON_FIELDS = rf"""
      approved: [ ]* (?: true | yes ) [ ]* $                        # approved: yes
    | status: [ ]* (?: {"|".join(STATUSES)} ) [ ]* $                # status: final
"""
_as_status = one_of(*STATUSES)


class Chapter(NamedTuple):
    """A chapter's file: its frontmatter as typed values, and its prose."""

    document: Document
    number: int
    """From the file's name, which decides the order."""
    stated_number: int | None
    title: str
    label: str
    part: str
    status: str
    """Empty when it is missing or wrong."""
    approved_outline: str
    pov: str
    characters: tuple[str, ...]
    mentions: tuple[str, ...]
    flashback: tuple[str, ...]
    promises_advanced: tuple[str, ...]
    custody: tuple[str, ...]
    word_target: int | None
    word_count: int | None
    pivotal: bool
    prose: Prose
    bad_fields: tuple[BadField, ...]

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def id(self) -> str:
        return layout.chapter_id(self.number)

    @property
    def name(self) -> str:
        """What messages call it: `chapter 7`, or `Chapter Nine (chapter-10.md)`."""
        return labels.name_with_file(self.number, self.label)

    @property
    def printed_name(self) -> str:
        """What a reader calls it, who never sees its file: `chapter 7`, `Chapter Nine`."""
        return labels.printed_name(self.number, self.label)

    @property
    def argument(self) -> str:
        """How a suggested command names it, so that it means the same wherever it is run."""
        return self.id if self.label else str(self.number)

    @property
    def has_prose(self) -> bool:
        return self.prose.words > 0

    @property
    def is_settled(self) -> bool:
        return self.status in ("accepted", "final")

    def states(self, field: str) -> bool:
        """Whether the frontmatter gives a field. A list left blank counts as given, and empty."""
        value = self.document.fields.get(field)
        if value is None:
            return False
        return value != "" or field not in ("pov", "number", "word-count")

    def has_cast(self) -> bool:
        """Whether `characters` is given and readable, so that a rule may rely on it."""
        return self.states("characters") and all(b.name != "characters" for b in self.bad_fields)


class Outline(NamedTuple):
    """The plan for one chapter, from `work/outline/`."""

    document: Document
    number: int
    title: str
    approved: bool
    pivotal: bool
    word_target: int | None
    verbatim: tuple[str, ...]
    bad_fields: tuple[BadField, ...]

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def beats(self) -> list[str]:
        """The items listed under its `Beats` heading."""
        return list(_beats(self.document.body))


class Matter(NamedTuple):
    """A page of front or back matter."""

    document: Document
    title: str
    prose: Prose
    bad_fields: tuple[BadField, ...]


def load_chapter(files: Files, path: str) -> Chapter:
    """Loads a chapter. Damage is kept in `bad_fields` or the document's `problem`, not raised."""
    document = _load_gated(files, path)
    read = FieldReader(document)
    prose = Prose(document.body, document.body_line)
    return Chapter(
        document=document,
        number=_number(path),
        stated_number=read.get("number", layout.as_chapter, None),
        title=read.get("title", as_printed, "") or prose.title,
        label=read.get("label", as_printed, ""),
        part=read.get("part", as_printed, ""),
        status=read.get("status", _as_status, ""),
        approved_outline=read.get("approved-outline", _as_path, ""),
        pov=read.get("pov", as_name, ""),
        characters=read.get("characters", as_names, ()),
        mentions=read.get("mentions", as_names, ()),
        flashback=read.get("flashback", as_names, ()),
        promises_advanced=read.get("promises-advanced", as_names, ()),
        custody=read.get("custody", as_names, ()),
        word_target=read.get("word-target", _as_target, None),
        word_count=read.get("word-count", as_count, None),
        pivotal=_pivotal(read),
        prose=prose,
        bad_fields=tuple(read.bad),
    )


def load_outline(files: Files, path: str) -> Outline:
    """Loads an outline. Damage is kept in `bad_fields` or the document's `problem`, not raised."""
    document = _load_gated(files, path)
    read = FieldReader(document)
    number = _number(path)

    def as_own_chapter(value: Value) -> int:
        if layout.as_chapter(value) not in (None, number):
            raise ValueError(f"{number}, as in the file's name")
        return number

    return Outline(
        document=document,
        number=read.get("chapter", as_own_chapter, number),
        title=read.get("title", as_printed, ""),
        approved=read.get("approved", as_flag, False),
        pivotal=_pivotal(read),
        word_target=read.get("word-target", _as_target, None),
        verbatim=read.get("verbatim", _as_lines, ()),
        bad_fields=tuple(read.bad),
    )


def load_matter(files: Files, path: str) -> Matter:
    """Reads a page of front or back matter."""
    document = load_document(files, path)
    read = FieldReader(document)
    prose = Prose(document.body, document.body_line)
    title = read.get("title", as_printed, "") or prose.title
    return Matter(document, title, prose, tuple(read.bad))


def _load_gated(files: Files, path: str) -> Document:
    """Loads a chapter or outline, as unreadable if its fields stand outside the frontmatter.

    Such fields would turn off a gate and pass for prose.
    """
    document = load_document(files, path)
    top = document.body[:_TOP_OF_THE_FILE]
    if ":" not in top:
        return document
    fields = _OWN_FIELDS if document.has_frontmatter else f"{_OWN_FIELDS}|{_COMMON_FIELDS}"
    field_line = re.compile(f"^(?:{fields})", re.VERBOSE | re.IGNORECASE | re.MULTILINE)
    misplaced = field_line.search(top)
    if not misplaced or not field_line.search(blanked(top, private_spans(top))):
        return document
    problem = UnreadableError(
        f"`{misplaced[0].partition(':')[0]}` stands outside the frontmatter.",
        "Make the file's first line ---, put the fields under it, and end them with ---.",
        file=path,
        line=document.body_line + line_at(top, misplaced.start()) - 1,
    )
    return Document(path, problem=problem)


def _number(path: str) -> int:
    return layout.number_in_name(path.rpartition("/")[2]) or 0


def _pivotal(read: FieldReader) -> bool:
    """Reads `pivotal`. A flag that is misspelt or unreadable counts as true, to keep the gate."""
    read.catch_misspelt_flag("pivotal", other_flags=("approved",))
    return read.get("pivotal", as_flag, False) or read.is_bad("pivotal")


def _as_target(value: Value) -> int:
    try:
        return NO_TARGET if is_nothing(value) else as_count(value)
    except ValueError:
        raise ValueError("a number of words, or none") from None


def _as_lines(value: Value) -> tuple[str, ...]:
    """Reads lines of prose, in which a colon names no field."""
    items = (item.as_typed if isinstance(item, Pair) else item for item in as_items(value))
    return tuple(map(as_text, items))


def _as_path(value: Value) -> str:
    """Reads an outline's path, adding the usual folder and `.md` where they are left off."""
    if is_nothing(value):
        return ""
    path = as_scalar(value, "a path").partition("|")[0].replace("\\", "/")
    if "/" not in path:
        path = f"{layout.OUTLINES}/{path}"
    return path if "." in path.rpartition("/")[2] else f"{path}.md"


def _beats(body: str) -> Iterator[str]:
    within = False
    for line in body.split("\n"):
        if heading := re.match(r"#{1,2}\s+(.*)", line):
            within = heading[1].lower().startswith("beats")
        elif within and (item := re.match(r"(?:\d+[.)]|[-*+])\s+(\S.*)", line)):
            yield item[1].strip()
