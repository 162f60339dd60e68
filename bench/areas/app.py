"""The app, timed by what it draws in a real terminal."""

import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Cost, Job, Row, run_once
from bench.terminal import Terminal
from vellum.tui.watcher import DEBOUNCE_SECONDS

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Ready")

Empty().run()
"""
# The masthead, a step, the chart and the footer.
_FULL_SCREEN = ("Benchmark", "which is now stale", "Words a chapter", "go to the cause")


def _start(command: Sequence[str], cwd: Path, texts: Sequence[str]) -> Cost:
    started = time.perf_counter()
    terminal = Terminal(command, cwd)
    terminal.wait_for(*texts)
    return Cost(time.perf_counter() - started, terminal.close())


def _median(costs: Sequence[Cost]) -> Cost:
    """Without the first, which warms the caches."""
    return Cost(*map(statistics.median, zip(*costs[1:], strict=True)))


def _starting(novel: Path, runs: int) -> Row:
    edit, empty, full = books.editor(novel), [], []
    for _ in range(runs + 1):
        edit()
        empty.append(_start([sys.executable, "-c", _EMPTY_APP], novel, ["Ready"]))
        full.append(_start([VELLUM], novel, _FULL_SCREEN))
    ratio = _median(full).seconds / _median(empty).seconds
    return Row("app: start to first full screen, novel", ratio, "an empty app", 2, _median(full))


def _saving(epic: Path, runs: int) -> Row:
    chapter = epic / "manuscript/chapters/chapter-03.md"
    original, cold, saves = chapter.read_text(encoding="utf-8"), [], []
    terminal = Terminal([VELLUM], epic)
    terminal.wait_for("Words a chapter")
    for run in range(runs + 1):
        terminal.wait_until_still(1)
        started = time.perf_counter()
        # The Overview quotes a placeholder, so each save can be told from the last.
        chapter.write_text(f"{original}\n[TODO-{run}]\n", encoding="utf-8")
        terminal.wait_for(f"TODO-{run}]")
        saves.append(time.perf_counter() - started - DEBOUNCE_SECONDS)
        terminal.wait_until_still(0.3)
        cold.append(run_once(Job([VELLUM, "readiness"], epic, exit_code=1)))
    cost = Cost(statistics.median(saves[1:]), terminal.close())
    ratio = cost.seconds / _median(cold).seconds
    return Row("app: a save to the refreshed screen, epic", ratio, "`readiness`", 0.25, cost)


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    yield _starting(books.novel(scratch / "novel"), runs)
    yield _saving(books.epic(scratch / "epic"), runs)
