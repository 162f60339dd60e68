"""Reads the manuscript for `import --update`, as the same file was read before."""

import os
from pathlib import Path

from vellum.commands.book.divisions import picker
from vellum.commands.book.tracked_changes import Decider
from vellum.commands.command import Call
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.book.importing.dividing.book_as_it_is import as_it_is
from vellum.desks.book.importing.dividing.ways import WHOLE
from vellum.desks.book.importing.manuscript import Manuscript, read_manuscript
from vellum.desks.book.importing.updating.update import refuse_open_conflicts
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.source_file import Selection, remembered_source


def read_returned(call: Call, root: Path) -> tuple[Path, Manuscript]:
    """Reads the file that was named, or else the last one, and decides its tracked changes."""
    args = call.args
    last = remembered_source(Files(root))
    if args.source is not None:
        source: Path = args.source
    elif last:
        source = last.path
    else:
        cause = "No file was named, and the last one that this book came from is not to be found."
        raise VellumError(cause, "Name it: `vellum import FILE --update`.")
    split, encoding, division = args.split, args.encoding, ""
    selection = Selection(args.novel, args.every_file)
    if last and os.path.realpath(source) == os.path.realpath(last.path):
        selection = Selection(
            args.novel or last.selection.novel, args.every_file or last.selection.every_file
        )
        encoding, division = encoding or last.encoding, last.division
        if not split and args.division is None:
            split = last.split
    elif last and not args.novel and _may_have_novels(source):
        # A backup of the same project must not bring its first novel into the book of its second.
        selection = selection._replace(novel=last.selection.novel)
    # What the update would refuse is refused first, so that no review is wasted.
    decide = Decider(call, before_asking=lambda: refuse_open_conflicts(Book.at(root)))
    book = as_it_is(Book.at(root))
    manuscript = read_manuscript(source, split, encoding, call.step, decide, book, selection)
    if args.division is not None:
        return source, manuscript.picked(picker(call)(manuscript.offers, False))
    if last and last.split and not split and manuscript.divisions[0].name == WHOLE:
        manuscript = read_manuscript(
            source, last.split, encoding, call.step, decide, book, selection
        )
    return source, manuscript.divided_as_before(division)


def _may_have_novels(source: Path) -> bool:
    return source.suffix.lower() in (".nwx", ".zip") or (source / "nwProject.nwx").is_file()
