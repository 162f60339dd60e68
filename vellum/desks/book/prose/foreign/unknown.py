"""Finds the markup that would be printed as it was typed, and says what to type instead."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.addresses import is_plainly_an_address
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.attributes import Meaning, meaning_of_class
from vellum.desks.book.prose.foreign.hashtags import filing_tags
from vellum.desks.book.prose.foreign.masking import bare, masked
from vellum.desks.book.prose.foreign.private_strangers import A_CALLOUT, PRIVATE_STRANGERS
from vellum.desks.book.prose.foreign.rows import CALLOUT
from vellum.desks.book.prose.foreign.stranger import Stranger
from vellum.desks.book.prose.foreign.strangers import A_TAG, STRANGERS

_HTML_ADDRESS = regex(r"""(?i)<(?:a|img) [^<>]*?(?:href|src) *= *["']?([^"'>]+)""")


class UnknownMarkup(NamedTuple):
    """Some markup that is not understood, and the line of the file on which it stands."""

    kind: Stranger
    line: int
    typed: str


def unknown_markup(visible: str, understood: str, first_line: int) -> list[UnknownMarkup]:
    """What is left in `understood`, which is `visible` rewritten line for line."""
    shown = masked(understood)
    found = [*_callouts(visible)] if "[" in visible and "[!" in visible else []
    for kind in (*PRIVATE_STRANGERS, *STRANGERS):
        if kind.sign in shown:
            matches = filter(_is_unknown, kind.pattern.finditer(shown))
            found += _placed(kind, matches, understood)
    if "#" in shown:
        found += _placed(A_TAG, filing_tags(shown), understood)
    found.sort(key=lambda each: each.line)
    return [each._replace(line=first_line + each.line) for each in found]


def _is_unknown(match: re.Match[str]) -> bool:
    """False for a reference that is defined, and for HTML that `unclear-brackets` reports."""
    if reference := match.groupdict().get("reference"):
        return f"[{reference}]:".casefold() not in match.string.casefold()
    address = _HTML_ADDRESS.match(match[0])
    return not (address and is_plainly_an_address(address[1]))


def _placed(kind: Stranger, matches: Iterator[re.Match[str]], text: str) -> Iterator[UnknownMarkup]:
    line = counted_to = 0
    for match in matches:
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield UnknownMarkup(kind, line, text[slice(*match.span())].replace(GAP, "").strip())


def _callouts(visible: str) -> Iterator[UnknownMarkup]:
    """Each callout, whole, unless its kind says that it is a quotation, a letter or verse."""
    lines = visible.split("\n")
    for at, line in enumerate(masked(visible).split("\n")):
        callout = CALLOUT.match(bare(line))
        if callout and meaning_of_class(callout["kind"]) not in (Meaning.SET_OFF, Meaning.VERSE):
            end = at + 1
            while end < len(lines) and lines[end].strip() and not CALLOUT.match(lines[end]):
                end += 1
            words = " ".join(bare(each).lstrip("> ") for each in lines[at:end])
            yield UnknownMarkup(A_CALLOUT, at, words.strip())
