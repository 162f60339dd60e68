"""`kb/story.md`: what the book is called, who wrote it, and the author's goal."""

import re
from datetime import date
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, load_document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.formats.fields import as_count, as_date, as_scalar, as_text
from vellum.core.formats.values import Pair, Value
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model import layout
from vellum.desks.book.prose.comments import field_comments
from vellum.desks.book.prose.printed_fields import as_printed, as_printed_list

SCHEMA_VERSION = 2
_LANGUAGE_CODE = regex(
    r"""
    [A-Za-z]{2,3}                   # language: zh
    ( -[A-Za-z]{4} )?               # script: -Hant
    ( -[A-Za-z]{2} | -\d{3} )?      # region: -TW or -419
    ( -[A-Za-z]{5,8} )?             # variant: -valencia
    """,
    re.VERBOSE,
)


class Story(NamedTuple):
    """The fields of `kb/story.md`, without the comments in them."""

    document: Document
    title: str
    author: str
    year: str
    genre: str
    language: str
    uuid: str
    cover: str
    contact: tuple[str, ...]
    word_goal: int | None
    deadline: date | None
    bad_fields: tuple[BadField, ...]


def load_story(files: Files) -> Story:
    """Loads the story file. A field that is missing or wrong gets its default."""
    document = _story_document(files)
    read = FieldReader(document)
    read.get("schema-version", _as_known_version, None)
    return Story(
        document=document,
        title=read.get("title", as_printed, "") or "Untitled",
        author=" and ".join(read.get("author", as_printed_list, ())),
        year=read.get("year", as_printed, ""),
        genre=read.get("genre", lambda value: ", ".join(as_printed_list(value)), ""),
        language=read.get("language", as_language, "en"),
        uuid=read.get("book-uuid", as_text, ""),
        cover=read.get("cover", as_scalar, ""),
        contact=read.get("contact", lambda value: as_printed_list([*_as_lines(value)]), ()),
        word_goal=read.get("word-goal", as_count, None),
        deadline=read.get("deadline", as_date, None),
        bad_fields=tuple(read.bad),
    )


def _story_document(files: Files) -> Document:
    """Loads the file. It may be missing, but an empty one is a problem: its title is lost."""
    if not files.has(layout.STORY):
        return Document(layout.STORY)
    document = files.load(layout.STORY, load_document)
    if document.problem or document.has_frontmatter or document.body.strip():
        return document
    problem = UnreadableError(
        "It is empty, as a failed sync or save can leave it, so the title and author are lost.",
        "Restore it from a backup, or type `title: Your Title` in it between two lines of ---.",
        file=layout.STORY,
    )
    return document._replace(problem=problem)


def as_language(value: Value) -> str:
    """Reads a language code, such as `en` or `pt_BR`, and gives it with hyphens."""
    tag = as_scalar(value).replace("_", "-")
    if not _LANGUAGE_CODE.fullmatch(tag):
        raise ValueError("a language code such as en, fr or pt-BR")
    return tag


def _as_lines(value: Value) -> tuple[str, ...]:
    """Reads lines from a block of text, a list, or named details such as `email: ...`."""
    if isinstance(value, Pair) and any(map(field_comments, value)):
        value = value.as_typed  # The colon stands in a comment, and names no detail.
    if isinstance(value, str):
        return tuple(line.strip() for line in as_text(value).split("\n") if line.strip())
    items = value.values() if isinstance(value, dict) else value or ()
    return tuple(line for item in items for line in _as_lines(item))


def _as_known_version(value: Value) -> int:
    version = as_count(value)
    if version > SCHEMA_VERSION:
        raise ValueError(f"{SCHEMA_VERSION} or less; a newer book needs a newer vellum")
    return version
