"""Holds the scripts that a design's commands name to the text that the person approved."""

import json
import os
import posixpath
from contextlib import suppress
from typing import TYPE_CHECKING

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.formats.field_reader import Said
from vellum.core.storage.files import Files, is_under
from vellum.core.text.decoding import decode_roughly, digest
from vellum.desks.team import commands
from vellum.desks.team.named_scripts import PACKAGE, named_scripts
from vellum.desks.team.rules import release

if TYPE_CHECKING:
    from vellum.desks.team.team import Team

TITLE = "Its scripts are as you approved them"
_UNREADABLE = "unreadable"


def hash_of(files: Files, path: str) -> str:
    """A script's hash, whatever its line ends. Empty if there is none, or it is a built program."""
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


def of_design(team: "Team") -> dict[str, dict[str, str]]:
    """For each gate's and acceptance's command that names scripts, their hashes by path."""
    design = team.design
    typed = (*design.gates.values(), *(gap.acceptance for gap in design.gaps))
    runnable = (str(each) for each in typed if commands.is_runnable(each, design.tools))
    named = {command: _hashes(team.files, command) for command in runnable}
    return {command: hashes for command, hashes in named.items() if hashes}


def unapproved(team: "Team", name: Said, command: str, exempt: str = "") -> list[Finding]:
    """A finding for each of its scripts that is not as approved, outside the folder `exempt`."""
    now = _hashes(Files(team.files.root), command)  # Afresh: an earlier gate may have written it.
    approved = team.history.approved_scripts(command)
    promoted = team.history.promoted_scripts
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
    return release.script(name, changes, team.command)


def of_gates_unapproved(team: "Team") -> list[Finding]:
    """The same for all the gates of a design, if that is approved."""
    findings: list[Finding] = []
    if team.approval:
        for name, command in team.design.gates.items():
            if commands.is_runnable(command, team.design.tools):
                findings += unapproved(team, name, command)
    return findings
