"""Widgets that draw only the lines in view, so that a long book costs no more than a short one."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widget import Widget

from vellum.core.checks.errors import VellumError
from vellum.tui.project_view import attempt
from vellum.tui.text import BAD, BLANK, Block, fitted, laid_out, sentence

_LONGEST_LINE = 100


class Lines(ScrollView, can_focus=True):
    """A scrolling view whose subclass supplies one line at a time."""

    @property
    def room(self) -> int:
        """The width that there is for text."""
        return self.scrollable_content_region.width

    def strip(self, content: Content, style: Style | None = None) -> Strip:
        """Renders one line, cut or padded to the width."""
        content, style = fitted(content, self.room), style or self.visual_style
        strips = Visual.to_strips(self, content, self.room, 1, style, apply_selection=False)
        return strips[0] if strips else Strip.blank(self.room, style.rich_style)


class TextPage(Lines):
    """Text to read. It is composed and wrapped in a thread."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Content] = ()
        self._source: Callable[[], Iterable[Block]] = tuple
        self._wrapped_at = 0
        self._busy = self._outdated = self._rewind = False

    def show(self, source: Callable[[], Iterable[Block]], *, from_top: bool = False) -> None:
        """Shows what `source` yields. It is called in a thread, and again after a resize."""
        self._source, self._outdated = source, True
        self._rewind |= from_top
        if self.room and not self._busy:
            self._busy = True
            self.run_worker(self._compose_lines())

    def on_resize(self) -> None:
        if self.room != self._wrapped_at or self._outdated:
            self.show(self._source)

    async def _compose_lines(self) -> None:
        """Wraps the newest page, and skips those that a held key has passed meanwhile."""
        while self._outdated:
            self._outdated, self._wrapped_at = False, self.room
            self.lines = await asyncio.to_thread(_wrap, self._source, self.room)
            self.virtual_size = Size(0, len(self.lines))
            if self._rewind:
                self.scroll_home(animate=False, immediate=True)
            self.refresh()
        self._busy = self._rewind = False

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        return self.strip(self.lines[index] if index < len(self.lines) else BLANK)


def _wrap(source: Callable[[], Iterable[Block]], room: int) -> list[Content]:
    width = min(room - 1, _LONGEST_LINE)
    lines = attempt(lambda: list(laid_out(source(), width)))
    if isinstance(lines, VellumError):
        return list(laid_out([sentence(str(lines), BAD)], width))
    return lines


class Drawing(Widget):
    """A picture in characters, drawn anew for whatever size it is given."""

    _draw: Callable[[Size], Content] | None = None

    def show(self, draw: Callable[[Size], Content]) -> None:
        self._draw = draw
        self.refresh()

    def render(self) -> Content:
        return self._draw(self.size) if self._draw else BLANK
