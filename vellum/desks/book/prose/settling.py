"""Takes a conflict out of a text, leaving the version that the author picked."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import blanked, find_comments
from vellum.desks.book.prose.conflicts import Conflict, field_remark, find_conflicts

_CITATION = regex(r"\[\^([^\]\s]{1,100})\](?!:)")
_DEFINITION = regex(
    r"""
      (?<! [^\r\n] ) \[\^ ([^\]\s]{1,100}) \]: [^\r\n]*         # [^1]: Low tide.
      (?: (?: \r\n? | \n ) (?! \[\^ | <!-- ) [ \t]* \S [^\r\n]*  # a wrapped line
        | (?: [ \t]* [\r\n] )++ (?: [ ]{4} | \t ) [^\r\n]*       # an indented paragraph
      )*
    """,
    re.VERBOSE,
)
_BLANK_LINES = regex(r"(?:[ \t]*[\r\n])*+(?:[ \t]+\Z)?")


class Keep(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


def settled(body: str, picks: Iterable[tuple[Conflict, Keep]], newline: str) -> str:
    """The body without these of its conflicts. All that lies outside them stays as it was typed."""
    gap = newline * 2
    dropped_labels: set[str] = set()
    for conflict, keep in sorted(picks, key=lambda pick: -pick[0].start):
        kept, dropped = _versions(conflict, keep)
        rest = gap.join((body[: conflict.start], *kept, body[conflict.end :]))
        notes = list(_notes_still_needed(dropped, rest))
        comments = _comments(dropped, but_for=gap.join((*kept, *notes)))
        text = gap.join(filter(None, (*kept, *comments, *notes)))
        body = _replaced(body, conflict.start, conflict.end, text, newline)
        dropped_labels |= _cited(dropped)
    return _without_notes(body, dropped_labels - _cited(body), newline)


def _versions(conflict: Conflict, keep: Keep) -> tuple[list[str], str]:
    """The texts that stay in the body, and the one that goes."""
    if conflict.field:  # It has room for one value, so the other can stay only as a note.
        return [field_remark(conflict)] if keep is Keep.BOTH else [], ""
    if keep is Keep.MINE:
        return [conflict.mine], conflict.theirs
    if keep is Keep.THEIRS:
        return [conflict.theirs], conflict.mine
    return [conflict.mine, conflict.theirs], ""


def _cited(text: str) -> set[str]:
    return set(_CITATION.findall(blanked(text, find_comments(text))))


def _comments(text: str, but_for: str = "") -> list[str]:
    found = (text[each.start : each.end] for each in find_comments(text) if each.is_closed)
    return [comment for comment in found if comment not in but_for]


def _notes_still_needed(dropped: str, rest: str) -> Iterator[str]:
    """Yields the footnotes of a dropped version that the rest cites, and has no other text for."""
    for note in _DEFINITION.finditer(dropped):
        if note[1] in _cited(rest) and note[1] not in _DEFINITION.findall(rest):
            yield note[0]


def _without_notes(body: str, labels: set[str], newline: str) -> str:
    """Takes out these footnotes, unless they are private or are in a conflict of their own."""
    if not labels:
        return body
    apart = [(each.start, each.end) for each in find_conflicts(body).whole]
    apart += ((each.start, each.end) for each in find_comments(body))
    for note in reversed(list(_DEFINITION.finditer(body))):
        if note[1] in labels and not any(start <= note.start() < end for start, end in apart):
            comments = (newline * 2).join(_comments(note[0]))
            body = _replaced(body, note.start(), note.end(), comments, newline)
    return body


def _replaced(body: str, start: int, end: int, text: str, newline: str) -> str:
    """Replaces some paragraphs. With no text, the blank line that parted them goes too."""
    if text:
        return body[:start] + text + body[end:]
    before, after = body[:start], _BLANK_LINES.sub("", body[end:], count=1)
    if after:
        is_mid_line = bool(before.rstrip(" \t")[-1:].strip())
        return before + (body[end:] if is_mid_line else after)
    return before.rstrip() + newline if before.strip() else ""
