"""Takes items out of a list in frontmatter, keeping its layout and the comments in it."""

import re
from collections.abc import Collection

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.editing import set_fields
from vellum.core.formats.fields import as_separated
from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode


def remove_items(change: Change, path: str, name: str, indexes: Collection[int]) -> None:
    """Stages an edit that takes out the items at these places, as `as_separated` counts them."""
    for index in sorted(indexes, reverse=True):
        text = decode(change.staged(path) or b"", path)
        before = parse_document(text, path)
        rest = [item for at, item in enumerate(as_separated(before.fields[name])) if at != index]
        typed = (
            _without(text, before, name, index) if rest and (name, index) in before.spans else ""
        )
        try:
            after = parse_document(text._replace(typed=typed), path)
        except UnreadableError:
            after = before
        if after.fields == {**before.fields, name: rest} and after.body == before.body:
            change.edit(path, text.encode(typed))
        else:
            set_fields(change, path, {name: rest})


def _without(text: Text, document: Document, name: str, index: int) -> str:
    lines, span = text.lines, document.spans[name, index]
    if re.fullmatch(r"\s*-\s+", lines[span.line - 1][: span.column]):
        inner = (each for trail, each in document.spans.items() if trail[:2] == (name, index))
        last = max(each.line for each in inner)
        return "".join(lines[: span.line - 1] + lines[last:])
    start = sum(map(len, lines[: span.line - 1])) + span.column
    end = sum(map(len, lines[: span.end_line - 1])) + span.end_column
    head, tail = text.typed[:start], text.typed[end:]
    if comma := re.match(r"\s*,\s*", tail):
        return head + tail[comma.end() :]
    return head.rstrip().removesuffix(",") + tail
