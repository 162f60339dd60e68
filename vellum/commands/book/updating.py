"""`vellum import --update`."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from vellum.commands.book import revisions
from vellum.commands.book.reading_back import read_returned
from vellum.commands.book.reading_json import reading_json
from vellum.commands.command import Call
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.wording import listed, sentence_case
from vellum.desks.book.importing.updating.base import Base
from vellum.desks.book.importing.updating.read_by import EditorsReading
from vellum.desks.book.importing.updating.returned_file import ReturnedFile
from vellum.desks.book.importing.updating.summary import tally
from vellum.desks.book.importing.updating.update import Update, Updated
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.closing import steps_for_unread
from vellum.desks.book.reads.editors import editor_named
from vellum.desks.book.reads.evidence import all_reads
from vellum.desks.registry import DESKS


def update(call: Call, into: Path) -> Result:
    """Brings a revised manuscript back into the book in this folder."""
    args = call.args
    if args.title or args.author or args.language or args.genre or args.status != "draft":
        cause = "--update changes only the manuscript."
        raise VellumError(cause, "Leave out the options that describe the book.")
    if not DESKS["book"].is_in(into):
        raise VellumError(f"There is no book in {into} to update.", "Leave out `--update`.")
    editor = "" if args.read_by is None else _editor(into, args.read_by)
    source, manuscript = read_returned(call, into)
    call.step("Comparing it with the book")
    file = ReturnedFile(into, source, manuscript)
    also = EditorsReading(editor, file).note if editor else None
    if args.dry_run:
        updated = Update(file).preview(removes=args.yes)
    elif call.can_ask and not args.yes:
        updated = _with_consent(call, file, also)
    else:
        updated = Update(file).apply(removes=args.yes, also=also)
    outcome = updated.outcome
    read_by = None
    if editor:
        said, read_by = _read_by(into, editor, updated, is_real=not args.dry_run)
        message = outcome.message.replace("; nothing was changed.", ".")
        outcome = outcome._replace(message=f"{message} {said}")
    view = [
        *revisions.shown(updated.revisions),
        *_structure(updated),
        *([Line(_compared_with(file.base), "quiet")] if updated.revisions else []),
        Findings(outcome.findings),
        Line(outcome.message),
    ]
    known = file.base.known
    data = {
        "message": outcome.message,
        "written": outcome.written,
        "files": revisions.to_json(updated.revisions),
        "structure": [each._asdict() for each in updated.structure],
        "moved": updated.moved,
        "conflicts": updated.conflicts,
        "base": known and {"kind": known.kind, "time": known.time, "source": known.source},
        "read_by": read_by,
        **reading_json(manuscript),
    }
    return Result(outcome.ok, view, outcome.findings, data)


def _editor(root: Path, typed: str) -> str:
    if not typed.strip():
        raise VellumError("--read-by has no name.", "Give the editor's, or leave it out.")
    return editor_named(Book.at(root), typed)


def _read_by(
    root: Path, editor: str, updated: Updated, *, is_real: bool
) -> tuple[str, dict[str, object]]:
    """Says that an editor's reading is recorded, and what that leaves unread, also as JSON."""
    data: dict[str, object] = {"name": editor, "unread": None}
    if not is_real:
        return f"It would record that {editor} read the file.", data
    said = f"Recorded that {editor} read it."
    if updated.conflicts:
        return f"{said} Once that is settled, `vellum read coverage` shows what is unread.", data
    *blind, beta = (read for read in all_reads(Book.at(root)) if read.required)
    reads = [read for read in (*blind, beta) if read.unread]
    unread = {at for read in reads for each in read.unread for at in each.gap.places}
    if beta.coverage is None:
        return f"{said} The book still needs a beta read: {beta.how_to_get_one}.", data
    steps = " ".join(f"{step.issue} {step.fix}" for step in steps_for_unread(reads))
    return f"{said} {steps or 'Nothing is unread.'}", data | {"unread": len(unread)}


def _with_consent(call: Call, file: ReturnedFile, also: Callable[[Change], None] | None) -> Updated:
    """Asks about each kind of change to the book's structure, and then writes."""
    names = [chapter.name for chapter in file.removable]
    removes = False
    if names:
        them = "it" if len(names) == 1 else "them"
        question = f"The file lacks {listed(names)}. Take {them} out of the book, to work/drafts/?"
        removes = call.face.confirm(question)
    preview = Update(file).preview(removes=removes)
    if any(each.kind != "removed" for each in preview.structure):
        call.face.show(list(_structure(preview)))
        if not call.face.confirm("Update the book?"):
            raise VellumError("Nothing was changed.")
    return Update(file).apply(removes=removes, is_answered=True, also=also)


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
