"""A program in a terminal of its own, watched for what it draws."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path

_ROWS, _COLUMNS = 40, 120
_PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, command: Sequence[str], cwd: Path) -> None:
        self._screen, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", _ROWS, _COLUMNS, 0, 0))
        size = {"TERM": "xterm-256color", "LINES": str(_ROWS), "COLUMNS": str(_COLUMNS)}
        self._process = subprocess.Popen(
            command, cwd=cwd, stdin=device, stdout=device, stderr=device, env=os.environ | size
        )
        os.close(device)

    def wait_for(self, *texts: str) -> None:
        drawn, deadline = b"", time.monotonic() + _PATIENCE_SECONDS
        while not all(text.encode() in drawn for text in texts):
            if not select.select([self._screen], [], [], max(deadline - time.monotonic(), 0))[0]:
                self.close()
                raise SystemExit(f"{self._process.args} never drew {texts}")
            drawn += os.read(self._screen, 1 << 16)

    def wait_until_still(self, seconds: float) -> None:
        while select.select([self._screen], [], [], seconds)[0]:
            os.read(self._screen, 1 << 16)

    def close(self) -> float:
        """Ends the program, and gives its peak memory in megabytes."""
        os.kill(self._process.pid, signal.SIGKILL)
        _, status, usage = os.wait4(self._process.pid, 0)
        self._process.returncode = os.waitstatus_to_exitcode(status)
        os.close(self._screen)
        return usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
