"""Keeps a real client from the network, and from the settings of whoever runs the tests.

`python -m tests.clients.isolation` prints why that cannot be done here, or nothing if it can.
"""

import ctypes
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

REPO = Path(__file__).parents[2]
DUMMY_KEY = "not-a-key"
_CLONE_NEWNET = 0x40000000


def offline(work):
    """Calls `work` in a new network namespace that has only loopback, and returns its result.

    A namespace belongs to a thread, and passes to the threads and processes that it starts. So the
    scripted model and the client share it, and the script can still be a function of the test.
    """

    def enter_and_work():
        if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True, capture_output=True)
        if not _is_offline():
            raise OSError("it has more than loopback")
        return work()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(enter_and_work).result()


def _is_offline():
    return [name for _, name in socket.if_nameindex()] == ["lo"]


@cache
def why_no_isolation():
    """What keeps this machine from isolating a client, or None if nothing does."""
    if sys.platform != "linux":
        return "a network namespace needs Linux"
    try:
        offline(lambda: None)
    except (OSError, subprocess.CalledProcessError) as error:
        return f"a network namespace cannot be made here ({error})"
    return None


class Sandbox:
    """A scratch home, and a PATH with this checkout's `vellum` and the system's programs."""

    def __init__(self, folder):
        self.home = folder / "home"
        self.bin = folder / "bin"
        self.temporary = folder / "tmp"
        for each in (self.home, self.bin, self.temporary):
            each.mkdir(parents=True)
        vellum = self.bin / "vellum"
        python = f"PYTHONPATH={shlex.quote(str(REPO))} exec {shlex.quote(sys.executable)}"
        vellum.write_text(f'#!/bin/sh\n{python} -m vellum "$@"\n')
        vellum.chmod(0o755)
        (self.bin / "python3").symlink_to(Path(sys.executable).resolve())
        if node := shutil.which("node"):
            (self.bin / "node").symlink_to(node)
        # A login shell sets PATH anew.
        (self.home / ".profile").write_text(f'PATH={shlex.quote(str(self.bin))}:"$PATH"\n')
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "TMPDIR": str(self.temporary),
            "PYTHONPATH": str(REPO),
            "VELLUM_CLAUDE_POLICY": str(self.home / "policy"),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "dumb",
        }

    def vellum(self, folder, line):
        """Runs `vellum LINE` as the author would: outside the client, with the same home."""
        command = [self.bin / "vellum", *shlex.split(line)]
        return self._run(command, folder, {}, timeout=120)

    def run_client(self, command, folder, variables, timeout=240):
        """Runs a client to its end, with nothing in its environment but ours and `variables`."""
        assert _is_offline(), "a client may be started only inside offline()"
        return self._run(command, folder, variables, timeout)

    def _run(self, command, folder, variables, timeout):
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**self.environment, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        with process:
            try:
                out, err = process.communicate(timeout=timeout)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        return subprocess.CompletedProcess(command, process.returncode, out, err)


if __name__ == "__main__":
    print(why_no_isolation() or "")
