"""`vellum import --update`."""

from pathlib import Path

from vellum.commands.book import revisions
from vellum.commands.book.returned_file import read_returned, reading_json
from vellum.commands.command import Call
from vellum.commands.result import Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.desks.book.importing.update import update_book
from vellum.desks.registry import DESKS


def update(call: Call, into: Path) -> Result:
    """Brings a revised manuscript back into the book in this folder."""
    args = call.args
    if args.title or args.author or args.language or args.genre or args.status != "draft":
        raise VellumError("--update replaces prose only.", "Leave out the other options.")
    if not DESKS["book"].is_in(into):
        raise VellumError(f"There is no book in {into} to update.", "Leave out `--update`.")
    source, manuscript = read_returned(call, into)
    outcome, changes, _ = update_book(
        manuscript, source, into, dry_run=args.dry_run, progress=call.step
    )
    view = [*revisions.shown(changes), Findings(outcome.findings), Line(outcome.message)]
    data = {
        "message": outcome.message,
        "written": outcome.written,
        "files": revisions.to_json(changes),
        **reading_json(manuscript),
    }
    return Result(True, view, outcome.findings, data)
