"""Runs a job's command. It is the app's only way to change anything."""

from collections.abc import Callable, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event

from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.commands.result import Block, Result
from vellum.core.question import FormQuestion
from vellum.tui.conversation import Conversation
from vellum.tui.jobs import Job

_WAKE_SECONDS = 0.2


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


class ConversingFace(AppFace):
    """The person at the app, who is shown what the command shows, and answers its questions."""

    def __init__(self, seen: object, dialog: Conversation, cancel: Event) -> None:
        super().__init__(seen, lambda doing, _: dialog.call_later(dialog.progress, doing), cancel)
        self._dialog, self._stop = dialog, cancel
        self._blocks: list[Block] = []
        self._is_drawn = False

    def show(self, blocks: Sequence[Block]) -> None:
        self._blocks += blocks
        self._is_drawn = False

    def progress(self, doing: str, seconds: float | None = None) -> None:
        """Draws what has been shown so far, which the person can read while they wait."""
        if self._blocks and not self._is_drawn:
            self._dialog.call_later(self._dialog.show, list(self._blocks))
            self._is_drawn = True
        super().progress(doing, seconds)

    def confirm(self, question: str) -> bool:
        keys = {"y": "yes", "n": "no"}
        return self._answer(FormQuestion("", question, label=question, keys=keys)) == "y"

    def ask(self, questions: Sequence[FormQuestion]) -> dict[str, str]:
        answers: dict[str, str] = {}
        for question in questions:
            answers[question.name] = self._answer(question) if question.is_needed(answers) else ""
        return answers

    def _answer(self, question: FormQuestion) -> str:
        """Waits for the answer. Esc, or the app's closing, cancels the command as Ctrl-C would."""
        answers: SimpleQueue[str | None] = SimpleQueue()
        blocks, self._blocks = self._blocks, []
        self._dialog.call_later(self._dialog.ask, blocks, question, answers.put)
        while not self._stop.is_set():
            try:
                answer = answers.get(timeout=_WAKE_SECONDS)
            except Empty:
                continue
            if answer is None:
                break
            return answer
        raise KeyboardInterrupt


def run_job(
    job: Job,
    folder: Path,
    progress: Callable[[str, float | None], object],
    cancel: Event,
    dialog: Conversation | None = None,
) -> Result:
    """Runs the job's words as a terminal would in `folder`. Call it in a thread."""
    if dialog is None:
        return run_command(job.words, folder, AppFace(job.seen, progress, cancel))
    return run_command(job.words, folder, ConversingFace(job.seen, dialog, cancel))
