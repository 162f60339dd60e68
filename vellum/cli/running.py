"""Runs a command from its words. The terminal and the app both come this way."""

import os
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace

from vellum.cli.parser import HelpWanted, completion_script, parse
from vellum.commands import interrupted, undoable
from vellum.commands.command import Call
from vellum.commands.face import Face
from vellum.commands.index import commands
from vellum.commands.result import Line, Result, cancelled_result, failure_result
from vellum.core.checks.errors import VellumError
from vellum.core.storage.interruption import Finished, finishing_first


def run_command(argv: Sequence[str], folder: Path, face: Face) -> Result:
    """Runs `vellum ARGV` as if in `folder`. It prints nothing; any failure is in the result."""
    try:
        args = parse(argv)
    except HelpWanted as text:
        return Result(True, [Line(str(text))])
    except Exception as error:
        return failure_result(error)
    return run_parsed(args, folder, face)


def run_parsed(args: SimpleNamespace, folder: Path, face: Face) -> Result:
    """Runs a command whose arguments are already parsed. Any failure is in the result."""
    finished: list[Finished] = []
    try:
        if args.command is None:
            [args.command] = commands(["status"])
        call = Call(args, working_folder(args, folder), face, completion_script)
        result = _run(call, finished)
    except (KeyboardInterrupt, EOFError):
        result = cancelled_result()
    except Exception as error:
        result = failure_result(error)
    return interrupted.with_account(result, finished)


def _run(call: Call, finished: list[Finished]) -> Result:
    """Runs the command. Interrupted changes that are finished first are added to `finished`."""
    run = call.args.command.run
    if not interrupted.writes(call):
        return interrupted.with_warning(run(call), call)
    with finishing_first(interrupted.half_changed(call), finished), undoable.recorded(call):
        result: Result = run(call)
    return result


def working_folder(args: SimpleNamespace, start: Path) -> Path:
    """The folder that `-C` names from `start`, or without that option `start` itself."""
    if args.directory is None:
        return start
    folder: Path = start / os.path.expanduser(args.directory)
    try:
        # The dot makes this fail as a change of folder would: for a file, or without permission.
        os.stat(os.path.join(folder, ".") if args.directory else "")
    except OSError as error:
        cause = f"Cannot go to {args.directory} ({error.strerror})."
        raise VellumError(cause, "Check `-C`.") from None
    return folder
