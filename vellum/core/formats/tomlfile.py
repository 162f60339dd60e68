"""TOML files that people keep: read with clear errors, edited without losing comments."""

import re
import tomllib
from collections import Counter
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import tomli_w

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError, VellumError
from vellum.core.formats.datafile import DataFile, Trail
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.text.decoding import Text, line_at

VERSION = 1
NEW_FILE = Text(tomli_w.dumps({"schema_version": VERSION}))

_MEND = "Mend that line in your editor; vellum leaves the file as it is."
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# A key with too many dots, at the start of a line or after a bracket or comma: a."b".c.d …
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.TOML_DEPTH}}}"
_STRING_OR_COMMENT = r"""(?P<comment>#.*)|'[^'\n]*+'|(?:"(?:[^"\\\n]|\\.)*+")"""


def parse_toml(text: Text, file: str) -> dict[str, Any]:
    """The file's tables and keys, less `schema_version`, which is checked."""
    source = text.content
    _refuse_excess(source, file)
    try:
        values = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        from vellum.core.formats import syntax_hints

        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else source.count("\n") + 1
        fix = syntax_hints.fix_at_line(syntax_hints.TOML, source, line) or _MEND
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


def parse_data_file(text: Text, file: str) -> DataFile:
    """The file as the field reader takes it."""
    return DataFile(file, parse_toml(text, file), lambda: _key_lines(text))


def _key_lines(text: Text) -> dict[Trail, int]:
    """The first line that names each table and key."""
    lines: dict[Trail, int] = {}
    table: list[str] = []
    for number, line in enumerate(text.content.split("\n"), 1):
        if line.lstrip().startswith("["):
            named = table = _key_parts(line) or table
        else:
            named = table + _key_parts(f"{line.partition('=')[0]} = 0")
        for depth in range(1, len(named) + 1):
            lines.setdefault(tuple(named[:depth]), number)
    return lines


def _key_parts(statement: str) -> list[str]:
    """The parts of the one key that a statement names. Empty if it is not a statement."""
    parts: list[str] = []
    with suppress(tomllib.TOMLDecodeError):
        tree = tomllib.loads(statement)
        while isinstance(tree, dict) and tree:
            [(name, tree)] = tree.items()
            parts.append(name)
    return parts


def with_value(text: Text, file: str, trail: tuple[str, ...], value: object) -> Text:
    """The file with one key set, or removed if the value is None. Every comment is kept."""
    import tomlkit

    expected = parse_toml(text, file)
    _set(expected, trail, value, file)
    document = tomlkit.parse(text.content)
    is_dotted = any(key and key.is_dotted() and key.key == trail[0] for key, _ in document.body)
    if is_dotted and len(trail) > 2 and value is not None and trail[1] not in document[trail[0]]:
        # tomlkit would open a [table] here, which would take in the keys below it.
        document.append(tomlkit.key(trail), value)
    else:
        _set(document, trail, value, file)
    content = _with_comments_kept(text.content, document.as_string())
    edited = text._replace(typed=content.replace("\n", text.newline))
    with suppress(UnreadableError, UnicodeEncodeError):
        edited.encode(edited.typed)
        if _without_empty_tables(parse_toml(edited, file)) == _without_empty_tables(expected):
            return edited
    cause = f"`{'.'.join(trail)}` cannot be changed without disturbing the rest of the file."
    raise VellumError(cause, "Change it in your editor.", file=file)


def _set(table: MutableMapping[str, Any], trail: tuple[str, ...], value: object, file: str) -> None:
    """Sets or removes a key, in plain values or in a document that keeps its layout."""
    name, inner = trail[0], trail[1:]
    if name not in table:
        if value is not None:
            table[name] = _nested(inner, value)
    elif inner:
        if not isinstance(table[name], MutableMapping):
            raise VellumError(f"`{name}` should be a table.", f"Write [{name}].", file=file)
        _set(table[name], inner, value, file)
    elif value is None:
        del table[name]
    else:
        table[name] = value


def _nested(trail: tuple[str, ...], value: object) -> object:
    return {trail[0]: _nested(trail[1:], value)} if trail else value


def _without_empty_tables(values: dict[str, Any]) -> dict[str, Any]:
    """Drops empty tables: one written as dotted keys goes with its last key, and others stay."""
    pruned = {
        name: _without_empty_tables(value) if isinstance(value, dict) else value
        for name, value in values.items()
    }
    return {name: value for name, value in pruned.items() if value != {}}


def _with_comments_kept(before: str, after: str) -> str:
    """Puts back, on lines of their own, the comments that went with a removed or replaced value."""
    lost = Counter(_comments(before)) - Counter(_comments(after))
    lines = after.split("\n")
    pairs = enumerate(zip(before.split("\n"), lines, strict=False))
    first_changed = next((index for index, (old, new) in pairs if old != new), 0)
    lines[first_changed:first_changed] = lost.elements()
    return "\n".join(lines)


def _comments(source: str) -> list[str]:
    found = re.finditer(_STRING_OR_COMMENT, source)
    return [match["comment"].rstrip() for match in found if match["comment"]]
