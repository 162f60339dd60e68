"""Private notes, in `<!-- -->` or `%% %%`, which no reader ever sees."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vellum.core.patterns import regex

GAP = "\0"
"""Stands on each line where a comment was. No readable file holds this character."""

LONGER_THAN_ANY_WRAP = 140
_NARROWEST_WRAP = 50

_CLOSING_PUNCTUATION = tuple(".,;:!?’”)")
# An editor's autocorrect turns the hyphens of a comment into a dash.
_OPENER = regex(
    r"""
      < (?<! \\< ) ! (?: -- | [—–] )    # <!--   <!—   but not   \<!--
    | % (?<! \\% ) %                    # %%           but not   \%%
    """,
    re.VERBOSE,
)
_HTML_OPENER = regex("<!(?:--|[—–])")
_CLOSERS = ("-->", "—>", "–>")
BLANK_LINE = regex(r"\n[^\S\n]*\n")
ENDS_A_SENTENCE = regex(r"[.!?…。！？][\"'”’»」)*_]*\s*$")
_SPARE_CLOSER = regex(
    r"""
      \A (?: [^\n] | \n(?![ \t]*\n) )*? --> [ \t]* $    # <!-- Ada --> Bram -->
    | ^ [ \t]* --> [ \t]* $                             # the same, with the closer on its own line
    """,
    re.VERBOSE | re.MULTILINE,
)


class Comment(NamedTuple):
    """Where a comment starts and ends in the text. An unclosed one spans only its opener."""

    start: int
    end: int
    is_closed: bool = True
    is_log: bool = False
    """A Demolition Log, which is as private as a comment."""


def find_comments(body: str) -> Iterator[Comment]:
    """Yields the comments in a text, in order, whether or not they are closed."""
    if "<!" not in body and "%%" not in body:
        return
    position = 0
    while opener := _OPENER.search(body, position):
        end = _end_of(body, opener)
        position = end or opener.end()
        yield Comment(opener.start(), position, is_closed=end is not None)


def strip_comments(body: str) -> tuple[str, list[int]]:
    """The text with its line count kept, and the offsets in `body` of unclosed comments.

    An unclosed comment swallows nothing: its text stays, and the caller reports it.
    """
    comments = list(find_comments(body))
    return blanked(body, comments), [c.start for c in comments if not c.is_closed]


def blanked(body: str, comments: Iterable[Comment]) -> str:
    """The text with a `GAP` on each line of each closed comment."""
    kept: list[str] = []
    copied = 0
    for start, end, is_closed, _ in comments:
        if not is_closed:
            continue
        before = body[copied:start]
        if body.startswith(
            _CLOSING_PUNCTUATION, end
        ):  # The space was the comment's, not the sentence's.
            before = before.rstrip(" \t")
        kept += before, GAP + f"\n{GAP}" * body.count("\n", start, end)
        copied = end
    return "".join(kept) + body[copied:]


def field_comments(value: str) -> list[Comment]:
    """The comments in a title or another field, where an unclosed one ends with its line."""
    comments: list[Comment] = []
    for start, end, is_closed, _ in find_comments(value):
        follows_digit = value[start - 1 : start].isdigit()
        is_percentage = not is_closed and value[start] == "%" and follows_digit
        if is_percentage:
            continue
        if not is_closed:
            line_end = value.find("\n", end)
            end = len(value) if line_end < 0 else line_end
        if comments and start < comments[-1].end:
            comments[-1] = Comment(comments[-1].start, max(end, comments[-1].end))
        else:
            comments.append(Comment(start, end))
    return comments


def printed_part(value: str) -> str:
    """A title or another field without its comments."""
    comments = field_comments(value)
    if not comments:
        return value
    lines = blanked(value, comments).replace(GAP, "").split("\n")
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _end_of(body: str, opener: re.Match[str]) -> int | None:
    """The offset just past a comment's closer, or None if it has none.

    A comment that runs into the next one was never closed, and the prose between is real.
    """
    if opener[0] != "%%":
        following = _HTML_OPENER.search(body, opener.end())
        limit = following.start() if following else len(body)
        for closer in _CLOSERS:
            index = body.find(closer, opener.end(), limit)
            if index >= 0:
                return index + len(closer)
        return None
    index = body.find("%%", opener.end())
    if index < 0:
        return None
    inside = body[opener.end() : index]
    after = body[index + 2 : index + 6].partition("\n")[0]
    opens_another = inside.rstrip(" \t").endswith("\n\n") and after.strip()
    return None if opens_another else index + 2


def may_hide_prose(body: str, comment: Comment) -> bool:
    """Whether a comment looks like a note that was left open, and that a later mark closed.

    A real comment of several paragraphs starts a line and ends a line, and one of its marks
    stands apart from its words. One within a paragraph may be wrapped anywhere.
    """
    typed = body[comment.start : comment.end]
    if "\n" not in typed:
        return False
    before = body[body.rfind("\n", 0, comment.start) + 1 : comment.start]
    line_end = body.find("\n", comment.end)
    after = body[comment.end : line_end] if line_end >= 0 else body[comment.end :]
    opens_mid_line = bool(printed_part(before).strip())
    text_follows = bool(after.strip())
    last_line = typed.rpartition("\n")[2].rstrip("%-—–>").strip()

    if typed.startswith("%%") and not last_line and _opens_a_note(body, comment, text_follows):
        return True
    closes_mid_line = text_follows and bool(last_line)
    lines = f"{before}{typed}{after}".split("\n")
    if BLANK_LINE.search(typed) or _has_unwrapped_paragraphs(lines):
        return opens_mid_line or closes_mid_line or _runs_from_note_into_prose(typed)
    # With single line ends, the signs are a note that stops short of the margin, and a whole
    # sentence of its own before the closing mark.
    is_sentence = not last_line[:1].islower() and bool(ENDS_A_SENTENCE.search(last_line[-9:]))
    is_wrapped = opens_mid_line and _may_be_wrapped(lines[0], lines[1])
    return closes_mid_line and (is_sentence or not is_wrapped)


def _may_be_wrapped(line: str, following: str) -> bool:
    """Whether a line may have ended only because the next word did not fit."""
    next_word = following.strip().partition(" ")[0]
    return len(f"{line} {next_word}") > _NARROWEST_WRAP


def _runs_from_note_into_prose(typed: str) -> bool:
    """Whether both marks share a line with words, and what follows the first line may be story."""
    first, *later = (line.strip("<!%-—–> \t") for line in typed.split("\n"))
    if not first or not later[-1]:
        return False
    return any(not line[0].islower() or ENDS_A_SENTENCE.search(line) for line in later if line)


def _opens_a_note(body: str, comment: Comment, text_follows: bool) -> bool:
    """Whether a `%%` at the start of a line belongs with the words after it."""
    has_gap_above = body.endswith("\n\n", 0, comment.end - len("%%"))
    has_text_below = bool(body[comment.end : comment.end + 2].strip())
    return text_follows or (has_gap_above and has_text_below)


def _has_unwrapped_paragraphs(lines: list[str]) -> bool:
    """Whether a later line is a whole paragraph, as in text pasted from a word processor."""
    return any(len(line) > LONGER_THAN_ANY_WRAP for line in lines[1:])


def spilled_part(body: str, comment: Comment, limit: int) -> str:
    """What runs from a comment to a spare `-->` before `limit`, which was meant as its end."""
    if body[comment.start] != "<" or body.find("-->", comment.end, limit) < 0:
        return ""
    rest = body[comment.end : limit]
    spare = _SPARE_CLOSER.search(rest)
    return rest[: spare.end()] if spare else ""
