"""JSON, read strictly and written steadily."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.formats.datafile import DataFile, Trail
from vellum.core.storage.files import Files
from vellum.core.text.decoding import line_at
from vellum.core.wording import shortened

_MEND = "Mend that line in your editor; vellum leaves the file as it is."
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_ESCAPE = r"""(?ix)
    \\ (?: ud[89ab]\w\w \\ud[c-f]\w\w    # \ud83d\ude00: both halves of a pair
         | ( ud[89a-f] [\da-f]{2} )      # \ud83d: one half alone
         | .                             # any other escape
       )
"""


def parse_json(source: str, file: str, first_line: int = 1) -> Any:
    """Parses JSON strictly, with errors that name the line.

    Refuses duplicate keys, NaN, half characters, and nesting past the limit.
    """

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            key, line = _first_repeat(source)
            line += first_line - 1
            raise UnreadableError(f"“{key}” is given twice.", _MEND, file=file, line=line)
        return members

    def no_constant(name: str) -> None:
        found = re.finditer(f"{_STRING}|{name}", source)
        offset = next(token.start() for token in found if token[0] == name)
        raise json.JSONDecodeError(f"{name} is not a number", source, offset)

    _refuse_deep(source, file, first_line)
    _refuse_half_characters(source, file, first_line)
    try:
        return json.loads(source, object_pairs_hook=unique, parse_constant=no_constant)
    except json.JSONDecodeError as error:
        from vellum.core.formats import syntax_hints

        problem = error.msg
        line = first_line - 1 + error.lineno
        fix = syntax_hints.fix_at_offset(syntax_hints.JSON, source, error.pos) or _MEND
    except ValueError:
        problem = "a number in it is too long"
        line = first_line
        fix = _MEND
    if not source.strip():
        problem, fix = "it is empty", "Restore it from a backup, or delete it."
    raise UnreadableError(f"It is not valid JSON ({problem}).", fix, file=file, line=line)


def _refuse_deep(source: str, file: str, first_line: int) -> None:
    if source.count("[") + source.count("{") <= limits.JSON_DEPTH:
        return
    depth = 0
    # Each token runs up to the next bracket that is not in a string.
    for token in re.finditer(rf'(?:[^][{{}}"]++|{_STRING})*+(.?)', source):
        if token[1]:
            depth += 1 if token[1] in "[{" else -1
        if depth > limits.JSON_DEPTH:
            line = first_line - 1 + line_at(source, token.start(1))
            cause = f"Its JSON nests past the limit of {limits.JSON_DEPTH} levels."
            raise LimitError(cause, "Flatten it.", file=file, line=line)


def _refuse_half_characters(source: str, file: str, first_line: int) -> None:
    """Raises for an escape that spells half a character.

    JSON can spell half of a surrogate pair, which no file can hold.
    """
    if "\\ud" not in source and "\\uD" not in source:
        return
    for escape in re.finditer(_ESCAPE, source):
        if escape[1]:
            cause, fix = f"{escape[0]} is half of a character.", "Delete it, or type the character."
            line = first_line - 1 + line_at(source, escape.start())
            raise UnreadableError(cause, fix, file=file, line=line)


def member_lines(source: str) -> Iterator[tuple[Trail, int]]:
    """The trail and the line of each key in JSON that parses, in the order of the text."""
    trail: list[str | int] = []
    line = 1
    for token in re.finditer(rf"({_STRING})(\s*:)?|[][{{}},\n]", source):
        symbol = token[0]
        if token[2]:
            trail[-1] = json.loads(token[1]) if "\\" in symbol else token[1][1:-1]
            yield tuple(trail), line
        elif symbol in ("{", "["):
            trail.append("" if symbol == "{" else 0)
        elif symbol in ("}", "]"):
            trail.pop()
        elif symbol == "," and isinstance(trail[-1], int):
            trail[-1] += 1
        line += symbol.count("\n")


def _first_repeat(source: str) -> tuple[str | int, int]:
    seen: set[Trail] = set()
    for trail, line in member_lines(source):
        if trail in seen:
            return trail[-1], line
        seen.add(trail)
    raise AssertionError("no key is repeated")


def line_of_key(source: str, key: str) -> int:
    """The last line on which this key is spelt, or 1 if there is none."""
    return line_at(source, max(source.rfind(json.dumps(key, ensure_ascii=False)), 0))


def load_object(files: Files, path: str, version: int = 1) -> dict[str, Any] | None:
    """Reads a file that holds one JSON object. Returns None if there is no such file.

    Raises if its format is newer than `version`.
    """
    text = files.text(path)
    if text is None:
        return None
    members = parse_json(text.content, path)
    if not isinstance(members, dict):
        raise UnreadableError("It should hold one JSON object, in { }.", _MEND, file=path)
    refuse_newer(members.get("schema_version", version), version, path)
    return members


def load_data_file(files: Files, path: str, version: int = 1) -> DataFile:
    """Reads a JSON file for the field reader. A file that is not there has no fields."""
    return as_data_file(files, path, load_object(files, path, version) or {})


def as_data_file(files: Files, path: str, members: dict[str, Any]) -> DataFile:
    """Wraps a JSON file's parsed members for the field reader, which may ask for their lines."""

    def find_lines() -> dict[Trail, int]:
        text = files.text(path)
        lines: dict[Trail, int] = {}
        for trail, line in member_lines(text.content if text else ""):
            lines.setdefault(trail[:-1], line)  # An item of a list stands at its first key.
            lines[trail] = line
        return lines | {(): 1}

    return DataFile(path, members, find_lines)


def refuse_newer(found: object, known: int, file: str) -> None:
    """Raises unless a file's format version is a whole number, and at most `known`."""
    version = re.fullmatch(r"(\d{1,9})(?:\.0)?", str(found).strip())
    if not version:
        cause = f"Its format version is “{shortened(str(found), 20)}”, which is not a whole number."
        raise UnreadableError(cause, f"Set it to {known}.", file=file)
    if int(version[1]) > known:
        cause = f"It is in format version {found}; this vellum reads up to {known}."
        raise UnreadableError(cause, "Upgrade vellum.", file=file)


def to_json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")
