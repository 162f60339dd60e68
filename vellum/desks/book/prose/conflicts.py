"""How a conflict stands in a file: two versions between comment lines, until the author picks."""

import re
from typing import NamedTuple

from vellum.core.patterns import regex

_MINE = "<!-- CONFLICT: your version -->"
_THEIRS = "<!-- CONFLICT: the version in “{source}” -->"
_END = "<!-- CONFLICT ends. Keep what you want, and delete these three notes. -->"
_FIELD = (
    "<!-- CONFLICT: the {field} in “{source}” is “{value}”. "
    "Yours is above. Keep the one you want there, and delete this note. -->"
)

# An editor may wrap a marker's line, so any white space stands for a space.
_MARKER = regex(
    r"""
      (?P<mine> <!--\s+CONFLICT:\s+your\s+version\s+--> )
    | <!--\s+CONFLICT:\s+the\s+version\s+in\s+“ (?P<theirs> [^“”<>]* ) ”\s+-->
    | (?P<end> <!--\s+CONFLICT\s+ends\. [^<>]* --> )
    | <!--\s+CONFLICT:\s+the\s+ (?P<field> title | part | label ) \s+in\s+
      “ (?P<source> [^“”<>]* ) ”\s+is\s+“ (?P<value> [^“”<>]* ) ” [^<>]* -->
    | (?P<remnant>      # What is left of one. An author's own note on a conflict is none of these.
        (?: CONFLICT:\ your\ version | CONFLICT:\ the\ (?:version|title|part|label)\ in\ “
          | CONFLICT\ ends\. | delete\ these\ three\ notes | there,\ and\ delete\ this\ note
          | ^ [^<\r\n]{0,20} (?: version | version\ in\ “[^”\r\n]*” ) \ -->
        ) [^\r\n]*
      )
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIGNS = ("CONFLICT", "version -->", "” -->", "these three notes", "delete this note")
_BLANK_LINES_ABOVE = regex(r"\A[ \t]*(?:[ \t]*[\r\n])*")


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


class Conflict(NamedTuple):
    """A conflict in a text, from the start of its first marker to the end of its last."""

    start: int
    end: int
    source: str
    """The name of the returned file."""
    mine: str
    theirs: str
    field: str = ""
    """Set if it is over a field, and not a passage. `mine` is then in the frontmatter."""


class Conflicts(NamedTuple):
    """What a text holds of conflicts."""

    whole: list[Conflict]
    remains: list[tuple[int, str]]
    """The offset and text of each marker that is damaged, or lacks its fellows."""


def find_conflicts(body: str) -> Conflicts:
    """Finds the conflicts in the body of a chapter or a page, in order."""
    found = Conflicts([], [])
    if not any(sign in body for sign in _SIGNS):
        return found
    opened: list[re.Match[str]] = []
    for marker in _MARKER.finditer(body):
        kind = marker.lastgroup
        if kind == "remnant" and _closes_own_comment(body, marker):
            continue
        if kind == "value":
            if not opened:  # Within another it is a comment, which outlasts the pick.
                source, value = _unescaped(marker["source"]), _unescaped(marker["value"])
                found.whole.append(Conflict(*marker.span(), source, "", value, marker["field"]))
        elif kind == "theirs" and len(opened) == 1:
            opened.append(marker)
        elif kind == "end" and len(opened) == 2:
            found.whole.append(_between(body, *opened, marker))
            opened = []
        else:
            stray = opened if kind == "mine" else [*opened, marker]
            found.remains.extend((each.start(), each[0]) for each in stray)
            opened = [marker] if kind == "mine" else []
    found.remains.extend((each.start(), each[0]) for each in opened)
    return found


def _closes_own_comment(body: str, remnant: re.Match[str]) -> bool:
    """Whether a line such as `the old version -->` ends a comment that the author wrote."""
    opener = body.rfind("<!--", 0, remnant.start())
    is_open = opener > body.rfind("-->", 0, remnant.start())
    return is_open and "CONFLICT" not in body[opener : remnant.end()]


def _between(body: str, *three: re.Match[str]) -> Conflict:
    mine, theirs, end = three
    versions = (body[mine.end() : theirs.start()], body[theirs.end() : end.start()])
    own, other = (_BLANK_LINES_ABOVE.sub("", text).rstrip() for text in versions)
    return Conflict(mine.start(), end.end(), _unescaped(theirs["theirs"]), own, other)


def field_remark(conflict: Conflict) -> str:
    """An ordinary comment, which keeps the returned file's side of a conflict over a field."""
    source, value = _escaped(conflict.source), _escaped(conflict.theirs)
    return f"<!-- The {conflict.field} in “{source}” was “{value}”. -->"


def _unescaped(text: str) -> str:
    one_line = re.sub(r"\s*[\r\n]\s*", " ", text)
    return re.sub(r"&#(\d{1,5});", lambda match: chr(int(match[1])), one_line)


def _escaped(text: str) -> str:
    """The text with a number, as in HTML, for whatever could end the comment, line or quotation."""
    unsafe = r"[<>%“”\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|&(?=#)"
    return re.sub(unsafe, lambda match: f"&#{ord(match[0])};", text)
