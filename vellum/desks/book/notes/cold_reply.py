"""Reads a cold reader's reply to one sitting."""

import re
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import Document
from vellum.core.patterns import regex
from vellum.core.wording import listed
from vellum.desks.book.notes.cold_read import GRADES
from vellum.desks.book.notes.cold_sitting import KINDS, MOST_NOTES
from vellum.review import check_words
from vellum.review.sittings import size_of

_SITTING = regex(r"(?im)^\W*sitting\W+((\d{1,7})-[0-9a-f]{6})\b.*")
_NOTES = regex(r"(?i)[#*_ ]*notes[*_ ]*(?::[*_ ]*(.*)|$)")
_GRADED = regex(rf"(?i)\W*(?:{'|'.join(GRADES)})\W*\|")
_FORM = 'GRADE | KIND | "the exact words" | what went wrong'


class Reported(NamedTuple):
    """An issue as the reader gave it."""

    grade: str
    kind: str
    quote: str
    said: str


class ColdReply(NamedTuple):
    code: str
    words: int
    """The size of the sitting that it answers."""
    check_words: set[str]
    issue_lines: list[str]
    notes: str


def read_cold_reply(given: Document) -> ColdReply:
    """Parts a reply. Whatever is not notes is taken for an issue, so that none is passed over."""
    sitting = _SITTING.search(given.body)
    if not sitting:
        fix = "Copy that line from what `vellum cold-read next` prints."
        raise VellumError("The reply has no `sitting:` line.", fix, file=given.file)
    issues: list[str] = []
    notes: list[str] | None = None
    for line in check_words.without_list(_SITTING.sub("", given.body)).split("\n"):
        if line.startswith("```"):
            continue
        if notes is None and (opening := _NOTES.match(line)):
            notes = [opening[1] or ""]
        elif notes is not None and not _GRADED.match(line):
            notes.append(line)
        elif line.strip():
            issues.append(line.strip())
    kept = "\n".join(notes or ()).strip()
    if not kept:
        fix = "End it with a line `notes:`, and then your notes on the book so far."
        raise VellumError("The reply has no notes.", fix, file=given.file)
    if size_of(kept) > MOST_NOTES:
        cause = f"The notes come to {size_of(kept):,} words, and there is room for {MOST_NOTES}."
        raise VellumError(cause, "Shorten them.", file=given.file)
    return ColdReply(sitting[1], int(sitting[2]), check_words.listed_in(given.body), issues, kept)


def reported_in(line: str) -> Reported:
    """Reads an issue's line. Raises if it is not in the form."""
    cells = [cell.strip(" *`") for cell in re.sub(r"^[-|\s]+|[|\s]+$", "", line).split("|", 3)]
    if len(cells) < len(Reported._fields) or not cells[-1]:
        raise VellumError("It is not an issue's line.", f"Write `{_FORM}`, or take it out.")
    grade, kind, quote, said = cells
    for word, choices in ((grade, GRADES), (kind, KINDS)):
        if word.upper() not in choices:
            raise VellumError(f"“{word}” is not known.", f"Write {listed(choices, 'or')}.")
    return Reported(grade.upper(), kind.upper(), quote.strip('"“”'), said)
