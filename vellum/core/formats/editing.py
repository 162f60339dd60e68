"""Frontmatter edits that keep every other byte of the file."""

from collections.abc import Mapping
from copy import deepcopy

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.values import Value
from vellum.core.formats.yaml_writer import dump
from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode


def to_yaml(value: object, encoding: str = "utf-8") -> str:
    """One value as YAML on one line."""
    if type(value) is int:
        return str(value)
    in_brackets = dump([value], encoding, on_one_line=True)  # Alone it would be a whole document.
    return in_brackets.removeprefix("[").removesuffix("]\n")


def new_document(fields: Mapping[str, object], body: str = "") -> bytes:
    """Makes a Markdown file with these fields as its frontmatter."""
    lines = (f"{name}: {to_yaml(value)}\n" for name, value in fields.items())
    return f"---\n{''.join(lines)}---\n{body}".encode()


def set_fields(change: Change, path: str, values: Mapping[str, object]) -> None:
    """Stage an edit of a file's frontmatter. A name may lead into a mapping: `custody.owner`."""
    change.edit(path, with_fields(change.staged(path) or b"", path, values))


def with_fields(data: bytes, file: str, values: Mapping[str, object]) -> bytes:
    """Returns a file's bytes with these fields set. Raises if anything else would change."""
    for name, value in values.items():
        text = decode(data, file)
        before = parse_document(text, file)
        trail = tuple(name.split("."))
        expected = _with_value(before.fields, trail, _as_read(value))
        if expected != before.fields:
            data = text.encode(_patched(text, before, trail, value))
            _verify(data, before, expected, name)
    return data


def _as_read(value: object) -> Value:
    """The value as the parser would give it back, with every scalar as text."""
    if isinstance(value, Mapping):
        return {str(key): _as_read(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_read(item) for item in value]
    return value if value is None or isinstance(value, str) else to_yaml(value)


def _with_value(fields: dict[str, Value], trail: tuple[str, ...], value: Value) -> dict[str, Value]:
    name, *rest = trail
    if rest:
        inner = fields.get(name)
        value = _with_value(inner if isinstance(inner, dict) else {}, tuple(rest), value)
    return {**deepcopy(fields), name: value}


def _patched(text: Text, document: Document, trail: tuple[str, ...], value: object) -> str:
    """Returns the text with one field's value replaced, or the field added."""
    lines = text.lines

    def offset(line: int, column: int = 0) -> int:
        return sum(map(len, lines[: line - 1])) + column

    if trail not in document.spans and len(trail) > 1:
        siblings = document.fields.get(trail[0])
        parent = {**(siblings if isinstance(siblings, dict) else {}), trail[1]: value}
        return _patched(text, document, trail[:1], parent)
    rendered = to_yaml(value, text.encoding)
    newline = text.newline
    if not document.has_frontmatter:
        return f"---{newline}{trail[0]}: {rendered}{newline}---{newline}{text.typed}"
    if trail not in document.spans:
        start = end = offset(document.body_line - 1)
        rendered = f"{trail[0]}: {rendered}{newline}"
    else:
        span = document.spans[trail]
        start, end = offset(span.line, span.column), offset(span.end_line, span.end_column)
        if span.end_column == 0:  # A block of text takes its last line end with it.
            rendered += newline
        if start == end:
            rendered = " " + rendered
        elif span.line > span.key_line and text.typed[start] == "-":
            rendered = "  " + rendered  # Only a list may stand as far left as its key.
    return text.typed[:start] + rendered + text.typed[end:]


def _verify(data: bytes, before: Document, expected: dict[str, Value], name: str) -> None:
    """Raises unless the edited file reads as expected and its body is unchanged."""
    try:
        after = parse_document(decode(data, before.file), before.file)
        if after.fields == expected and after.body == before.body:
            return
    except UnreadableError:
        pass
    raise VellumError(
        f"`{name}` cannot be changed here without disturbing the rest of the file.",
        "Change it in your editor.",
        file=before.file,
        line=before.at(*name.split(".")).line,
    )
