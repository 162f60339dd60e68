"""How a running command talks to a person at a terminal. Progress goes to standard error."""

import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from vellum.cli import output
from vellum.commands.face import Face
from vellum.commands.result import Block
from vellum.core.question import FormQuestion
from vellum.core.wording import printable

if TYPE_CHECKING:
    from threading import Timer

    from rich.status import Status

_SLOW_STEP_SECONDS = 2
_SECONDS_BETWEEN_LINES = 30
_AGENT_VARIABLES = ("CLAUDECODE", "CODEX_SANDBOX", "CODEX_THREAD_ID", "CURSOR_AGENT", "GEMINI_CLI")
"""Coding agents set these in their shells, some of which have a terminal."""


class TerminalFace(Face, AbstractContextManager["TerminalFace"]):
    """The person at a terminal. Use it in a `with` block, whose end clears the spinner away."""

    def __init__(self) -> None:
        self.can_ask = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        self.may_be_agent = any(name in os.environ for name in _AGENT_VARIABLES)
        self._spinner: Status | None = None
        self._slow_step: Timer | None = None

    def __exit__(self, *exception: object) -> None:
        self._clear_progress()

    def _clear_progress(self) -> None:
        """Stops the spinner, which would draw over a question."""
        if self._spinner:
            self._spinner.stop()
            self._spinner = None
        if self._slow_step:
            self._slow_step.cancel()

    def confirm(self, question: str) -> bool:
        self._clear_progress()
        return input(f"{printable(question)} [y/N] ").strip().lower() in ("y", "yes")

    def ask(self, questions: Sequence[FormQuestion]) -> dict[str, str]:
        self._clear_progress()
        answers: dict[str, str] = {}
        for question in questions:
            answers[question.name] = _ask(question) if question.is_needed(answers) else ""
        return answers

    def show(self, blocks: Sequence[Block]) -> None:
        self._clear_progress()
        output.show(blocks, sys.stdout)

    def progress(self, doing: str, seconds: float | None = None) -> None:
        """Shows a spinner in a terminal. Elsewhere it logs slow steps, and a line now and then."""
        line = printable(f"{doing}…" if seconds is None else f"{doing}, {int(seconds)} s")
        if sys.stderr.isatty():
            self._spin(line if seconds is None else f"{line}; Ctrl-C stops it")
        elif seconds is None:
            self._log_if_slow(line)
        elif int(seconds) % _SECONDS_BETWEEN_LINES == 0:
            _log(line)

    def _spin(self, line: str) -> None:
        from rich.console import Console
        from rich.text import Text

        if self._spinner is None:
            self._spinner = Console(stderr=True).status(Text(line))
            self._spinner.start()
        self._spinner.update(Text(line))

    def _log_if_slow(self, line: str) -> None:
        from threading import Timer

        if self._slow_step:
            self._slow_step.cancel()
        self._slow_step = Timer(_SLOW_STEP_SECONDS, _log, [line])
        self._slow_step.start()


def _ask(question: FormQuestion) -> str:
    if question.preface:
        print(printable(question.preface))
    while True:
        typed = input(f"{printable(question.text)} ").strip()
        if question.accepts(typed):
            return typed
        print("That is not one of the possible answers.")


def _log(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
