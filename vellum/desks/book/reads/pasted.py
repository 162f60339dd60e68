"""Mends an answer file that was pasted into an email, whose program quoted or wrapped it."""

import json
import re

from vellum.core.patterns import regex
from vellum.desks.book.reads.remarks import Remark

_START = regex(r"(?m)^((?:> ?)*+)[-—–]{1,3} *\n(?:> ?)*+vellum_answers:")
# A field that the page writes, whose value is JSON on one line.
_SAVED_FIELD = regex(r'(\w+):(?: +(["“”\[{].*))? *')
_STARTS_A_FIELD = regex(r"remark:(?: \{| *$)|---$")
_NAMES = "|".join(Remark._fields)
_CURLED_NAME = regex(rf'(?:(?<=\{{)|["“”], ?)["“”]({_NAMES})["“”]: ?["“”]')
# Mail is wrapped at a space. A line this long without one was broken in the middle of a word.
_UNBROKEN = 70
_MOST_LINES = 2000


def split_pasted(text: str) -> tuple[str, str]:
    """What stands above an answer file, and the file without any `> ` before its lines."""
    start = _START.search(text)
    if start is None:
        return "", text
    form = text[start.start() :]
    if depth := start[1].count(">"):
        form = re.sub(rf"(?m)^{' ?'.join('>' * depth)} ?", "", form)
    return text[: start.start()], form


def unwrapped(text: str) -> str:
    """An answer file with each of the page's fields on one line again."""
    lines = text.split("\n")
    at = next((n for n, line in enumerate(lines) if line.startswith("vellum_answers:")), len(lines))
    mended = lines[:at]
    while at < len(lines) and not re.fullmatch(r"[-—–]{1,3} *", lines[at]):
        line, at = _whole_field(lines, at)
        mended.append(line)
    return "\n".join([*mended, *lines[at:]])


def _whole_field(lines: list[str], start: int) -> tuple[str, int]:
    """The field that starts on a line, and the line after it. One past mending is left alone."""
    joined = lines[start]
    for end in range(start + 1, min(len(lines), start + _MOST_LINES)):
        field = _SAVED_FIELD.fullmatch(joined)
        if field is None:
            break
        if value := _as_json(field[2] or "", is_remark=field[1] == "remark"):
            is_as_it_was = end == start + 1 and field[1] != "remark"
            return joined if is_as_it_was else f"{field[1]}: {value}", end
        is_closed = field[1] != "remark" and joined.rstrip().endswith(("”", "]"))
        if is_closed or _STARTS_A_FIELD.match(lines[end]):
            break
        last = lines[end - 1]
        is_mid_word = len(last) >= _UNBROKEN and " " not in last.removeprefix("remark: ")
        joined += lines[end] if is_mid_word or last.endswith(" ") else f" {lines[end]}"
    return lines[start], start + 1


def _as_json(value: str, *, is_remark: bool) -> str:
    """The value if it is whole, with a remark's curled quotes set straight. Otherwise empty."""
    value = value.rstrip()
    if not value.endswith(("}",) if is_remark else ('"', "]")):
        return ""
    if _parses(value):
        return value
    straight = _CURLED_NAME.sub(_straight_name, value)
    straight = re.sub(r"\\[“”]", r'\\"', re.sub(r"[“”]\}$", '"}', straight))
    return straight if is_remark and _parses(straight) else ""


def _straight_name(found: re.Match[str]) -> str:
    closing = "" if found.start() == 1 else '",'
    return f'{closing}"{found[1]}":"'


def _parses(value: str) -> bool:
    try:
        json.loads(value)
    except (ValueError, RecursionError):
        return False
    return True
