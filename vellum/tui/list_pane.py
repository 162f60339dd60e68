"""A tab with a table that can be filtered, and a page about the row under the cursor."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from vellum.core.checks.finding import Location
from vellum.tui.lines import TextPage
from vellum.tui.pane import Pane, PaneHolder, key
from vellum.tui.project_view import ProjectView
from vellum.tui.table import Column, CursorTable
from vellum.tui.text import QUIET, Block, plain, sentence

T = TypeVar("T")


class Listing(NamedTuple, Generic[T]):
    """A table's rows, and the line below it."""

    rows: Sequence[T]
    legend: Content


class ListPane(Pane[Listing[T]]):
    """A table, and a page that describes its selected row.

    With the class `-beside`, the page is beside the table where there is room.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "filter", "Filter the list", "filter"),
        Binding("escape", "back", show=False),
    ]
    IF_EMPTY: ClassVar[str] = ""

    def __init__(self, workspace: PaneHolder, id: str) -> None:
        super().__init__(workspace, id)
        self.table = CursorTable(self.columns(), self.identity)
        self.page = TextPage()
        self._filter = Input(placeholder="Type to filter; Esc clears", compact=True, id="filter")
        self._legend = Static(classes="legend")
        self._rows: Sequence[T] = ()
        self._described: Hashable = None

    def columns(self) -> Sequence[Column[T]]:
        raise NotImplementedError

    def identity(self, row: T) -> Hashable:
        """What stays the same about a row from one snapshot to the next."""
        raise NotImplementedError

    def words(self, row: T) -> str:
        """What the filter searches."""
        raise NotImplementedError

    def describe(self, snapshot: ProjectView, row: T) -> Iterable[Block]:
        """Makes a row's page. Runs in a thread."""
        raise NotImplementedError

    def location(self, row: T) -> Location:
        """Where the editor opens."""
        raise NotImplementedError

    def if_empty(self) -> Iterable[Block]:
        """The page while there are no rows."""
        return [sentence(self.IF_EMPTY)]

    def compose(self) -> ComposeResult:
        self._filter.display = False
        with Container(classes="split"):
            yield Vertical(self.table, self._filter, self._legend, classes="list")
            yield self.page

    def show(self, data: Listing[T]) -> None:
        self._rows = data.rows
        if self._legend.content != data.legend:
            self._legend.update(data.legend)
        self._apply_filter()

    def reveal(self, target: object) -> None:
        self._filter.value, self._filter.display = "", False
        self.remove_class("-reading")
        self._apply_filter()
        matches = (i for i, row in enumerate(self.table.rows) if self.identity(row) == target)
        self.table.move_to(next(matches, self.table.cursor))

    def take_focus(self) -> None:
        self.screen.set_focus(self.page if self.has_class("-reading") else self.table)

    @on(Input.Changed)
    def _apply_filter(self) -> None:
        wanted, rows = self._filter.value.casefold().split(), self._rows
        if wanted:
            rows = [r for r in rows if all(word in self.words(r).casefold() for word in wanted)]
        self.table.show(rows)
        self.describe_selected()

    @on(CursorTable.Moved)
    def describe_selected(self) -> None:
        row = self.table.selected
        if row is None or self.snapshot is None:
            nothing = [plain("Nothing matches.", QUIET)] if self._rows else list(self.if_empty())
            self.page.show(lambda: nothing)
            return
        is_other = self.identity(row) != self._described
        self._described = self.identity(row)
        self.page.show(partial(self.describe, self.snapshot, row), from_top=is_other)

    @on(CursorTable.Chosen)
    def _read(self) -> None:
        self.add_class("-reading")
        self.take_focus()

    def on_input_submitted(self) -> None:
        self.take_focus()

    def action_filter(self) -> None:
        self.remove_class("-reading")
        self._filter.display = True
        self.screen.set_focus(self._filter)

    def action_back(self) -> None:
        if not self.has_class("-reading"):
            self._filter.value, self._filter.display = "", False
        self.remove_class("-reading")
        self.take_focus()

    def action_edit(self) -> None:
        if (row := self.table.selected) is not None:
            self.workspace.edit(self.location(row))
