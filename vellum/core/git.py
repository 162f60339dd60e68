"""Asking git, which a project need not have."""

import subprocess
from pathlib import Path


def git(root: Path, *arguments: str) -> bytes | None:
    """What it printed. None without git, outside a repository, or if it failed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True)
    except (FileNotFoundError, NotADirectoryError):  # No git, or no such folder.
        return None
    return None if done.returncode else done.stdout
