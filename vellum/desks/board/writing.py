"""Writing Markdown: text that stays text, and edits that keep a file as its author saved it."""

import posixpath
import re
from urllib.parse import quote

from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode
from vellum.core.wording import printable

_MARKUP = re.compile(r"[\\`*[\]<]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<!\S)#(?=#*$)")
_UNSAFE_IN_PATH = re.compile(r"""[\s%()<>#?"\\:&|`]""")


def one_line(text: str) -> str:
    return printable(" ".join(text.split())).encode(errors="replace").decode()


def escaped(text: str) -> str:
    """One line of Markdown that reads as this text."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def relative(origin: str, path: str) -> str:
    """The way from one page of a workspace to another, as a link spells it."""
    way = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{origin}"))
    return quoted(way + "/" * path.endswith("/"))


def quoted(path: str) -> str:
    return _UNSAFE_IN_PATH.sub(lambda found: quote(found[0], safe=""), path)


def link_to(origin: str, path: str, label: str) -> str:
    return f"[{escaped(label)}]({relative(origin, path)})"


def staged_text(change: Change, file: str) -> Text:
    return decode(change.staged(file) or b"", file)


def encoded(text: Text, typed: str) -> bytes:
    """In the file's own encoding. Windows-1252 lacks even `→`, and then becomes UTF-8."""
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode(errors="replace")


def append(change: Change, file: str, addition: str, *, paragraph: bool = False) -> None:
    """`addition` has LF line ends, and gets the file's own."""
    text = staged_text(change, file)
    ends = len(text.content) - len(text.content.rstrip("\n"))
    gap = "\n" * (1 + paragraph - ends) if text.typed else ""
    change.edit(file, encoded(text, text.typed + (gap + addition).replace("\n", text.newline)))
