"""`vellum board canvas`: the gate, then the page."""

import os
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Severity
from vellum.core.checks.gate import Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files, inside
from vellum.core.storage.outputs import write_output
from vellum.desks.board import layout
from vellum.desks.board.canvas.page import canvas_page
from vellum.desks.board.canvas.styles import Pack, load_pack
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.rules.styles import check_pack
from vellum.desks.board.workspace import Workspace, is_page_name, within, workspaces_in


def build(workspace: Workspace, out: Path | None = None, pack: Pack | None = None) -> Outcome:
    """Draws the canvas and writes it.

    Raises `RefusedError` if the board or a style has an error.
    """
    pack = pack or load_pack()
    file = canvas_file(workspace, out)
    with changing(workspace.root) as change:
        report = BoardCheck(workspace, change.files)
        gate = Gate("canvas", (*report.gate.checks, check_pack(pack)))
        if not gate.is_open:
            errors = (check._replace(findings=check.failures) for check in gate.checks)
            raise RefusedError("The canvas was not drawn.", Gate(gate.name, tuple(errors)))
        kept = write_output(change, file, canvas_page(report.board, pack))
    warnings = tuple(finding for finding in gate.remarks if finding.severity >= Severity.WARNING)
    return Outcome(f"{file} shows {report.contents}.", change.written, (*kept, *warnings))


def canvas_file(workspace: Workspace, out: Path | None = None) -> str:
    """Returns where the canvas goes, or raises if it may not go there.

    The path is from the project's root, or a full one if the person named a file outside it.
    """
    root = workspace.root
    if out:
        full = os.path.abspath(out)
        file = inside(root, full) or full
    else:
        file = workspace.canvas or _default(workspace)
    if any(board.holds(file) for board in (workspace, *workspaces_in(Files(root)))):
        cause = f"The canvas may not lie inside the board, as {file} would."
        raise VellumError(cause, "Name a file outside it with `--out`.")
    if not is_page_name(file):
        raise VellumError(f"{file} is no name for a web page.", "End it in .html.")
    if not out and not within(root, file):
        raise VellumError(f"{file} leads out of the project.", "Name a file with `--out`.")
    return file


def _default(workspace: Workspace) -> str:
    """Returns the usual place for a canvas. A project's later boards each get their own."""
    boards = workspaces_in(Files(workspace.root))
    if not boards or boards[0].folder == workspace.folder:
        return layout.CANVAS
    return layout.CANVAS.replace(".html", f"-{workspace.folder.rpartition('/')[2]}.html")
