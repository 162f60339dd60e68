"""The command palette: every tab, action and chapter, by name."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from textual.command import DiscoveryHit, Hit, Hits, Provider

from vellum.core.checks.errors import VellumError
from vellum.tui.main_screen import GENERAL_KEYS, MainScreen
from vellum.tui.project_view import attempt
from vellum.tui.screens import Tab
from vellum.tui.text import INK, line

_Entry = tuple[str, Callable[[], object]]


class Commands(Provider):
    """Supplies the palette's entries."""

    async def startup(self) -> None:
        self._entries = await asyncio.to_thread(lambda: list(self._gather()))

    def _gather(self) -> Iterator[_Entry]:
        workspace = cast(MainScreen, self.screen)
        tabs = sorted(workspace.tabs, key=lambda tab: tab != workspace.tab)
        for tab in tabs:
            for binding in tab.pane.actions():
                run = partial(workspace.go, tab.id, action=binding.action)
                yield f"{tab.title}: {binding.tooltip}", run
        for tab in workspace.tabs:
            yield f"Go to {tab.title}", partial(workspace.go, tab.id)
        for binding in GENERAL_KEYS:
            if workspace.check_action(binding.action, ()):
                yield binding.tooltip, partial(self.app.run_action, binding.action, workspace)
        for tab in tabs:
            yield from _places(workspace, tab)

    async def discover(self) -> Hits:
        for name, run in self._entries:
            yield DiscoveryHit(line(name), run)

    async def search(self, query: str) -> Hits:
        """Finds the entries that hold every word typed. Whole words and short names lead."""
        words = query.lower().split()
        for name, run in self._entries:
            shown = line(name)
            lowered = shown.plain.lower()
            if all(word in lowered for word in words):
                for word in words:
                    at = lowered.index(word)
                    shown = shown.stylize(f"bold underline {INK}", at, at + len(word))
                whole = sum(word in lowered.replace(":", " ").split() for word in words)
                yield Hit((whole + 1 / len(name)) / (len(words) + 1), shown, run)


def _places(workspace: MainScreen, tab: Tab) -> Iterator[_Entry]:
    places = attempt(lambda: list(tab.pane.places(workspace.snapshot)))
    if isinstance(places, VellumError):
        return
    for name, target in places:
        yield name, partial(workspace.go, tab.id, target)
