"""Reads what a person pipes or pastes in place of a file."""

import sys

from vellum.commands.command import Call
from vellum.commands.result import Line
from vellum.core import limits
from vellum.core.checks.errors import LimitError

STANDARD_INPUT = "standard input"


def piped(call: Call) -> bytes:
    if call.can_ask:
        call.face.show([Line("Paste the message, then press Ctrl-D (Windows: Ctrl-Z, Enter).")])
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        cause = f"It is past the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB."
        raise LimitError(cause, "Check that it is the right file.", file=STANDARD_INPUT)
    return data
