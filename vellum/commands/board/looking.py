"""The `vellum board` commands that leave the board as it is."""

from collections import Counter
from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Checklist, Findings, Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.board import layout
from vellum.desks.board.canvas.styles import BUILT_IN, load_pack, pinned
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.workspace import Workspace, discover

WHERE = "a board, or a project that has one (default: the nearest)"
_DIR = arg("folder", WHERE, nargs="?", type=Path, metavar="DIR")
_NOTES_SHOWN = 3


def _workspace(call: Call) -> Workspace:
    return discover(call.folder, call.args.folder)


@command(
    "board check",
    _DIR,
    flag("--notes", "list every note, not just the first few of each kind"),
    example="vellum board check",
    personal=False,
)
def check(call: Call) -> Result:
    """Check the cards, their links and the ledger. It writes nothing.

    Only an error (a blocker) makes it exit 1.
    """
    report = BoardCheck(_workspace(call))
    shown = []
    notes = Counter[str]()
    for finding in report.findings:
        if finding.severity == Severity.NOTE and not call.args.notes:
            notes[finding.technique] += 1
        if notes[finding.technique] <= _NOTES_SHOWN:
            shown.append(finding)
    view: list[Block] = [Findings(shown)]
    if more := [f"{n - _NOTES_SHOWN} {rule}" for rule, n in notes.items() if n > _NOTES_SHOWN]:
        view.append(Line(f"`--notes` lists more: {listed(more)}.", "quiet"))
    view.append(Line(f"{report.contents}; {report.behind}; ledger {report.ledger_state}."))
    view.append(Line(f"{sentence_case(report.tally)}.", "good" if report.gate.is_open else "bad"))
    return Result(report.gate.is_open, view, report.findings, report.to_json())


@command("board status", _DIR, example="vellum board status", personal=False)
def status(call: Call) -> Result:
    """Show what is on the board, what is in conflict, and how far output is behind."""
    report = BoardCheck(_workspace(call))
    board = report.board
    view: list[Block] = [
        Line(board.workspace.folder or str(board.workspace.root), "title"),
        Line(f"{report.contents}, {counted(len(board.live(layout.OUTPUT)), 'output document')}"),
        Line(""),
        Checklist([(ok, sentence_case(words)) for ok, words in report.checklist]),
    ]
    if board.conflicts:
        rows = [(one.stem, other.stem) for one, other in board.conflicts]
        view += [Line(""), Table(("idea", "conflicts with"), rows)]
    if changed := board.grounds.changed:
        rows = [(idea.stem, source.subject) for idea in changed for source in changed[idea]]
        view += [Line(""), Table(("idea", "source that has changed"), rows)]
    view += [Line(""), Line(f"Next: {report.next_step}")]
    return Result(True, view, report.findings, report.to_json())


@command(
    "board canvas",
    _DIR,
    arg("--out", f"default: the registered file, or {layout.CANVAS}", type=Path, metavar="FILE"),
    arg("--css", "use this one style, with no switcher", type=Path, metavar="FILE"),
    arg("--styles", "use this pack of styles instead of vellum's", type=Path, metavar="DIR"),
    example="vellum board canvas --out board.html",
    personal=False,
)
def canvas(call: Call) -> Result:
    """Draw the board as one HTML file that needs nothing else.

    While the board or a style has an error, nothing is written and the old file stays.
    """
    from vellum.desks.board.verbs.drawing import build

    args = call.args
    if args.css and args.styles:
        raise VellumError("`--css` and `--styles` exclude each other.", "Give one of them.")
    pack = pinned(args.css) if args.css else load_pack(args.styles or BUILT_IN)
    workspace = _workspace(call)
    out = args.out
    if not out and not workspace.folder:  # It is in no project, so draw where the person is.
        out = call.path(layout.CANVAS)
    return outcome_result(build(workspace, out, pack))


@command(
    "board styles",
    arg("path", "a pack's folder or a .css file (default: vellum's pack)", nargs="?", type=Path),
    example="vellum board styles my-style.css",
    personal=False,
)
def styles(call: Call) -> Result:
    """List the canvas's styles, or check your own."""
    from vellum.desks.board.rules.styles import check_pack

    path: Path = call.args.path or BUILT_IN
    pack = load_pack(path) if path.is_dir() else pinned(path)
    checked = check_pack(pack)
    header = ("slug", "name", "file")
    rows = [(style.slug, style.name, style.file) for style in pack.styles]
    data = {"styles": [dict(zip(header, row, strict=True)) for row in rows]}
    view: list[Block] = [Table(header, rows), Findings(checked.findings)]
    return Result(checked.passed, view, checked.findings, data)
