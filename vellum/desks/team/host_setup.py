"""The agent host's settings and hooks in a repository, which a team will run under."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from functools import cached_property
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Location
from vellum.core.formats.datafile import DataFile, Trail
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.jsonfile import load_object, member_lines
from vellum.core.patterns import regex
from vellum.core.storage.files import Files, inside
from vellum.core.storage.git import git
from vellum.core.text.decoding import decode_roughly

_FOLDER = ".claude"
_HOOKS = ".claude/hooks"
_PROJECT_DIR = regex(r"""["']?\$\{?CLAUDE_PROJECT_DIR\}?["']?/""")
_LARGEST_SCRIPT = 256 * 1024


class Hook(NamedTuple):
    """One of the repository's own hooks, as text to search."""

    event: str
    """Empty for a script in the hooks folder that no setting names."""
    lines: list[tuple[Location, str]]
    """Its command and the scripts that this calls, without comments."""

    def find(self, pattern: re.Pattern[str]) -> tuple[Location, str] | None:
        """Returns the place and the text of a pattern's first match."""
        for at, text in self.lines:
            if match := pattern.search(text):
                return at, match[0]
        return None


class HostSettings(NamedTuple):
    """One settings file, with the line of each value."""

    file: str
    values: dict[str, Any]
    lines: dict[Trail, int]

    def at(self, *trail: str | int) -> Location:
        return Location(self.file, self.lines.get(trail, 1))


class HostSetup:
    """A repository's host settings and hooks, with the files that could not be read."""

    def __init__(self, files: Files | None) -> None:
        """Reads them. `files` is None if the repository is not on this machine."""
        self._files = files
        self.settings: list[HostSettings] = []
        self.hooks: list[Hook] = []
        self.problems: list[UnreadableError] = []
        if files and (files.root / _FOLDER).is_dir():
            self._read_settings(files)
            self._read_hooks(files)

    def _read_settings(self, files: Files) -> None:
        for name in files.names(_FOLDER):
            if not fnmatch(name, "settings*.json"):
                continue
            path = f"{_FOLDER}/{name}"
            try:
                text = files.text(path)
                if text and text.content.strip():
                    values = load_object(files, path) or {}
                    self.settings.append(
                        HostSettings(path, values, dict(member_lines(text.content)))
                    )
            except UnreadableError as problem:
                self.problems.append(problem)

    def _read_hooks(self, files: Files) -> None:
        called: set[str] = set()
        commands = (command for file in self.settings for command in _commands(file))
        for event, at, command in commands:
            words = re.findall(r"""[^\s"';&|()]+""", _PROJECT_DIR.sub("", command))
            scripts = set(filter(None, (inside(files.root, word) for word in words)))
            called |= scripts
            lines = [line for path in sorted(scripts) for line in _script(files, path)]
            self.hooks.append(Hook(event, [(at, command), *lines]))
        if not (files.root / _HOOKS).is_dir():
            return
        for name in files.names(_HOOKS):
            if f"{_HOOKS}/{name}" not in called and not name.endswith(("/", ".md")):
                self.hooks.append(Hook("", _script(files, f"{_HOOKS}/{name}")))

    @cached_property
    def default_branch_in_use(self) -> str:
        """The branch that is checked out, if it is the repository's default one."""
        current = self._ref("HEAD")
        default = self._ref("refs/remotes/origin/HEAD").partition("/")[2]
        defaults = [default] if default else ["main", "master"]
        return current if current in defaults else ""

    def _ref(self, name: str) -> str:
        found = self._files and git(self._files.root, "symbolic-ref", "--short", "-q", name)
        return os.fsdecode(found or b"").strip()


def _commands(settings: HostSettings) -> Iterator[tuple[str, Location, str]]:
    """Yields each hook's event, place and command.

    What has the wrong form is passed over: the file is the host's to judge.
    """
    read = FieldReader(DataFile(settings.file, settings.values, lambda: settings.lines))
    for event, groups in read["hooks"].entries():
        for hook in (hook for group in groups.blocks() for hook in group["hooks"].blocks()):
            words = [word.value for word in (*hook["command"].items(), *hook["args"].items())]
            yield str(event), hook["command"].at, " ".join(map(str, words))


def _script(files: Files, path: str) -> list[tuple[Location, str]]:
    """Returns a script's lines that are not comments, or none if it is large or unreadable."""
    with suppress(VellumError, OSError):
        if (files.root / path).stat().st_size <= _LARGEST_SCRIPT:
            lines = enumerate(decode_roughly(files.data(path)).split("\n"), 1)
            return [(Location(path, n), s) for n, s in lines if not re.match(r"\s*(#|//)", s)]
    return []
