"""Merges what was typed since a change into a file as it was before, to the byte.

Here `base` is the file just after the change, `mine` is the file now, and `earlier` is the file
just before the change. Where the two clash, what was typed stays.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import parse_document
from vellum.core.formats.editing import with_fields
from vellum.core.formats.values import Value
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text, decode
from vellum.desks.book.prose.alignment import differences

_WORD = regex(r"(?s)\w+|.")
_LINE = regex(r"[^\n]*\n|[^\n]+")
_RECOUNTED = "word-count"


class MergedText(NamedTuple):
    text: str
    is_clean: bool = True
    """False if part of the change stays, because it was typed over."""


def words_of(text: str) -> list[str]:
    """A text's words, and each character between them."""
    return _WORD.findall(text)


def favouring_mine(
    base: Sequence[str], mine: Sequence[str], earlier: Sequence[str], *, by_word: bool
) -> tuple[list[str], bool]:
    """The items with both sides' changes, less the earlier side's that clash; and if none did."""
    typed, back = (
        {
            (d.old.start, d.old.stop, tuple(side[d.new.start : d.new.stop]))
            for d in differences(base, side)
        }
        for side in (mine, earlier)
    )
    taken, touched = set(typed), set[int]()
    for start, stop, _ in typed - back:
        # Even places are the gaps between items, and odd ones the items.
        touched.update(range(2 * start + 1, 2 * stop) if start < stop else [2 * start])
    edges = {2 * end for start, stop, _ in typed - back for end in (start, stop)}
    for edit in back - typed:
        start, stop, items = edit
        places = range(2 * start + 1, 2 * stop) if start < stop else [2 * start]
        # Words typed at the very edge of a paragraph that comes or goes may belong to either side.
        is_wide = by_word and "\n" in (*base[start:stop], *items)
        if touched.isdisjoint(places) and not (is_wide and {2 * start, 2 * stop} & edges):
            taken.add(edit)
    merged: list[str] = []
    done = 0
    for start, stop, items in sorted(taken):
        merged += (*base[done:start], *items)
        done = stop
    return [*merged, *base[done:]], taken >= back


def merge_words(base: str, mine: str, earlier: str) -> MergedText:
    """Merges by line, and if that clashes by word."""
    lines, is_clean = favouring_mine(*map(_LINE.findall, (base, mine, earlier)), by_word=False)
    if not is_clean:
        lines, is_clean = favouring_mine(*map(words_of, (base, mine, earlier)), by_word=True)
    return MergedText("".join(lines), is_clean)


def head_and_body(data: bytes, file: str) -> tuple[str, str]:
    """A file's frontmatter with its fences, and the rest, both with LF line ends."""
    text = decode(data, file)
    content, body = text.content, parse_document(text, file).body
    return content[: len(content) - len(body)], body


def merge_heads(base: str, mine: str, earlier: str, file: str) -> MergedText:
    """Merges frontmatter by line, and then sees that each field has the value that it should."""
    was, now, then = (parse_document(Text(head), file).fields for head in (base, mine, earlier))
    wanted, is_clean = {}, True
    for name in {**then, **now}:
        value, agrees = _merged_value(was.get(name), now.get(name), then.get(name))
        is_clean &= agrees or name == _RECOUNTED
        if value is not None:
            wanted[name] = value
    lines, _ = favouring_mine(*map(_LINE.findall, (base, mine, earlier)), by_word=False)
    for head in ("".join(lines), mine):
        with suppress(VellumError):
            return MergedText(with_fields(head.encode(), file, wanted).decode(), is_clean)
    return MergedText(mine, False)


def _merged_value(base: Value, mine: Value, earlier: Value) -> tuple[Value, bool]:
    """A field's value, and whether both sides' changes are in it."""
    if mine in (base, earlier) or base == earlier:
        return (earlier if mine == base else mine), True
    if isinstance(base, list) and isinstance(mine, list) and isinstance(earlier or [], list):
        then = earlier if isinstance(earlier, list) else []
        kept = [item for item in then if item in mine or item not in base]
        return [*kept, *(item for item in mine if item not in base and item not in kept)], True
    if isinstance(base, dict) and isinstance(mine, dict) and isinstance(earlier, dict):
        merged = {key: _merged_value(base.get(key), mine[key], earlier.get(key)) for key in mine}
        return {key: pair[0] for key, pair in merged.items()}, all(p[1] for p in merged.values())
    return mine, False


def merge_file(base: bytes, mine: bytes, earlier: bytes, file: str) -> tuple[bytes, bool]:
    """Merges any file, and says whether all of the change is taken back."""
    if base in (mine, earlier):
        return (earlier if base == mine else mine), True
    try:
        if file.lower().endswith(".md"):
            heads, bodies = zip(
                *(head_and_body(data, file) for data in (base, mine, earlier)), strict=True
            )
            head, body = merge_heads(heads[0], heads[1], heads[2], file), merge_words(*bodies)
            merged = MergedText(head.text + body.text, head.is_clean and body.is_clean)
        else:
            merged = merge_words(*(decode(data, file).content for data in (base, mine, earlier)))
        if file.lower().endswith(".json"):
            json.loads(merged.text)
        return saved_like(mine, merged.text, file), merged.is_clean
    except (VellumError, ValueError):
        return mine, False


def saved_like(model: bytes, content: str, file: str) -> bytes:
    """A text with the line ends and, if that can hold it, the encoding of another file."""
    text = decode(model, file)
    if content == text.content:
        return model
    typed = content.replace("\n", text.newline)
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode()
