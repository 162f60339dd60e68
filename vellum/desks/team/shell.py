"""Runs a command from an approved design. Only a clean exit 0 is a pass."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.system import process
from vellum.core.system.process import Ended, Stop, Supervision
from vellum.core.wording import shortened
from vellum.desks.team import commands
from vellum.desks.team.strict import strict_script

DEFAULT_TIMEOUT = 900.0
_SHELL_NAME = "vellum-gate"
_LINES_KEPT = 20
# `!` turns a program that is missing, or a grep that could not search, into exit 0.
_SHELL_COMPLAINT = regex(
    rf"""
    ^{_SHELL_NAME}:[ ] (?:line[ ])? (?:\d+:[ ])?   # vellum-gate: line 1:
    (?!warning) (.+)                               # pytest: command not found
    """,
    re.MULTILINE | re.VERBOSE,
)
_GREP_COMPLAINT = regex(
    r"^(?:[ef]?grep|rg): (?!warning).+",  # grep: notes: No such file or directory
    re.MULTILINE,
)


class ShellResult(NamedTuple):
    """How a command ended."""

    cause: str = ""
    """Why it failed. Empty for a pass."""
    fix: str = ""
    output: str = ""
    """Its last lines."""


def _words(command: str, script: str) -> list[str] | str:
    """Returns the words that start a shell in which any failing line or pipe fails the whole."""
    # On Windows, `bash` may be another system's, and git's own is called `sh`.
    if bash := shutil.which("sh" if sys.platform == "win32" else "bash"):
        return [bash, "-e", "-o", "pipefail", "-c", script, _SHELL_NAME]
    if sys.platform == "win32":
        return f'cmd /d /s /c "{" && ".join(commands.uncommented(command).splitlines())}"'
    # A shell without `pipefail` refuses the option, and so fails a pipe that it cannot judge.
    options = ["-o", "pipefail"] if commands.holds(command, "pipeline") else []
    return ["/bin/sh", "-e", *options, "-c", script, _SHELL_NAME]


def _variables() -> dict[str, str]:
    """Returns the variables that let a gate call vellum, which need not be on the path."""
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")))
    return {} if shutil.which("vellum") else {"PATH": path}


def attempt(name: str, command: str, root: Path, timeout: float, watch: Supervision) -> ShellResult:
    """Runs a command from the repository's root, and says why it failed if it did."""
    if blank := commands.placeholder(command):
        return ShellResult(f"{blank} was never filled in.", "Write the real value in the design.")
    script = strict_script(command)
    if script is None:
        cause = "it has a syntax error, or syntax in which vellum cannot tell the steps apart."
        return ShellResult(cause, "Mend it, or move it into a script that the gate calls.")
    job = process.Program(
        name, _words(command, script), root, timeout, "", _variables(), limits.FILE_BYTES
    )
    try:
        ended = process.run(job, watch)
    except (OSError, ValueError) as error:
        return ShellResult(f"the shell did not start ({error}).", "Try the command by itself.")
    if ended.stopped is Stop.CANCELLED:
        raise VellumError("Cancelled.", "Nothing was recorded.")
    lines = f"{ended.output.rstrip()}\n{ended.errors.rstrip()}".strip().rsplit("\n", _LINES_KEPT)
    output = "\n".join(line[:400] for line in lines[-_LINES_KEPT:])
    return ShellResult(*_failure(command, ended, timeout), output)


def _failure(command: str, ended: Ended, timeout: float) -> tuple[str, str]:
    """Returns why a command that has ended did not pass, and the fix. Both are empty for a pass."""
    if ended.stopped is Stop.TIME:
        return f"it was stopped after {timeout:g} seconds.", "Allow longer with `--timeout`."
    if ended.stopped:
        return "it printed more than vellum keeps, and was stopped.", "Make it print less."
    fix = "Mend the command, or install what it calls."
    if complaint := _SHELL_COMPLAINT.search(ended.errors):
        return f"the shell said “{shortened(complaint[1], 200)}”.", fix
    complaint = _GREP_COMPLAINT.search(ended.errors)
    if complaint and commands.holds(command, "!"):
        return f"the search did not work: “{shortened(complaint[0], 200)}”.", fix
    if ended.code:
        return f"it exited with {ended.code}.", "Mend the work, and run it again."
    return "", ""
