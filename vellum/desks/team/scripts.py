"""Holds the scripts that a design's commands name to the text that the person approved."""

import json
import os
import posixpath
from contextlib import suppress
from pathlib import Path

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage.files import Files, is_under
from vellum.core.text.decoding import decode_roughly, digest
from vellum.desks.team import commands
from vellum.desks.team.design import TeamDesign
from vellum.desks.team.named_scripts import PACKAGE, named_scripts
from vellum.desks.team.record import TeamHistory

TITLE = "Its scripts are as you approved them"
_UNREADABLE = "unreadable"


def hash_of(files: Files, path: str) -> str:
    """Returns a script's hash, whatever its line ends.

    It is empty if there is no such file, or if that is a built program.
    """
    if not os.path.isfile(files.root / path):
        return ""
    try:
        text = decode_roughly(files.data(path))
    except UnreadableError:
        return _UNREADABLE
    # As the shell tells them apart: a script may carry any bytes after its first line.
    if "\0" in text.partition("\n")[0]:
        return ""
    if posixpath.basename(path) == PACKAGE:  # A new dependency or version changes no gate.
        with suppress(ValueError, AttributeError, RecursionError):
            text = json.dumps(json.loads(text).get("scripts"), sort_keys=True)
    return digest(text)


def _hashes(files: Files, command: str) -> dict[str, str]:
    hashes = {path: hash_of(files, path) for path in named_scripts(command, files.root)}
    return {path: script_hash for path, script_hash in hashes.items() if script_hash}


def of_design(files: Files, design: TeamDesign) -> dict[str, dict[str, str]]:
    """Returns the scripts' hashes by path, for each gate or acceptance that names scripts."""
    typed = (*design.gates.values(), *(gap.acceptance for gap in design.gaps))
    runnable = (str(each) for each in typed if commands.is_runnable(each, design.tools))
    named = {command: _hashes(files, command) for command in runnable}
    return {command: hashes for command, hashes in named.items() if hashes}


def changed(root: Path, history: TeamHistory, command: str, exempt: str) -> dict[str, str]:
    """Says how each of a command's scripts differs from what was approved, by path.

    Those in the folder `exempt` are left out.
    """
    now = _hashes(Files(root), command)  # Afresh: an earlier gate may have written it.
    approved = history.approved_scripts(command)
    promoted = history.promoted_scripts
    changes = {}
    for path in sorted(now.keys() | approved.keys()):
        if exempt and is_under(path, exempt):
            continue
        if path not in now:
            changes[path] = "has gone since the approval"
        elif path not in approved and path not in promoted:
            changes[path] = "the approval does not cover"
        elif now[path] not in (approved.get(path), promoted.get(path)):
            changes[path] = "has changed since the approval"
    return changes
