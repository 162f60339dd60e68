"""The command line's entry: runs a command for a terminal or a pipe, and prints the result."""

import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import NoReturn

from vellum.cli.output import OutputFormat, emit
from vellum.cli.parser import HelpWanted, is_personal, parse
from vellum.cli.running import run_parsed, working_folder
from vellum.cli.terminal_face import TerminalFace
from vellum.commands.result import Result, cancelled_result, failure_result

OpenApp = Callable[[], None]


def run(open_app: OpenApp) -> NoReturn:
    """Runs the command that the process's arguments name, and exits with its code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):  # Unwind as for Ctrl-C, so that a reader's process ends.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.exit(main(sys.argv[1:], open_app))


def main(argv: Sequence[str], open_app: OpenApp | None = None) -> int:
    """Runs `vellum ARGV`, prints the result and returns the exit code.

    `open_app` is what a bare `vellum` does in a terminal.
    """
    output_format = _format_asked_for(argv)
    names_files = False
    try:
        args = parse(argv)
        names_files = _names_files(args)
        output_format = args.format
        result = _run(args, open_app)
    except HelpWanted as text:
        with suppress(OSError):  # Whoever reads the pipe may have seen enough.
            print(text)
        sys.exit(0)
    except (KeyboardInterrupt, EOFError):
        result = cancelled_result()
    except Exception as error:
        result = failure_result(error)
    return emit(result, output_format, names_files)


def _names_files(args: SimpleNamespace) -> bool:
    """Whether the command was given files or folders by their paths."""
    values = (value if isinstance(value, list) else [value] for value in vars(args).values())
    return any(isinstance(each, Path) for value in values for each in value)


def _run(args: SimpleNamespace, open_app: OpenApp | None) -> Result:
    if args.directory is not None:
        # This process is the command's own. From there, messages show paths as they were typed.
        os.chdir(working_folder(args, Path()))
        args.directory = None
    if args.command and args.command.name == "hook":
        from vellum.agents.entry import serve

        sys.exit(serve(is_personal, args.host))
    with TerminalFace() as face:
        if args.command is None and open_app and face.can_ask and args.format == "text":
            open_app()
            return Result(True, ())
        return run_parsed(args, Path(), face)


def _format_asked_for(argv: Sequence[str]) -> OutputFormat:
    """Finds the output format without parsing, so that even a usage error can be given as JSON."""
    typed = " ".join(argv).replace("--format=", "--format ").replace("--json", "--format json")
    if "--format jsonl" in typed:
        return "jsonl"
    if "--format json" in typed:
        return "json"
    if "--format github" in typed:
        return "github"
    return "text"
