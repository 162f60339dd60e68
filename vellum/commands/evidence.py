"""`vellum provenance`, `vellum findings` and `vellum journal`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Checklist, Findings, Line, Result, outcome_result
from vellum.commands.survey import DeskAnswers
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Severity, folded
from vellum.core.storage import journal
from vellum.core.storage.files import Files
from vellum.core.wording import counted
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.file_rules import unreadable_file
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.note_rules import still_standing
from vellum.desks.desk import Provenance
from vellum.desks.registry import find_project


@command("provenance", example="vellum provenance", personal=False)
def provenance(call: Call) -> Result:
    """Show who read what, how that is known, and whether it still holds.

    It shows the book's reads, and the reviews of each design, plan and team. Exits 1 if one that
    a gate needs does not hold. Where there is a book, only the book's reads decide that.
    """
    survey = DeskAnswers(call, lambda desk: desk.provenance())
    others: list[Block] = []
    for work in survey.answers:
        others += (Line(work.headline, "title"), _checklist(work))
    others_hold = all(work.holds for work in survey.answers)
    if survey.book is None:
        nothing = Line("There is no work here that has readers, so nothing has been reviewed.")
        return Result(others_hold, others or [nothing], data=survey.lists)
    [book] = survey.book.provenance()
    findings = (*book.findings, *survey.unchecked)
    view: list[Block] = [_checklist(book)]
    if findings:
        view += (Line(""), Findings(findings))
    if others:
        view += (Line(""), *others)
    return Result(book.holds, view, findings, {**book.data, **survey.lists})


def _checklist(work: Provenance) -> Checklist:
    return Checklist(
        [
            (each.ok, f"{each.role}: {' · '.join(filter(None, each.details))}")
            for each in work.reviews
        ]
    )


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
    book = call.book if find_project(call.folder, "book") or not call.args.files else None
    found = _from_files(call, book) if call.args.files else Readiness(call.book).critics
    merged = folded(book.dismissals.open_among(found) if book else found)
    clean = all(finding.severity == Severity.NOTE for finding in merged)
    return Result(clean, [Findings(merged), Line(f"{counted(len(merged), 'finding')}.")], merged)


def _from_files(call: Call, book: Book | None) -> list[Finding]:
    found: list[Finding] = []
    for path in call.args.files:
        if not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
        critique = load_critique(Files(call.folder), path.as_posix())
        found += unreadable_file(critique.problems)
        found += still_standing(book, critique.findings) if book else critique.findings
    return found


@command("journal repair", example="vellum journal repair", personal=True)
def repair(call: Call) -> Result:
    """Set damaged journal lines aside, and void the reads that rested on them.

    Restoring .vellum/journal/ from git or a backup is better, if you can.
    """
    return outcome_result(journal.repair_all(call.project))
