"""Programs that act on their standard input: `apply_patch`, and shells that wait to be typed at."""

import os
from contextlib import suppress
from typing import NamedTuple

from tree_sitter import Node

from vellum.agents.events import AboutToRun, Foresight
from vellum.agents.hosts.payload import full_path
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.shell.arguments import split
from vellum.core.shell.walk import SHELLS, Observer, walk
from vellum.core.shell.words import UNKNOWN
from vellum.core.shell.wrappers import program_name
from vellum.core.storage.files import read_bytes
from vellum.desks.guard import Objection

_PATCHERS = ("apply_patch", "applypatch")
# With no command, vellum opens its app, in which a key approves an outline.
_LISTENER = regex(rf"{'|'.join(SHELLS)}|fish|pwsh|python[\d.]*|node|perl|ruby|irb|vellum")


class Inputs(NamedTuple):
    """What a command line's programs would do with their input."""

    changes: list[tuple[str, Foresight]]
    """The full path of each file that is patched, and how to foresee it."""
    unseen: list[Objection]
    """An objection for each program whose input the hooks will never see."""


def inputs_of(event: AboutToRun) -> Inputs:
    """Follows the input of each program in a command line, without running it."""
    follower = _Follower(event)
    if event.takes_typing or any(name in event.command for name in _PATCHERS):
        walk(event.command, {**os.environ, "PWD": event.cwd}, follower, powershell=event.powershell)
    return follower.found


class _Follower(Observer):
    def __init__(self, event: AboutToRun) -> None:
        self.found = Inputs([], [])
        self._event = event
        self._text: str | None = None
        self._files: list[str] = []
        self._is_piped = False

    def starts(self, command: Node, inputs: list[str]) -> None:
        self._files = inputs
        self._is_piped = _follows_a_pipe(command)

    def is_given(self, text: str | None) -> None:
        self._text = text

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        name = program_name(words[0])
        if name in _PATCHERS:
            self._patches(words[1] if words[1:] else self._input(cwd), cwd)
        elif self._event.takes_typing and self._waits(name, words[1:]):
            issue = f"`{name}` would wait for input, and the hooks never see what is typed there."
            self.found.unseen.append(Objection(issue, "Run each command by itself."))

    def _waits(self, name: str, arguments: list[str]) -> bool:
        """Whether this is a program that takes its orders from the keyboard, and may write."""
        is_fed = self._text is not None or self._files or self._is_piped
        if is_fed or not _LISTENER.fullmatch(name):
            return False
        found = split(arguments, ("-o", "-C", "--rcfile", "--init-file"))
        if found.has("--version", "-V", "--help", "-h", "--json") or arguments == ["-v"]:
            return False
        if name in SHELLS and found.has("-s"):  # What follows is for the commands that it reads.
            return True
        return found.operands in ([], ["-"])

    def _input(self, cwd: str) -> str | None:
        if self._files:
            path = full_path(cwd, self._files[-1])
            with suppress(VellumError):
                return (read_bytes(path, path) or b"").decode(errors="replace")
        return self._text

    def _patches(self, patch: str | None, cwd: str) -> None:
        from vellum.agents.hosts.codex.patches.foresight import changes_of

        is_known = patch is not None and UNKNOWN not in patch + cwd
        changes = changes_of(patch or "", cwd) if is_known else {}
        self.found.changes.extend(changes.items())
        if not changes:
            issue = "There is no telling what this `apply_patch` would write."
            fix = "Use the apply_patch tool, or give it the patch in a quoted here-document."
            self.found.unseen.append(Objection(issue, fix))


def _follows_a_pipe(command: Node) -> bool:
    node: Node | None = command
    while node:
        if node.prev_sibling and node.prev_sibling.type in ("|", "|&"):
            return True
        node = node.parent
    return False
