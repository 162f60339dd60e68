"""Drives the real app, and reads its screen."""

import asyncio
import functools
import shlex
import sys
import time
from contextlib import asynccontextmanager

from textual.events import Key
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
        # Textual has no public way to read the screen as text.
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def page(self):
        """The whole page about the selected row, in view or not."""
        return " ".join(" ".join(line.plain for line in self.pane.page.lines).split())

    async def settle(self):
        """Waits for every message and every worker but a slow job's."""
        calm, deadline = 0, time.monotonic() + PATIENCE_SECONDS
        while calm < 2:
            assert time.monotonic() < deadline, (self.app.screen_stack, list(self.app.workers))
            await self.pilot.pause(0.005)
            busy = any(worker.node is not self.workspace.job_line for worker in self.app.workers)
            busy |= self.workspace._drawing.locked()
            screen = self.app.screen
            widgets = screen.walk_children(with_self=True)
            busy |= any(each.message_queue_size for each in (self.app, *widgets))
            busy |= screen._layout_required or bool(screen._callbacks)
            drawn = any(child.region for child in screen.walk_children())
            calm = calm + 1 if drawn and not busy else 0

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self.app.post_message(
                Key({" ": "space", "\r": "enter"}.get(character, character), character)
            )
        await self.settle()

    async def until(self, condition, *, settle=True):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await self.pilot.pause(0.02)
        if settle:
            await self.settle()

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text) + 1, y))
        await self.settle()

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


def script(folder, name, code):
    """The command line of a small program that stands in for an editor or a reader."""
    path = folder / f"{name}.py"
    imports = "import os, shutil, sys, time\nfrom pathlib import Path\n"
    path.write_text(imports + code, encoding="utf-8")
    return shlex.join([sys.executable, str(path)])
