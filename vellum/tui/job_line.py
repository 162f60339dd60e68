"""The line above the footer. It runs jobs, and shows the command that matches what is going on."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from vellum.core.checks.finding import Severity
from vellum.tui.jobs import AfterJob, Job, command_line
from vellum.tui.text import BLANK, INK, QUIET, joined, line, mark, plain

if TYPE_CHECKING:
    from vellum.commands.result import Result

_UNTIL_CLICKED = 24 * 60 * 60
_SPINNER = "◐◓◑◒"


class JobLine(Static):
    """Runs jobs off the UI thread, and shows their command and their progress."""

    class Finished(Message):
        """A job has ended, and may have changed files."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self._cancel: Event | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a slow job is running."""
        return self._cancel is not None

    def teach(self, words: Sequence[str], lead: Content = BLANK) -> None:
        """Shows a command, unless the line is following a slow job."""
        if not self.is_busy:
            self._say(joined(lead, line(f"$ {command_line(words)}" if words else "", QUIET)))

    def _say(self, content: Content) -> None:
        self.update(content, layout=False)

    async def run(
        self,
        job: Job,
        progress: Callable[[str, float | None], object] = lambda *_: None,
        cancel: Event | None = None,
    ) -> "Result":
        """Runs a job in a thread. Setting `cancel` asks it to stop."""
        stop = cancel or Event()
        dialog = None
        if job.conversation:
            from vellum.tui.conversation import Conversation

            dialog = Conversation(job.conversation, stop)
            await self.app.push_screen(dialog)

        def work() -> "Result":
            from vellum.tui.running import run_job  # The parser would slow the app's start.

            return run_job(job, self.root, progress, stop, dialog)

        try:
            result = await asyncio.to_thread(work)
        finally:
            stop.set()  # Closing the app must not leave a reader running.
        if dialog:
            dialog.finish()
        for each in result.finished:
            seconds = _UNTIL_CLICKED if each.needs_a_look else None
            self.notify(plain(each.message).plain, markup=False, timeout=seconds)
        self.post_message(self.Finished())
        return result

    def start(self, job: Job) -> None:
        """Runs a slow job while the app stays in use."""
        self._cancel = Event()
        self._say(line(f"$ {command_line(job.words)}", QUIET))
        self.screen.refresh_bindings()
        self.run_worker(self._follow(job, self._cancel))

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()

    async def _follow(self, job: Job, cancel: Event) -> None:
        def progress(step: str, seconds: float | None) -> None:
            whole = int(seconds or 0)
            doing = plain(f"{_SPINNER[whole % len(_SPINNER)]} {step}, {whole} s  ", INK)
            self.call_later(self._say, joined(doing, line(f"$ {command_line(job.words)}", QUIET)))

        result = await self.run(job, progress, cancel)
        self._cancel = None
        self.screen.refresh_bindings()
        self.call_later(self.report, job, result)

    def report(self, job: Job, result: "Result", then: AfterJob | None = None) -> None:
        """Shows a toast if all is well, and a dialog if there is more to know."""
        from vellum.tui.dialogs import result_dialog

        self.teach(job.words, mark(result.ok))
        message = _without_advice(result.message) if job.drops_advice else result.message
        remarkable = any(finding.severity > Severity.NOTE for finding in result.findings)
        if remarkable or job.lists_files or job.shows_view or not result.ok:

            def lead_on(_: None) -> None:
                if then and job.conversation:
                    then(result.written)

            self.app.push_screen(result_dialog(job, message, result), lead_on)
            return
        if job.previews:  # The rest has just been read.
            message = _first_sentence(message)
        self.notify(plain(message.replace("`", "")).plain, markup=False)
        if then:
            then(result.written)


def _first_sentence(message: str) -> str:
    """A message up to its first full stop that is not within quotation marks."""
    return re.split(r"(?<=\.) (?![^“]*”)", message, maxsplit=1)[0]


def _without_advice(message: str) -> str:
    return message.partition(" Next: ")[0].partition(" Go there")[0]
