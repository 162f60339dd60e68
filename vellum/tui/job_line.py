"""The line above the footer. It runs jobs, and shows the command that matches what is going on."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.interruption import Finished, finishing_first
from vellum.review.runner import Supervision
from vellum.tui.jobs import Job, command_line
from vellum.tui.project_view import attempt
from vellum.tui.text import BLANK, INK, QUIET, joined, line, mark, plain

Result = Outcome | VellumError
_UNTIL_CLICKED = 24 * 60 * 60


def _run(job: Job, supervision: Supervision, root: Path, finished: list[Finished]) -> Outcome:
    try:
        with finishing_first([root], finished):
            return job.run(supervision)
    except RefusedError as refusal:
        return Outcome(str(refusal), (), refusal.gate.failures, ok=False)


class JobLine(Static):
    class Finished(Message):
        """A job has ended, and may have changed files."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root
        self._cancel: Event | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a slow job is running."""
        return self._cancel is not None

    def teach(self, words: Sequence[str], lead: Content = BLANK) -> None:
        if not self.is_busy:
            self._say(joined(lead, line(f"$ {command_line(words)}" if words else "", QUIET)))

    def _say(self, content: Content) -> None:
        self.update(content, layout=False)

    async def run(self, job: Job, supervision: Supervision | None = None) -> Result:
        following = supervision or Supervision()
        finished: list[Finished] = []
        try:
            work = partial(_run, job, following, self._root, finished)
            result = await asyncio.to_thread(attempt, work)
        finally:
            if following.cancel:
                following.cancel.set()  # Closing the app must not leave a reader running.
        for each in finished:
            seconds = _UNTIL_CLICKED if each.needs_a_look else None
            self.notify(plain(each.message).plain, markup=False, timeout=seconds)
        self.post_message(self.Finished())
        return result

    def start(self, job: Job) -> None:
        """Run a slow job while the app stays in use."""
        self._cancel = Event()
        self._say(line(f"$ {command_line(job.words)}", QUIET))
        self.screen.refresh_bindings()
        self.run_worker(self._follow(job, self._cancel))

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()

    async def _follow(self, job: Job, cancel: Event) -> None:
        def progress(subject: str, seconds: float) -> None:
            doing = plain(f"{'◐◓◑◒'[int(seconds) % 4]} {subject}, {int(seconds)} s  ", INK)
            self.call_later(self._say, joined(doing, line(f"$ {command_line(job.words)}", QUIET)))

        result = await self.run(job, Supervision(progress, cancel))
        self._cancel = None
        self.screen.refresh_bindings()
        self.call_later(self.report, job, result)

    def report(
        self, job: Job, result: Result, then: Callable[[Outcome], object] | None = None
    ) -> None:
        """A toast if all is well; a dialog if there is more to know."""
        from vellum.tui.dialogs import outcome_dialog

        if isinstance(result, VellumError):
            result = Outcome(str(result), ok=False)
        self.teach(job.words, mark(result.ok))
        remarkable = any(finding.severity > Severity.NOTE for finding in result.findings)
        if remarkable or job.lists_files or not result.ok:
            self.app.push_screen(outcome_dialog(job, result))
            return
        self.notify(plain(result.message.replace("`", "")).plain, markup=False)
        if then:
            then(result)
