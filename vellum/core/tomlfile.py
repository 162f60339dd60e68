"""TOML files that people keep: read with clear errors, edited without losing comments."""

import re
import tomllib
from copy import deepcopy
from typing import Any

import tomli_w

from vellum.core import limits
from vellum.core.decoding import Text, line_at
from vellum.core.errors import LimitError, UnreadableError, VellumError
from vellum.core.jsonfile import refuse_newer

VERSION = 1
NEW_FILE = Text(f"schema_version = {VERSION}\n")

_MEND = "Mend that line in your editor; vellum leaves the file as it is."
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.TOML_DEPTH}}}"


def parse_toml(text: Text, file: str) -> dict[str, Any]:
    """The file's tables and keys, less `schema_version`, which is checked."""
    source = text.content
    _refuse_excess(source, file)
    try:
        values = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        from vellum.core import slips

        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else source.count("\n") + 1
        fix = slips.fix_at_line(slips.TOML, source, line) or _MEND
        raise UnreadableError(
            f"It is not valid TOML: {error}.", fix, file=file, line=line
        ) from None
    except (ValueError, RecursionError):
        cause = "It holds a number that is too long, or lists that nest too deep."
        raise UnreadableError(cause, "Mend it in your editor.", file=file) from None
    refuse_newer(values.pop("schema_version", VERSION), VERSION, file)
    return values


def _refuse_excess(source: str, file: str) -> None:
    if len(source.encode()) > limits.TOML_BYTES:
        cause = f"It is past the limit of {limits.TOML_BYTES // 1024} KB for a TOML file."
        raise LimitError(cause, "Delete what you do not use.", file=file)
    # The parser's memory grows with the square of a key's depth.
    deep = source.count(".") >= limits.TOML_DEPTH and re.search(_DEEP_KEY, source)
    if deep:
        cause = f"A key nests past the limit of {limits.TOML_DEPTH} levels."
        raise LimitError(cause, "Flatten it.", file=file, line=line_at(source, deep.start()))


def line_of(text: Text, *trail: str) -> int:
    """The line of a key, or failing that of the table that should hold it."""
    *table, key = trail
    lines = text.content.split("\n")
    start, end = _extent(lines, table) or (1, 0)
    return next((n + 1 for n in range(start, end) if _sets(lines[n], key)), max(start, 1))


def with_value(text: Text, file: str, trail: tuple[str, ...], value: object) -> Text:
    """The file with one key set, or removed if the value is None, and its other lines kept."""
    *table, key = trail
    expected = deepcopy(parse_toml(text, file))
    holder: Any = expected
    for name in table:
        if not isinstance(holder := holder.setdefault(name, {}), dict):
            raise VellumError(f"`{name}` should be a table.", f"Write [{name}].", file=file)
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value
    lines = _patched(text.content.rstrip("\n").split("\n"), table, key, value)
    edited = text._replace(typed=text.newline.join([*lines, ""]))
    try:
        edited.encode(edited.typed)
        if parse_toml(edited, file) == expected:
            return edited
    except (UnreadableError, UnicodeEncodeError):
        pass
    cause = f"`{'.'.join(trail)}` cannot be changed without disturbing the rest of the file."
    raise VellumError(cause, "Change it in your editor.", file=file)


def _patched(lines: list[str], table: list[str], key: str, value: object) -> list[str]:
    entry = [] if value is None else [f"{_key(key)} = {_inline(value)}"]
    if (extent := _extent(lines, table)) is None:
        return [*lines, "", f"[{'.'.join(map(_key, table))}]", *entry]
    start, end = extent
    for first in range(start, end):
        if _sets(lines[first], key):
            # A value may run over several lines: it ends where it first parses.
            ends = (n for n in range(first + 1, end + 1) if _parsed("\n".join(lines[first:n])))
            return lines[:first] + entry + lines[next(ends, end) :]
    while end > start and lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    return lines[:end] + entry + lines[end:]


def _extent(lines: list[str], table: list[str]) -> tuple[int, int] | None:
    """The index of the first line under a table's header, and of the next header."""
    headers = [index for index, line in enumerate(lines) if _table_of(line)]
    start = next((i + 1 for i in headers if _table_of(lines[i]) == table), None) if table else 0
    if start is None:
        return None
    return start, next((index for index in headers if index >= start), len(lines))


def _sets(line: str, key: str) -> bool:
    return bool(re.match(rf"""\s*["']?{re.escape(key)}["']?\s*=""", line))


def _parsed(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError:
        return {}


def _table_of(line: str) -> list[str]:
    names: list[str] = []
    tree = _parsed(line) if line.lstrip().startswith("[") else {}
    while isinstance(tree, dict) and tree:
        [(name, tree)] = tree.items()
        names.append(name)
    return names


def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
