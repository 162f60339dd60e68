"""Changes one member of a person's JSON file, and keeps every other byte."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.core.text.decoding import Text

_GAP = regex(r"\s*[,:]?\s*")
_INDENT = regex(r'[\r\n]([ \t]+)"')


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


def with_member(text: Text, key: str, value: object) -> bytes:
    """Sets a member of the top object, which must parse. With None, the member is removed."""
    typed = text.typed
    members = list(_members(typed))
    place = next((n for n, member in enumerate(members) if member.key == key), None)
    opening = typed.index("{") + 1
    if value is None:
        return text.encode(typed if place is None else _without(typed, members, place, opening))
    found = _INDENT.search(typed)
    indent = found[1] if found else "  "
    new_line = f"{text.newline}{indent}"
    spelt = json.dumps(value, indent=indent, ensure_ascii=not text.encoding.startswith("utf"))
    spelt = spelt.replace("\n", new_line)
    if place is not None:
        start, end = members[place].value_start, members[place].end
    else:
        start = end = members[-1].end if members else opening
        spelt = f"{',' if members else ''}{new_line}{json.dumps(key)}: {spelt}"
    return text.encode(typed[:start] + spelt + typed[end:])


def _without(typed: str, members: list[_Member], place: int, opening: int) -> str:
    if place > 0:
        start, end = members[place - 1].end, members[place].end
    elif len(members) > 1:
        start, end = members[0].start, members[1].start
    else:
        start, end = opening, members[0].end
    return typed[:start] + typed[end:]


def _members(typed: str) -> Iterator[_Member]:
    decode = json.JSONDecoder().raw_decode
    start = _after_gap(typed, typed.index("{") + 1)
    while typed[start] != "}":
        key, end = decode(typed, start)
        value_start = _after_gap(typed, end)
        _, end = decode(typed, value_start)
        yield _Member(key, start, value_start, end)
        start = _after_gap(typed, end)


def _after_gap(typed: str, start: int) -> int:
    gap = _GAP.match(typed, start)
    assert gap
    return gap.end()
