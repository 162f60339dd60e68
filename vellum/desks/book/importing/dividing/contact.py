"""Finds the author's address on a title page, which must never become a printed page."""

from collections.abc import Iterator, Sequence

from vellum.core.patterns import regex
from vellum.desks.book.importing.dividing.matter import COPYRIGHT, sign_of
from vellum.desks.book.importing.passages import Passage, PassageStyle
from vellum.desks.book.prose.headings import read_heading

_EMAIL_OR_PHONE = regex(
    r"""(?imx)
    (?: ^ | [|·•,] ) [ ]*
    (?: (?: e-?mail | tel\w* | phone | mobile | cell ) [.:]* [ ]* )?
    (?: [\w.+-]+ @ [\w-]+ \. [\w.-]+
      | (?= [+(0] | \d{3}\D ) (?: [ ().+-]* \d ){9,15}
    )
    [ ]* (?: $ | [|·•,] )
    """
)
_LONGEST_BLOCK = 30
"""Words. More are prose."""


def contact_lines(front: Sequence[Passage], roles: dict[int, PassageStyle]) -> list[int]:
    """Each row of short lines that holds an email address, a phone number or the book's length."""
    known = [roles.get(index, passage.role) for index, passage in enumerate(front)]
    found: list[int] = []
    for row in _rows(front, known):
        signs = {index: sign_of(front, index) for index in row}
        if COPYRIGHT in signs.values():  # The address is the publisher's, and meant for print.
            continue
        sure = [
            index
            for index in row
            if known[index] is PassageStyle.CONTACT or _EMAIL_OR_PHONE.search(front[index].text)
        ]
        if not sure:
            continue
        is_above_title = PassageStyle.TITLE in known[row[-1] :]
        for index in row:
            # A centred line outside the block is a subtitle or the like.
            is_apart = signs[index] or (front[index].stands_out and not front[sure[0]].stands_out)
            is_near = not is_apart and (index < sure[0] or is_above_title)
            if is_near or sure[0] <= index <= sure[-1]:
                found.append(index)
    return found


def _rows(front: Sequence[Passage], known: list[PassageStyle]) -> Iterator[list[int]]:
    """The lines before the story, parted at page breaks, headings, the title and the byline."""
    row: list[int] = []
    for index, passage in enumerate(front):
        if not passage.words:
            continue
        heading = read_heading(passage.text) if known[index] is PassageStyle.NONE else None
        if passage.words > _LONGEST_BLOCK or passage.division or (heading and heading.word):
            break
        is_plain = known[index] in (PassageStyle.NONE, PassageStyle.CONTACT) and not passage.rank
        if passage.opens_page or not is_plain:
            yield row
            row = []
        if is_plain:
            row.append(index)
        elif known[index] is PassageStyle.NONE:
            break
    yield row
