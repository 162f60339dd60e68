"""Adds to a list in frontmatter, keeping its layout and the comments in it."""

import re
from collections.abc import Sequence

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.editing import set_fields, to_yaml
from vellum.core.formats.fields import as_separated
from vellum.core.formats.values import Value
from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode


def add_items(change: Change, path: str, name: str, items: Sequence[str]) -> None:
    """Stages an edit that appends items to a list in a file's frontmatter.

    A field that is missing, empty or a single value becomes a list.
    """
    text = decode(change.staged(path) or b"", path)
    before = parse_document(text, path)
    value = before.fields.get(name)
    if items and value and isinstance(value, list):
        typed, listed = _inserted(text, before, name, value, items)
        try:
            after = parse_document(text._replace(typed=typed), path)
        except UnreadableError:
            after = before
        if after.fields == {**before.fields, name: listed} and after.body == before.body:
            change.edit(path, text.encode(typed))
            return
    set_fields(change, path, {name: [*as_separated(value), *items]})


def _inserted(
    text: Text, document: Document, name: str, value: list[Value], items: Sequence[str]
) -> tuple[str, list[Value]]:
    """The new text, and what the field should then read as."""
    lines = text.lines
    whole = document.spans[name,]
    last = document.spans.get((name, len(value) - 1), whole)
    new = [to_yaml(item, text.encoding) for item in items]
    opening = lines[whole.line - 1]
    index = last.end_line - 1
    if opening[whole.column] == "-":
        dash = re.match(r"\s*-\s+", opening)
        lines[index] += "".join(f"{dash[0] if dash else ''}{item}{text.newline}" for item in new)
    elif re.fullmatch(r"\[\[[^][]*\]\]", link := opening[whole.column : whole.end_column]):
        lines[index] = opening.replace(link, f"[{', '.join((link, *new))}]", 1)
        value = [value]
    else:
        line, at = lines[index], last.end_column
        lines[index] = f"{line[:at]}, {', '.join(new)}{line[at:]}"
    return "".join(lines), [*value, *items]
