"""`vellum import --update`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from vellum.commands.book import revisions
from vellum.commands.book.returned_file import read_returned, reading_json
from vellum.commands.command import Call
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.core.wording import listed, sentence_case
from vellum.desks.book.importing.base import Base
from vellum.desks.book.importing.update import Update, Updated
from vellum.desks.book.importing.update_summary import tally
from vellum.desks.registry import DESKS


def update(call: Call, into: Path) -> Result:
    """Brings a revised manuscript back into the book in this folder."""
    args = call.args
    if args.title or args.author or args.language or args.genre or args.status != "draft":
        cause = "--update changes only the manuscript."
        raise VellumError(cause, "Leave out the options that describe the book.")
    if not DESKS["book"].is_in(into):
        raise VellumError(f"There is no book in {into} to update.", "Leave out `--update`.")
    source, manuscript = read_returned(call, into)
    call.step("Comparing it with the book")
    plan = Update(into, source, manuscript)
    if args.dry_run:
        updated = plan.preview(removes=args.yes)
    elif call.can_ask and not args.yes:
        updated = _with_consent(call, plan)
    else:
        updated = plan.apply(removes=args.yes)
    outcome = updated.outcome
    view = [
        *revisions.shown(updated.revisions),
        *_structure(updated),
        *([Line(_compared_with(plan.base), "quiet")] if updated.revisions else []),
        Findings(outcome.findings),
        Line(outcome.message),
    ]
    known = plan.base.known
    data = {
        "message": outcome.message,
        "written": outcome.written,
        "files": revisions.to_json(updated.revisions),
        "structure": [each._asdict() for each in updated.structure],
        "moved": updated.moved,
        "conflicts": updated.conflicts,
        "base": known and {"kind": known.kind, "time": known.time, "source": known.source},
        **reading_json(manuscript),
    }
    return Result(outcome.ok, view, outcome.findings, data)


def _with_consent(call: Call, plan: Update) -> Updated:
    """Asks about each kind of change to the book's structure, and then writes."""
    names = [chapter.name for chapter in plan.removable]
    removes = False
    if names:
        them = "it" if len(names) == 1 else "them"
        question = f"The file lacks {listed(names)}. Take {them} out of the book, to work/drafts/?"
        removes = call.face.confirm(question)
    preview = plan.preview(removes=removes)
    if any(each.kind != "removed" for each in preview.structure):
        call.face.show(list(_structure(preview)))
        if not call.face.confirm("Update the book?"):
            raise VellumError("Nothing was changed.")
    return plan.apply(removes=removes, is_answered=True)


def _structure(updated: Updated) -> Iterator[Block]:
    if updated.structure:
        yield Line(f"Chapters: {tally(updated.structure)}", "title")
        yield from (Line(f"  {sentence_case(each.description)}.") for each in updated.structure)
        yield Line("")


def _compared_with(base: Base) -> str:
    """Says which version the file was taken to come from."""
    if base.known is None:
        return "The file comes from no version that vellum has imported or sent."
    time = base.known.time
    day = f" on {datetime.fromisoformat(time).astimezone():%Y-%m-%d at %H:%M}" if time else ""
    if base.known.kind == "sent":
        return f"The file comes from the version that was exported{day}."
    return f"The file comes from {base.known.source}, as it was imported{day}."
