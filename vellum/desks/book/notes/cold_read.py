"""Cold reads: their issue lines, and which of them have been triaged."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document, load_plain
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.wording import shortened, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.clock import table_cells
from vellum.desks.book.prose.comments import GAP, strip_comments

TRIAGE_WORDS = ("fixed", "deferred-with-author-signoff", "accepted-limitation")
GRADES = ("BLOCKER", "MAJOR", "MODERATE", "MINOR")
_ID = regex(
    r"""
    (?<! [^\W_] ) CR [\s–—-]?       # CR-   cr   but not the end of a word
    0* ( \d+ [a-z]? ) (?! [^\W_] )  # 005   12b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ISSUE_CELLS = 5
_OTHER_SEPARATOR = regex(
    r"""
      [\t;,()]          # CR-005 (MAJOR)
    | : \s              # CR-005: MAJOR
    | \s [-–—] \s       # CR-005 - MAJOR
    """,
    re.VERBOSE,
)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)


class Issue(NamedTuple):
    id: str
    grade: str
    location: Location
    cells: tuple[str, ...]
    """What its line says after the id."""
    triage: tuple[str, str] | None
    """The word that settles it, and what is said with that."""


class ColdRead(NamedTuple):
    """A cold read's `issues.md`, its untriaged issues, and other files that may hold issues."""

    document: Document
    open_issues: tuple[Issue, ...]
    strays: tuple[str, ...]


def load_cold_read(files: Files) -> ColdRead | None:
    """Loads the newest cold read, or gives None if there is none.

    Anything that may be a newer one is listed as a stray, so that it is not missed.
    """
    names = files.names(layout.COLD_READS)
    dated = list(filter(_is_dated, names))
    strays = [f"{layout.COLD_READS}/{n}" for n in names if n not in dated and _may_hold_issues(n)]
    for month in sorted(dated, key=_date_order, reverse=True):
        folder = f"{layout.COLD_READS}/{month[:-1]}"
        held = files.names(folder)
        own = next((name for name in held if name.lower() == "issues.md"), None)
        suspect = [name for name in held if not own or "issues" in name.lower()]
        strays += (f"{folder}/{name}" for name in suspect if name != own)
        if own:
            document = files.load(f"{folder}/{own}", load_plain)
            graver = (each for each in issues_in(document) if each.grade != "MINOR")
            return ColdRead(document, tuple(i for i in graver if not i.triage), tuple(strays))
    return ColdRead(Document(layout.COLD_READS), (), tuple(strays)) if strays else None


def every_cold_read(files: Files) -> Iterator[Document]:
    """Yields the issues file of each cold read, oldest first."""
    for month in sorted(filter(_is_dated, files.names(layout.COLD_READS)), key=_date_order):
        folder = f"{layout.COLD_READS}/{month[:-1]}"
        own = (name for name in files.names(folder) if name.lower() == "issues.md")
        yield from (files.load(f"{folder}/{name}", load_plain) for name in own)


def _is_dated(name: str) -> bool:
    return name.endswith("/") and bool(re.search(r"\d{4}", name))


def _may_hold_issues(name: str) -> bool:
    return name.endswith("/") or "issues" in name.lower()


def _date_order(name: str) -> list[int]:
    """A sort key for a dated folder: the year, wherever it stands, then the month and the rest.

    The month may be an English name.
    """
    year, *rest = map(int, sorted(re.findall(r"\d+", name), key=lambda part: len(part) < 4))
    if re.match(r"\d{4}-\d", name):
        return [year, *rest]
    for word in re.findall(r"[a-z]{3,}", name.lower()):
        for number, month in enumerate(_MONTHS, 1):
            if month.startswith(word):
                return [year, number, *rest]
    return [year, *rest]


def issue_id_in(text: str) -> str:
    """The id that a text holds, in its usual spelling. Empty if it holds none."""
    match = _ID.search(text)
    return f"CR-{match[1].upper():0>3}" if match else ""


def issues_in(document: Document) -> list[Issue]:
    """A cold read's issues, each with the triage that settles it.

    Lines count in order, so an id that is used again, or reopened, needs a new triage line.
    """
    issues: dict[str, list[Issue]] = {}
    # How many of an id's issues are settled, from the first, and with what words.
    triaged: dict[str, tuple[int, tuple[str, str] | None]] = {}
    text, _ = strip_comments(document.body)
    for number, line in enumerate(text.replace(GAP, "").split("\n"), 1):
        first, *cells = _cells(line)
        if not cells or not (issue_id := issue_id_in(first)):
            continue
        known = issues.setdefault(issue_id, [])
        grade, triage = _grade(cells), _triage_in(cells)
        if grade is None and triage:
            triaged[issue_id] = max(len(known), 1), triage
        elif grade is None and cells[0].lower() == "triage":  # Any other word reopens it.
            triaged[issue_id] = 0, None
        elif grade not in (None, "SEV"):
            where = Location(document.file, number, shortened(line, 160))
            known.append(Issue(issue_id, str(grade), where, tuple(cells), triage))
    found: list[Issue] = []
    for issue_id, known in issues.items():
        settled, triage = triaged.get(issue_id, (0, None))
        found += (issue._replace(triage=triage) for issue in known[:settled])
        found += known[settled:]
    return found


def _triage_in(cells: list[str]) -> tuple[str, str] | None:
    """A line's triage word, and what follows it."""
    for at, cell in enumerate(cells):
        if _is_triage(cell):
            word, _, said = cell.partition(":")
            return slug(word), " ".join((said, *cells[at + 1 :])).strip()
    return None


def _cells(line: str) -> list[str]:
    """Splits a line into cells, even if it has no bars, and drops a row number in front."""
    cells = table_cells(line)
    if len(cells) > 1:
        return cells[1:] if cells[0].isdecimal() else cells
    cells = [cell.strip(" *_`[]") for cell in _OTHER_SEPARATOR.split(line)]
    starts_with_id = _ID.fullmatch(cells[0].lstrip("-+•#.0123456789 *_`"))
    is_graded = any(cell in GRADES or cell.lower() == "triage" for cell in cells[1:4])
    is_row = starts_with_id and ("\t" in line or is_graded)
    return list(filter(None, cells)) if is_row else [line]


def _grade(cells: list[str]) -> str | None:
    """An issue's grade, or None if the line is not an issue. An unknown grade still counts."""
    if cells[0].lower() == "triage":
        return None
    for cell in cells:
        if cell.upper() in GRADES:
            return cell.upper()
    is_issue = len(cells) >= _ISSUE_CELLS - 1 and not any(map(_is_triage, cells))
    return cells[1].upper() if is_issue else None


def _is_triage(cell: str) -> bool:
    """Whether a cell is a triage word, alone or with a note after a colon.

    A quotation of the prose is never one.
    """
    word = cell.partition(":")[0].strip()
    return word[:1].isalpha() and word[-1:].isalpha() and slug(word) in TRIAGE_WORDS
