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
from vellum.core.storage.files import Files, inside
from vellum.core.storage.git import git
from vellum.core.text.decoding import decode_roughly

_FOLDER, _HOOKS = ".claude", ".claude/hooks"
_PROJECT_DIR = re.compile(r"""["']?\$\{?CLAUDE_PROJECT_DIR\}?["']?/""")
_LARGEST_SCRIPT = 256 * 1024


class Hook(NamedTuple):
    event: str
    """Empty for a script in the hooks folder that no setting names."""
    lines: list[tuple[Location, str]]
    """Its command and the scripts that this calls, without comments."""

    def find(self, pattern: re.Pattern[str]) -> tuple[Location, str] | None:
        found = ((at, pattern.search(text)) for at, text in self.lines)
        return next(((at, match[0]) for at, match in found if match), None)


class HostSettings(NamedTuple):
    file: str
    values: dict[str, Any]
    lines: dict[Trail, int]

    def at(self, *trail: str | int) -> Location:
        return Location(self.file, self.lines.get(trail, 1))


class HostSetup:
    def __init__(self, files: Files | None) -> None:
        """Without files, the repository is not on this machine."""
        self._files = files
        self.settings: list[HostSettings] = []
        self.hooks: list[Hook] = []
        self.problems: list[UnreadableError] = []
        if files and (files.root / _FOLDER).is_dir():
            self._read(files)

    def _read(self, files: Files) -> None:
        for name in (name for name in files.names(_FOLDER) if fnmatch(name, "settings*.json")):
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
        called: set[str] = set()
        for event, at, command in (each for file in self.settings for each in _commands(file)):
            words = re.findall(r"""[^\s"';&|()]+""", _PROJECT_DIR.sub("", command))
            scripts = set(filter(None, (inside(files.root, word) for word in words)))
            called |= scripts
            lines = [line for path in sorted(scripts) for line in _script(files, path)]
            self.hooks.append(Hook(event, [(at, command), *lines]))
        for name in files.names(_HOOKS) if (files.root / _HOOKS).is_dir() else ():
            if f"{_HOOKS}/{name}" not in called and not name.endswith(("/", ".md")):
                self.hooks.append(Hook("", _script(files, f"{_HOOKS}/{name}")))

    @cached_property
    def default_branch_in_use(self) -> str:
        """The branch that is checked out, if it is the repository's default one."""
        current = self._ref("HEAD")
        default = self._ref("refs/remotes/origin/HEAD").partition("/")[2]
        return current if current in ([default] if default else ["main", "master"]) else ""

    def _ref(self, name: str) -> str:
        found = self._files and git(self._files.root, "symbolic-ref", "--short", "-q", name)
        return os.fsdecode(found or b"").strip()


def _commands(settings: HostSettings) -> Iterator[tuple[str, Location, str]]:
    """What has the wrong form is passed over: the file is the host's to judge."""
    read = FieldReader(DataFile(settings.file, settings.values, lambda: settings.lines))
    for event, groups in read["hooks"].entries():
        for hook in (hook for group in groups.blocks() for hook in group["hooks"].blocks()):
            words = [word.value for word in (*hook["command"].items(), *hook["args"].items())]
            yield str(event), hook["command"].at, " ".join(map(str, words))


def _script(files: Files, path: str) -> list[tuple[Location, str]]:
    with suppress(VellumError, OSError):
        if (files.root / path).stat().st_size <= _LARGEST_SCRIPT:
            lines = enumerate(decode_roughly(files.data(path)).split("\n"), 1)
            return [(Location(path, n), s) for n, s in lines if not re.match(r"\s*(#|//)", s)]
    return []
