"""The gated EPUB and DOCX of the epic, beside pandoc on the same text."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, interleaved

_MOST_RUNS = 5
"""Pandoc takes many seconds a run."""


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    pandoc = shutil.which("pandoc")
    if pandoc is None:
        raise SystemExit("The export rows need pandoc.")
    epic = books.epic(scratch / "epic")
    edit = books.editor(epic)

    def edit_and_carry() -> None:
        """An edit shuts the gate, so the author carries the verdict over it."""
        edit()
        carry = [VELLUM, "read", "carry", "beta", "--reason", "a typo"]
        subprocess.run(carry, cwd=epic, check=True, capture_output=True)

    for name, time, memory in (("epub", 1 / 10, 1 / 4), ("docx", 1 / 4, None)):
        ours = Job([VELLUM, "export", "build", f"--{name}"], epic, edit_and_carry)
        theirs = Job([pandoc, "export/manuscript.md", "-M", "title=Epic", "-o", f"p.{name}"], epic)
        cost, baseline = interleaved([ours, theirs], min(runs, _MOST_RUNS))
        limit = baseline.megabytes * memory if memory else None
        ratio = cost.seconds / baseline.seconds
        yield Row(f"gated {name.upper()}, epic", ratio, "pandoc", time, cost, limit)
