"""Finds the Markdown headings that are underlined, or have no space after their `#`."""

import re
from collections.abc import Iterator
from itertools import count

from vellum.core.patterns import regex
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.foreign.inline_notes import INLINE_NOTE
from vellum.desks.book.prose.foreign.masking import bare, masked
from vellum.desks.book.prose.headings import looks_like_title, read_heading

_UNDERLINE = regex(r"={2,}+|-{2,}+")
_UNSPACED = regex(r"(#{1,6}+)([^\W_].*)")
_HASHED = regex(r"#{1,6} ")
_ATTRIBUTES = regex(r"\s\{[^{}]*\}$")
_MAY_HOLD_ONE = regex(r"\n(?:==|--|#++[^\s#])|\^\[")
_LONGEST = 20
"""Words."""
_USUAL_BREAK = "---"
_STOPS = tuple('.,:"”—…。!?')


def with_hash_headings(text: str) -> str:
    """The text with each such heading as `# Title`. A `---` that parts two scenes stays."""
    if not _MAY_HOLD_ONE.search(f"\n{text}"):
        return text
    lines = text.split("\n")
    shown = [*map(bare, masked(text).split("\n")), ""]
    for at in _underlined(shown):
        marks = "#" if shown[at + 1][0] == "=" else "##"
        lines[at] = f"{marks} {lines[at].strip()}"
        lines[at + 1] = lines[at + 1].replace(shown[at + 1], "")
    numbers = count(1)
    for at, line in enumerate(lines):
        unspaced = _UNSPACED.fullmatch(shown[at])
        if unspaced and _is_heading(*unspaced.groups()):
            line = line.replace(unspaced[1], f"{unspaced[1]} ", 1)
        if "^[" in shown[at] and _HASHED.match(line):
            line = _with_notes_below(line, numbers)
        lines[at] = line
    return "\n".join(lines)


def _is_heading(marks: str, words: str) -> bool:
    """Tells `#Chapter 7` and `##The Wall` from `#1 fan` and `#blessed`."""
    if "#" in words.rstrip("# "):
        return False
    if len(marks) > 1:
        return True
    heading = read_heading(words.rstrip("# "))
    is_title = words[0].isupper() and " " in words and looks_like_title(words) and words[-1] != "."
    return bool(heading and heading.word and words[0].isupper()) or is_title


def _with_notes_below(heading: str, numbers: Iterator[int]) -> str:
    """Makes a heading's inline footnotes ordinary ones, since a title cannot hold them."""
    notes = []

    def marker(note: re.Match[str]) -> str:
        label = f"[^heading-{next(numbers)}]"
        notes.append(f"\n\n{label}: {note['words']}\n")
        return label

    return INLINE_NOTE.sub(marker, heading) + "".join(notes)


def _underlined(shown: list[str]) -> list[int]:
    """The lines that are headings by the rule under them. `shown` ends in an empty line."""
    ruled = [
        at for at in range(len(shown) - 1) if shown[at] and _UNDERLINE.fullmatch(shown[at + 1])
    ]
    titles = {at for at in ruled if _may_be_title(shown, at)}
    # A rule that this writer also puts directly under prose is their scene break.
    breaks = {shown[at + 1] for at in ruled if at not in titles}
    sentences = {at for at in titles if _reads_as_prose(shown[at])}
    is_habit = len(titles) > 2 * len(sentences)
    if not is_habit:
        breaks |= {shown[at + 1] for at in sentences if shown[at + 1][0] == "-"}
    if len(titles) == 1 and any(map(_HASHED.match, shown)):
        breaks.add(_USUAL_BREAK)

    def is_heading(at: int) -> bool:
        title, rule = shown[at], shown[at + 1]
        if _fits(title, rule) or _names_itself(title):
            return True
        ends_a_scene = rule == _USUAL_BREAK and title.endswith((".", '"', "”"))
        return rule not in breaks and not ends_a_scene

    return sorted(filter(is_heading, titles))


def _may_be_title(shown: list[str], at: int) -> bool:
    title, rule, above = _ATTRIBUTES.sub("", shown[at]), shown[at + 1], shown[at - 1]
    if title.startswith(("#", ">", "|", "- ", "* ")) or not 0 < count_words(title) <= _LONGEST:
        return False
    if _names_itself(title):
        return True
    if _UNDERLINE.fullmatch(above):  # Under another heading it is one too. In a box it is not.
        return bool(shown[at - 2])
    return not above or _fits(title, rule)


def _reads_as_prose(line: str) -> bool:
    return line.rstrip("*_").endswith(_STOPS)


def _names_itself(title: str) -> bool:
    heading = read_heading(title.strip("*_"))
    return bool(heading and heading.word and looks_like_title(title))


def _fits(title: str, rule: str) -> bool:
    """Whether the rule was drawn to the title's length."""
    return len(rule) > len(_USUAL_BREAK) and abs(len(rule) - len(title)) <= 2
