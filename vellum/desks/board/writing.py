"""Writing Markdown: text that stays text, and edits that keep a file as its author saved it."""

import posixpath
import re
from urllib.parse import quote

from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode
from vellum.core.wording import printable

_MARKUP = regex(
    r"""
      [\\`*[\]<]                     # Always markup.
    | &(?=\#?\w+;)                   # An entity: &amp;
    | (?<![^\W_])_ | _(?![^\W_])     # An underscore, unless it is inside a word.
    | ~(?=~)                         # ~~struck out~~
    | (?<!\S)\#(?=\#*$)              # The hashes that would close a heading.
    """,
    re.VERBOSE,
)
_UNSAFE_IN_PATH = regex(r"""[\s%()<>#?"\\:&|`]""")


def one_line(text: str) -> str:
    """Returns text as one printable line that can be saved as UTF-8."""
    return printable(" ".join(text.split())).encode(errors="replace").decode()


def escaped(text: str) -> str:
    """Returns one line of Markdown that reads as this text."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def relative(origin: str, path: str) -> str:
    """Returns the way from one page of a workspace to another, as a link spells it."""
    way = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{origin}"))
    if path.endswith("/"):
        way += "/"
    return quoted(way)


def quoted(path: str) -> str:
    """Percent-encodes just the characters that would break a link's path."""
    return _UNSAFE_IN_PATH.sub(lambda found: quote(found[0], safe=""), path)


def link_to(origin: str, path: str, label: str) -> str:
    return f"[{escaped(label)}]({relative(origin, path)})"


def staged_text(change: Change, file: str) -> Text:
    return decode(change.staged(file) or b"", file)


def encoded(text: Text, typed: str) -> bytes:
    """Encodes `typed` as `text` was saved. Windows-1252 lacks even `→`, and then becomes UTF-8."""
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode(errors="replace")


def append(change: Change, file: str, addition: str, *, paragraph: bool = False) -> None:
    """Stages an addition to a file, on a new line or as a new paragraph.

    `addition` has LF line ends, and gets the file's own.
    """
    text = staged_text(change, file)
    line_ends = len(text.content) - len(text.content.rstrip("\n"))
    wanted = 2 if paragraph else 1
    gap = "\n" * (wanted - line_ends) if text.typed else ""
    change.edit(file, encoded(text, text.typed + (gap + addition).replace("\n", text.newline)))
