"""The app's tabs. A desk adds a row here and a `Pane`."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, cast

from vellum.desks.book.model.marks import holds_book
from vellum.desks.registry import holds_work
from vellum.tui.pane import Pane


class Tab(NamedTuple):
    id: str
    applies: Callable[[Path], bool]
    """Whether the project at this root has the tab."""
    where: str
    """Its pane, which is imported when it is first shown."""

    @property
    def title(self) -> str:
        return self.id.capitalize()

    @property
    def pane(self) -> type[Pane[Any]]:
        return cast(type[Pane[Any]], resolve_name(f"vellum.tui.{self.where}"))


TABS = (
    Tab("overview", holds_book, "book.overview:Overview"),
    Tab("chapters", holds_book, "book.chapters:Chapters"),
    Tab("ledger", holds_book, "book.ledger:LedgerTab"),
    Tab("threads", holds_book, "book.threads:Threads"),
    Tab("reads", holds_book, "book.reads:Reads"),
    Tab("export", holds_book, "book.export:Export"),
    Tab("design", holds_work, "design.tab:DesignTab"),
)
START = Tab("start", lambda root: True, "start:Start")
"""Shown when no other applies."""


def tabs_of(root: Path) -> tuple[Tab, ...]:
    return tuple(tab for tab in TABS if tab.applies(root)) or (START,)
