"""Put-down points as people and models type them: which chapter is meant, and what is reason."""

import json
import re

from vellum.core.editing import to_yaml
from vellum.core.errors import VellumError
from vellum.core.yamlfile import parse_yaml

_NAMES_A_CHAPTER = re.compile(r"^\W{0,3}\d|\bch(?:ap(?:ter)?)?s?\.?[\s_-]*\d", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
_OTHER_NUMBER = re.compile(
    r"""
      \b (?: p | pp | pages? | lines? | para(?:graph)?s? | scenes? ) \.? \s* \d+   # page 12
    | (?<!\d) \d++ \s* (?: % | pages? | words )                                  # 30 pages
    | (?<!\d) \d{1,2} : \d\d                                                     # 1:30
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The semicolon in `ch 4: slow; ch 2: dull`, but not the comma in `ch 9: late, at 1:30`.
_NEXT_POINT = re.compile(
    r"""
    [,;] \s*+
    (?= [^,;:]{0,20}? \b ch[a-z]* \.? [\s_-]* \d [^,;:]{0,12} :   # and ch 2:
      | (?: and \s )? \d+ \s* : (?!\d)                            # 2:
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)

_FIELD = re.compile(r"(put.down.points?:[ \t]+)(\S.*?)\s*", re.IGNORECASE)
_LIST_FIELD = re.compile(r"put.down.points?:\s*", re.IGNORECASE)
_LIST_ITEM = re.compile(r"(\s*-[ \t]+)(\S.*?)\s*")
_QUOTED = re.compile(r'["“”](.*)["“”]')
_QUOTED_LIST = re.compile(r'\[\s*["“”](.*)["“”]\s*\]')
_BETWEEN_QUOTED = re.compile(r'["“”]\s*,\s*["“”]')
_CURLY_OPENING = re.compile(r"(?:\[\s*)?[“”]")
# JSON carries these as they are. YAML refuses them, or takes them for the end of a line.
_NOT_FOR_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def chapters_named(point: str) -> list[int]:
    """Every number in `ch 4 or 2`, but none in the reason: `ch 12: it repeats chapter 2`."""
    before_reason = _ASIDE.sub("", point).partition(":")[0]
    for place in (before_reason, point):
        place = _OTHER_NUMBER.sub("", place)
        if _NAMES_A_CHAPTER.search(place):
            return [int(number) for number in re.findall(r"\d{1,9}", place)]
    return []


def split_points(answer: str) -> list[str]:
    """The points in one line of text. An item of a list is one point, and is never split."""
    place, colon, rest = answer.partition(":")
    reason, *others = _NEXT_POINT.split(rest)
    return [place + colon + reason, *others]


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
    if (saved := _as_saved_by_page(typed)) is not None:
        return saved
    if typed[0] in "#|>" and (len(typed) < 3 or typed[1] == " "):  # A comment, or a block of text.
        return typed
    if typed[0] == "[" and "]" not in typed:  # The list goes on below.
        return typed
    has_bare_colon = typed[0] not in "\"'[{" and ": " in typed
    would_lose_words = typed[0] not in "\"'[{" and " # " in typed and not has_comments
    if _CURLY_OPENING.match(typed) or not _is_yaml(typed):
        if items := _QUOTED_LIST.fullmatch(typed):
            return to_yaml(_BETWEEN_QUOTED.split(items[1]))
        inside = _QUOTED.fullmatch(typed)
        return to_yaml(inside[1] if inside else typed)
    return to_yaml(typed) if has_bare_colon or would_lose_words else typed


def _as_saved_by_page(typed: str) -> str | None:
    """The reading page writes JSON, which is YAML but for a few characters. None if not JSON."""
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
