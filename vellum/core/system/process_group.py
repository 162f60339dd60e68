"""Starts a program so that it, and whatever it starts in turn, can be ended together."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 0x4
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = HANDLE

    @contextmanager
    def started(words: Sequence[str] | str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Starts a program in a job object, and ends the whole job after the block.

        It stays suspended until it is in the job, so that no child of it is outside.
        """
        process = subprocess.Popen(words, creationflags=_CREATE_SUSPENDED, **options)
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        try:
            handle = HANDLE(process._handle)  # type: ignore[attr-defined]
            _kernel.AssignProcessToJobObject(job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process
        finally:
            _kernel.TerminateJobObject(job, 1)
            _kernel.CloseHandle(job)
            process.kill()  # In case the system refused the job.
            process.wait()

else:
    import os
    import signal
    from contextlib import suppress

    @contextmanager
    def started(words: Sequence[str] | str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Starts a program in a process group, and ends the whole group after the block."""
        process = subprocess.Popen(words, start_new_session=True, **options)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
