"""Runs a reader's command: no shell, an empty folder, a time limit, and no process left behind."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from vellum.core import limits, process, review
from vellum.core.change import changing
from vellum.core.errors import VellumError
from vellum.core.journal import Recorder
from vellum.core.process import Stop
from vellum.core.process import Supervision as Supervision
from vellum.core.settings import Reader
from vellum.core.wording import shortened


class ReaderError(VellumError):
    """The reader gave no verdict. `reply` is what it did say."""

    def __init__(self, cause: str, fix: str, reply: str = "") -> None:
        super().__init__(cause, fix)
        self.reply = reply


def run_review(
    root: Path,
    stream: str,
    sent: review.Dispatch,
    reader: Reader,
    prompt: str,
    read_receipt: Callable[[str], review.Receipt],
    supervision: Supervision,
) -> review.Receipt:
    """Run a dispatched reader, without the project's lock, and journal a failure.

    The desk journals the receipt, in one change with the files that it writes from it.
    """
    reply = ""
    try:
        reply = _run(reader, prompt, sent, supervision)
        return read_receipt(reply)
    except (VellumError, KeyboardInterrupt) as error:
        cause = error.cause if isinstance(error, VellumError) else "The read was cancelled."
        with changing(root) as change:
            said = error.reply if isinstance(error, ReaderError) else ""
            review.fail(Recorder(change, stream), sent, cause, said or reply)
        raise


def _run(reader: Reader, prompt: str, sent: review.Dispatch, supervision: Supervision) -> str:
    program = shutil.which(os.path.expanduser(reader.command[0]))
    if program is None:
        cause = f"The reader's program, {reader.command[0]}, was not found."
        raise ReaderError(cause, "Install it, or give its full path.")
    with tempfile.TemporaryDirectory(prefix="vellum-", ignore_cleanup_errors=True) as folder:
        variables = {"VELLUM_ROLE": sent.role, "OLDPWD": folder}
        words = [os.path.abspath(program), *reader.command[1:]]
        job = process.Job(sent.subject, words, Path(folder), reader.timeout, prompt, variables)
        try:
            ended = process.run(job, supervision)
        except OSError as error:
            cause = f"The reader's program, {reader.command[0]}, did not start ({error.strerror})."
            raise ReaderError(cause, "Check that it runs in your shell.") from None
    if ended.stopped is Stop.OUTPUT:
        limit = limits.REPLY_BYTES // limits.MEGABYTE
        cause = f"The reader's output passed the limit of {limit} MB, so it was stopped."
        raise ReaderError(cause, "Use a command that prints only the reply.")
    if ended.stopped is Stop.TIME:
        cause = f"The reader timed out after {reader.timeout:g} seconds and was stopped."
        raise ReaderError(cause, "Try again, or allow longer with `--timeout SECONDS`.")
    if ended.stopped:
        raise ReaderError("The read was cancelled.", "")
    if ended.code:
        last_words = shortened(ended.errors.strip().rpartition("\n")[2], 300)
        said = f" It said: “{last_words}”" if last_words else ""
        raise ReaderError(
            f"The reader's command failed with exit code {ended.code}.{said}",
            "Try the command by itself. It runs in an empty folder, so give full paths.",
            ended.output,
        )
    return ended.output
