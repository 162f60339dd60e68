"""`vellum import`."""

from pathlib import Path

from vellum.commands.book import divisions
from vellum.commands.book.reading_json import reading_json
from vellum.commands.book.tracked_changes import Decider
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, Table
from vellum.core.checks.errors import VellumError
from vellum.core.wording import listed
from vellum.desks.book.edition.edition import BODY
from vellum.desks.book.importing.action import ImportResult, import_book
from vellum.desks.book.importing.manuscript import Manuscript
from vellum.desks.book.importing.registry import PROJECTS, all_sources
from vellum.desks.book.model import layout
from vellum.desks.book.model.chapter import STATUSES
from vellum.desks.book.model.source_file import Selection
from vellum.desks.registry import find_project

_SUFFIXES = listed((source.suffixes[0] for source in all_sources()), "or")
_TOOLS = listed(PROJECTS, "or")


@command(
    "import",
    arg(
        "source",
        f"a {_SUFFIXES} file, a folder of chapters, or a {_TOOLS} project",
        metavar="SOURCE",
        nargs="?",
        type=Path,
    ),
    arg("--into", "the book's folder (default: here)", metavar="DIR"),
    arg("--title", "the book's title (default: from the source)", default=""),
    arg("--author", "the name on the title page (default: from the source)", default=""),
    arg("--language", "a code such as en or fr (default: from the source)", default=""),
    arg("--genre", "one of `vellum genre list`", default=""),
    arg("--status", "every chapter's status", choices=STATUSES, default="draft", type=str.lower),
    arg("--split", "chapters begin at lines that begin like this", default="", metavar="REGEX"),
    arg(
        "--division",
        "which way to divide it: a number that --dry-run shows, or `ask`",
        metavar="N",
        choices=divisions.CHOICES,
        type=str.lower,
    ),
    arg("--novel", "which of a novelWriter project's novels", default="", metavar="NAME"),
    flag("--every-file", "make a chapter of each file in the folder, and a part of each subfolder"),
    arg("--encoding", "such as Windows-1251 (default: detected)", default="", metavar="NAME"),
    arg(
        "--changes",
        "what to do with tracked changes (default: ask; a script accepts)",
        choices=("accept", "reject", "review"),
        type=str.lower,
    ),
    flag("--update", "merge a revised file into this book (default SOURCE: the last one)"),
    arg("--read-by", "with --update: the editor who read all of this file", metavar="NAME"),
    flag("--yes", "go ahead without asking"),
    flag("--dry-run", "show what would happen, and write nothing"),
    example="vellum import draft.docx --into salt-road",
    personal=lambda args: not args.dry_run,
)
def import_manuscript(call: Call) -> Result:
    """Make a book of a manuscript.

    Finds the chapters, and accounts for every word. The source is never changed.
    """
    args = call.args
    here = find_project(call.folder, "book") or call.folder
    into = call.path(args.into) if args.into else here
    if args.split and args.division is not None:
        raise VellumError("--split and --division both say how to divide it.", "Leave one out.")
    if args.update:
        from vellum.commands.book.updating import update

        return update(call, into)
    if args.read_by is not None:
        cause = "--read-by is for a file that an editor has sent back."
        raise VellumError(cause, "Give `--update` too, or leave it out.")
    if args.source is None:
        raise VellumError("No SOURCE was named.", "Name the manuscript: `vellum import FILE`.")
    names = ("title", "author", "language", "genre", "status", "split", "encoding", "dry_run")
    options = {name: getattr(args, name) for name in names}
    options["selection"] = Selection(args.novel, args.every_file)
    options["pick"] = divisions.picker(call)
    imported = import_book(args.source, into, decide=Decider(call), progress=call.step, **options)
    return _imported(imported, is_dry_run=args.dry_run)


def _imported(imported: ImportResult, *, is_dry_run: bool) -> Result:
    outcome, manuscript, story, files = imported
    entries = [
        {
            "number": layout.number_in_name(path.rpartition("/")[2]),
            "file": path,
            "label": piece.heading.label,
            "title": piece.heading.title,
            "part": piece.part if piece.division == BODY else "",
            "words": piece.words,
        }
        for path, piece in files.items()
    ]
    rows = []
    part = ""
    for entry, piece in zip(entries, files.values(), strict=True):
        if piece.division == BODY and piece.part not in ("", part):
            part = piece.part
            rows.append(("part", part, ""))
        place = entry["number"] or piece.division.removesuffix("matter")
        rows.append((str(place), piece.name or "(untitled)", f"{piece.words:,}"))
    view: list[Block] = [
        Table(("chapter", "heading", "words"), rows, ("chapter", "words")),
        Line(""),
        _account(manuscript),
        Line(""),
    ]
    offers = manuscript.offers
    if not outcome.ok:
        view = [*divisions.shown(offers), Line("")]
    elif is_dry_run and len(offers) > 1:
        view += [Line("`--division N` picks one of these:", "title"), *divisions.shown(offers)]
        view.append(Line(""))
    view += [Findings(outcome.findings), Line(outcome.message, "good" if outcome.ok else "bad")]
    data = {
        "message": outcome.message,
        "written": outcome.written,
        **{name: story[name] for name in ("title", "author", "language")},
        "chapters": [entry for entry in entries if entry["number"]],
        "matter": [entry for entry in entries if not entry["number"]],
        "words": manuscript.account,
        "left_out": [{"reason": r, "words": n} for r, n in manuscript.left_out.items()],
        "divisions": divisions.divisions_json(manuscript, is_taken=outcome.ok),
        **reading_json(manuscript),
    }
    return Result(outcome.ok, view, outcome.findings, data)


def _account(manuscript: Manuscript) -> Table:
    """A table of where each word of the source went."""
    account = manuscript.account
    places = ("chapters", "front_matter", "back_matter", "headings")
    rows = [(account[name], f"in {name.replace('_', ' ')}") for name in places]
    rows += [(words, f"left out: {reason}") for reason, words in manuscript.left_out.items()]
    rows += [(account["source"], "in the source")]
    return Table(("words", "where"), [(f"{n:,}", place) for n, place in rows if n], ("words",))
