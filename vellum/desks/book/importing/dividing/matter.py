"""Tells the pages of front and back matter apart, so that each becomes a file of its own."""

from collections.abc import Collection, Iterator, Sequence

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.passages import Passage
from vellum.desks.book.importing.pieces import Piece, bring_notes_home
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Heading, Rank

COPYRIGHT, DEDICATION, EPIGRAPH, ALSO_BY = "copyright", "dedication", "epigraph", "also-by"

_COPYRIGHT = regex(
    r"(?i)©|\bcopyright\s+(?:\(c\)\s*)?\d{4}|\ball rights reserved\b|\bISBN\b[\s:-]*\d"
    r"|^this (?:book |novel )?is a work of fiction|\btous droits réservés|\balle rechte vorbehalten"
    r"|\btodos (?:los derechos|os direitos) reservados"
)
_DEDICATION = regex(
    r"(?:For|To|FOR|TO|Pour|Für|Para|Voor|Per|(?i:dedicated to|in (?:loving )?memory of"
    r"|this book is (?:for|dedicated)|à (?:ma|mon|mes)|a mis?|aos? meus?|às? minhas?))\s+\w"
)
_ALSO_BY = regex(
    r"(?i)(?:also by|(?:other|more) (?:books|novels|titles|works) by|by the same author"
    r"|du même auteur)\b"
)
_ATTRIBUTION = regex(r"(?:^|\n)\s*(?:[—–―~]|--?)\s*[^\W\d_a-z][^\n]{1,100}$")
_NAMES = regex(
    r"(?i)(?:(?:front |back )?cover|(?:half[ -]?)?title ?page|half[ -]?title|imprint|uncopyright"
    r"|copyright (?:page|notice)|licen[cs]e|content warnings?|cast of characters"
    r"|about (?:the|this) (?:authors?|book|publisher|translator)"
    r"|(?:a )?note (?:from the author|on the text|to the reader)"
    r"|(?:\S+ ){1,2}(?:preface|foreword|afterword|предисловие|послесловие)"
    r"|dramatis personae|list of illustrations|praise for .*|acknowledge?ment)[.:]?"
)
_LONGEST_SIGN = 80
"""Words. A longer paragraph is prose, whatever it holds."""
_LONGEST_DEDICATION = 40
_LONGEST_INSCRIPTION = 500
_LONGEST_NAME = 10


def is_matter_name(text: str) -> bool:
    """Whether a line that is known to be a heading names matter, as `Also by Ada Lane` does."""
    text = " ".join(text.split())
    is_list = len(text.split()) <= _LONGEST_NAME and _ALSO_BY.match(text)
    return bool(is_list or _NAMES.fullmatch(text))


def opens_back_page(passage: Passage) -> bool:
    """Whether, after the last chapter's heading, a passage plainly opens a page of matter."""
    return passage.opens_page and sign_of([passage], 0) in (COPYRIGHT, ALSO_BY)


def sign_of(passages: Sequence[Passage], index: int) -> str:
    """The kind of page that a passage of matter plainly belongs to, or nothing."""
    passage = passages[index]
    if not 0 < passage.words <= _LONGEST_SIGN or passage.kind is Kind.NOTE:
        return ""
    if _COPYRIGHT.search(passage.text):
        return COPYRIGHT
    if _ALSO_BY.match(passage.text):
        return ALSO_BY
    is_signed = _ATTRIBUTION.search(passage.text)
    if is_signed and is_signed.start():
        return EPIGRAPH
    after = passages[index + 1].text if index + 1 < len(passages) else ""
    if not is_signed and _ATTRIBUTION.match(after) and len(after.split()) <= _LONGEST_NAME * 2:
        return EPIGRAPH
    is_brief = passage.words <= _LONGEST_DEDICATION
    return DEDICATION if is_brief and _DEDICATION.match(passage.text) else ""


def pages_of(piece: Piece, within_pages: Collection[str]) -> list[Piece]:
    """Parts a piece of matter at its page breaks, and where a page of another kind begins.

    `within_pages` are the slugs of paragraphs that must not open a page.
    """
    pages = [Piece(piece.heading, [], piece.division, piece.part, piece.subtitle)]
    pages[0].heading_words = piece.heading_words
    for passage, sign, opens in _with_signs(piece):
        if opens and pages[-1].source_words and slug(passage.text) not in within_pages:
            pages.append(Piece(Heading(Rank.MATTER, ""), division=piece.division))
        pages[-1].passages.append(passage)
        pages[-1].sign = pages[-1].sign or sign
    for page in pages[:-1]:  # A rule that parted two pages has done its work.
        if page.passages[-1].kind is Kind.BREAK and not page.passages[-1].comments:
            page.heading_words += page.passages.pop().words
    for page in pages:  # Prose may open with an epigraph, and is none for that.
        if page.sign in (EPIGRAPH, DEDICATION) and page.source_words > _LONGEST_INSCRIPTION:
            page.sign = ""
    bring_notes_home(pages)
    return pages


def _with_signs(piece: Piece) -> Iterator[tuple[Passage, str, bool]]:
    """Yields each passage with its sign, and whether it opens a page."""
    is_titled = bool(piece.name)
    is_prose = any(passage.words > _LONGEST_SIGN * 2 for passage in piece.passages)
    current = ""
    for index, passage in enumerate(piece.passages):
        sign = sign_of(piece.passages, index)
        # A preface may quote, or begin a line with `For`, and may be cut into several files.
        if passage.opens_page and passage.kind is not Kind.NOTE:
            opens = bool(sign) or not is_titled or not is_prose
        else:
            sign = "" if is_titled or is_prose else sign
            opens = sign not in ("", current) and not _goes_on(current, sign, passage)
        if opens:
            current = sign
            is_titled = False
        yield passage, sign if sign == current else "", opens


def _goes_on(current: str, sign: str, passage: Passage) -> bool:
    """Whether a line such as `For permissions, write to us` is still the copyright page's."""
    words = set(slug(passage.text).split("-"))
    is_business = words & {"permission", "permissions", "information", "contact", "rights", "www"}
    return current == COPYRIGHT and sign == DEDICATION and bool(is_business)
