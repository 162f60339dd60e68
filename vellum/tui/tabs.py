"""The app's tabs. A desk adds a row here and a `Pane`."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, cast

from vellum.desks.registry import DESKS, holds_work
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
    Tab("overview", DESKS["book"].is_in, "book.overview:Overview"),
    Tab("chapters", DESKS["book"].is_in, "book.chapters:Chapters"),
    Tab("ledger", DESKS["book"].is_in, "book.ledger:LedgerTab"),
    Tab("threads", DESKS["book"].is_in, "book.threads:Threads"),
    Tab("reads", DESKS["book"].is_in, "book.reads:Reads"),
    Tab("export", DESKS["book"].is_in, "book.export:Export"),
    Tab("design", holds_work, "design.tab:DesignTab"),
)
START = Tab("start", lambda root: True, "start:Start")
"""Shown when no other applies."""


def tabs_of(root: Path) -> tuple[Tab, ...]:
    return tuple(tab for tab in TABS if tab.applies(root)) or (START,)
