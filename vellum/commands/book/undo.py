"""`vellum undo`."""

from vellum.commands.book import revisions
from vellum.commands.command import Call, command, flag
from vellum.commands.result import Line, Result, outcome_result
from vellum.core.storage.files import Files
from vellum.desks.book.revising.revision import compare
from vellum.desks.book.revising.undoing import action as undoing


@command(
    "undo",
    flag("--dry-run", "say what would be taken back, and write nothing"),
    example="vellum undo --dry-run",
    personal=lambda args: not args.dry_run,
)
def undo(call: Call) -> Result:
    """Take back the last change that vellum made, and keep what was typed since.

    Run it again to go further back. It takes a snapshot first. A reader's verdict is never undone.
    Exits 1 if something that you typed since clashes with it, and needs a look.
    """
    root = call.root
    done = undoing.preview(root) if call.args.dry_run else undoing.undo(root, call.face.seen)
    result = outcome_result(done.outcome)
    removed = [path for path, data in done.contents.items() if data is None]
    data = {
        **result.data,
        "undone": done.last.changed.command,
        "time": done.last.record.time,
        "files": sorted(done.contents),
        "removed": removed,
        "typed_since": done.typed_since,
        "snapshot": done.snapshot or None,
    }
    if not call.args.dry_run:
        gone = [Line(f"removed {path}", "quiet") for path in removed]
        return result._replace(view=[*gone, *result.view], data=data)
    files = Files(root)
    changes = [
        compare(path, files.data(path, any_size=True), done.contents[path])
        for path in sorted(done.contents)
    ]
    if done.last.moves:  # Word by word, each file would be compared with another chapter.
        changes = [each._replace(passages=()) for each in changes]
    return result._replace(view=[*revisions.shown(changes), *result.view], data=data)
