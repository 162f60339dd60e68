"""Tells one `%% comment %%` from two notes in a paragraph, neither of which was closed."""

import re

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import (
    BLANK_LINE,
    ENDS_A_SENTENCE,
    LONGER_THAN_ANY_WRAP,
    Comment,
)

_LOOK_BACK = 40
_PARAGRAPH_START = regex(r"(?:\A|\n[^\S\n]*\n)\s*\Z")
_FULL_STOP = regex(
    r"""
    (?<!\.) (?<!\.\w) \.    # ran.   but neither   ran...   nor   a.m.
    ["'”’»)*_]* \s* \Z
    | \w [!?] \s* \Z        # Why?   but not   "Why?"   which `she said` may follow
    """,
    re.VERBOSE,
)
_NOTE_LABEL = regex(r"(?:TODO|FIXME|NB)\b|(?i:note|todo|fix|cut|check):")
_FOOTNOTE_MARKER = regex(r"\[\^[^\]\s]{1,40}\]")


def may_be_two_notes(body: str, comment: Comment, limit: int) -> bool:
    """Whether the words after the second `%%` read as a note, and not as the story going on.

    `limit` is where the next comment starts.
    """
    if not body.startswith("%%", comment.start):
        return False
    rest = _FOOTNOTE_MARKER.sub("", body[comment.end : limit])
    rest_of_line = rest.partition("\n")[0].strip()
    if not any(map(str.isalnum, rest_of_line)):
        return False
    before = body[max(comment.start - _LOOK_BACK, 0) : comment.start]
    inside = body[comment.start + len("%%") : comment.end - len("%%")]
    may_hold_sentence = bool(ENDS_A_SENTENCE.search(inside)) and len(inside.split()) > 2

    # She ran. %%fix this. She hid. %%Cut this.
    both_are_openers = inside[:1].isalnum() and inside[-1:].isspace() and rest[0].isalnum()
    if both_are_openers or _NOTE_LABEL.match(rest_of_line):
        return True
    # She ran. %% fix this. She hid. %% cut this.
    opens_paragraph = bool(_PARAGRAPH_START.search(before))
    needs_capital = _FULL_STOP.search(before) or (opens_paragraph and may_hold_sentence)
    if needs_capital and rest_of_line[0].islower():
        return True
    # She ran %% fix this and hid %% cut this
    return _ends_paragraph_unpunctuated(rest, is_last=limit == len(body))


def _ends_paragraph_unpunctuated(rest: str, is_last: bool) -> bool:
    """Whether the paragraph that `rest` continues ends in a letter or a digit."""
    line, _, below = rest.partition("\n")
    if len(below.partition("\n")[0]) > LONGER_THAN_ANY_WRAP:  # A paragraph to a line.
        rest = line
    elif end := BLANK_LINE.search(rest):
        rest = rest[: end.start()]
    elif not is_last:
        return False  # The paragraph goes on past another comment.
    return rest.rstrip("*_ \t\n")[-1:].isalnum()
