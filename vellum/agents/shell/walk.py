"""Gathers what a command line would do to files, and which vellum commands it would run."""

import os

from vellum.agents.shell.effects import Effects, ShellContext, VellumCall
from vellum.agents.shell.programs import PROGRAMS
from vellum.core.patterns import regex
from vellum.core.shell.walk import Observer, walk
from vellum.core.shell.wrappers import program_name

# An interpreter, or a shell that is given a file: the name and the first argument.
_RUNS_SCRIPT = regex(
    r"(?s)(?:python[\d.]*|py|node|npm|npx|make)(?: .*)?|(?:\w*sh|source|\.) [^-].*"
)


class _Gatherer(Observer):
    def __init__(self) -> None:
        self.effects = Effects()

    def assigns(self, name: str) -> None:
        self.effects.assigned.add(name)

    def writes(
        self, target: list[str], text: str | None, cwd: str, typed: str, *, appends: bool
    ) -> None:
        ShellContext(self.effects, cwd, typed).write(target, text, appends=appends)

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        name = program_name(words[0])
        self.effects.programs.add(name)
        if name == "vellum":
            self.effects.vellum_calls.append(VellumCall(words[1:], cwd))
        elif name in PROGRAMS:
            PROGRAMS[name](ShellContext(self.effects, cwd, typed), words[1:])
        elif "/" in words[0] or _RUNS_SCRIPT.fullmatch(" ".join((name, *words[1:2]))):
            self.effects.runs_script = True


def effects_of(line: str, cwd: str, *, powershell: bool = False) -> Effects:
    """Works out what a command line would write, without running it.

    Whatever this misses is caught by comparing the files afterwards.
    """
    gatherer = _Gatherer()
    walk(line, {**os.environ, "PWD": cwd}, gatherer, powershell=powershell)
    return gatherer.effects
