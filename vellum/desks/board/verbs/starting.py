"""Scaffolding: a new board, and the first shape of its output. Both add only what is missing."""

import os
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.formats.sections import lines_of
from vellum.core.storage.change import Change
from vellum.core.wording import listed
from vellum.desks.board import layout
from vellum.desks.board.canvas.stamp import stamp_in
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.forms import CARD_FORMS, Scope, page_for, title_of
from vellum.desks.board.index_file import index_path
from vellum.desks.board.ledger import CREATE, NOTHING, SCAFFOLD, Deed
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import subject_of
from vellum.desks.board.target import FULFILMENT, PURPOSE, REQUIREMENTS, blank_parts, heading_of
from vellum.desks.board.verbs.acting import Done, Verb, stage_canvas, staging
from vellum.desks.board.verbs.adding import free_name
from vellum.desks.board.workspace import (
    Workspace,
    is_page_name,
    read_registry,
    registry_members,
    within,
)
from vellum.desks.board.writing import append, encoded, escaped, one_line, staged_text

REASON = "first assembly"
_WHOLE = Scope()
_FILES = {
    layout.INDEX: """# {name}

- [Target](target.md): what the output is for
- [Sources](sources/index.md): the evidence
- [Ideas](ideas/index.md): the judgments that stand on it
- [Output](output/index.md): what they add up to
- [Board](board/index.md): scratch
- [Ledger](logs.md): every change, and why
""",
    layout.TARGET: f"# Target\n\n## {PURPOSE}\n\n## {REQUIREMENTS}\n\n## {FULFILMENT}\n",
    layout.LEDGER: """# Ledger

One line for each change: `date · subject · action · old → new · reason`. Lines are only added.
""",
    **{index_path(layer): f"# {layer}\n" for layer in layout.LAYERS},
    # Two branches add their lines at the same place, which git would call a conflict.
    ".gitattributes": "/logs.md merge=union\n/*/index.md merge=union\n",
}
FORMS = {
    "system-design": {
        "system.md": """# System

## Flow

<!-- What happens, in order. Link the ideas that each step comes from. -->

```mermaid
flowchart TB
  first["First step"] --> second["Second step"]
```

## Architecture

<!-- One node for each file in modules/. A line like this opens it: click one "modules/one.md" -->

```mermaid
flowchart LR
  one["First module"] --> two["Second module"]
```
""",
        "file-structure.md": "# File structure\n\n<!-- The tree, with each module's place. -->\n",
        "modules/index.md": "# modules\n\n<!-- Beside this file, one for each module. -->\n",
    },
}
FORM_NAMES = (*FORMS, *CARD_FORMS)


def init(root: Path, folder: str = "", canvas: str = "", *, dry_run: bool = False) -> Outcome:
    """Registers a board, adds the files that it lacks, and checks it.

    `folder` and `canvas` are paths from the root; by default, those that it has already.
    """
    with staging(Workspace(root, ""), dry_run) as change:
        workspace = _register(change, folder, canvas)
        for path, text in _FILES.items():
            file = workspace.file(path)
            if not os.path.lexists(root / file) and workspace.holds(file):
                name = escaped(root.resolve().name)
                change.create(file, text.format(name=name).encode())
        if workspace.canvas and not os.path.lexists(root / workspace.canvas):
            stage_canvas(change, BoardCheck(workspace, change.view()))
    if dry_run:
        return Outcome(f"Dry run: it would write {listed(change.written) or 'nothing'}.")
    report = BoardCheck(workspace)
    message = f"The board in {workspace.folder} has {report.contents}."
    findings = tuple(f for f in report.findings if f.severity is not Severity.NOTE)
    return Outcome(message, change.written, findings, report.gate.is_open)


