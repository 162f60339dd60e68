"""Runs a reader's command: no shell, an empty folder, a time limit, and no process left behind."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple

from vellum.core import limits, review
from vellum.core.change import changing
from vellum.core.decoding import with_lf
from vellum.core.errors import VellumError
from vellum.core.journal import Recorder
from vellum.core.settings import Reader
from vellum.core.wording import shortened

_POLL_SECONDS = 0.02


class ReaderError(VellumError):
    """The reader gave no verdict. `reply` is what it did say."""

    def __init__(self, cause: str, fix: str, reply: str = "") -> None:
        super().__init__(cause, fix)
        self.reply = reply


class Supervision(NamedTuple):
    """How a face follows a run and stops it."""

    progress: Callable[[str, float], None] | None = None
    """Called about once a second with the subject and the seconds gone."""
    cancel: Event | None = None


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
    # Files, not pipes: nothing can block, even if a grandchild keeps one open.
    with (
        tempfile.TemporaryDirectory(prefix="vellum-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile("a+b") as stdout,
        tempfile.TemporaryFile("a+b") as stderr,
    ):
        stdin.write(prompt.encode())
        stdin.seek(0)
        environment = {**os.environ, "VELLUM_ROLE": sent.role, "PWD": folder, "OLDPWD": folder}
        try:
            process = subprocess.Popen(
                [os.path.abspath(program), *reader.command[1:]],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            cause = f"The reader's program, {reader.command[0]}, did not start ({error.strerror})."
            raise ReaderError(cause, "Check that it runs in your shell.") from None
        try:
            _wait(process, reader, (stdout, stderr), sent.subject, supervision)
        finally:
            _end(process)
        reply = _written(stdout)
        if process.returncode:
            last_words = shortened(_written(stderr).strip().rpartition("\n")[2], 300)
            said = f" It said: “{last_words}”" if last_words else ""
            raise ReaderError(
                f"The reader's command failed with exit code {process.returncode}.{said}",
                "Try the command by itself. It runs in an empty folder, so give full paths.",
                reply,
            )
        return reply


def _wait(
    process: subprocess.Popen[bytes],
    reader: Reader,
    outputs: tuple[IO[bytes], ...],
    subject: str,
    supervision: Supervision,
) -> None:
    started, reported = time.monotonic(), -1
    while True:
        finished = process.poll() is not None
        if any(os.fstat(output.fileno()).st_size > limits.REPLY_BYTES for output in outputs):
            limit = limits.REPLY_BYTES // limits.MEGABYTE
            cause = f"The reader's output passed the limit of {limit} MB, so it was stopped."
            raise ReaderError(cause, "Use a command that prints only the reply.")
        if finished:
            return
        elapsed = time.monotonic() - started
        if elapsed > reader.timeout:
            cause = f"The reader timed out after {reader.timeout:g} seconds and was stopped."
            raise ReaderError(cause, "Try again, or allow longer with `--timeout SECONDS`.")
        if supervision.cancel and supervision.cancel.is_set():
            raise ReaderError("The read was cancelled.", "")
        if supervision.progress and int(elapsed) > reported:
            reported = int(elapsed)
            supervision.progress(subject, elapsed)
        time.sleep(_POLL_SECONDS)


def _end(process: subprocess.Popen[bytes]) -> None:
    """End the reader and everything that it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _written(output: IO[bytes]) -> str:
    output.seek(0)
    return with_lf(output.read(limits.REPLY_BYTES).decode("utf-8-sig", "replace"))
