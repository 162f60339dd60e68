"""Turns typewriter quotes and dashes into a printer's. Marks that were typed curly stay."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.patterns import regex
from vellum.desks.book.prose.dialogue import ELISIONS
from vellum.desks.book.prose.inline import TextRun

_OPENS_AFTER = " \t\n\u00a0([{“‘"
_DASHES = "—–-"
_ELISION = regex(ELISIONS)
_POSSESSIVE_OF_A_BLANK = regex(rf"(?<=[{_DASHES}])'s\b")  # General ----'s regiment


def typeset(runs: Sequence[TextRun], language: str) -> tuple[TextRun, ...]:
    """The runs with curly quotes and em dashes.

    Straight double quotes are curled only in English: other languages have quotes of their own.
    """
    text = "".join(run.text for run in runs)
    if '"' not in text and "'" not in text and "--" not in text:
        return tuple(runs)
    return tuple(_recut(runs, _curled(text, language.lower().startswith("en"))))


def _recut(runs: Sequence[TextRun], text: str) -> Iterator[TextRun]:
    """Cuts `text` back into the runs that it came from, and sets its dashes. Code is kept."""
    start = 0
    for run in runs:
        piece = text[start : start + len(run.text)]
        start += len(run.text)
        yield run if "code" in run.styles else run._replace(text=_with_dashes(piece))


def _with_dashes(text: str) -> str:
    """An em dash for every two hyphens, so `---` is one and `----shire` has a two-em dash."""
    return re.sub("-{2,}", lambda hyphens: "—" * (len(hyphens[0]) // 2), text)


def _curled(text: str, english: bool) -> str:
    characters = list(text)
    for match in re.finditer("['\"]" if english else r"(?<=\w)'", text):
        index = match.start()
        before = characters[index - 1] if index else " "
        after = text[index + 1 : index + 2] or " "
        opens_after_dash = before in _DASHES and (after.isalnum() or after in "'\"")
        opens = not after.isspace() and (before in _OPENS_AFTER or opens_after_dash)
        if match[0] == '"':
            characters[index] = "“" if opens else "”"
        elif _POSSESSIVE_OF_A_BLANK.match(text, index):
            characters[index] = "’"
        else:
            characters[index] = "‘" if opens and not _ELISION.match(text, index + 1) else "’"
    return "".join(characters)
