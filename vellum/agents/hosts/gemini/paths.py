"""Which file Gemini CLI's writing tools take a path to mean."""

import os
from collections import deque
from collections.abc import Iterator

from vellum.agents.hosts.payload import full_path

_MOST_FOLDERS = 5_000
"""It looks in 50 itself, but those that git ignores are not counted."""
_NEVER_SEARCHED = (".git", "node_modules")


def meant(cwd: str, typed: str) -> str:
    """The full path of a file that the agent named."""
    first = typed.replace("\\", "/").partition("/")[0]
    # A model may copy the `@` with which the person pointed to the file.
    if typed.startswith("@") and not os.path.lexists(full_path(cwd, first)):
        typed = typed[1:].lstrip("/\\")
    # It expands no `~`, and drops each `..` before it follows links.
    return os.path.normpath(_decoded(full_path(cwd, os.path.join(cwd, typed))))


def _decoded(path: str) -> str:
    """The path with its `%20` and the like decoded, unless any of them is malformed."""
    if "%" not in path:
        return path
    import re
    from urllib.parse import unquote

    if re.search(r"%(?![0-9A-Fa-f]{2})", path):
        return path
    try:
        return unquote(path, errors="strict").replace("\0", "")
    except UnicodeDecodeError:
        return path


def edited(cwd: str, typed: str) -> list[str]:
    """The files that an edit may land in.

    If a relative path leads nowhere, `replace` searches for a file whose path ends that way.
    """
    path = meant(cwd, typed)
    if os.path.isabs(typed) or os.path.exists(path):
        return [path]
    ending = typed.replace("\\", "/").removeprefix("@").lstrip("/")
    found = _files_named(cwd, ending.rpartition("/")[2])
    return sorted(each for each in found if each.replace("\\", "/").endswith(ending)) or [path]


def _files_named(top: str, name: str) -> Iterator[str]:
    """The files of this name in or under a folder, nearest first."""
    folders = deque([top])
    for _ in range(_MOST_FOLDERS):
        if not folders:
            return
        try:
            entries = list(os.scandir(folders.popleft()))
        except OSError:
            continue
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                if entry.name == name:
                    yield entry.path
            elif entry.name not in _NEVER_SEARCHED:
                folders.append(entry.path)
