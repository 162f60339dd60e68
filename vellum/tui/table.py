"""A table with a cursor. Unlike Textual's, it measures no cells and its columns share the room."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from vellum.tui.lines import Lines
from vellum.tui.text import BLANK, INK, QUIET, fitted, joined, plain

T = TypeVar("T")
_GUTTER = 1
_GAP = 2


@dataclass(frozen=True)
class Column(Generic[T]):
    """How one column is titled, drawn, sized and sorted."""

    title: str | Callable[[int], Content]
    cell: Callable[[T, int], Content]
    """Given the row and the column's width."""
    width: int = 0
    share: int = 0
    """Its part of the room that is left over."""
    right: bool = False
    needs: int = 0
    """It is left out of a table that is narrower than this."""
    order: Callable[[T], Any] | None = None


class CursorTable(Lines, Generic[T]):
    """Rows of any type, drawn by their columns, of which one is selected."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"table--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "page(-1_000_000)", show=False),
        Binding("end", "page(1_000_000)", show=False),
        Binding("enter", "choose", show=False),
    ]

    class Moved(Message):
        """The cursor is on another row."""

    class Chosen(Message):
        """Enter, or a double click."""

    def __init__(self, columns: Sequence[Column[T]], key: Callable[[T], Hashable]) -> None:
        super().__init__()
        self.columns = columns
        self.key = key
        self.rows: Sequence[T] = ()
        self.cursor = 0
        self._given: Sequence[T] = ()
        self._sorted_by: Column[T] | None = None
        self._descending = False

    @property
    def selected(self) -> T | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Sequence[T]) -> None:
        """Replaces the rows. The cursor stays with its row, or in its place if that is gone."""
        kept = None if self.selected is None else self.key(self.selected)
        self._given = rows
        if self._sorted_by and self._sorted_by.order:
            rows = sorted(rows, key=self._sorted_by.order, reverse=self._descending)
        self.rows = rows
        self.virtual_size = Size(0, len(rows) + 1)
        same = (index for index, row in enumerate(rows) if self.key(row) == kept)
        cursor = max(next(same, min(self.cursor, len(rows) - 1)), 0)
        if cursor != self.cursor:
            self.cursor = cursor
            self.call_after_refresh(self._follow_cursor)
        self.refresh()

    def move_to(self, index: int) -> None:
        index = max(min(index, len(self.rows) - 1), 0)
        if index != self.cursor:
            self.cursor = index
            self._follow_cursor()
            self.refresh()
            self.post_message(self.Moved())

    def sort_by(self, column: Column[T]) -> None:
        """Sorts by a column, or turns the order round if it is sorted by that already."""
        self._descending = column is self._sorted_by and not self._descending
        self._sorted_by = column
        self.show(self._given)

    def sort_by_next(self) -> None:
        columns = [column for column, _ in self._widths() if column.order]
        at = columns.index(self._sorted_by) if self._sorted_by in columns else 0
        self.sort_by(columns[(at + 1) % len(columns)])

    def reverse(self) -> None:
        self.sort_by(self._sorted_by or self.columns[0])

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 2, 1))

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.refresh()

    def on_resize(self) -> None:
        self._follow_cursor()

    def on_click(self, event: events.Click) -> None:
        if (spot := event.get_content_offset(self)) is None:
            return
        if spot.y == 0:
            left = _GUTTER
            for column, width in self._widths():
                right = left + width + _GAP
                if left <= spot.x < right and column.order:
                    self.sort_by(column)
                left = right
        elif (index := spot.y - 1 + self.scroll_offset.y) < len(self.rows):
            self.move_to(index)
            if event.chain > 1:
                self.action_choose()

    def _follow_cursor(self) -> None:
        if self.size.height > 1:
            lowest = self.cursor - (self.size.height - 2)
            top = min(max(self.scroll_offset.y, lowest), self.cursor)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def _widths(self) -> Iterator[tuple[Column[T], int]]:
        room = self.room
        shown = [column for column in self.columns if room >= column.needs]
        spare = max(room - _GUTTER - sum(c.width + _GAP for c in shown) + _GAP - 1, 0)
        shares = sum(column.share for column in shown) or 1
        return ((column, column.width + spare * column.share // shares) for column in shown)

    def _title(self, column: Column[T], width: int) -> Content:
        if not isinstance(column.title, str):
            return column.title(width)
        if column is not self._sorted_by:
            return plain(column.title, QUIET)
        return plain(column.title + ("↓" if self._descending else "↑"), INK)

    def _across(self, cell: Callable[[Column[T], int], Content]) -> Content:
        cells = (fitted(cell(c, width), width, right=c.right) for c, width in self._widths())
        return Content(" " * _GAP).join(cells)

    def render_line(self, y: int) -> Strip:
        index = y - 1 + self.scroll_offset.y
        if y == 0:
            return self.strip(joined(" ", self._across(self._title)))
        if index >= len(self.rows):
            return self.strip(BLANK)
        cells = self._across(lambda column, width: column.cell(self.rows[index], width))
        if index != self.cursor:
            return self.strip(joined(" ", cells))
        return self.strip(
            joined(plain("▎" if self.has_focus else " ", INK), cells),
            self.get_visual_style("table--cursor"),
        )
