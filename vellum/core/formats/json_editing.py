"""Adds to and takes from a JSON text, leaving every other byte of it as it was typed."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.formats.json_comments import cut, uncommented
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text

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


def _layout(text: str) -> tuple[str, str]:
    """The text's line end, and one step of its indentation."""
    indent = re.search(r"\n([ \t]+)\S", uncommented(text))
    return "\r\n" if "\r\n" in text else "\n", indent[1] if indent else "  "


def appended(
    text: str, trail: Trail, value: object, key: str | None = None, *, only_ascii: bool = True
) -> str:
    """The text with one more member at the end of an array, or of an object if there is a key."""
    _, members, closing = _container(uncommented(text), trail)
    newline, step = _layout(text)
    margin = newline + step * len(trail)
    typed = json.dumps(value, indent=step, ensure_ascii=only_ascii)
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


def with_member(text: Text, key: str, value: object) -> bytes:
    """Sets a member of a file's top object, which must parse. With None, the member is removed."""
    typed = text.typed
    _, members, _ = _container(uncommented(typed), ())
    old = next((member for member in members if member.key == key), None)
    if value is None:
        return text.encode(removed(typed, (key,)) if old else typed)
    only_ascii = not text.encoding.startswith("utf")
    if old is None:
        return text.encode(appended(typed, (), value, key, only_ascii=only_ascii))
    newline, step = _layout(typed)
    new = json.dumps(value, indent=step, ensure_ascii=only_ascii).replace("\n", newline + step)
    return text.encode(typed[: old.value] + new + typed[old.end :])
