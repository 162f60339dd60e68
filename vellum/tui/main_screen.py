"""The main screen. It keeps the tab in view true to the files, and draws no other."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import on, widgets
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.core.settings import settings_path
from vellum.core.storage.files import Files, inside
from vellum.desks.registry import find_project
from vellum.tui.job_line import JobLine
from vellum.tui.jobs import AfterJob, Form, Job, spell
from vellum.tui.lines import Drawing
from vellum.tui.masthead import Masthead, masthead_of
from vellum.tui.pane import Pane, key
from vellum.tui.project_view import ProjectView, attempt
from vellum.tui.screens import START, Tab, tabs_of
from vellum.tui.text import BAD, QUIET, joined, mark, plain, sentence
from vellum.tui.themes import THEMES
from vellum.tui.trouble import Trouble

if TYPE_CHECKING:
    from vellum.tui.watcher import Watcher

_WATCH_AFTER_SECONDS = 0.3
"""The first screen comes first. What changes meanwhile is caught up with."""

GENERAL_KEYS = (
    key("ctrl+x", "stop", "Stop the reader that is running", "stop reader"),
    key("z", "take_back", "Undo the last change that vellum made to the book"),
    key("question_mark", "help", "Show the keys", "help"),
    key("ctrl+t", "theme", "Switch between light and dark"),
    key("comma", "settings", "Edit your settings"),
    key("ctrl+r", "reread", "Read every file again"),
    key("q", "app.quit", "Quit", "quit"),
)


class _Tabs(widgets.Tabs, can_focus=False):
    """The number keys and the mouse reach these, so the focus can stay in the tab itself."""

    def on_resize(self) -> None:
        needed = sum(len(tab.label_text) + 2 for tab in self.query(widgets.Tab))
        self.set_class(self.size.width < needed, "-tight")

    def on_click(self) -> None:
        self.call_after_refresh(lambda: self.query_ancestor(MainScreen).go(self.active))


class MainScreen(Screen[None]):
    """Holds the tabs, and draws the one in view again whenever a file changes."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *GENERAL_KEYS,
        *(Binding(str(n + 1), f"tab({n})", show=False) for n in range(9)),
        Binding("left_square_bracket", "turn(-1)", show=False),
        Binding("right_square_bracket", "turn(1)", show=False),
        Binding("f1", "help", show=False),
    ]

    def __init__(self, snapshot: ProjectView) -> None:
        super().__init__()
        self.root: Path = snapshot.root
        self.snapshot = snapshot
        self.tabs: tuple[Tab, ...] = ()
        self.pane: Pane[Any] | None = None
        self.job_line = JobLine(self.root)
        self._wanted = ""
        self._panes: dict[type[Pane[Any]], Pane[Any]] = {}
        self._changed: set[str] | None = set()
        """Paths to read again; None while the snapshot is current."""
        self._drawing = asyncio.Lock()
        self._watching = asyncio.Lock()
        self._acting = asyncio.Lock()
        self.watcher: Watcher | None = None

    def compose(self) -> ComposeResult:
        yield Drawing(id="masthead")
        yield Container(id="tabs")
        yield widgets.Static(id="banner")
        yield Container(id="panes")
        yield self.job_line
        yield widgets.Footer()

    def on_mount(self) -> None:
        # Laying out and painting a screen that is still empty would only delay the full one.
        opening = ExitStack()
        opening.enter_context(self.app.batch_update())
        self.run_worker(self._open(opening))

    async def _open(self, opening: ExitStack) -> None:
        with opening:
            await self._go(None, "")

    def on_unmount(self) -> None:
        if self.watcher:
            self.watcher.stop()

    @property
    def tab(self) -> Tab:
        """The tab in view: the one last asked for, or the first while that one is gone."""
        return next((tab for tab in self.tabs if tab.id == self._wanted), self.tabs[0])

    def go(self, tab: str = "", target: object = None, action: str = "") -> None:
        """Shows a tab, puts its cursor on a target, and runs one of its actions."""
        self._wanted = tab or self._wanted
        work: Callable[[], Any] = partial(self._go, target, action)
        self.run_worker(work)

    @on(JobLine.Finished)
    def _follow_project(self) -> None:
        """Reloads after a job. A first design or plan goes at the top of its repository."""
        root = find_project(self.root) if START in self.tabs else None
        if root and root != self.root:
            self.root = self.job_line.root = root
            self.snapshot = ProjectView(Files(root))
            if self.watcher:
                self.watcher.stop()
            self.watcher = None
        self.reload()

    def reload(self) -> None:
        self._files_changed(())

    def _files_changed(self, paths: Iterable[str], folders_too: bool = False) -> None:
        self._changed = {*(self._changed or ()), *paths}
        self.go()
        if folders_too:  # A folder that is moved in, or made again, is not yet watched.
            self._watch()

    async def _go(self, target: object, action: str) -> None:
        try:
            await self._bring_up(target, action)
        except Exception:
            # Quitting takes the widgets away before it stops the workers.
            if self.is_attached and self.app.is_running:
                raise

    async def _bring_up(self, target: object, action: str) -> None:
        async with self._drawing:
            if self._changed is not None:
                changed, self._changed = self._changed, None
                await self._adopt(*await asyncio.to_thread(self._read, changed))
            pane = await self._draw(self.tab)
        if target is not None:
            pane.reveal(target)
            pane.take_focus()
        if action and not isinstance(pane, Trouble) and not await self.app.run_action(action, pane):
            self.warn("That does not apply to the selected row. Select another and try again.")

    def _read(self, changed: set[str]) -> tuple[ProjectView, Masthead, tuple[Tab, ...]]:
        snapshot = ProjectView(self.snapshot.files.refreshed(changed))
        tabs = attempt(lambda: tabs_of(self.root))
        known = self.tabs or (START,)
        return snapshot, masthead_of(snapshot), known if isinstance(tabs, VellumError) else tabs

    async def _adopt(
        self, snapshot: ProjectView, masthead: Masthead, tabs: tuple[Tab, ...]
    ) -> None:
        if snapshot.settings.theme in THEMES.keys() - {self.snapshot.settings.theme}:
            self.app.theme = snapshot.settings.theme
        self.snapshot = snapshot
        self.query_one("#masthead", Drawing).show(masthead.draw)
        banner = self.query_one("#banner", widgets.Static)
        banner.display = snapshot.settings_problem is not None
        if snapshot.settings_problem:
            problem = sentence(f"{snapshot.settings_problem} Press `,` to edit your settings.", BAD)
            banner.update(joined(mark(False), problem))
        if tabs != self.tabs:
            self.tabs, holder = tabs, self.query_one("#tabs")
            labels = (
                widgets.Tab(joined(plain(f"{n} ", QUIET), tab.title), id=tab.id)
                for n, tab in enumerate(tabs, 1)
            )
            await holder.remove_children()
            await holder.mount(_Tabs(*labels, active=self.tab.id))
            self.set_timer(_WATCH_AFTER_SECONDS, self._watch)

    async def _draw(self, tab: Tab) -> Pane[Any]:
        self.query_one(_Tabs).active = tab.id
        snapshot, pane = self.snapshot, await self._mounted(tab.pane, f"{tab.id}-pane")
        if pane.snapshot is not snapshot:
            gather = pane.gather
            data = await asyncio.to_thread(attempt, lambda: gather(snapshot))
            if isinstance(data, VellumError):
                pane = await self._mounted(Trouble, "trouble")
            pane.snapshot = snapshot
            pane.show(data)
        if pane is not self.pane:
            self.pane = pane
            for each in self._panes.values():
                each.display = each is pane
            pane.take_focus()
            self.job_line.teach(pane.command)
        return pane

    async def _mounted(self, kind: type[Pane[Any]], name: str) -> Pane[Any]:
        if kind not in self._panes:
            self._panes[kind] = pane = kind(self, name)
            pane.display = False
            await self.query_one("#panes").mount(pane)
        return self._panes[kind]

    def _watch(self) -> None:
        work: Callable[[], Any] = self._restart_watcher
        self.run_worker(work)

    async def _restart_watcher(self) -> None:
        from vellum.tui.watcher import Watcher

        async with self._watching:
            self.watcher = self.watcher or Watcher(self.root, self._files_changed)
            await asyncio.to_thread(self.watcher.start, deep=START not in self.tabs)
        self.reload()  # For what changed while nothing watched.

    def edit(self, where: Location) -> None:
        """Opens a file in the person's editor.

        A finding may name any path, so only the project's own files and the settings open.
        """
        from vellum.tui.editor import launch_for

        def open_editor() -> None:
            own = where.file == str(settings_path()) or inside(self.root, where.file)
            if not (own and os.path.isfile(self.root / where.file)):
                raise VellumError(
                    f"There is no file {where.file} here.", "There is nothing to edit."
                )
            launch = launch_for(self.snapshot.settings.editor, self.root / where.file, where.line)
            borrows = launch.takes_terminal and not self.app.is_headless
            with self.app.suspend() if borrows else nullcontext():
                failure = attempt(launch.run)  # An error must not skip the app's return.
            if failure:
                raise failure

        if problem := attempt(open_editor):
            self.warn(str(problem))
        self.reload()

    def ask(self, form: Form, then: AfterJob | None = None) -> None:
        from vellum.tui.form import FormDialog  # Its widgets would slow the app's start.

        self.app.push_screen(FormDialog(form, self.job_line, then))

    def act(self, job: Job, after: Callable[[], object] = lambda: None) -> None:
        self.run_worker(self._act(job, after))

    async def _act(self, job: Job, after: Callable[[], object]) -> None:
        async with self._acting:
            result = await self.job_line.run(job)
        after()
        self.job_line.teach(job.words, mark(result.ok))
        if not result.ok:
            self.warn(result.message)

    async def finish_acting(self) -> None:
        """Waits for the jobs that `act` has lined up."""
        await asyncio.sleep(0)  # One that was only just asked for has yet to join the line.
        async with self._acting:
            return

    def teach(self, words: Sequence[str]) -> None:
        self.job_line.teach(words)

    def warn(self, message: str) -> None:
        self.notify(sentence(message).plain, severity="warning", markup=False, timeout=8)

    async def action_tab(self, index: int) -> None:
        """Shows a tab, and waits for it, so that keys typed ahead go to the new tab."""
        if index < len(self.tabs):
            self._wanted = self.tabs[index].id
            await self._go(None, "")

    async def action_turn(self, step: int) -> None:
        if self.tabs:
            await self.action_tab((self.tabs.index(self.tab) + step) % len(self.tabs))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_back":
            return any(tab.id == "history" for tab in self.tabs)
        return action != "stop" or self.job_line.is_busy

    async def action_take_back(self) -> None:
        from vellum.tui.book.history_forms import undo_form

        form = await asyncio.to_thread(attempt, lambda: undo_form(self.root))
        if isinstance(form, VellumError):
            self.warn(str(form))
        else:
            self.ask(form)

    def action_stop(self) -> None:
        self.job_line.cancel()

    def action_reread(self) -> None:
        self.snapshot = ProjectView(Files(self.root))
        self._watch()

    def action_help(self) -> None:
        from vellum.tui.dialogs import help_dialog

        if self.pane:
            self.app.push_screen(help_dialog(self.app, self.pane, GENERAL_KEYS))

    async def action_settings(self) -> None:
        if not settings_path().exists():
            await self._save_theme()  # So that there is a file to open.
        problem = self.snapshot.settings_problem
        self.edit(Location(str(settings_path()), problem.line if problem else 1))

    async def action_theme(self) -> None:
        self.app.theme = next(name for name in THEMES if name != self.app.theme)
        await self._save_theme()

    async def _save_theme(self) -> None:
        job = Job(spell("config set", "theme", self.app.theme))
        result = await self.job_line.run(job)
        self.job_line.teach(job.words, mark(result.ok))
        if not result.ok:
            self.warn(f"The theme was not remembered. {result.message}")
