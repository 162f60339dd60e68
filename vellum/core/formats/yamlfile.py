"""Whole YAML files: read like frontmatter but with keys as typed, and written steadily."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.datafile import Trail
from vellum.core.formats.document import Document
from vellum.core.formats.editing import to_yaml
from vellum.core.formats.frontmatter import Builder
from vellum.core.formats.values import Hashed, Value
from vellum.core.formats.yaml_writer import dump
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text, with_lf

_LITERAL = regex(r"true|false|-?(?:0|[1-9]\d{0,17})(?:\.\d{0,9}[1-9]|\.0)?", re.ASCII)
_MERGE = "<<"


class PlainScalar(str):
    """A number or a truth value that stood outside quotes."""


class YamlFile(NamedTuple):
    """A parsed YAML file, and the errors that did not stop it from being read."""

    document: Document
    repeats: tuple[UnreadableError, ...]
    """One for each key that is given again. The later value is the one that was read."""


class _FileBuilder(Builder):
    SUBJECT = "It"
    MOST_BYTES = limits.YAML_BYTES
    SHORTEN = "Shorten it, or use fewer aliases."
    HINT = "Put a value in quotes if it holds a colon or starts with a mark. Indent with spaces."
    NOT_FIELDS = (
        "It is not a list of `name: value` fields.",
        "Write each field with a space after its colon.",
    )

    def __init__(self, source: str, file: str, first_line: int) -> None:
        super().__init__(source, file, first_line)
        self.repeats: list[UnreadableError] = []

    @staticmethod
    def _name(typed: str) -> str:
        return typed

    def _repeated(self, problem: UnreadableError) -> None:
        self.repeats.append(problem)

    def _scalar(self, event: Any) -> Value:
        value = super()._scalar(event)
        is_literal = value and not event.style and _LITERAL.fullmatch(event.value)
        return PlainScalar(value) if is_literal else value

    def _mapping(self, trail: Trail) -> dict[str, Value]:
        fields = super()._mapping(trail)
        merged = fields.get(_MERGE)
        sources = merged if isinstance(merged, list) else [merged]
        for source in sources:
            if isinstance(source, dict):
                fields.pop(_MERGE, None)
                fields = {**source, **fields}
        return fields


def parse_leniently(source: str, file: str, first_line: int = 1) -> YamlFile:
    """Parses YAML, and goes on past a repeated key.

    Raises `UnreadableError` for what is not YAML.
    """
    builder = _FileBuilder(source, file, first_line)
    fields, spans = builder.parse()
    return YamlFile(Document(file, fields, spans), tuple(builder.repeats))


def parse_yaml(source: str, file: str, first_line: int = 1) -> Document:
    """Parses YAML. Raises `UnreadableError` for what is not YAML, or repeats a key."""
    document, repeats = parse_leniently(source, file, first_line)
    if repeats:
        raise repeats[0]
    return document


def as_data(value: Value) -> Any:
    """Restores a value's numbers and truth values, so that it is written back as it was meant."""
    if isinstance(value, dict):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_data(item) for item in value]
    if isinstance(value, Hashed):
        return value.as_typed
    return json.loads(value) if isinstance(value, PlainScalar) else value


def to_yaml_text(fields: Mapping[str, object]) -> str:
    """Writes fields as YAML, a field or an item to a line. Only a list of words shares one."""
    return dump(fields) if fields else ""


def with_item(text: Text, file: str, key: str, item: str) -> bytes:
    """The file with one more item in a list at its top level, and every other byte kept."""
    before = parse_yaml(text.content, file)
    old = before.fields.get(key)
    items: list[Value] = []
    if isinstance(old, list):
        items = old
    elif old:
        items = [old]
    typed = _appended(text, before, key, items, to_yaml(item, text.encoding))
    try:
        if parse_yaml(with_lf(typed), file).fields == {**before.fields, key: [*items, item]}:
            return text.encode(typed)
    except UnreadableError:
        pass
    cause = f"`{key}` cannot be added to here without disturbing the rest of the file."
    raise VellumError(
        cause, f"Add this to it yourself: {item}", file=file, line=before.at(key).line
    )


def _appended(text: Text, document: Document, key: str, items: list[Value], item: str) -> str:
    """Returns the text with the item added, in the layout that the list already has."""
    typed, newline = text.typed, text.newline
    ending = "" if typed.endswith(("\n", "\r")) else newline
    if key not in document.fields:
        return f"{typed}{ending}{key}:{newline}  - {item}{newline}"
    starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n|\Z", typed))]
    span = document.spans[(key,)]
    start = starts[span.line - 1] + span.column
    end = starts[span.end_line - 1] + span.end_column
    if not items:
        space = " " if start == end else ""
        return f"{typed[:start]}{space}[{item}]{typed[end:]}"
    if not isinstance(document.fields[key], list):
        return f"{typed[:start]}[{to_yaml(items[0], text.encoding)}, {item}]{typed[end:]}"
    if typed[start] == "[":
        last = document.spans[key, len(items) - 1]
        end = starts[last.end_line - 1] + last.end_column
        return f"{typed[:end]}, {item}{typed[end:]}"
    # A block of text takes its last line end with it.
    end = starts[span.end_line] if span.end_column else end
    gap = ending if end == len(typed) else ""
    return f"{typed[:end]}{gap}{' ' * span.column}- {item}{newline}{typed[end:]}"
