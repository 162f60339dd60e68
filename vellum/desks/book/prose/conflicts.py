"""How a conflict stands in a file: two versions between comment lines, until the author picks."""

import re
from typing import NamedTuple

_MINE = "<!-- CONFLICT: your version -->"
_THEIRS = "<!-- CONFLICT: the version in “{source}” -->"
_END = "<!-- CONFLICT ends. Keep what you want, and delete these three notes. -->"
_FIELD = (
    "<!-- CONFLICT: the {field} in “{source}” is “{value}”. "
    "Yours is above. Keep the one you want there, and delete this note. -->"
)


class Markers(NamedTuple):
    """The three lines around a conflict's two versions. Each is a paragraph of its own."""

    mine: str
    """Before the author's version."""
    theirs: str
    """Before the returned file's version."""
    end: str


def markers(source_name: str) -> Markers:
    """The lines for a conflict with the file of this name."""
    return Markers(_MINE, _THEIRS.format(source=_escaped(source_name)), _END)


def field_conflict(field: str, theirs: str, source_name: str) -> str:
    """The one line which says that a returned file has another `title` or `part`."""
    return _FIELD.format(field=field, source=_escaped(source_name), value=_escaped(theirs))


def _escaped(text: str) -> str:
    """The text with a number, as in HTML, for whatever could end the comment, line or quotation."""
    unsafe = r"[<>%“”\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|&(?=#)"
    return re.sub(unsafe, lambda match: f"&#{ord(match[0])};", text)
