"""Drives the real app, and reads its screen."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual.geometry import Region
from textual.widgets import Checkbox

from vellum.tui.app import VellumApp
from vellum.tui.form import FormDialog

PATIENCE_SECONDS = 30


def in_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def opened(project, size=(160, 50)):
    app = VellumApp(project.root)
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        yield user


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.workspace = pilot.app.workspace

    @property
    def pane(self):
        return self.workspace.pane

    @property
    def lines(self):
        screen = self.app.screen
        rows = [[" "] * screen.size.width for _ in range(screen.size.height)]
        for widget in screen.walk_children(with_self=False):
            if widget.is_on_screen and not widget.is_container | bool(widget.children):
                self._paint(rows, widget)
        return ["".join(row).rstrip() for row in rows]

    def _paint(self, rows, widget):
        region = widget.region
        for y, strip in enumerate(widget.render_lines(Region(0, 0, *region.size)), region.y):
            if 0 <= y < len(rows):
                rows[y][region.x : region.x + len(strip.text)] = strip.text

    @property
    def screen(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def page(self):
        """The whole page about the selected row, in view or not."""
        return " ".join(" ".join(line.plain for line in self.pane.page.lines).split())

    async def settle(self):
        """Waits for every worker but a slow job's."""
        calm = 0
        while calm < 2:
            await self.pilot.pause(0.005)
            busy = any(worker.node is not self.workspace.job_line for worker in self.app.workers)
            calm = 0 if busy else calm + 1

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await self.pilot.pause(0.02)
        await self.settle()

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    async def fill(self, **values):
        assert isinstance(self.app.screen, FormDialog), "\n".join(self.lines)
        for name, value in values.items():
            control = self.app.screen.controls[name]
            control.value = bool(value) if isinstance(control, Checkbox) else str(value)
        await self.settle()

    async def submit(self, **values):
        await self.fill(**values)
        self.app.screen.query_one("#submit").press()
        await self.settle()

    async def select(self, target):
        self.pane.reveal(target)
        await self.settle()
        assert self.pane.identity(self.pane.table.selected) == target
