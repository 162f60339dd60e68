"""Keeps an accepted chapter in a snapshot, before an agent's change takes anything from it."""

from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder
from vellum.desks.book.model import layout
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.revising import snapshots
from vellum.desks.book.revising.snapshots import AGENT_STEM, Then
from vellum.desks.book.writing.accepted import AcceptedText, accepted_text, last_noted
from vellum.desks.keeping import keeping


def keep_chapter(before: Files, path: str, number: int) -> str:
    """Keeps a chapter as `before` has it. Returns sentences on how to bring it back."""
    with keeping(before.root) as change:
        snapshot = _snapshot_holding(change, before, path, number)
        accepted = accepted_text(before, path, number)
    back = snapshots.restore_command(snapshot, Then(number))
    said = f"Its earlier text is kept, and `{back}` brings it back."
    if accepted and accepted.snapshot != snapshot:
        back = snapshots.restore_command(accepted.snapshot, Then(accepted.number))
        said += f" `{back}` brings back what you accepted."
    return said


def start_count(change: Change, before: Files, path: str, number: int) -> None:
    """Keeps a chapter as `before` has it, as the text against which cuts add up."""
    snapshot = _snapshot_holding(change, before, path, number)
    Recorder(change, layout.STREAM).add(AcceptedText(number, snapshot, before.digest(path) or ""))


def end_count(change: Change, number: int) -> None:
    """Forgets an agent's earlier cuts to a chapter, since the author has accepted it as it is."""
    if last_noted(change.view(), number):
        Recorder(change, layout.STREAM).add(AcceptedText(number))


def _snapshot_holding(change: Change, before: Files, path: str, number: int) -> str:
    """The name of a snapshot that has the chapter as `before` does, and under the same number.

    It is the newest snapshot, or else a new one.
    """
    data, files = before.data(path), change.view()
    for newest in snapshots.all_snapshots(files)[-1:]:
        with suppress(VellumError):  # It lacks the chapter, or its copy is lost.
            if snapshots.chapter_then(files, newest, number) == (Then(number), path, data):
                return newest.name
    reason = f"an agent's change to {PrintedNumbers.of(before).name(number)}"
    earlier = {each: before.data(each) for each in before.overlaid_paths}
    return snapshots.stage_snapshot(change, AGENT_STEM, reason, change.files.overlaid(earlier))
