"""`vellum snapshot`."""

from datetime import datetime

from vellum.commands.book import revisions
from vellum.commands.command import Call, arg, command
from vellum.commands.result import Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.book.model import layout
from vellum.desks.book.revising import snapshots
from vellum.desks.book.revising.restoring import restore_snapshot

_WHICH = "only this chapter: today's number, or then:N for the file that was N in the snapshot"
_CHAPTER = arg("chapter", _WHICH, nargs="?", metavar="CHAPTER")


def _chapter(call: Call) -> int | snapshots.Then | None:
    typed = call.args.chapter
    if not typed:
        return None
    if typed.lower().startswith(snapshots.THEN):
        return snapshots.Then(layout.chapter_number(typed[len(snapshots.THEN) :]))
    try:
        _ = call.book
    except VellumError:  # A snapshot must still open while the settings are damaged.
        return layout.chapter_number(typed)
    return call.chapter_place(typed)


@command(
    "snapshot take",
    arg("name", "what to call it (default: a number)", nargs="?", default="", metavar="NAME"),
    example="vellum snapshot first-draft",
    personal=False,
)
def take(call: Call) -> Result:
    """Keep the book's files as they are now. The word `take` may be left out."""
    return outcome_result(snapshots.take_snapshot(call.root, call.args.name))


@command("snapshot list", example="vellum snapshot list", personal=False)
def list_snapshots(call: Call) -> Result:
    """List the snapshots, oldest first."""
    every = snapshots.all_snapshots(Files(call.root))
    rows = []
    data = []
    for snapshot in every:
        taken = datetime.fromisoformat(snapshot.record.time).astimezone()
        rows.append((snapshot.name, f"{taken:%Y-%m-%d %H:%M}", snapshot.reason))
        data.append(
            {"name": snapshot.name, "time": snapshot.record.time, "reason": snapshot.reason}
        )
    none = Line("There are no snapshots. Take one with `vellum snapshot NAME`.")
    view = Table(("name", "taken", "before"), rows) if rows else none
    return Result(True, [view], data={"snapshots": data})


@command(
    "snapshot diff",
    arg("name", "which snapshot (default: the newest)", nargs="?", metavar="NAME"),
    _CHAPTER,
    example="vellum snapshot diff first-draft 7",
    personal=False,
)
def diff(call: Call) -> Result:
    """Show what has changed since a snapshot: prose word by word, other files by name."""
    files = Files(call.root)
    snapshot = snapshots.find_snapshot(files, call.args.name)
    changes = snapshots.differences(files, snapshot, _chapter(call))
    view = list(revisions.shown(changes)) or [Line(f"Nothing has changed since {snapshot.name}.")]
    return Result(True, view, (), {"snapshot": snapshot.name, "files": revisions.to_json(changes)})


@command(
    "snapshot restore",
    arg("name", "which snapshot", metavar="NAME"),
    _CHAPTER,
    example="vellum snapshot restore first-draft 7",
    personal=True,
)
def restore(call: Call) -> Result:
    """Put the book, or one chapter, back as it was.

    It takes a snapshot first, so a restore can be undone too.
    """
    return outcome_result(restore_snapshot(call.root, call.args.name, _chapter(call)))
