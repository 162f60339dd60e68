"""Put-down points as people and models type them: which chapter is meant, and what is reason."""

import re

from vellum.core.patterns import regex

_CHAPTER = r"(?: \b ch (?: ap (?:ter)? )? s? \.? [\s_-]* \d++ )"
_LEAD_IN = r"(?: (?: and | also | then | again | in | at ) \s+ ){0,3}"
_DASH = r"(?: \s -{1,3} \s | [–—] )"
_FLAGS = re.IGNORECASE | re.VERBOSE

# A leading number or a chapter anywhere: `4`, `(4)`, `the ferry in ch 4`.
_NAMES_A_CHAPTER = regex(rf"^ \W{{0,3}} \d | {_CHAPTER}", _FLAGS)
# In `ch 4:30 pages of fog`, this colon is not a clock's.
_CHAPTERS_COLON = regex(rf"( ^ \W{{0,3}} \d+ | {_CHAPTER} ) :", _FLAGS)
# The colon or dash before a reason, but not the dash in `ch 4 - 6`.
_REASON_START = regex(
    rf": | {_DASH} (?! \s* (?: {_CHAPTER} | \d++ ) \s* (?: [,;:–—-] | $ ) )", _FLAGS
)
# Numbers that can only be chapters: `4, 12`, `the ferry in ch 4 or 5`, `ch 4 slow, ch 7 dull`.
_MORE_CHAPTERS = rf"""
    (?: (?: [\s,;&/+–—-] | and | or | to | through )++
        (?: {_CHAPTER} | \d++ (?! \s* (?! (?: and | or | to | through ) \b ) [^\W\d] ) ) )*
"""
_PLAINLY_CHAPTERS = regex(
    rf"(?: ^ \W{{0,3}} \d+ | ^ \D*? {_CHAPTER} | [,;] \s* {_LEAD_IN} {_CHAPTER} ) {_MORE_CHAPTERS}",
    _FLAGS,
)
# `ch 4`, `and again in chapter 4`.
_OPENS_WITH_CHAPTER = regex(rf"\s* {_LEAD_IN} {_CHAPTER}", _FLAGS)
# A number alone or before its reason: `4`, `and 4: slow`, `4 (slow)`, but not `4:30`.
_OPENS_WITH_NUMBER = regex(rf"\s* {_LEAD_IN} \d++ \s*? (?: :(?!\d) | {_DASH} | \( | $ )", _FLAGS)
_OPENS_WITH_TIME = regex(r"\d{1,2}:\d\d")
# Within a reason, what may be a new point: `slow; ch 2 too`, `slow and ch 2: dull`, `slow, 2`.
_MAYBE_A_POINT = regex(
    rf"""
      [,;.] \s*+ {_LEAD_IN} {_CHAPTER} | {_CHAPTER} \s* :
    | ; \s*+ \d++ (?!:\d) | , \s++ \d++ \s* (?: [,;] | $ )
    """,
    _FLAGS,
)
_ASIDE = regex(r"\([^()]*\)")
_OTHER_NUMBER = regex(
    r"""
      \b (?: p | pp | pages? | lines? | para(?:graph)?s? | scenes? ) \.? \s* \d+   # page 12
    | (?<!\d) \d++ \s* (?: % | pages? | words )                                  # 30 pages
    | (?<!\d) \d{1,2} : \d\d                                                     # 1:30
    | \b (?! ch | and | or ) [^\W\d]++ \s+ \# \d+                                # room #1
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The semicolon in `ch 4: slow; ch 2: dull`, but not the comma in `ch 9: late, at 1:30`.
_NEXT_POINT = regex(
    rf"""
    [,;] \s*+
    (?= [^,;:]{{0,20}}? \b ch[a-z]* \.? [\s_-]* \d [^,;:]{{0,12}} :   # and ch 2:
      | {_LEAD_IN} (?: {_CHAPTER} | \d++ ) \s*? {_DASH} (?!\d)    # ch 2 -
      | (?: and \s )? \d+ \s* : (?!\d)                            # 2:
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def chapters_named(point: str) -> list[int]:
    """The chapters that a put-down point names.

    That is every number in `ch 4 or 2`, but none in the reason: `ch 12: it repeats chapter 2`.
    """
    return [int(number) for number in re.findall(r"\d{1,9}", place_in(point))]


def place_in(point: str) -> str:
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


def place_and_reason(point: str) -> tuple[str, str]:
    """What stands before the first colon or dash, and what follows it."""
    place, *reason = _REASON_START.split(point, maxsplit=1)
    return place, "".join(reason)


def _place_and_rest(answer: str) -> tuple[str, str]:
    """The text up to and including the first colon or dash, and what follows."""
    start = _REASON_START.search(answer)
    end = start.end() if start else len(answer)
    return answer[:end], answer[end:]


def has_ambiguous_place(point: str) -> bool:
    """Whether a number may be a chapter or part of the reason, as in `ch 4 had 2 storms`."""
    unexplained = _PLAINLY_CHAPTERS.sub("", place_in(point))
    return bool(re.search(r"\d", unexplained) or _OPENS_WITH_TIME.match(point))


def has_ambiguous_split(answer: str) -> bool:
    """Whether a line may hold one point or two, as `ch 5: room 1; 2: dull` may."""
    first, *others = points = split_points(answer)
    uses_bare_numbers = first[:1].isdecimal()
    for point in others:
        is_in_the_same_style = uses_bare_numbers and _OPENS_WITH_NUMBER.match(point)
        if not (_OPENS_WITH_CHAPTER.match(point) or is_in_the_same_style):
            return True
    return any(_MAYBE_A_POINT.search(_place_and_rest(point)[1]) for point in points)


def has_reason(point: str) -> bool:
    """Whether a colon or a dash in it opens a reason."""
    return bool(_REASON_START.search(point))


def split_bare_list(listed: str) -> list[str]:
    """The items of a list without quotes, where a comma may as well be part of a reason."""
    items: list[list[str]] = []
    for piece in listed.split(","):
        is_in_a_reason = bool(items) and has_reason(items[-1][0])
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
