"""The entry point: one place where errors become messages and results become exit codes."""

import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import NoReturn

from vellum.cli.output import emit
from vellum.cli.parser import parse
from vellum.commands import interrupted
from vellum.commands.command import Call
from vellum.commands.result import EXIT_ERROR, Line, Result, gate_result
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.storage.interruption import Finished, finishing_first

_INTERRUPTED = 130


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):  # Unwind as for Ctrl-C, so that a reader's process ends.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.exit(main(sys.argv[1:]))


def main(argv: Sequence[str]) -> int:
    output_format = _format_asked_for(argv)
    finished: list[Finished] = []
    try:
        args = parse(argv)
        output_format = args.format
        result = _dispatch(args, finished)
    except RefusedError as refusal:
        result = gate_result(refusal.gate, str(refusal))._replace(ok=False)
    except VellumError as error:
        result = _failure(error)
    except OSError as error:
        cause = f"The system refused: {error.strerror or error}."
        result = _failure(
            VellumError(
                cause, "Check the path and your permissions.", file=str(error.filename or "")
            )
        )
    except (KeyboardInterrupt, EOFError):
        emit(interrupted.with_account(_failure(VellumError("Cancelled.")), finished), output_format)
        return _INTERRUPTED
    except Exception as bug:
        from vellum.core.system.crash import crash_error

        result = _failure(crash_error(bug))
    return emit(interrupted.with_account(result, finished), output_format)


def _dispatch(args: Namespace, finished: list[Finished]) -> Result:
    if args.directory is not None:
        try:
            os.chdir(os.path.expanduser(args.directory))
        except OSError as error:
            raise VellumError(
                f"Cannot go to {args.directory} ({error.strerror}).", "Check `-C`."
            ) from None
    call = Call(args)
    if args.command and interrupted.writes(args, can_ask=call.can_ask):
        with finishing_first(interrupted.half_changed(args), finished):
            result: Result = args.command.run(call)
        return result
    if args.command:
        return interrupted.with_warning(args.command.run(call), args)
    if call.can_ask:
        from vellum.tui.app import run_app

        run_app()
        return Result(True, ())
    from vellum.commands.status import status

    return interrupted.with_warning(status.run(call), args)


def _format_asked_for(argv: Sequence[str]) -> str:
    """So that even a usage error comes back as JSON to a caller that wants JSON."""
    typed = " ".join(argv).replace("--format=", "--format ").replace("--json", "--format json")
    return next((name for name in ("jsonl", "json") if f"--format {name}" in typed), "text")


def _failure(error: VellumError) -> Result:
    complaint = [Line(f"vellum: {error}", "bad")]
    return Result(False, (), [error.as_finding()], {"error": str(error)}, complaint, EXIT_ERROR)
