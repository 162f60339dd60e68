"""Gathers what a command line would do to files, and which vellum commands it would run."""

import os

from vellum.agents.shell.effects import Effects, FileEffect, ShellContext, VellumCall
from vellum.agents.shell.programs import PROGRAMS
from vellum.core.shell.walk import Observer, walk
from vellum.core.shell.words import UNKNOWN
from vellum.core.shell.wrappers import program_name


class _Gatherer(Observer):
    def __init__(self, line: str) -> None:
        self._line = line
        self.effects = Effects()

    def assigns(self, name: str) -> None:
        self.effects.assigned.add(name)

    def writes(
        self, target: list[str], text: str | None, cwd: str, typed: str, *, appends: bool
    ) -> None:
        ShellContext(self.effects, cwd, typed).write(target, text, appends=appends)

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        name = program_name(words[0])
        if name == "vellum":
            self.effects.vellum_calls.append(VellumCall(words[1:], cwd))
        elif name in PROGRAMS:
            PROGRAMS[name](ShellContext(self.effects, cwd, typed), words[1:])

    def feeds(self, words: list[str], text: str | None, cwd: str) -> None:
        if program_name(words[0]) not in ("apply_patch", "applypatch"):
            return
        from vellum.agents.hosts.codex.patches.foresight import changes_of, unforeseen

        patch = words[1] if len(words) > 1 else text
        if patch is None or UNKNOWN in patch:  # It comes through a pipe, or has a part to expand.
            changes = unforeseen(self._line, cwd)
        else:
            changes = changes_of(patch, cwd)
        self.effects.files += (FileEffect(path, foresee=each) for path, each in changes.items())


def effects_of(line: str, cwd: str, *, powershell: bool = False) -> Effects:
    """Works out what a command line would write, without running it.

    Whatever this misses is caught by comparing the files afterwards.
    """
    gatherer = _Gatherer(line)
    walk(line, {**os.environ, "PWD": cwd}, gatherer, powershell=powershell)
    return gatherer.effects
