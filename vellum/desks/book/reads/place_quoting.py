"""Quotes the put-down points in a reply's fields, so that YAML reads them as they were typed."""

import json
import re

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import to_yaml
from vellum.core.formats.yamlfile import parse_yaml
from vellum.core.patterns import regex
from vellum.desks.book.reads.places import has_reason, split_bare_list

# `put_down_points: ch 4`, as the name and the value.
_FIELD = regex(r"( put.down.points? : [ \t]+ ) ( \S .*? ) \s*", re.IGNORECASE | re.VERBOSE)
_LIST_FIELD = regex(r"put.down.points?:\s*", re.IGNORECASE)
_LIST_ITEM = regex(r"(\s*-[ \t]+)(\S.*?)\s*")
_QUOTED = regex(r'["“”](.*)["“”]')
_QUOTED_LIST = regex(r'\[\s*["“”](.*)["“”]\s*\]')
# A list whose items have no quotes: `[ch 4: slow, ch 9: dull]`.
_BARE_LIST = regex(
    r"""
    \[
    (?! \s* ["'“”{\[] )       # the first item is not quoted or nested
    (?! .* , \s* ["'“”{] )    # nor is a later one
    (.*) \]
    (?: \s+ \# .* )?          # a comment
    """,
    re.VERBOSE,
)
_BETWEEN_QUOTED = regex(r'["“”]\s*,\s*["“”]')
_CURLY_OPENING = regex(r"(?:\[\s*)?[“”]")
# JSON carries these as they are. YAML refuses them, or takes them for the end of a line.
_NOT_FOR_YAML = regex("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def with_places_quoted(fields: str, *, has_comments: bool) -> str:
    """Rewrites each put-down point among the fields so that YAML reads it as it was typed.

    `has_comments` is whether the writer knows that ` # ` starts a comment, as a model does.
    """
    lines = fields.split("\n")
    is_in_list = False
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        item = _LIST_ITEM.fullmatch(line) if is_in_list else None
        if line[:1].isalpha():
            is_in_list = bool(_LIST_FIELD.fullmatch(line))
        match = item or _FIELD.fullmatch(line)
        runs_on = following[:1].isspace() and following.strip()[:1] not in "-#"
        if match and not runs_on:
            quoted = _as_yaml(match[2], has_comments=has_comments)
            if quoted != match[2]:
                lines[index] = match[1] + quoted
    return "\n".join(lines)


def _as_yaml(typed: str, *, has_comments: bool) -> str:
    """A typed value, quoted where YAML would otherwise refuse it or read it differently."""
    if (saved := _as_saved_by_page(typed)) is not None:
        return saved
    if typed[0] in "#|>" and (len(typed) < 3 or typed[1] == " "):  # A comment, or a block of text.
        return typed
    if typed[0] == "[" and "]" not in typed:  # The list goes on below.
        return typed
    if (bare := _BARE_LIST.fullmatch(typed)) and has_reason(bare[1]):
        # A person's list is read as a line of text, so that a doubt about it is put to them.
        return to_yaml(split_bare_list(bare[1]) if has_comments else bare[1].strip())
    is_unquoted = typed[0] not in "\"'[{"
    has_bare_colon = is_unquoted and ": " in typed
    would_lose_words = is_unquoted and " # " in typed and not has_comments
    if _CURLY_OPENING.match(typed) or not _is_yaml(typed):
        if items := _QUOTED_LIST.fullmatch(typed):
            return to_yaml(_BETWEEN_QUOTED.split(items[1]))
        inside = _QUOTED.fullmatch(typed)
        return to_yaml(inside[1] if inside else typed)
    return to_yaml(typed) if has_bare_colon or would_lose_words else typed


def _as_saved_by_page(typed: str) -> str | None:
    """A JSON value as YAML, or None if it is not JSON.

    The reading page writes JSON, which is YAML but for a few characters.
    """
    try:
        value = json.loads(typed)
    except (ValueError, RecursionError):
        return None
    if not _NOT_FOR_YAML.search(json.dumps(value, ensure_ascii=False)):
        return typed
    whole_characters = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    return to_yaml(json.loads(whole_characters))


def _is_yaml(typed: str) -> bool:
    try:
        parse_yaml(f"point: {typed}\n", "")
    except VellumError:
        return False
    return True
