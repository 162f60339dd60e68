"""The latest cold read: its issue lines, and which of them have been triaged."""

import re
from typing import NamedTuple

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document, load_plain
from vellum.core.storage.files import Files
from vellum.core.wording import shortened, slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.clock import table_cells
from vellum.desks.book.prose.comments import GAP, strip_comments

TRIAGE_WORDS = ("fixed", "deferred-with-author-signoff", "accepted-limitation")
_GRADES = ("BLOCKER", "MAJOR", "MODERATE", "MINOR")
_ID = re.compile(r"(?<![^\W_])CR[\s–—-]?0*(\d+[a-z]?)(?![^\W_])", re.IGNORECASE)
_ISSUE_CELLS = 5
_OTHER_SEPARATOR = re.compile(r"[\t;,()]|:\s|\s[-–—]\s")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)


class Issue(NamedTuple):
    id: str
    grade: str
    location: Location


class ColdRead(NamedTuple):
    document: Document
    open_issues: tuple[Issue, ...]
    strays: tuple[str, ...]


def load_cold_read(files: Files) -> ColdRead | None:
    """The newest one. Anything that may be a newer one is a stray, so that it is not missed."""
    names = files.names(layout.COLD_READS)
    dated = [name for name in names if name.endswith("/") and re.search(r"\d{4}", name)]
    strays = [f"{layout.COLD_READS}/{n}" for n in names if n not in dated and _may_hold_issues(n)]
    for month in sorted(dated, key=_date_order, reverse=True):
        folder = f"{layout.COLD_READS}/{month[:-1]}"
        held = files.names(folder)
        own = next((name for name in held if name.lower() == "issues.md"), None)
        strays += (f"{folder}/{n}" for n in held if n != own and (not own or "issues" in n.lower()))
        if own:
            document = files.load(f"{folder}/{own}", load_plain)
            return ColdRead(document, _open_issues(document), tuple(strays))
    return ColdRead(Document(layout.COLD_READS), (), tuple(strays)) if strays else None


def _may_hold_issues(name: str) -> bool:
    return name.endswith("/") or "issues" in name.lower()


def _date_order(name: str) -> list[int]:
    """The year first, wherever it stands, and then the month, which may be an English name."""
    year, *rest = map(int, sorted(re.findall(r"\d+", name), key=lambda part: len(part) < 4))
    words = [] if re.match(r"\d{4}-\d", name) else re.findall(r"[a-z]{3,}", name.lower())
    months = [n for word in words for n, month in enumerate(_MONTHS, 1) if month.startswith(word)]
    return [year, *months[:1], *rest]


def _open_issues(document: Document) -> tuple[Issue, ...]:
    """Lines count in order, so an id that is used again, or reopened, needs a new triage line."""
    issues: dict[str, list[Issue]] = {}
    triaged: dict[str, int] = {}
    for number, line in enumerate(strip_comments(document.body)[0].replace(GAP, "").split("\n"), 1):
        first, *cells = _cells(line)
        if not cells or not (match := _ID.search(first)):
            continue
        issue_id = f"CR-{match[1].upper():0>3}"
        known, settled = issues.setdefault(issue_id, []), any(map(_is_triage, cells))
        grade = _grade(cells)
        if grade is None:
            if settled or cells[0].lower() == "triage":
                triaged[issue_id] = max(len(known), 1) if settled else 0
        elif grade not in ("MINOR", "SEV") and not settled:
            known.append(
                Issue(issue_id, grade, Location(document.file, number, shortened(line, 160)))
            )
    return tuple(issue for key, own in issues.items() for issue in own[triaged.get(key, 0) :])


def _cells(line: str) -> list[str]:
    """An issue is not missed for want of bars, or for a column of row numbers in front."""
    cells = table_cells(line)
    if len(cells) > 1:
        return cells[1:] if cells[0].isdecimal() else cells
    cells = [cell.strip(" *_`[]") for cell in _OTHER_SEPARATOR.split(line)]
    is_row = _ID.fullmatch(cells[0].lstrip("-+•#.0123456789 *_`")) and (
        "\t" in line or any(cell in _GRADES or cell.lower() == "triage" for cell in cells[1:4])
    )
    return list(filter(None, cells)) if is_row else [line]


def _grade(cells: list[str]) -> str | None:
    """None for a line that is not an issue. A grade that is unknown is not waved through."""
    if cells[0].lower() == "triage":
        return None
    known = next((cell.upper() for cell in cells if cell.upper() in _GRADES), None)
    is_issue = len(cells) >= _ISSUE_CELLS - 1 and not any(map(_is_triage, cells))
    return known or (cells[1].upper() if is_issue else None)


def _is_triage(cell: str) -> bool:
    """The word alone, or with a note after a colon. A quotation of the prose is never one."""
    word = cell.partition(":")[0].strip()
    return word[:1].isalpha() and word[-1:].isalpha() and slug(word) in TRIAGE_WORDS
