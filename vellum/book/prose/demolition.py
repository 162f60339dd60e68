"""The `## Demolition Log` of private critique that the writing plugin appends to a chapter."""

import re
from collections.abc import Iterator

from vellum.book.prose.comments import GAP, find_comments, strip_comments

_HEADING = re.compile(r"^[ \t]*+(#{1,6})[ \t]++(\S.*)", re.MULTILINE)
_LOG_TITLE = re.compile(r"[*_]*demolition\s+log[*_]*\s*(?:$|[-:(—–#<%])", re.IGNORECASE)
_CYCLE_TITLE = re.compile(r"cycle\s+\d", re.IGNORECASE)
_RULE = re.compile(r"(?:[*_-][ \t]*){3,}+")
_TABLE_ROW = re.compile(r"^[ \t]*+\|.*", re.MULTILINE)
_LIST_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)])[ \t]")
_LABELLED = re.compile(r"\*\*[^*]{1,40}(?::\*\*|\*\*:)")


def find_logs(body: str) -> list[tuple[int, int]]:
    """The start and end of each log, which runs to the next heading of its own rank or higher.

    A rule directly above it is the log's, and no scene break.
    """
    if "#" not in body or "demolition" not in body.lower():
        return []
    without_comments = _with_comments_spaced_out(body)
    logs: list[tuple[int, int]] = []
    start, rank = None, 0
    for heading in _HEADING.finditer(body):
        marks, title = heading.groups()
        opens_log = len(marks) > 1 and bool(_LOG_TITLE.match(title))
        if start is None:
            if opens_log and without_comments[heading.start(1)] == "#":
                start, rank = _with_rule_above(body, heading.start()), len(marks)
        elif len(marks) <= rank and not opens_log and not _CYCLE_TITLE.match(title):
            logs.append((start, len(body[: heading.start()].rstrip())))
            start = None
    if start is not None:
        logs.append((start, len(body.rstrip())))
    return logs


def _with_comments_spaced_out(body: str) -> str:
    """The text with every offset kept."""
    pieces: list[str] = []
    copied = 0
    for comment in find_comments(body):
        pieces += body[copied : comment.start], " " * (comment.end - comment.start)
        copied = comment.end
    return "".join(pieces) + body[copied:]


def _with_rule_above(body: str, start: int) -> int:
    above = body[:start].rstrip()
    line_start = above.rfind("\n") + 1
    return line_start if _RULE.fullmatch(above[line_start:].strip()) else start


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


def story_lines(log: str) -> Iterator[tuple[int, str]]:
    """The index and text of each line that is none of a log's headings, tables or lists."""
    without_cells = _TABLE_ROW.sub("|", log)  # A `%%` in a cell opens no comment.
    lines = strip_comments(without_cells)[0].replace(GAP, "").split("\n")
    may_be_list = in_item = False
    for index, typed in enumerate(lines):
        line = typed.strip()
        if not line or (in_item and typed[0].isspace()):
            continue
        in_item = may_be_list and bool(_LIST_ITEM.match(line)) and not _RULE.fullmatch(line)
        if _HEADING.match(line) or _LABELLED.match(line):
            may_be_list = True
        elif line.startswith("|") or _RULE.fullmatch(line):
            may_be_list = False  # Below these, `- Oui.` is likelier to be a speech.
        elif not in_item:
            yield index, line
