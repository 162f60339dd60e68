"""Runs a job's command. It is the app's only way to change anything."""

from collections.abc import Callable
from pathlib import Path
from threading import Event

from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.commands.result import Result
from vellum.tui.jobs import Job


class AppFace(Face):
    """The person at the app. They have filled in a form, so any further question stays blank."""

    can_ask = True
    counts_as_printed = True

    def __init__(
        self, seen: object, progress: Callable[[str, float | None], object], cancel: Event
    ) -> None:
        self.seen = seen
        self.cancel = cancel
        self._progress = progress

    def confirm(self, question: str) -> bool:
        """Pressing the form's button was the confirmation."""
        return True

    def progress(self, doing: str, seconds: float | None = None) -> None:
        self._progress(doing, seconds)


def run_job(
    job: Job, folder: Path, progress: Callable[[str, float | None], object], cancel: Event
) -> Result:
    """Runs the job's words as a terminal would in `folder`. Call it in a thread."""
    return run_command(job.words, folder, AppFace(job.seen, progress, cancel))
