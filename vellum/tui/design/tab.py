"""The Design tab: each piece of design work, with its parts listed under it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar

from textual import on
from textual.binding import BindingType
from textual.content import Content

from vellum.core.checks.finding import Location
from vellum.desks.desk import leading_first
from vellum.tui.design.rows import DesignRow, summary_row
from vellum.tui.list_pane import Listing, ListPane
from vellum.tui.pane import key
from vellum.tui.project_view import ProjectView
from vellum.tui.screens import resolved, screens_of, start_forms
from vellum.tui.table import Column, CursorTable
from vellum.tui.text import BLANK, Block, dotted, joined, line, mark

_STARTS = start_forms()


def _title(row: DesignRow, _: int) -> Content:
    if row.part:
        return joined("  ", mark(row.ok), line(row.title))
    return joined(mark(row.ok), line(row.title, "bold"))


class DesignTab(ListPane[DesignRow]):
    """A design is handed off when its tokens meet the contract, five prospects are in, the assay
    and the panel have approved these exact files, and so have you. A plan is handed off when it
    parses, and three critics and you have approved that very text. A team is emitted when its
    design is sound, three lenses agree, and you have approved it. Any edit voids the approvals.
    A board's canvas is drawn when its cards, links and ledger have no error.
    """

    IF_EMPTY = "Nothing is here yet. Press `n` for a design, `N` a plan, `B` a board or `T` a team."
    DEFAULT_CLASSES = "-beside"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("m", "form('run')", "Have a model run the prospects, assay, panel or lenses", "model"),
        key("a", "form('approve')", "Approve the design, plan or team", "approve"),
        key("h", "form('handoff')", "Hand it off, or emit a team", "hand off"),
        key("H", "form('ship')", "Take a design's change through to a hand-off"),
        key("V", "form('verify')", "Verify that every design is as it was handed off"),
        key("W", "form('waive')", "Waive the prospects, for tokens that exist already"),
        key("s", "form('seal')", "Seal your own edits"),
        key("w", "form('packet')", "Write a page for a person to review a design on"),
        key("r", "form('record')", "Record a person's review"),
        key("p", "form('preview')", "Write a design's specimen page"),
        key("c", "form('continue')", "Go on after a REJECT; settle a team's conflict or warning"),
        key("D", "form('decline')", "Decline it and end its run, or reject a team"),
        *(
            key(form.in_design_tab[0], f"form('{name}')", form.in_design_tab[1])
            for name, form in _STARTS.items()
        ),
        key("U", "form('override')", "End a plan's run UNVERIFIED"),
        key("g", "form('gates')", "Run a team's gates", "gates"),
        key("P", "form('promote')", "Promote a draft skill", "promote"),
        key("b", "form('canvas')", "Build the board's canvas", "canvas"),
        key("i", "form('add_idea')", "Record an idea, which cites this card", "idea"),
        key("S", "form('add_source')", "File a source", "source"),
        key("R", "form('resolve')", "Settle this conflict", "resolve"),
        key("x", "form('archive')", "Archive this idea"),
        key("M", "form('merge')", "Merge this idea into another"),
        key("K", "form('confirm')", "Confirm this idea, whose source has changed", "confirm"),
        key("L", "form('log')", "Log an edit that you made by hand"),
        key("y", "form('synced')", "Record that the output reflects the ideas"),
        key("O", "form('assemble')", "Add a form to the board's output"),
        key("I", "form('index')", "Rebuild the board's indexes"),
        key("e", "edit", "Open the file", "edit"),
    ]

    _taught: Sequence[str] = ()

    def columns(self) -> Sequence[Column[DesignRow]]:
        return (
            Column("  Design", _title, 22, share=2),
            Column("State", lambda r, _: r.state, 28, share=1),
        )

    def identity(self, row: DesignRow) -> Hashable:
        return row.item, row.part

    def words(self, row: DesignRow) -> str:
        return dotted(row.item.rpartition("/")[2], row.title, row.state.plain)

    def location(self, row: DesignRow) -> Location:
        return row.location

    def gather(self, snapshot: ProjectView) -> Listing[DesignRow]:
        rows: list[DesignRow] = []
        for desk in leading_first(snapshot.desks):
            screens = screens_of(desk.NAME)
            if screens.rows:
                rows += resolved(screens.rows)(snapshot)
            elif not screens.tabs:
                rows += (summary_row(desk, summary) for summary in desk.summaries())
        return Listing(rows, BLANK)

    def describe(self, snapshot: ProjectView, row: DesignRow) -> Iterable[Block]:
        return row.page()

    def show(self, data: Listing[DesignRow]) -> None:
        super().show(data)
        self._follow_selection()

    @property
    def command(self) -> Sequence[str]:
        return row.command if (row := self.table.selected) else ()

    @on(CursorTable.Moved)
    def _follow_selection(self) -> None:
        self.refresh_bindings()
        # Only a change is shown, so that a refresh leaves the last job's command in view.
        if self.display and self.command != self._taught:
            self.workspace.teach(self.command)
        self._taught = self.command

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self.table.selected
        return action != "form" or parameters[0] in (*_STARTS, *(row.forms if row else ()))

    def action_form(self, name: str) -> None:
        row = self.table.selected
        if row and name in row.forms:
            self.ask(row.forms[name](self.workspace.snapshot.settings))
        elif name in _STARTS:
            self.ask(resolved(_STARTS[name].where)(self.root))
