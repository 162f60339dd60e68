"""`vellum hook`: when it has nothing to do, around a chapter write, and around a command."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, against_bare, run_once


def _hook(root: Path, name: str, tool: str, **given: str) -> Job:
    event = {"hook_event_name": name, "cwd": str(root), "tool_name": tool, "tool_input": given}
    return Job([VELLUM, "hook"], root, stdin=json.dumps(event).encode())


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    novel = books.novel(scratch / "hooked")
    edit, path = books.editor(novel), str(novel / "manuscript/chapters/chapter-03.md")
    idle = _hook(novel, "PreToolUse", "Read", file_path=path)
    before, after = (
        _hook(novel, name, "Edit", file_path=path, old_string="\nEdit", new_string="\nAn edit")
        for name in ("PreToolUse", "PostToolUse")
    )
    entry = str(novel / "kb/characters/character-new.md")
    unguarded = _hook(novel, "PreToolUse", "Write", file_path=entry, content="A new entry.")
    command = _hook(novel, "PreToolUse", "Bash", command=f"grep -c the {path} | sort")

    def write() -> None:
        run_once(before)
        edit()

    yield against_bare("`hook`, none of its business", idle, 3, runs)
    yield against_bare("`hook` before a write of an unguarded file, novel", unguarded, 3, runs)
    yield against_bare(
        "`hook` before a chapter write, novel", before._replace(before=edit), 9, runs
    )
    yield against_bare(
        "`hook` after a chapter write, novel", after._replace(before=write), 18, runs
    )
    yield against_bare(
        "`hook` before a shell command, novel", command._replace(before=edit), 9, runs
    )
