"""What the app can be asked to do: a form of a few fields, and the job that its values make."""

import os
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import split_command
from vellum.review.runner import Supervision

Values = Mapping[str, str]
"""By field name. A box is `YES` when it is ticked, and otherwise empty."""
YES = "yes"
PATH_HINT = "type its path, or drop it here"


class Job(NamedTuple):
    words: Sequence[str]
    """The command that does the same, after `vellum`."""
    run: Callable[[Supervision], Outcome]
    """Called in a thread."""
    slow: bool = False
    """It may take minutes, so its form closes and the app stays in use."""
    lists_files: bool = False
    """The person needs to see which files it wrote."""
    note: str = ""
    """What they vouch for by running it."""


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    choices: Sequence[str] = ()
    is_box: bool = False


class Form(NamedTuple):
    title: str
    intro: str
    fields: Sequence[Field]
    job: Callable[[Values], Job]
    """Called at every keystroke, to show the command. Checking the values is left to `run`."""
    button: str


def option(name: str, value: str) -> list[str]:
    """A command's option, or nothing if it has no value."""
    if value.startswith("-"):
        return [f"--{name}={value}"]
    return [f"--{name}", value] if value else []


def switch(name: str, on: object) -> list[str]:
    return [f"--{name}"] if on else []


def command_line(words: Sequence[str]) -> str:
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quote(["vellum", *words])


def dropped_path(root: Path, typed: str) -> Path | None:
    """A terminal quotes or escapes the path of a file that is dropped on it."""
    try:
        words = split_command(typed)
    except VellumError:
        words = ()
    name = words[0] if len(words) == 1 else typed
    return root / os.path.expanduser(name) if name else None


def in_steps(supervision: Supervision) -> Callable[[str], None]:
    """For work that names each step before it takes it, and so can be stopped between two."""

    def step(name: str) -> None:
        if supervision.cancel and supervision.cancel.is_set():
            raise VellumError("Cancelled.", "Nothing was written.")
        if supervision.progress:
            supervision.progress(name, 0)

    return step
