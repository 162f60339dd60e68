"""The Design tab: each piece of design work, with its parts listed under it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar

from textual.binding import BindingType

from vellum.core.finding import Location
from vellum.tui.design import tokens_forms
from vellum.tui.design.rows import Row
from vellum.tui.design.tokens_rows import design_rows
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.snapshot import Snapshot
from vellum.tui.table import Column
from vellum.tui.text import BLANK, Block, dotted, joined, line, mark


class Design(ListPane[Row]):
    """A design is handed off when its tokens meet the contract, five prospects are in, the assay
    and the panel have approved these exact files, and so have you. Any edit voids the approvals.
    """

    COMMAND = ("tokens", "gate")
    IF_EMPTY = "There is no design yet. Press `n` to start one."
    DEFAULT_CLASSES = "-beside"
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Design .legend { display: none; }
    .-wide Design .list { max-width: 62; }
    .-narrow Design .list { max-height: 8; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        key("m", "form('run')", "Have a model run the prospects, assay or panel", "model"),
        key("a", "form('approve')", "Approve the design", "approve"),
        key("h", "form('handoff')", "Hand the design off", "hand off"),
        key("s", "form('seal')", "Seal your own edits"),
        key("r", "form('record')", "Record a person's review"),
        key("p", "form('preview')", "Write the specimen page"),
        key("c", "form('continue')", "Allow three more rounds after a deadlock"),
        key("D", "form('decline')", "Decline the design, and end its run"),
        key("n", "start", "Start a design, or open a run on this one"),
        key("e", "edit", "Open the file", "edit"),
    ]

    def columns(self) -> Sequence[Column[Row]]:
        return (
            Column(
                "  Design",
                lambda r, _: (
                    joined("  ", mark(r.ok), line(r.title))
                    if r.part
                    else joined(mark(r.ok), line(r.title, "bold"))
                ),
                22,
                share=2,
            ),
            Column("State", lambda r, _: r.state, 20, share=1),
        )

    def identity(self, row: Row) -> Hashable:
        return row.work.folder, row.part

    def words(self, row: Row) -> str:
        return dotted(row.work.name, row.title, row.state.plain)

    def location(self, row: Row) -> Location:
        return row.location

    def gather(self, snapshot: Snapshot) -> Listing[Row]:
        return Listing(list(design_rows(snapshot.files)), BLANK)

    def describe(self, snapshot: Snapshot, row: Row) -> Iterable[Block]:
        return row.page()

    def action_form(self, name: str) -> None:
        if row := self.table.selected:
            self.ask(tokens_forms.FORMS[name](row, self.workspace.snapshot.settings))

    def action_start(self) -> None:
        self.ask(tokens_forms.start_form(self.root, self.table.selected))
