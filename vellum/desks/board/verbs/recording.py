"""Verbs that only write to the ledger."""

from collections.abc import Sequence
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_text
from vellum.core.formats.sections import has_words, lines_of, section
from vellum.core.storage.change import Change
from vellum.core.storage.files import inside
from vellum.core.wording import counted, did_you_mean, listed
from vellum.desks.board import layout
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.forms import CARD_FORMS
from vellum.desks.board.ledger import HAND_EDIT, NOTHING, RECHECK, Deed
from vellum.desks.board.read.pages import subject_of
from vellum.desks.board.read.prose import nfc
from vellum.desks.board.target import heading_of
from vellum.desks.board.verbs.acting import Done, Verb
from vellum.desks.board.verbs.starting import FORMS


def log(path: str, delta: str, here: Path | None = None) -> Verb:
    """Returns the verb that logs an edit made by hand.

    `here` is where the person is, if that is not the project's root.
    """

    def verb(_: Change, report: BoardCheck) -> Done:
        if not delta.strip():
            raise VellumError("The change is empty.", "Say it with `--delta 'old → new'`.")
        subject = _subject(report, path, here or report.board.workspace.root)
        return Done(f"Logged the edit to {subject}.", [Deed((subject,), HAND_EDIT, delta)])

    return verb


def _subject(report: BoardCheck, typed: str, here: Path) -> str:
    """Returns the ledger's name for the file that a person typed, which may be gone.

    They may give its path from the board, the project or `here`, or just its name.
    """
    board = report.board
    home = board.workspace.root / board.workspace.folder
    subjects = {*(page.subject for page in board.pages.values()), *report.history.changed}
    for start in (home, board.workspace.root, here):
        path = inside(home, str(start / typed))
        if path and subject_of(nfc(path)) in subjects:
            return subject_of(nfc(path))
    named = sorted(s for s in subjects if f"/{s}".endswith(f"/{subject_of(nfc(typed))}"))
    if len(named) == 1:
        return named[0]
    fix = f"Name {listed(named, 'or')}." if named else did_you_mean(typed, subjects)
    raise VellumError(f"No one file of the board is called {typed}.", fix or "Give its path.")


def confirm(names: Sequence[str]) -> Verb:
    """Returns the verb that logs that ideas still hold, given their sources as they now are."""

    def verb(_: Change, report: BoardCheck) -> Done:
        board = report.board
        if not names:
            raise VellumError("No idea was named.", "`vellum board status` lists those to look at.")
        deeds = []
        ideas = list(dict.fromkeys(board.find(name, layout.IDEAS) for name in names))
        for idea in ideas:
            sources = board.grounds.cited.get(idea, ())
            for page in (idea, *sources):
                if page.document.problem:
                    raise page.document.problem
            if not sources:
                raise VellumError(f"{idea.stem} cites no source.", "Name an idea that does.")
            read = ", ".join(s.subject for s in board.grounds.changed.get(idea, sources))
            deeds.append(Deed((idea.subject,), RECHECK, f"{read} → still holds"))
        return Done(f"Confirmed {listed(idea.stem for idea in ideas)}.", deeds)

    return verb


def accept_ledger() -> Verb:
    """Returns the verb that logs that the ledger was accepted as it stands."""

    def verb(_: Change, report: BoardCheck) -> Done:
        entries = counted(len(report.history.ledger.entries), "entry", "entries")
        deed = Deed((subject_of(layout.LEDGER),), "accept", f"old baseline → these {entries}")
        return Done("The ledger as it stands is the new baseline.", [deed])

    return verb


def synced() -> Verb:
    """Returns the verb that logs that the output reflects the ideas."""

    def verb(_: Change, report: BoardCheck) -> Done:
        behind = report.history.behind
        if behind is None:
            raise VellumError("There is no output yet.", "`vellum board assemble` starts it.")
        _require_written(report)
        changes = list(behind.ideas)
        if behind.target_changed:
            changes.append("the target")
        owed = ", ".join(changes)
        deed = Deed((layout.OUTPUT,), "sync", f"behind by {owed or NOTHING} → current")
        message = "Recorded that the output reflects the ideas."
        if unlogged := [s for s in report.history.unlogged if not s.startswith(layout.OUTPUT)]:
            message += f" It stays behind {listed(unlogged)}: log those edits, then sync again."
        return Done(message, [deed])

    return verb


def _require_written(report: BoardCheck) -> None:
    """Raises if a page of the output says nothing that the empty form did not."""
    texts = [text for form in FORMS.values() for text in form.values()]
    of_forms = {tuple(line.text.split()) for text in texts for line in lines_of(text)}
    for page in report.board.live(layout.OUTPUT):
        lines = lines_of(page.document.body)
        own = [line for line in lines if tuple(line.text.split()) not in of_forms]
        if not page.document.problem and not has_words(own):
            cause = "This page of the output has not been filled in, so no sync was recorded."
            raise VellumError(cause, "Write it, or delete it.", file=page.file)
        form = CARD_FORMS.get(FieldReader(page.document).get("form", as_text, ""))
        verdict = heading_of(lines, form.verdict) if form else None
        if verdict and not has_words(section(lines, verdict)):
            cause = f"Nothing is written under “{verdict.text}”, so no sync was recorded."
            raise VellumError(cause, "Write it, or say there that it is open.", file=page.file)