def _register(change: Change, typed: str, canvas: str) -> Workspace:
    """Stages the registry with this board in it, and returns the board's workspace."""
    root = change.files.root
    members = registry_members(change.files) or {}
    registry = read_registry(change.files)
    there = [folder for folder in registry.folders if (root / folder).is_dir()]
    if len(there) > 1 and registry.main not in there and not typed:
        raise VellumError(f"There are several boards here: {listed(there)}.", "Name one.")
    main = there[0] if len(there) == 1 or registry.main in there else ""
    folder = within(root, typed or main or layout.WORKSPACE)
    if folder is None:
        cause = "A board must lie in a folder of its own within the project."
        raise VellumError(cause, f"Try {layout.WORKSPACE}.")
    workspace = Workspace(root, folder)
    wanted = {**members, "workspace": main or folder}
    if main not in ("", folder):
        wanted["workspaces"] = list(dict.fromkeys((*registry.folders, folder)))
        if canvas:
            raise VellumError(f"The registered canvas is that of {main}.", "Leave `--canvas` out.")
    else:
        usual = "canvas.html" if workspace.holds(layout.CANVAS) else layout.CANVAS
        if stamp_in(root / usual) == "":  # The person's own page must not be drawn over.
            usual = usual.replace("canvas", "board-canvas")
        file = within(root, canvas or registry.canvas or usual)
        if not file or not is_page_name(file) or workspace.holds(file):
            cause = "The canvas must be an .html file in the project, outside the board."
            raise VellumError(cause, f"Try {usual}.")
        wanted["canvas"] = file
        workspace = workspace._replace(canvas=file)
    if wanted != members:
        change.edit(layout.REGISTRY, to_json_bytes(wanted))
    return workspace


def unanswered(workspace: Workspace) -> list[str]:
    """Lists the parts of the target that `assemble` must be given."""
    return list(blank_parts(BoardCheck(workspace).board))


def assemble(form: str, purpose: str = "", requirements: str = "", scope: Scope = _WHOLE) -> Verb:
    """Returns the verb that starts the output from a form, and fills in a blank target."""

    def verb(change: Change, report: BoardCheck) -> Done:
        board = report.board
        deeds = []
        pages = _pages(board, form, scope)
        answers = {PURPOSE: one_line(purpose), REQUIREMENTS: one_line(requirements)}
        blank = blank_parts(board)
        if missing := [name for name in blank if not answers[name]]:
            cause = f"The target says nothing under {listed(missing)}."
            raise VellumError(cause, "Fill in target.md, or give `--purpose` and `--requirements`.")
        if given := [name for name, words in answers.items() if words and name not in blank]:
            raise VellumError(f"The target has its {listed(given)} already.", "Edit target.md.")
        for name in blank:
            _answer(change, board.workspace.file(layout.TARGET), name, answers[name])
        if blank:
            deeds.append(Deed((subject_of(layout.TARGET),), CREATE, f"{NOTHING} → {listed(blank)}"))
        for path, text in pages.items():
            change.create(board.workspace.file(path), text.encode())
        delta = f"{NOTHING} → {form}"
        if board.live(layout.OUTPUT):  # One more page does not bring the others up to date.
            deeds.append(Deed(tuple(map(subject_of, pages)), SCAFFOLD, delta))
        else:
            deeds.append(Deed((layout.OUTPUT,), "assemble", delta))
        where = listed(pages) if form in CARD_FORMS else "output/"
        return Done(f"The {form} form is in {where}, for you to fill in.", deeds)

    return verb


def _pages(board: Board, form: str, scope: Scope) -> dict[str, str]:
    """Returns the text of each file that a form adds, by its path."""
    if form in CARD_FORMS:
        taken = {path.lower() for path in board.paths}
        stem = free_name(title_of(form, scope), lambda stem: f"{layout.OUTPUT}/{stem}.md" in taken)
        return {f"{layout.OUTPUT}/{stem}.md": page_for(board, form, scope)}
    others = listed(CARD_FORMS, "or")
    if any(scope):
        raise VellumError(f"The {form} form takes no ideas, tag or title.", f"Try {others}.")
    if board.live(layout.OUTPUT):
        fix = f"Edit it, then run `vellum board synced`. Only {others} can be added to it."
        raise VellumError("There is output already.", fix)
    pages = {f"{layout.OUTPUT}/{name}": text for name, text in FORMS[form].items()}
    return {path: text for path, text in pages.items() if path not in board.paths}


def _answer(change: Change, file: str, name: str, words: str) -> None:
    """Writes words under a heading of the target, adding the heading if it is missing."""
    text = staged_text(change, file)
    heading = heading_of(lines_of(text.content), name)
    lines = text.content.split("\n")
    if heading is None:
        append(change, file, f"## {name}\n\n{words}\n", paragraph=True)
    else:
        is_underlined = not lines[heading.number - 1].lstrip().startswith("#")
        below = heading.number + 1 if is_underlined else heading.number
        lines.insert(below, f"\n{words}")
        change.edit(file, encoded(text, "\n".join(lines).replace("\n", text.newline)))
