"""The `## Demolition Log` of private critique that the writing plugin appends to a chapter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import GAP, find_comments, printed_part, strip_comments

_HEADING = regex(
    r"""
    ^ (?P<indent> [ \t]*+ ) (?:
        (?P<hashes> \#{1,6}+ ) (?P<space> [ \t]*+ ) (?P<title> \S.* )       # ## Log   ##Log
      | (?P<underlined> [\w*<].* ) \n [ \t]*+ (?P<underline> ={2,}+ | -{2,}+ ) [ \t]*+ $
      | (?P<bold> (?: \*\* | __ | <b> | <strong> ) .* )                     # **Log**
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_WHOLLY_BOLD = regex(
    r"""
    (?: [*_]{2,3} [^*_]+ [*_]{2,3}      # **Demolition Log**
      | <\w+> [^<]+ </\w+>              # <b>Demolition Log</b>
    ) :?
    """,
    re.VERBOSE,
)
_MARKUP = regex(r"[*_`~\[\]]|</?\w+>")
_LOG_TITLE = regex(
    r"""
    demolition \s+ log \s*
    (?: $ | [-:(—–#<%] )        # Demolition Log (cycle 2)   but not   Demolition Logistics
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CYCLE_TITLE = regex(r"cycle\s+\d", re.IGNORECASE)
_RULE = regex(r"(?:[*_-][ \t]*){3,}+")
_TABLE_ROW = regex(r"^[ \t]*+\|.*", re.MULTILINE)
_LIST_ITEM = regex(r"(?:[-*+]|\d{1,3}[.)])[ \t]")
_LABELLED = regex(r"\*\*[^*]{1,40}(?::\*\*|\*\*:)")  # **Verdict:** or **Verdict**:


class _Heading(NamedTuple):
    start: int
    end: int
    rank: int
    title: str
    """Without markup or comments."""
    is_standard: bool
    """Typed as `## Title`, the one form that is a heading in a story too."""

    @property
    def belongs_to_log(self) -> bool:
        return bool(_LOG_TITLE.match(self.title) or _CYCLE_TITLE.match(self.title))


def _headings(text: str) -> Iterator[_Heading]:
    """Each line that a person may have meant as a heading."""
    for match in _HEADING.finditer(text):
        typed = printed_part(match["title"] or match["underlined"] or match["bold"]).strip()
        if match["bold"] and not _WHOLLY_BOLD.fullmatch(typed):
            continue
        if match["underlined"] and typed.endswith((".", "!", "?", "”", '"')):
            continue  # A sentence above a scene break.
        if match["hashes"]:
            rank = len(match["hashes"])
        elif match["underline"] and "=" in match["underline"]:
            rank = 1
        else:
            rank = 2
        title = _MARKUP.sub("", typed).strip()
        yield _Heading(match.end("indent"), match.end(), rank, title, bool(match["space"]))


def may_hold_a_log(body: str) -> bool:
    return b"demolition" in body.encode(errors="replace").lower()


def find_logs(body: str) -> list[tuple[int, int]]:
    """The start and end of each log, which runs to the next heading of its own rank or higher.

    A rule directly above it is the log's, and no scene break.
    """
    if not may_hold_a_log(body):
        return []
    without_comments = _with_comments_spaced_out(body)
    logs: list[tuple[int, int]] = []
    start, rank = None, 0
    for heading in _headings(body):
        if start is None:
            is_commented_out = without_comments[heading.start] != body[heading.start]
            if _LOG_TITLE.match(heading.title) and not is_commented_out:
                start, rank = _with_rule_above(body, heading.start), heading.rank
        elif heading.is_standard and heading.rank <= rank and not heading.belongs_to_log:
            logs.append((start, len(body[: heading.start].rstrip())))
            start = None
    if start is not None:
        logs.append((start, len(body.rstrip())))
    return logs


def _with_comments_spaced_out(body: str) -> str:
    """The text with spaces in place of its comments, so that every offset is kept."""
    pieces: list[str] = []
    copied = 0
    for comment in find_comments(body):
        pieces += body[copied : comment.start], " " * (comment.end - comment.start)
        copied = comment.end
    return "".join(pieces) + body[copied:]


def _with_rule_above(body: str, start: int) -> int:
    """Where a log starts: at the rule directly above its heading, else at the heading's line."""
    above = body[:start].rstrip()
    line_start = above.rfind("\n") + 1
    if _RULE.fullmatch(above[line_start:].strip()):
        return line_start
    return body.rfind("\n", 0, start) + 1


def split_off_logs(body: str) -> tuple[str, list[str]]:
    """The text without its logs, and each log as it was typed."""
    kept: list[str] = []
    logs: list[str] = []
    copied = 0
    for start, end in find_logs(body):
        kept.append(body[copied:start])
        logs.append(body[start:end])
        copied = len(body) - len(body[end:].lstrip("\n"))
    return "".join(kept) + body[copied:], logs


def _heading_lines(log: str) -> set[int]:
    """The index of each line of the log's own headings, underlines included."""
    indexes: set[int] = set()
    line, counted_to = 0, 0
    for heading in _headings(log):
        line += log.count("\n", counted_to, heading.start)
        counted_to = heading.start
        if heading.is_standard or heading.belongs_to_log:
            indexes |= {line, line + log.count("\n", heading.start, heading.end)}
    return indexes


def story_lines(log: str) -> Iterator[tuple[int, str]]:
    """The index and text of each line that is none of a log's headings, tables or lists."""
    without_cells = _TABLE_ROW.sub("|", log)  # A `%%` in a cell opens no comment.
    text = strip_comments(without_cells)[0].replace(GAP, "")
    heading_lines = _heading_lines(text)
    may_be_list = in_item = False
    for index, typed in enumerate(text.split("\n")):
        line = typed.strip()
        if not line or (in_item and typed[0].isspace()):
            continue
        in_item = may_be_list and bool(_LIST_ITEM.match(line)) and not _RULE.fullmatch(line)
        if index in heading_lines or _LABELLED.match(line):
            may_be_list = True
        elif line.startswith("|") or _RULE.fullmatch(line):
            may_be_list = False  # Below these, `- Oui.` is likelier to be a speech.
        elif not in_item:
            yield index, line
