"""The baseline: what stood at each declared path when the plan was sealed."""

import hashlib
import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from vellum.core.text.decoding import digest

Entry = Mapping[str, str | None]
Baseline = Mapping[str, Entry]

ABSENT, FILE, SYMLINK, INVALID = "ABSENT", "FILE", "SYMLINK", "INVALID"
_TYPES = {ABSENT: "absent", FILE: "regular", SYMLINK: "symlink"}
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
    if re.match(r"/|~/|[A-Za-z]:", path):
        return "is not relative to the project"
    if "\\" in path:
        return "has a backslash"
    if {"", ".", ".."} & set(path.split("/")):
        return "has an empty, `.` or `..` part"
    if path != path.strip() or any(unicodedata.category(char) == "Cc" for char in path):
        return "has a control character, or a space at one end"
    return "" if unicodedata.is_normalized("NFC", path) else "is not in Unicode's NFC form"


def survey(root: Path, paths: Iterable[str]) -> Baseline:
    return {path: _entry(root.resolve(), path) for path in paths}


def _entry(root: Path, path: str) -> Entry:
    try:
        state, kind, sha256 = _look(root, path)
    except FileNotFoundError:
        state, kind, sha256 = ABSENT, _TYPES[ABSENT], None
    except OSError:
        state, kind, sha256 = INVALID, "unreadable", None
    return {"state": state, "type": kind, "sha256": sha256}


def _look(root: Path, path: str) -> tuple[str, str, str | None]:
    *parents, name = path.split("/")
    folder = root
    for parent in parents:
        folder /= parent
        mode = folder.lstat().st_mode
        if not stat.S_ISDIR(mode):
            return INVALID, "linked-parent" if stat.S_ISLNK(mode) else "file-parent", None
    full = folder / name
    mode = full.lstat().st_mode
    if not Path(os.path.realpath(full)).is_relative_to(root):
        return INVALID, "outside", None
    if stat.S_ISLNK(mode):
        return SYMLINK, _TYPES[SYMLINK], digest(os.fsencode(os.readlink(full)))
    if not stat.S_ISREG(mode):
        return INVALID, "directory" if stat.S_ISDIR(mode) else "special", None
    with full.open("rb") as stream:
        return FILE, _TYPES[FILE], hashlib.file_digest(stream, "sha256").hexdigest()


def why_invalid(entry: Entry) -> str:
    state, kind, sha256 = entry.get("state"), entry.get("type"), entry.get("sha256")
    has_its_hash = sha256 is None if state == ABSENT else re.fullmatch("[0-9a-f]{64}", sha256 or "")
    if state in _TYPES and _TYPES[state] == kind and has_its_hash:
        return ""
    return _WHY_INVALID.get(kind or "", "has a bad entry in the baseline")


def canonical(baseline: Baseline) -> str:
    return json.dumps(baseline, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
