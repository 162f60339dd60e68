"""Runs a reader's command: no shell, an empty folder, a time limit, and no process left behind."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.settings import Reader
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.core.system import process
from vellum.core.system.process import Stop
from vellum.core.system.process import Supervision as Supervision
from vellum.core.wording import shortened
from vellum.review import recording, secrecy

_CANCELLED = "The read was cancelled."
_NO_ANSWER = "The reader's reply gives no verdict or report that can be used."


def run_review(
    root: Path,
    stream: str,
    sent: recording.Dispatch,
    reader: Reader,
    prompt: str,
    read_receipt: Callable[[str], recording.Receipt],
    supervision: Supervision,
) -> recording.Receipt:
    """Run a dispatched reader, without the project's lock, and journal a failure.

    The desk journals the receipt, in one change with the files that it writes from it.
    """
    reply = None
    try:
        reply = _run(reader, prompt, sent, supervision)
        return read_receipt(reply)
    except (VellumError, KeyboardInterrupt) as error:
        cause = error.cause if isinstance(error, VellumError) else _CANCELLED
        private = reply if reply and not secrecy.attempts_a_verdict(reply) else None
        whereabouts = ""
        if private:
            # Some programs print "Invalid key sk-..." and exit 0, and the cause may quote that.
            cause = _NO_ANSWER
            reply = None
            whereabouts = secrecy.keep_privately(private)
        with changing(root) as change:
            recording.fail(Recorder(change, stream), sent, cause, reply or "")
        if whereabouts and isinstance(error, VellumError):
            error.cause = f"{error.cause} {whereabouts}"
        raise


def _run(reader: Reader, prompt: str, sent: recording.Dispatch, supervision: Supervision) -> str:
    """Runs the reader's command and returns its output. Raises unless it ends well."""
    program = shutil.which(os.path.expanduser(reader.command[0]))
    if program is None:
        cause = f"The reader's program, {reader.command[0]}, was not found."
        raise VellumError(cause, "Install it, or give its full path.")
    with tempfile.TemporaryDirectory(prefix="vellum-", ignore_cleanup_errors=True) as folder:
        variables = {"VELLUM_ROLE": sent.role, "OLDPWD": folder}
        words = [os.path.abspath(program), *reader.command[1:]]
        job = process.Program(sent.subject, words, Path(folder), reader.timeout, prompt, variables)
        try:
            ended = process.run(job, supervision)
        except OSError as error:
            cause = f"The reader's program, {reader.command[0]}, did not start ({error.strerror})."
            raise VellumError(cause, "Check that it runs in your shell.") from None
    if ended.stopped is Stop.OUTPUT:
        limit = limits.REPLY_BYTES // limits.MEGABYTE
        cause = f"The reader's output passed the limit of {limit} MB, so it was stopped."
        raise VellumError(cause, "Use a command that prints only the reply.")
    if ended.stopped is Stop.TIME:
        cause = f"The reader timed out after {reader.timeout:g} seconds and was stopped."
        raise VellumError(cause, "Try again, or allow longer with `--timeout SECONDS`.")
    if ended.stopped:
        raise VellumError(_CANCELLED)
    if ended.code:
        complaint = ended.errors.strip() or ended.output.strip()
        last_words = shortened(complaint.rpartition("\n")[2], 300)
        said = secrecy.quote_output(last_words)
        raise VellumError(
            f"{secrecy.COMMAND_FAILED} with exit code {ended.code}.{said}",
            "Try the command by itself. It runs in an empty folder, so give full paths.",
        )
    return ended.output
