"""Spares the person the host's own question about an act that is plainly vellum's routine.

Nothing here is a gate. What it cannot vouch for is left to the host, which asks as it always does.
"""

import os
import shlex
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import AboutToRead, AboutToRun, Event
from vellum.agents.project import Projects
from vellum.core.patterns import regex
from vellum.core.storage.files import really_inside
from vellum.desks.registry import find_root

# Words in which no shell expands anything. zsh makes a program's path of a leading `=`.
_WORD = r"""(?!=)(?:[\w@%+=:,./-]|'[^'\x00-\x1f]*'|"[^"$`\\!\x00-\x1f]*")++"""
_CALL = rf" *(vellum(?: ++(?!2>){_WORD})*+)(?: +2>&1)? *"
_NEXT_CALL = regex(rf"{_CALL}(?:&&|\|\||;|\Z)")

_LEFT_TO_THE_HOST = (
    # These start another program: a reader, or a team's own checks.
    {"run"},
    {"team", "gate"},
    # These can start a project inside this one, whose files this one's gates would then not see.
    {"init"},
    {"import"},
)


def allowing_command(event: AboutToRun, decision: Decision) -> Decision:
    """Turns a pass into leave, if the line is nothing but vellum commands that stay in the project.

    One that is the person's to run has not passed.
    """
    root = _project_to_allow_in(event, decision)
    if root is None or event.powershell or not _is_within(root, event.cwd):
        return decision
    calls = calls_in(event.command)
    if calls and all(_is_routine(words, event, root) for words in calls):
        return Decision(Verdict.ALLOW, notices=decision.notices)
    return decision


def allowing_packet(event: Event, decision: Decision) -> Decision:
    """Turns a pass into leave for a subagent's packet, which may lie above the agent's folder."""
    from vellum.review import packets

    root = _project_to_allow_in(event, decision)
    if root is None or not isinstance(event, AboutToRead) or event.searches or not event.paths:
        return decision
    folder = root.resolve() / packets.FOLDER
    if all(Path(os.path.realpath(path)).parent == folder for path in event.paths):
        return Decision(Verdict.ALLOW, notices=decision.notices)
    return decision


def calls_in(line: str) -> list[list[str]]:
    """The arguments of each vellum command in a line. Empty if it holds anything else at all."""
    line = line.strip(" \n")
    calls = []
    position = 0
    while position < len(line):
        call = _NEXT_CALL.match(line, position)
        if call is None:
            return []
        calls.append(shlex.split(call[1])[1:])
        position = call.end()
    return calls


def _project_to_allow_in(event: Event, decision: Decision) -> Path | None:
    """The project in which the agent was started, unless no leave is to be given."""
    if decision.verdict is not Verdict.PASS or not event.origin.takes_leave:
        return None
    root = find_root(event.origin.folders[-1])
    return None if root is None else Path(root)


def _is_routine(words: list[str], event: AboutToRun, root: Path) -> bool:
    if any(kind.issubset(words) for kind in _LEFT_TO_THE_HOST):
        return False
    folder = event.cwd
    if words[:1] == ["-C"] and len(words) > 1:
        folder = _full(folder, words[1])
        words = words[2:]
    if not _is_within(root, folder) or any(word.startswith("-C") for word in words):
        return False
    # Any word may be a path, so each is taken for one.
    words = list(_with_values_apart(words))
    if not all(_is_within(root, _full(folder, word)) for word in words):
        return False
    outputs = (_full(folder, word) for option, word in pairwise(words) if option == "--out")
    return all(_is_free(output, event, root) for output in outputs)


def _with_values_apart(words: list[str]) -> Iterator[str]:
    for word in words:
        yield from word.split("=", 1) if word.startswith("--") else (word,)


def _full(folder: str, word: str) -> str:
    return os.path.join(folder, os.path.expanduser(word))


def _is_within(root: Path, path: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(root.resolve())


def _is_free(output: str, event: Event, root: Path) -> bool:
    """Whether an output replaces nothing, and lies clear of the gates and of programs' settings."""
    parts = (really_inside(root, output) or "").split("/")
    if os.path.lexists(output) or any(part.startswith(".") for part in parts):
        return False
    return not Projects(event).guarded(output)
