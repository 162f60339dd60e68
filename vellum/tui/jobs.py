"""What the app can be asked to do: a form of a few fields, and the command that its values make."""

import os
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.settings import split_command

Values = Mapping[str, str]
"""By field name. A box is `YES` when it is ticked, and otherwise empty."""
OptionValue = str | bool | list[str] | None
AfterJob = Callable[[Sequence[str]], object]
"""Called when a command has gone well, with the files that it wrote."""
YES = "yes"
PATH_HINT = "type its path, or drop it here"


class Job(NamedTuple):
    """A command to run, and how to present it."""

    words: Sequence[str]
    """The command, after `vellum`. These words are shown, and these words are run."""
    slow: bool = False
    """It may take minutes, so its form closes and the app stays in use."""
    lists_files: bool = False
    """The person needs to see which files it wrote."""
    shows_view: bool = False
    """The person needs to see all that a terminal would print, such as the words that changed."""
    drops_advice: bool = False
    """Its message ends with what to type next, which a person in the app does not need."""
    note: str = ""
    """What the person vouches for by running it."""
    obstacle: str = ""
    """Why the form cannot be sent as it stands."""
    seen: object = None
    """The work as the form showed it. The command refuses work that has changed since."""
    previews: bool = False
    """Its form first shows what `--dry-run` says, and acts only when it is sent again."""
    conversation: str = ""
    """If set, the command's own questions are put to the person, in a dialog with this title."""


class Field(NamedTuple):
    """One line of a form: text to type, a list of `choices`, or a box to tick."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    choices: Sequence[str] = ()
    is_box: bool = False


class Form(NamedTuple):
    """What a dialog asks for, and the job that the answers make."""

    title: str
    intro: str
    fields: Sequence[Field]
    job: Callable[[Values], Job]
    """Called at every keystroke, to show the command. Checking the values is left to that."""
    button: str
    starts_at_once: bool = False
    """The key that opened it was its button. It is seen only if the command cannot run."""


def confirmation(title: str, intro: str, job: Job, button: str) -> Form:
    """A form with no fields."""
    return Form(title, intro, (), lambda _: job, button)


def spell(command: str, /, *arguments: str, **options: OptionValue) -> list[str]:
    """A command's words. Every string stays a value, even if it is empty or starts with a dash.

    `spell("read packet", "beta", reader="Sam", since=True, out=None)` gives
    `read packet beta --reader Sam --since`. A list repeats its option.
    """
    named = [word for name, value in options.items() for word in _option(name, value)]
    if any(argument.startswith("-") for argument in arguments):
        return [*command.split(), *named, "--", *arguments]
    return [*command.split(), *arguments, *named]


def _option(name: str, value: OptionValue) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or value is False:
        return []
    if value is True:
        return [flag]
    if isinstance(value, list):
        return [word for each in value for word in _option(name, each)]
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def dry_run(job: Job) -> Job:
    """The same job with `--dry-run`, which must stand before any `--`."""
    words = list(job.words)
    words.insert(words.index("--") if "--" in words else len(words), "--dry-run")
    return job._replace(words=words)


def filled(values: Values, *names: str) -> dict[str, str]:
    """Those of the named fields that are not blank. The command has defaults for the rest."""
    return {name: values[name] for name in names if values.get(name)}


def command_line(words: Sequence[str]) -> str:
    """The command as it would be typed in this system's shell."""
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quote(["vellum", *words])


def dropped_path(typed: str) -> str:
    """A path without the quotes or escapes that a terminal adds when a file is dropped on it."""
    try:
        words = split_command(typed)
    except VellumError:
        return typed
    return words[0] if len(words) == 1 else typed
