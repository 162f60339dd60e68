"""The ways in which the hooks can be installed, and how each stands in a project."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vellum.agents.hosts.host import Host
from vellum.agents.hosts.registry import HOSTS, host_named
from vellum.agents.install import git
from vellum.agents.install.anywhere import outside_of
from vellum.agents.install.settings import settings_text
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files


class State(StrEnum):
    ABSENT = "not installed"
    INSTALLED = "installed"
    OUTDATED = "out of date"
    BROKEN = "broken"


class Way(NamedTuple):
    """One way of installing: `project`, `local`, `anywhere` or `git`, which has no host."""

    host: str
    way: str
    state: State
    file: str


def installed_hosts(root: Path) -> list[str]:
    """The hosts that have a shim in the project, or settings that name one."""
    files = Files(root)

    def is_installed(host: Host) -> bool:
        settings = (files.data(path) or b"" for path in host.project_settings)
        return (root / host.shim).is_file() or any(host.shim.encode() in each for each in settings)

    return [name for name in HOSTS if is_installed(host_named(name))]


def ways_of(root: Path, host_name: str) -> list[Way]:
    """How each of a host's ways stands."""
    host = host_named(host_name)
    ways = [
        Way(host_name, way, _settings_state(Files(root), host, path), path)
        for way, path in (("project", host.settings), ("local", host.local_settings))
        if path
    ]
    if outside := outside_of(root, host_name):
        try:
            state = _state(outside.is_installed(), outside.is_current())
        except VellumError:
            state = State.BROKEN
        ways.append(Way(host_name, "anywhere", state, str(outside.places.settings)))
    return ways


def git_way(root: Path) -> Way:
    """How the check before a commit stands."""
    file, is_there, works = git.standing(root)
    if works:
        return Way("", "git", State.INSTALLED, file)
    return Way("", "git", State.BROKEN if is_there else State.ABSENT, file)


def files_with_hooks(root: Path) -> list[str]:
    """The project's files that call vellum: any host's settings, and the check before a commit."""
    files = Files(root)
    settings = [
        path
        for host in map(host_named, HOSTS)
        for path in host.project_settings
        if host.shim.encode() in (files.data(path) or b"")
    ]
    commit = git_way(root)
    return settings if commit.state is State.ABSENT else [*settings, commit.file]


def _settings_state(files: Files, host: Host, path: str) -> State:
    try:
        text = settings_text(files, path).typed
        return _state(host.shim in text, not host.missing_events(text, path))
    except VellumError:
        return State.BROKEN


def _state(is_there: bool, is_current: bool) -> State:
    if not is_there:
        return State.ABSENT
    return State.INSTALLED if is_current else State.OUTDATED
