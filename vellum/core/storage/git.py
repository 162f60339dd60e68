"""Asking git, which a project need not have."""

import os
import subprocess
from pathlib import Path


def _environment() -> dict[str, str]:
    """Our environment, without what would make git mistake a subfolder for the repository's top.

    git gives a hook a `GIT_DIR` that holds only at the top, where the hook starts. Its
    `GIT_INDEX_FILE` stays, since that is what `git commit -a` is about to commit.
    """
    environment = dict(os.environ)
    places = ("GIT_DIR", "GIT_WORK_TREE")
    if not all(os.path.isabs(environment.get(name, "")) for name in places):
        for name in places:
            environment.pop(name, None)
    return environment


def git(root: Path, *arguments: str) -> bytes | None:
    """Runs git and returns its output. None without git, outside a repository, or if it failed."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, env=_environment(), capture_output=True
        )
    except (FileNotFoundError, NotADirectoryError):  # No git, or no such folder.
        return None
    return None if done.returncode else done.stdout
