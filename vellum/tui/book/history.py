"""The History tab."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import ClassVar

from textual.binding import BindingType

from vellum.commands.book import revisions
from vellum.core.checks.errors import VellumError
from vellum.desks.book.revising.snapshots import Snapshot, all_snapshots, differences
from vellum.desks.book.revising.undoing.action import last_change
from vellum.tui import text
from vellum.tui.blocks import drawn
from vellum.tui.book import history_forms
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.table import Column
from vellum.tui.text import BLANK, QUIET, Block, dotted, joined, line, plain

_BLOCKS_SHOWN = 400


def _taken(snapshot: Snapshot) -> str:
    return f"{datetime.fromisoformat(snapshot.record.time).astimezone():%Y-%m-%d %H:%M}"


class History(ListPane[Snapshot]):
    """The snapshots, newest first, each with what has changed since. vellum takes one before any
    large change. `z`, in any tab, takes back the last change and keeps what you have typed since.
    """

    COMMAND = ("snapshot", "list")
    IF_EMPTY = "There are no snapshots. Press `n` to keep the book as it is now."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "take", "Take a snapshot", "new"),
        key("r", "restore", "Put back the book, or one chapter", "restore"),
    ]

    def columns(self) -> Sequence[Column[Snapshot]]:
        return (
            Column("Snapshot", lambda row, _: line(row.name), 18, share=1),
            Column("Taken", lambda row, _: plain(_taken(row), QUIET), 17),
            Column("Before", lambda row, _: line(row.reason, QUIET), 20, share=2),
        )

    def identity(self, row: Snapshot) -> str:
        return row.record.hash

    def words(self, row: Snapshot) -> str:
        return dotted(row.name, _taken(row), row.reason)

    def gather(self, snapshot: ProjectView) -> Listing[Snapshot]:
        last = attempt(lambda: last_change(snapshot.files))
        legend = "There is nothing to undo."
        if not isinstance(last, VellumError):
            legend = f"`z` takes back {last.name}."
        return Listing(all_snapshots(snapshot.files)[::-1], text.sentence(legend, QUIET))

    def describe(self, snapshot: ProjectView, row: Snapshot) -> Iterator[Block]:
        yield joined(text.heading(f"Since {row.name}"), plain(f"  {_taken(row)}", QUIET))
        changes = attempt(lambda: differences(snapshot.files, row))
        if isinstance(changes, VellumError):
            yield text.sentence(str(changes), text.BAD)
            return
        blocks = list(revisions.shown(changes))
        yield from drawn(blocks[:_BLOCKS_SHOWN]) if blocks else [plain("Nothing has changed.")]
        if len(blocks) > _BLOCKS_SHOWN:
            yield from (BLANK, text.sentence("`vellum snapshot diff` shows the rest.", QUIET))

    def action_take(self) -> None:
        self.ask(history_forms.take_form())

    def action_restore(self) -> None:
        if row := self.table.selected:
            self.ask(history_forms.restore_form(self.workspace.snapshot, row))
