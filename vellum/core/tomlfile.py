"""TOML files that people keep: read with clear errors, edited without losing comments."""

import re
import tomllib
from copy import deepcopy
from typing import Any

import tomli_w

from vellum.core.decoding import Text
from vellum.core.errors import UnreadableError, VellumError
from vellum.core.jsonfile import refuse_newer

VERSION = 1
NEW_FILE = Text(f"schema_version = {VERSION}\n")


def parse_toml(text: Text, file: str) -> dict[str, Any]:
    """The file's tables and keys, less `schema_version`, which is checked."""
    try:
        values = tomllib.loads(text.content)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise UnreadableError(
            f"It is not valid TOML: {error}.",
            "Mend that line in your editor; vellum leaves the file as it is.",
            file=file,
            line=int(line[1]) if line else text.content.count("\n") + 1,
        ) from None
    refuse_newer(values.pop("schema_version", VERSION), VERSION, file)
    return values


def with_value(text: Text, file: str, trail: tuple[str, ...], value: object) -> Text:
    """The file with one key set, or removed if the value is None, and its other lines kept."""
    *table, key = trail
    expected = deepcopy(parse_toml(text, file))
    holder: Any = expected
    for name in table:
        holder = holder.setdefault(name, {})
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
    headers = [index for index, line in enumerate(lines) if _table_of(line)]
    start = next((i + 1 for i in headers if _table_of(lines[i]) == table), None) if table else 0
    if start is None:
        return [*lines, "", f"[{'.'.join(map(_key, table))}]", *entry]
    end = next((index for index in headers if index >= start), len(lines))
    for first in range(start, end):
        if re.match(rf"""\s*["']?{re.escape(key)}["']?\s*=""", lines[first]):
            # A value may run over several lines: it ends where it first parses.
            ends = (n for n in range(first + 1, end + 1) if _parsed("\n".join(lines[first:n])))
            return lines[:first] + entry + lines[next(ends, end) :]
    while end > start and lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    return lines[:end] + entry + lines[end:]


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
