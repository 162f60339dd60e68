"""Runs a program under limits of time and output, and leaves no process behind."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple

from vellum.core import limits
from vellum.core.system import process_group
from vellum.core.text.decoding import with_lf
from vellum.core.text.encodings import decode_lossily

_POLL_SECONDS = 0.02


class Supervision(NamedTuple):
    """How a face follows a run and stops it."""

    progress: Callable[[str, float], None] | None = None
    """Called about once a second with the subject and the seconds gone."""
    cancel: Event | None = None


class Program(NamedTuple):
    """A program to run, with its input and its limits. `subject` names it in progress reports."""

    subject: str
    words: Sequence[str] | str
    """A string is a whole Windows command line."""
    folder: Path
    timeout: float
    input: str = ""
    variables: Mapping[str, str] = {}
    most_bytes: int = limits.REPLY_BYTES


class Stop(Enum):
    """Why a program was ended early."""

    TIME = auto()
    OUTPUT = auto()
    CANCELLED = auto()


class Ended(NamedTuple):
    """A program's exit code, and what it printed."""

    code: int
    output: str
    errors: str
    stopped: Stop | None
    """Why it was not left to finish."""


def run(job: Program, supervision: Supervision) -> Ended:
    """Runs a program until it ends, passes a limit or is cancelled.

    Raises `OSError` if the program does not start.
    """
    # Files, not pipes: nothing can block, even if a grandchild keeps one open.
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile("a+b") as stdout,
        tempfile.TemporaryFile("a+b") as stderr,
    ):
        stdin.write(job.input.encode())
        stdin.seek(0)
        with process_group.started(
            job.words,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=job.folder,
            env={**os.environ, "PWD": str(job.folder), **job.variables},
        ) as process:
            stopped = _wait(process, job, (stdout, stderr), supervision)
        return Ended(process.returncode, _written(stdout, job), _written(stderr, job), stopped)


def _wait(
    process: subprocess.Popen[bytes],
    job: Program,
    outputs: tuple[IO[bytes], ...],
    supervision: Supervision,
) -> Stop | None:
    started = time.monotonic()
    reported = -1
    while True:
        finished = process.poll() is not None
        if any(os.fstat(output.fileno()).st_size > job.most_bytes for output in outputs):
            return Stop.OUTPUT
        if finished:
            return None
        elapsed = time.monotonic() - started
        if elapsed > job.timeout:
            return Stop.TIME
        if supervision.cancel and supervision.cancel.is_set():
            return Stop.CANCELLED
        if supervision.progress and int(elapsed) > reported:
            reported = int(elapsed)
            supervision.progress(job.subject, elapsed)
        time.sleep(_POLL_SECONDS)


def _written(output: IO[bytes], job: Program) -> str:
    output.seek(0)
    return with_lf(decode_lossily(output.read(job.most_bytes)))
