"""The baseline: what stood at each declared path when the plan was sealed."""

import hashlib
import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path

from vellum.core.patterns import regex
from vellum.core.text.decoding import digest

Entry = Mapping[str, str | None]
"""A path's `state`, `type` and `sha256`, as they are stored."""
Baseline = Mapping[str, Entry]


class PathState(StrEnum):
    """What is at a path. For an invalid one, the entry's `type` says why."""

    ABSENT = "ABSENT"
    FILE = "FILE"
    SYMLINK = "SYMLINK"
    INVALID = "INVALID"


# `/etc/hosts`, `~/notes.md` or `C:\notes.md`.
_ABSOLUTE = regex(r"/|~/|[A-Za-z]:")
_TYPES: dict[str, str] = {
    PathState.ABSENT: "absent",
    PathState.FILE: "regular",
    PathState.SYMLINK: "symlink",
}
_WHY_INVALID = {
    "directory": "is a directory",
    "special": "is not a regular file",
    "outside": "is a link that leads out of the project",
    "linked-parent": "lies behind a symbolic link",
    "file-parent": "lies under something that is not a directory",
    "unreadable": "cannot be read",
}


def misspelling(path: str) -> str:
    """What is wrong with a path as it is written, if anything."""
    if _ABSOLUTE.match(path):
        return "is not relative to the project"
    if "\\" in path:
        return "has a backslash"
    if any(part in ("", ".", "..") for part in path.split("/")):
        return "has an empty, `.` or `..` part"
    if path != path.strip() or any(unicodedata.category(char) == "Cc" for char in path):
        return "has a control character, or a space at one end"
    if not unicodedata.is_normalized("NFC", path):
        return "is not in Unicode's NFC form"
    return ""


def survey(root: Path, paths: Iterable[str]) -> Baseline:
    """Takes a baseline: what is at each of these paths now."""
    return {path: _entry(root.resolve(), path) for path in paths}


def _entry(root: Path, path: str) -> Entry:
    try:
        return _look(root, path)
    except FileNotFoundError:
        return _valid(PathState.ABSENT, None)
    except OSError:
        return _invalid("unreadable")


def _valid(state: PathState, sha256: str | None) -> Entry:
    return {"state": state, "type": _TYPES[state], "sha256": sha256}


def _invalid(why: str) -> Entry:
    return {"state": PathState.INVALID, "type": why, "sha256": None}


def _look(root: Path, path: str) -> Entry:
    """Inspects a path one folder at a time, so that no link on the way is followed."""
    *parents, name = path.split("/")
    folder = root
    for parent in parents:
        folder /= parent
        mode = folder.lstat().st_mode
        if not stat.S_ISDIR(mode):
            return _invalid("linked-parent" if stat.S_ISLNK(mode) else "file-parent")
    full = folder / name
    mode = full.lstat().st_mode
    if not Path(os.path.realpath(full)).is_relative_to(root):
        return _invalid("outside")
    if stat.S_ISLNK(mode):
        return _valid(PathState.SYMLINK, digest(os.fsencode(os.readlink(full))))
    if not stat.S_ISREG(mode):
        return _invalid("directory" if stat.S_ISDIR(mode) else "special")
    with full.open("rb") as stream:
        return _valid(PathState.FILE, hashlib.file_digest(stream, "sha256").hexdigest())


def why_invalid(entry: Entry) -> str:
    """Why a path cannot be declared, worded to follow its name. Empty if its entry is sound."""
    state = entry.get("state")
    kind = entry.get("type")
    sha256 = entry.get("sha256")
    if state == PathState.ABSENT:
        has_its_hash = sha256 is None
    else:
        has_its_hash = bool(re.fullmatch("[0-9a-f]{64}", sha256 or ""))
    if state in _TYPES and _TYPES[state] == kind and has_its_hash:
        return ""
    return _WHY_INVALID.get(kind or "", "has a bad entry in the baseline")


def canonical(baseline: Baseline) -> str:
    """The baseline as JSON in one fixed spelling, so that equal ones have the same hash."""
    return json.dumps(baseline, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
