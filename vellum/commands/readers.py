"""How a command is told which model is to read: `--reader` or `--command`, and its limits."""

import os
from types import SimpleNamespace
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg

if TYPE_CHECKING:
    from vellum.core.settings import Reader
    from vellum.core.system.process import Supervision

READER = (
    arg("--reader", "a reader named in your settings", metavar="NAME"),
    arg(
        "--command",
        "a command that reads a prompt and prints a reply",
        dest="program",
        metavar="CMD",
    ),
    arg("--timeout", "how long to wait for each reply", type=float, metavar="SECONDS"),
    arg(
        "--context-words",
        "the most words that the model can take at once; more is read in sittings",
        type=int,
        metavar="N",
    ),
)


def names_a_program(args: SimpleNamespace) -> bool:
    """Whether `--command` was given. Only the person may say which program gets their text."""
    return args.program is not None


def chosen_reader(call: Call) -> "tuple[Reader, Supervision]":
    """Returns the reader that the arguments ask for, and a `Supervision` to follow or stop it."""
    from vellum.core.settings import load_settings

    reader = load_settings().choose_reader(call.args.reader, call.args.program)
    program, *words = reader.command
    if os.path.dirname(program) and call.path(program).is_absolute():
        program = str(call.path(program))  # Such as ./reader.sh. A bare name is found on PATH.
    reader = reader._replace(command=(program, *words), timeout=call.args.timeout or reader.timeout)
    if call.args.context_words is not None:
        reader = reader._replace(context_words=call.args.context_words)
    return reader, call.supervision(f"{reader.name} is reading")
