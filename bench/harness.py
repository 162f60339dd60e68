"""Runs commands in turn with their baseline, and reports medians."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

VELLUM = str(Path(sys.executable).with_name("vellum"))
_RSS_TO_MEGABYTES = 1024**2 if sys.platform == "darwin" else 1024
_SMALL_PARENT = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    report.write(str(usage.ru_maxrss))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Job(NamedTuple):
    command: Sequence[str]
    cwd: Path | None = None
    before: Callable[[], object] | None = None
    """Run, untimed, before each measurement: an edit to a chapter, say."""
    stdin: bytes = b""
    exit_code: int = 0


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    job: str
    ratio: float
    baseline: str
    target: float | None
    cost: Cost
    memory_target: float | None = None

    @property
    def met(self) -> bool:
        fast = self.target is None or self.ratio <= self.target
        return fast and (self.memory_target is None or self.cost.megabytes <= self.memory_target)


BARE = Job([sys.executable, "-c", "pass"])


def run_once(job: Job) -> Cost:
    if job.before:
        job.before()
    quiet = subprocess.DEVNULL
    started = time.perf_counter()
    process = subprocess.Popen(
        job.command, cwd=job.cwd, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
    )
    assert process.stdin
    with process.stdin:
        process.stdin.write(job.stdin)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != job.exit_code:
        raise SystemExit(f"{' '.join(job.command)} exited {process.returncode} in {job.cwd}")
    return Cost(seconds, usage.ru_maxrss / _RSS_TO_MEGABYTES)


def _peak_megabytes(job: Job) -> float:
    """A child's peak starts at its parent's size, so a small parent runs it."""
    with tempfile.NamedTemporaryFile("r") as report:
        parent = [sys.executable, "-S", "-c", _SMALL_PARENT, report.name]
        run_once(job._replace(command=[*parent, *job.command]))
        return int(report.read()) / _RSS_TO_MEGABYTES


def interleaved(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median time of each job, after one round that takes its memory and warms the caches."""
    peaks = [_peak_megabytes(job) for job in jobs]
    rounds = [[run_once(job).seconds for job in jobs] for _ in range(runs)]
    return list(map(Cost, map(statistics.median, zip(*rounds, strict=True)), peaks))


def against_bare(name: str, job: Job, target: float, runs: int, memory: float | None = None) -> Row:
    bare, cost = interleaved([BARE, job], runs)
    return Row(name, cost.seconds / bare.seconds, "bare", target, cost, memory)
