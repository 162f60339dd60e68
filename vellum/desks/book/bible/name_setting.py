"""What stands around a name in a text: the words beside it, and the start of its sentence."""

import re
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.bible.name_parts import title_of
from vellum.desks.book.cast import english

LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
GAP = r"(?:[^\S\r\n]*(?:\r\n|\r|\n)(?:[^\S\r\n]|>)*|[^\S\r\n]+)"
"""What parts two words of a name: spaces, or the end of a line within a paragraph."""

_REACH = 80
_WORD = rf"{LETTER}++(?:['’]{LETTER}{{2,}}+)?"
_BEFORE = regex(rf"(?<!{LETTER})({_WORD})(\.?{GAP}|-|['’])\Z")
_AFTER = regex(rf"({GAP}|-)({_WORD})")
_OPENS_SENTENCE = regex(r"""(?:\A|[.!?:…—–“‘«(\[#|]|\n\s*\n|(?<!\w)["'-])[\s*_"'”’»>\d.)]*\Z""")
_POSSESSIVE = regex(rf"['’][sS](?!{LETTER})")
_LONE_APOSTROPHE = regex(rf"['’](?!{LETTER})")
_SINGLE_QUOTE = regex(r"(?P<opens>‘|(?<![^\s(“\"—–*_])'(?=\w))|(?<=[.,!?…—])['’]")
_PARAGRAPH_END = regex(r"\n[^\S\n]*\n")


class Setting(NamedTuple):
    """The neighbours of one use of a name. A word is empty if punctuation comes between."""

    title: str
    """As typed, with any full stop."""
    title_start: int
    before: str
    """The word before it, unless that is a title."""
    before_opens: bool
    """Whether that word opens its sentence, and so may owe its capital to that."""
    after: str
    is_joined: bool
    """Whether a hyphen or an apostrophe joins it to a capitalised word: `Mary-Anne`, `O’Neil`."""
    opens: bool
    is_possessive: bool
    is_display: bool
    """Whether it is in capitals, a heading or a title, where any word may have a capital."""


def setting_of(text: str, start: int, end: int) -> Setting:
    """Reads what stands around `text[start:end]`."""
    reach = max(0, start - _REACH)
    lead = text[reach:start]
    left, right = _BEFORE.search(lead), _AFTER.match(text, end)
    if left and left[2].startswith(".") and not _is_shortened(left[1]):
        left = None
    before, after = left[1] if left else "", right[2] if right else ""
    joined_left = bool(left and left[2] in "-'’" and before[0].isupper())
    joined_right = bool(right and right[1] == "-" and after[0].isupper())
    title = ""
    if left and title_of(before) and before[0].isupper():
        title, before = before + "." * left[2].count("."), ""
    line = lead.rpartition("\n")[2]
    return Setting(
        title=title,
        title_start=reach + left.start() if left and title else start,
        before=before,
        before_opens=bool(left and _OPENS_SENTENCE.search(lead, 0, left.start())),
        after=after,
        is_joined=joined_left or joined_right,
        opens=not left and bool(_OPENS_SENTENCE.search(lead)),
        is_possessive=bool(_POSSESSIVE.match(text, end)),
        is_display=text[start:end].isupper() or line.startswith(("#", "title:", "part:")),
    )


def _is_shortened(word: str) -> bool:
    """Whether a full stop after this word ends no sentence."""
    return word.title() in english.ABBREVIATIONS or (
        len(word) == 1 and word.isupper() and word != "I"
    )


def has_bare_possessive(text: str, end: int) -> bool | None:
    """Whether the name that ends here is followed by the apostrophe of `James’`.

    None if that may as well close a quotation.
    """
    if text[end - 1] not in "sSxXzZ" or not _LONE_APOSTROPHE.match(text, end):
        return False
    paragraph = _PARAGRAPH_END.split(text[max(0, end - 4000) : end])[-1]
    marks = list(_SINGLE_QUOTE.finditer(paragraph))
    if not marks or not marks[-1]["opens"]:
        return True
    return None if re.match(r"\s+\w", text[end + 1 : end + 6]) else False
