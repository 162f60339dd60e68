"""Adds to and takes from a JSON text, leaving every other byte of it as it was typed."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from vellum.agents.hosts.json_comments import cut, uncommented
from vellum.core.patterns import regex

Trail = Sequence[str | int]
_DECODER = json.JSONDecoder()
_BETWEEN = regex(r"[\s,:]*")


class _Member(NamedTuple):
    """A member of an object or array, with the offsets of its start, its value and its end."""

    key: str | int
    start: int
    value: int
    end: int


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def _container(text: str, trail: Trail) -> tuple[int, list[_Member], int]:
    """Where the object or array at this trail opens, its members, and where it closes."""
    opening = _skip(text, 0)
    if trail:
        _, siblings, _ = _container(text, trail[:-1])
        opening = next(member.value for member in siblings if member.key == trail[-1])
    members: list[_Member] = []
    position = _skip(text, opening + 1)
    while text[position] not in "]}":
        key = len(members)
        value = position
        if text[opening] == "{":
            key, after_key = _DECODER.raw_decode(text, position)
            value = _skip(text, after_key)
        _, end = _DECODER.raw_decode(text, value)
        members.append(_Member(key, position, value, end))
        position = _skip(text, end)
    return opening, members, position


def appended(text: str, trail: Trail, value: object, key: str | None = None) -> str:
    """The text with one more member at the end of an array, or of an object if there is a key."""
    _, members, closing = _container(uncommented(text), trail)
    indent = re.search(r"\n([ \t]+)\S", uncommented(text))
    step = indent[1] if indent else "  "
    newline = "\r\n" if "\r\n" in text else "\n"
    margin = newline + step * len(trail)
    typed = json.dumps(value, indent=step)
    if key:
        typed = f"{json.dumps(key)}: {typed}"
    typed = f"\n{typed}".replace("\n", margin + step)
    last = len(text[:closing].rstrip())  # Past any comments, which stay with what they follow.
    if members:
        end = members[-1].end
        return f"{text[:end]},{text[end:last]}{typed}{text[last:]}"
    return f"{text[:last]}{typed}{margin}{text[closing:]}"


def removed(text: str, trail: Trail) -> str:
    """The text without the member at this trail, and without the comma that went with it."""
    opening, members, closing = _container(uncommented(text), trail[:-1])
    index = next(index for index, member in enumerate(members) if member.key == trail[-1])
    if len(members) == 1:
        return cut(text, opening + 1, closing)
    if index == 0:
        return cut(text, members[0].start, members[1].start)
    return cut(text, members[index - 1].end, members[index].end)
