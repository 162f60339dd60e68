"""The app that `vellum` opens in a terminal."""

import sys
from pathlib import Path
from typing import ClassVar

from rich.console import Console, RenderableType
from textual.app import App
from textual.binding import Binding, BindingType
from textual.command import CommandPalette

from vellum.core.storage.files import Files
from vellum.desks.registry import find_project
from vellum.tui.main_screen import MainScreen
from vellum.tui.project_view import ProjectView
from vellum.tui.themes import DEFAULT, THEMES


class VellumApp(App[None]):
    """The app, for the project at or above a folder."""

    TITLE = "vellum"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "commands", show=False, priority=True)
    ]

    def __init__(self, folder: Path) -> None:
        super().__init__()
        snapshot = ProjectView(Files((find_project(folder) or folder).resolve()))
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = snapshot.settings.theme if snapshot.settings.theme in THEMES else DEFAULT
        self.animation_level = "none"
        self._first = snapshot
        self.crash: BaseException | None = None
        """The exception that stopped the app, if one did."""

    def get_default_screen(self) -> MainScreen:
        self.workspace = MainScreen(self._first)
        return self.workspace

    def action_command_palette(self) -> None:
        from vellum.tui.palette import Commands

        if self.screen is self.workspace and self.workspace.tabs:
            self.push_screen(CommandPalette([Commands], placeholder="Find an action or a chapter…"))

    async def action_quit(self) -> None:
        """Quits, once every note that was marked has been recorded."""
        await self.workspace.finish_acting()
        await super().action_quit()

    def on_app_focus(self) -> None:
        """Reads the files again: no watcher sees a change behind a link, or on some networks."""
        self.workspace.reload()

    # Textual has no event for a crash, but it calls one of these two while it handles one.

    def bell(self) -> None:
        self.crash = self.crash or sys.exception()
        super().bell()

    def panic(self, *renderables: RenderableType) -> None:
        self.crash = self.crash or sys.exception()
        super().panic(*renderables)


def run_app() -> None:
    """Runs the app until it is closed. Raises if it crashed."""
    app = VellumApp(Path.cwd())
    # Textual's own report lists every local variable, and a reader's command may hold a key.
    app.error_console = Console(quiet=True)
    app.run()
    if app.return_code:
        raise RuntimeError(f"the app stopped: {app.crash!r}") from app.crash
