"""Runs commands in turn with their baseline, and reports medians."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

VELLUM = str(Path(sys.executable).with_name("vellum"))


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
    return Cost(seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def interleaved(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median cost of each job, after one round to warm the caches."""
    rounds = [[run_once(job) for job in jobs] for _ in range(runs + 1)][1:]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]


def against_bare(name: str, job: Job, target: float, runs: int, memory: float | None = None) -> Row:
    bare, cost = interleaved([BARE, job], runs)
    return Row(name, cost.seconds / bare.seconds, "bare", target, cost, memory)
