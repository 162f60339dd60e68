"""Put-down points as people and models type them: which chapter is meant, and what is reason."""

import json
import re

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import to_yaml
from vellum.core.formats.yamlfile import parse_yaml

_CHAPTER = r"(?: \b ch (?: ap (?:ter)? )? s? \.? [\s_-]* \d++ )"
_LEAD_IN = r"(?: (?: and | also | then | again | in | at ) \s+ ){0,3}"
_DASH = r"(?: \s -{1,3} \s | [–—] )"
_FLAGS = re.IGNORECASE | re.VERBOSE

_NAMES_A_CHAPTER = re.compile(rf"^ \W{{0,3}} \d | {_CHAPTER}", _FLAGS)
# In `ch 4:30 pages of fog`, this colon is not a clock's.
_CHAPTERS_COLON = re.compile(rf"( ^ \W{{0,3}} \d+ | {_CHAPTER} ) :", _FLAGS)
# The colon or dash before a reason, but not the dash in `ch 4 - 6`.
_REASON_START = re.compile(
    rf": | {_DASH} (?! \s* (?: {_CHAPTER} | \d++ ) \s* (?: [,;:–—-] | $ ) )", _FLAGS
)
# Numbers that can only be chapters: `4, 12`, `the ferry in ch 4 or 5`, `ch 4 slow, ch 7 dull`.
_MORE_CHAPTERS = rf"""
    (?: (?: [\s,;&/+–—-] | and | or | to | through )++
        (?: {_CHAPTER} | \d++ (?! \s* (?! (?: and | or | to | through ) \b ) [^\W\d] ) ) )*
"""
_PLAINLY_CHAPTERS = re.compile(
    rf"(?: ^ \W{{0,3}} \d+ | ^ \D*? {_CHAPTER} | [,;] \s* {_LEAD_IN} {_CHAPTER} ) {_MORE_CHAPTERS}",
    _FLAGS,
)
_OPENS_WITH_CHAPTER = re.compile(rf"\s* {_LEAD_IN} {_CHAPTER}", _FLAGS)
_OPENS_WITH_NUMBER = re.compile(
    rf"\s* {_LEAD_IN} \d++ \s*? (?: :(?!\d) | {_DASH} | \( | $ )", _FLAGS
)
_OPENS_WITH_TIME = re.compile(r"\d{1,2}:\d\d")
# Within a reason, what may be a new point: `slow; ch 2 too`, `slow and ch 2: dull`, `slow, 2`.
_MAYBE_A_POINT = re.compile(
    rf"""
      [,;.] \s*+ {_LEAD_IN} {_CHAPTER} | {_CHAPTER} \s* :
    | ; \s*+ \d++ (?!:\d) | , \s++ \d++ \s* (?: [,;] | $ )
    """,
    _FLAGS,
)
_ASIDE = re.compile(r"\([^()]*\)")
_OTHER_NUMBER = re.compile(
    r"""
      \b (?: p | pp | pages? | lines? | para(?:graph)?s? | scenes? ) \.? \s* \d+   # page 12
    | (?<!\d) \d++ \s* (?: % | pages? | words )                                  # 30 pages
    | (?<!\d) \d{1,2} : \d\d                                                     # 1:30
    | \b (?! ch | and | or ) [^\W\d]++ \s+ \# \d+                                # room #1
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The semicolon in `ch 4: slow; ch 2: dull`, but not the comma in `ch 9: late, at 1:30`.
_NEXT_POINT = re.compile(
    rf"""
    [,;] \s*+
    (?= [^,;:]{{0,20}}? \b ch[a-z]* \.? [\s_-]* \d [^,;:]{{0,12}} :   # and ch 2:
      | {_LEAD_IN} (?: {_CHAPTER} | \d++ ) \s*? {_DASH} (?!\d)    # ch 2 -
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
_BARE_LIST = re.compile(r"""\[(?!\s*["'“”{\[])(?!.*,\s*["'“”{])(.*)\](?:\s+#.*)?""")
_BETWEEN_QUOTED = re.compile(r'["“”]\s*,\s*["“”]')
_CURLY_OPENING = re.compile(r"(?:\[\s*)?[“”]")
# JSON carries these as they are. YAML refuses them, or takes them for the end of a line.
_NOT_FOR_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def chapters_named(point: str) -> list[int]:
    """Every number in `ch 4 or 2`, but none in the reason: `ch 12: it repeats chapter 2`."""
    return [int(number) for number in re.findall(r"\d{1,9}", _place(point))]


def _place(point: str) -> str:
    """The part of a point that names chapters, less its pages and times. Empty if none does."""
    text = _CHAPTERS_COLON.sub(r"\1 : ", _ASIDE.sub("", point))
    for whole in (text, point):
        first, *later = _REASON_START.split(_OTHER_NUMBER.sub("", whole))
        if _NAMES_A_CHAPTER.search(first):
            return first
        # The reason may come first: `the ferry: ch 3`.
        if named := [part for part in later if re.search(_CHAPTER, part, _FLAGS)]:
            return ", ".join(named)
    return ""


def split_points(answer: str) -> list[str]:
    """The points in one line of text. An item of a list is one point, and is never split."""
    place, rest = _place_and_rest(answer)
    reason, *others = _NEXT_POINT.split(rest)
    return [place + reason, *others]


def _place_and_rest(answer: str) -> tuple[str, str]:
    """The text up to and including the first colon or dash, and what follows."""
    start = _REASON_START.search(answer)
    end = start.end() if start else len(answer)
    return answer[:end], answer[end:]


def has_doubtful_place(point: str) -> bool:
    """Whether a number may be a chapter or part of the reason, as in `ch 4 had 2 storms`."""
    unexplained = _PLAINLY_CHAPTERS.sub("", _place(point))
    return bool(re.search(r"\d", unexplained) or _OPENS_WITH_TIME.match(point))


def has_doubtful_split(answer: str) -> bool:
    """Whether a line may hold one point or two, as `ch 5: room 1; 2: dull` may."""
    first, *others = points = split_points(answer)
    uses_bare_numbers = first[:1].isdecimal()
    for point in others:
        is_in_the_same_style = uses_bare_numbers and _OPENS_WITH_NUMBER.match(point)
        if not (_OPENS_WITH_CHAPTER.match(point) or is_in_the_same_style):
            return True
    return any(_MAYBE_A_POINT.search(_place_and_rest(point)[1]) for point in points)


def _bare_items(listed: str) -> list[str]:
    """The items of a list without quotes, where a comma may as well be part of a reason."""
    items: list[list[str]] = []
    for piece in listed.split(","):
        is_in_a_reason = bool(items and _REASON_START.search(items[-1][0]))
        opens_a_point = (
            _OPENS_WITH_CHAPTER.match(piece)
            or _OPENS_WITH_NUMBER.match(piece)
            or _NEXT_POINT.match(f",{piece}")
        )
        if is_in_a_reason and not opens_a_point:
            items[-1].append(piece)
        else:
            items.append([piece])
    return [",".join(pieces).strip() for pieces in items]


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
    if (bare := _BARE_LIST.fullmatch(typed)) and _REASON_START.search(bare[1]):
        # A person's list is read as a line of text, so that a doubt about it is put to them.
        return to_yaml(_bare_items(bare[1]) if has_comments else bare[1].strip())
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
