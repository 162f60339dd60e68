"""Runs the real command under a cap on memory and on processor time."""

import subprocess
from contextlib import suppress

import pytest

resource = pytest.importorskip("resource")

MOST_MEMORY = 400 * 1024 * 1024
MOST_SECONDS = 8


def _caps():
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        with suppress(ValueError):  # macOS does not let it be lowered.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def capped(book, line, given=b""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = book.spawn(line, preexec_fn=_caps, **pipes)
    said = b"".join(process.communicate(given)).decode()
    return process.returncode, said
