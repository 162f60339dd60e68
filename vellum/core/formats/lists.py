"""Edits a list in frontmatter, keeping its layout and the comments in it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.editing import set_fields, to_yaml, with_fields
from vellum.core.formats.fields import as_separated
from vellum.core.formats.frontmatter import Span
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


def with_items_replaced(
    data: bytes, file: str, name: str, replace: Callable[[Value], Value]
) -> bytes:
    """Returns a file's bytes with each item of a list replaced, and repeats of a new one dropped.

    An item that `replace` returns as it is keeps its spelling, and the list keeps its comments.
    """
    text = decode(data, file)
    before = parse_document(text, file)
    value = before.fields.get(name)
    old = value if isinstance(value, list) else as_separated(value)
    new = [replace(item) if item else item for item in old]
    made = [item for item, was in zip(new, old, strict=True) if item != was]
    repeats = {at for at, item in enumerate(new) if item in made and item in new[:at]}
    wanted = [item for at, item in enumerate(new) if at not in repeats]
    if not made:
        return data
    if isinstance(value, list) and all((name, at) in before.spans for at in range(len(old))):
        typed = text.typed
        for at in reversed(range(len(old))):
            start, end = _offsets(text, before.spans[name, at])
            if at in repeats:
                typed = _without(typed, start, end)
            elif new[at] != old[at]:
                typed = typed[:start] + to_yaml(new[at], text.encoding) + typed[end:]
        with suppress(UnreadableError):
            after = parse_document(text._replace(typed=typed), file)
            if after.fields == {**before.fields, name: wanted} and after.body == before.body:
                return text.encode(typed)
    return with_fields(data, file, {name: wanted})


def _offsets(text: Text, span: Span) -> tuple[int, int]:
    start, end = (sum(map(len, text.lines[: line - 1])) for line in (span.line, span.end_line))
    return start + span.column, end + span.end_column


def _without(typed: str, start: int, end: int) -> str:
    """Takes out an item that is not the first, with its dash or a comma. A comment on it stays."""
    head, tail = typed[:start], typed[end:]
    if dash := re.search(r"(?m)^([ ]*)-[ ]+\Z", head):
        if rest := re.match(r"[ ]*\r?\n", tail):
            return head[: dash.start()] + tail[rest.end() :]
        return head[: dash.end(1)] + tail.lstrip(" ")
    if comma := re.search(r",\s*\Z", head):
        return head[: comma.start()] + tail
    return head + re.sub(r"\A\s*,", "", tail)
