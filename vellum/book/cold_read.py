"""The latest cold read: its issue lines, and which of them have been triaged."""

import re
from typing import NamedTuple

from vellum.book import layout
from vellum.book.clock import table_cells
from vellum.core.document import Document, load_plain
from vellum.core.files import Files
from vellum.core.finding import Location
from vellum.core.wording import shortened, slug

TRIAGE_WORDS = ("fixed", "deferred-with-author-signoff", "accepted-limitation")
_GRADES = ("BLOCKER", "MAJOR", "MODERATE", "MINOR")
_ID = re.compile(r"(?:[-*+>]\s|\d+[.)]\s|\[.\]\s|[\s*_`])*CR-?0*(\d+\w*)[*_`]*", re.IGNORECASE)
_ISSUE_CELLS = 5


class Issue(NamedTuple):
    id: str
    grade: str
    location: Location


class ColdRead(NamedTuple):
    document: Document
    open_issues: tuple[Issue, ...]
    strays: tuple[str, ...]


def load_cold_read(files: Files) -> ColdRead | None:
    months = [name for name in files.names(layout.COLD_READS) if name.endswith("/")]
    for month in sorted(months, key=_date_order, reverse=True):
        folder = f"{layout.COLD_READS}/{month[:-1]}"
        names = [name for name in files.names(folder) if "issues" in name.lower()]
        if names:
            own = next((name for name in names if name.lower() == "issues.md"), None)
            path = f"{folder}/{own or 'issues.md'}"
            document = files.load(path, load_plain) if own else Document(path)
            strays = tuple(f"{folder}/{name}" for name in names if name != own)
            return ColdRead(document, _open_issues(document), strays)
    return None


def _date_order(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", name)]


def _open_issues(document: Document) -> tuple[Issue, ...]:
    issues, triaged = [], set()
    for number, line in enumerate(document.body.split("\n"), 1):
        first, *cells = table_cells(line)
        if not cells or not (match := _ID.fullmatch(first)):
            continue
        issue_id = f"CR-{match[1].upper():0>3}"
        grade = next((cell.upper() for cell in cells if cell.upper() in _GRADES), None)
        settled = any(map(_is_triage, cells))
        if grade is None and settled:
            triaged.add(issue_id)
        elif grade is None and len(cells) >= _ISSUE_CELLS - 1 and cells[0].lower() != "triage":
            grade = cells[1].upper()  # A grade that vellum does not know is not waved through.
        if grade not in (None, "MINOR", "SEV") and not settled:
            where = Location(document.file, number, shortened(line, 160))
            issues.append(Issue(issue_id, str(grade), where))
    return tuple(issue for issue in issues if issue.id not in triaged)


def _is_triage(cell: str) -> bool:
    """The word alone, or with a note after a colon. A quotation of the prose is never one."""
    word = cell.partition(":")[0].strip()
    return word[:1].isalpha() and word[-1:].isalpha() and slug(word) in TRIAGE_WORDS
