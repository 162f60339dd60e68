"""Records what a command does to a book's own files, so that `vellum undo` can take it back.

The hooks do not come this way, so their bookkeeping is not recorded and costs no more.
"""

from contextlib import AbstractContextManager
from pathlib import Path

from vellum.commands.command import Call
from vellum.core.storage.change import Change, witnessed_by
from vellum.desks.registry import desks_in

# Verdicts and findings stand, `reader` and `notes` have their own ways back, projections can be
# made again, and an undo is taken back by its snapshot.
_NEVER = frozenset(
    {
        *("read", "critique", "cold-read record", "cold-read restart", "reader", "notes"),
        *("export", "state", "journal", "init", "undo"),
    }
)
_UNSPOKEN = frozenset({"--yes", "--into"})
_LONGEST = 120


def recorded(call: Call) -> AbstractContextManager[None]:
    """A block in which each change to a book is recorded as this command's."""

    def record(change: Change) -> None:
        command = call.args.command
        if _NEVER.isdisjoint((command.word, command.name)) and "book" in desks_in(
            change.files.root
        ):
            from vellum.desks.book.revising.changes import stage_record

            stage_record(change, _spelt(call))

    return witnessed_by(record)


def _spelt(call: Call) -> str:
    """The command in about the words that were typed, to remind the author of it."""
    words = [call.args.command.name]
    for argument in call.args.command.arguments:
        name = argument.names[0]
        stored_as = argument.options.get("dest", name.lstrip("-").replace("-", "_"))
        value = getattr(call.args, stored_as, None)
        if not value or value == argument.options.get("default") or name in _UNSPOKEN:
            continue
        if name.startswith("-"):
            words.append(name)
        if value is not True:
            words += map(_word, value if isinstance(value, list) else [value])
    line = " ".join(words)
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…"


def _word(value: object) -> str:
    text = " ".join((value.name if isinstance(value, Path) else str(value)).split())
    return f'"{text}"' if " " in text else text
