"""`vellum findings`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Severity, folded
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.file_rules import unreadable_file
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.note_rules import still_standing
from vellum.desks.registry import find_project


@command(
    "findings",
    arg("files", "default: all in work/critique-reports/", nargs="*", type=Path, metavar="FILE"),
    example="vellum findings",
    personal=False,
)
def findings(call: Call) -> Result:
    """Validate and merge critics' findings, worst first.

    Findings that are dismissed, or whose quote has left the text, are left out.
    Exits 1 if any is left that is more than a note.
    """
    # Files that are named can be checked outside a book too.
    uses_book = find_project(call.folder, "book") or not call.args.files
    book = call.book if uses_book else None
    found = _from_files(call, book) if call.args.files else Readiness(call.book).critics
    merged = folded(book.dismissals.open_among(found) if book else found)
    clean = all(finding.severity == Severity.NOTE for finding in merged)
    return Result(clean, [Findings(merged), Line(f"{counted(len(merged), 'finding')}.")], merged)


def _from_files(call: Call, book: Book | None) -> list[Finding]:
    """Reads the findings in the named files. In a book, those that no longer apply are dropped."""
    found: list[Finding] = []
    for path in call.args.files:
        if not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
        critique = load_critique(Files(call.folder), path.as_posix())
        found += unreadable_file(critique.problems)
        found += still_standing(book, critique.findings) if book else critique.findings
    return found
