"""`vellum provenance`, `vellum findings` and `vellum journal`."""

from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Checklist, Findings, Line, Result, outcome_result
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
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.summary import describe
from vellum.desks.registry import find_project


@command("provenance", example="vellum provenance", personal=False)
def provenance(call: Call) -> Result:
    """Show who read what, how that is known, and whether it still holds.

    Exits 1 if a read that the gates need does not hold. In a project with no book, it shows
    the reviews of each design and plan.
    """
    if find_project(call.folder, "book") is None and find_project(call.folder):
        from vellum.commands.reviewing import work_provenance

        return work_provenance(call.project)
    reads = all_reads(call.book)
    described = [describe(read) for read in reads]
    items = []
    for read, about in zip(reads, described, strict=True):
        tries = [attempt["verdict"] or attempt["known_by"] for attempt in about["tries"]]
        details = [
            read.verdict or "no verdict" if read.report else "no report",
            f"{read.reader}, {read.date}".strip(", "),
            " + ".join(read.records),
            read.binding,
            f"tries: {', '.join(tries)}" if len(tries) > 1 or (not read.verdict and tries) else "",
            "" if read.required else "not required",
        ]
        items.append((about["ok"], f"{read.subject.id}: {' · '.join(filter(None, details))}"))
    findings = tuple(dict.fromkeys(f for read in reads for f in read_check(read).findings))
    holds = all(about["ok"] for about in described if about["required"])
    view: list[Block] = [Checklist(items)]
    view += [Line(""), Findings(findings)] if findings else []
    return Result(holds, view, findings, {"reads": described})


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
    found = _from_files(call.args.files, book) if call.args.files else Readiness(call.book).critics
    merged = folded(book.dismissals.open_among(found) if book else found)
    clean = all(finding.severity == Severity.NOTE for finding in merged)
    return Result(clean, [Findings(merged), Line(f"{counted(len(merged), 'finding')}.")], merged)


def _from_files(paths: list[Path], book: Book | None) -> list[Finding]:
    found: list[Finding] = []
    for path in paths:
        if not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
        critique = load_critique(Files(Path()), path.as_posix())
        found += unreadable_file(critique.problems)
        found += still_standing(book, critique.findings) if book else critique.findings
    return found


@command("journal repair", example="vellum journal repair", personal=True)
def repair(call: Call) -> Result:
    """Set damaged journal lines aside, and void the reads that rested on them.

    Restoring .vellum/journal/ from git or a backup is better, if you can.
    """
    return outcome_result(journal.repair_all(call.project))
