"""Finds out from which folders an agent is held to the gates, and what stands in the way."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.agents.hosts.registry import DEFAULT_HOST, host_named, host_option
from vellum.agents.install import anywhere
from vellum.agents.install.hooks import readers_notice, shipped
from vellum.agents.install.probes import GUARDED_WRITE, PROBES, Route
from vellum.agents.install.settings import settings_text
from vellum.agents.install.ways import State, Way, git_way, installed_hosts, ways_of
from vellum.agents.own_files import is_ours
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.storage.files import inside
from vellum.core.wording import listed
from vellum.desks.registry import desks_in


class Reach(NamedTuple):
    """Where an agent under one host must be started to be held to the gates."""

    host: str
    from_root: bool
    from_subfolder: bool
    remedy: str
    """What to do about subfolders, if they are not held."""


class Diagnosis(NamedTuple):
    """All that `doctor` found. The gate is about the folder that it was run in."""

    gate: Gate
    ways: list[Way]
    reaches: list[Reach]
    remarks: list[Finding]


def examine(root: Path, folder: Path, host_name: str | None = None) -> Diagnosis:
    """Examines this host or, with none named, each that is installed; and the commit check."""
    names = [host_name] if host_name else installed_hosts(root) or [DEFAULT_HOST]
    checks: list[Check] = []
    ways: list[Way] = []
    reaches = []
    remarks: list[Finding] = []
    for name in names:
        install = _Install(root, folder, name)
        found, reach = install.examined()
        if len(names) > 1:
            found = [each._replace(title=f"{install.host.title}: {each.title}") for each in found]
        if name not in (host_name, DEFAULT_HOST):
            found = [each._replace(id=f"{name}:{each.id}") for each in found]
        checks += found
        ways += install.ways
        reaches.append(reach)
        remarks += install.remarks(reach)
    git = git_way(root)
    if git.state is not State.ABSENT:
        fix = "Run `vellum hooks install --git`."
        fault = VellumError("It no longer runs vellum's check.", fix, file=git.file)
        faults = [fault] if git.state is State.BROKEN else []
        checks.append(_check(root, "git", "git runs the check before a commit", faults))
    return Diagnosis(Gate("hooks", tuple(checks)), [*ways, git], reaches, remarks)


def _finding(root: Path, fault: VellumError) -> Finding:
    finding = fault.as_finding()
    file = inside(root, fault.file) or fault.file
    return finding._replace(location=finding.location._replace(file=file))


def _check(root: Path, name: str, title: str, faults: Iterable[VellumError]) -> Check:
    return Check(name, title, tuple(_finding(root, fault) for fault in faults))


class _Install:
    """The hooks of one host in one project, as seen from one folder."""

    def __init__(self, root: Path, folder: Path, host_name: str) -> None:
        self.root = root
        self.folder = folder
        self.project = Project(root)
        self.host_name = host_name
        self.host = host_named(host_name)
        self.ways = ways_of(root, host_name)
        self.outside = anywhere.outside_of(root, host_name)
        self.remedy = f"Run `vellum hooks install{host_option(host_name)}`."
        self.subfolders = _subfolders(root, self.host.settings) if folder == root else [folder]

    def examined(self) -> tuple[list[Check], Reach]:
        root, host = self.root, self.host
        settings = _check(root, "settings", "The host's settings call the hooks", self._settings())
        shared = [
            _check(root, "files", "The shim, roles, commands and skill are there", self._files()),
            _check(root, "cache", "The hooks can keep their notes", self._cache()),
        ]
        if steps := host.steps_left(str(root)):
            cause = f"{host.title} will not call the hooks yet."
            left = (VellumError(cause, step, file=host.settings) for step in steps)
            shared.append(_check(root, "steps", "The host has what it needs from you", left))
        checks = [settings, *shared]
        if (root / host.shim).is_file():
            route = Route(host, root, host.command, host.shim, self.remedy)
            probes = filter(route.takes, PROBES)
            checks += (_check(root, each.id, each.title, route.faults(each)) for each in probes)
        from_root = all(check.passed for check in checks)

        faults = [fault for folder in self.subfolders for fault in self._from_subfolder(folder)]
        is_sound = all(check.passed for check in shared) if self.outside else from_root
        from_subfolder = is_sound and not faults
        # At the root it is no fault never to have asked for this, but it gets no tick either.
        is_asked_for = any(w.way == "anywhere" and w.state is not State.ABSENT for w in self.ways)
        if from_subfolder or (faults and (self.folder != root or is_asked_for)):
            title = "An agent started in a subfolder is held too"
            checks.append(_check(root, "subfolder", title, faults))
        remedy = faults[0].fix if faults else ""
        return checks, Reach(self.host_name, from_root, from_subfolder, remedy)

    def remarks(self, reach: Reach) -> Iterator[Finding]:
        """What the person should know of readers here, though it is no fault in the install."""
        faults = []
        if notice := readers_notice(self.host):
            faults.append(VellumError(notice, file=self.host.settings))
        if reach.from_root:
            faults += self.host.leaks(self.root, self.root)
        if reach.from_subfolder:
            faults += self.host.leaks(self.root, self.subfolders[0])
        for finding in dict.fromkeys(_finding(self.root, fault) for fault in faults):
            yield finding._replace(technique="readers", severity=Severity.NOTE, key="readers")

    def _settings(self) -> Iterator[VellumError]:
        """Finds hooks that are turned off, and events that the settings do not call vellum for."""
        host = self.host
        yield from host.switches(self.root)
        ways = [way for way in self.ways if way.file in host.project_settings]
        for way in [way for way in ways if way.state is not State.ABSENT] or ways[:1]:
            try:
                text = settings_text(self.project.files, way.file).content
                events = host.missing_events(text, way.file)
            except VellumError as fault:
                yield fault
                continue
            if events:
                cause = f"vellum is not called, or not as it should be, for {listed(events)}."
                if way.state is State.OUTDATED:
                    cause += " An earlier release installed these hooks, or they were edited."
                option = " --local" if way.way == "local" else host_option(self.host_name)
                yield VellumError(cause, f"Run `vellum hooks install{option}`.", file=way.file)

    def _files(self) -> Iterator[VellumError]:
        """Finds the installed files that are missing or out of date."""
        files = self.project.files
        for path, data in shipped(self.project, self.host_name).items():
            found = files.data(path)
            if found is None:
                yield VellumError("It is missing.", self.remedy, file=path)
            # The shim differs from machine to machine, and the probes test it.
            elif path != self.host.shim and is_ours(files, path) and found.split() != data.split():
                yield VellumError("It is not as this vellum writes it.", self.remedy, file=path)

    def _cache(self) -> Iterator[VellumError]:
        """Finds out whether the session's cache can be written."""
        try:
            self.project.session.put("doctor", True)
        except OSError as error:
            why = error.strerror
            cause = f"The cache folder cannot be written ({why}), so no read is witnessed."
            yield VellumError(cause, "Check its permissions.", file=str(error.filename))

    def _from_subfolder(self, folder: Path) -> Iterator[VellumError]:
        """Finds what would leave an agent free if it were started in this folder."""
        host, outside = self.host, self.outside
        if host.finds_settings_from(self.root, folder):
            return
        unread = f"{host.title} does not read this file when it is started in a subfolder."
        if outside is None:
            fix = host.subfolder_remedy(self.root)
            yield VellumError(unread, fix, file=host.settings)
            return
        fix = f"Run `{outside.remedy}`."
        try:
            is_installed, events = outside.is_installed(), outside.missing_events()
        except VellumError as fault:
            yield fault
            return
        if not is_installed:
            yield VellumError(unread, fix, file=host.settings)
            return
        places = outside.places
        if events:
            cause = f"vellum is not called, or not as it should be, for {listed(events)}."
            yield VellumError(cause, fix, file=str(places.settings))
        yield from host.switches(folder)
        target = os.path.relpath(self.root / GUARDED_WRITE.subject, folder)
        route = Route(host, folder, places.groups.command, str(places.script), fix)
        yield from route.faults(GUARDED_WRITE._replace(subject=target))


def _subfolders(root: Path, settings: str) -> list[Path]:
    """One ordinary subfolder, and each that has settings of its own for the host."""
    found: list[Path] = []
    for folder, names, _ in os.walk(root):
        names[:] = sorted(name for name in names if name[0] != "." and name != "node_modules")
        path = Path(folder)
        if path != root and desks_in(path):
            names.clear()  # Another project, with its own hooks or none.
        elif path != root and (not found or (path / settings).parent.is_dir()):
            found.append(path)
    return found or [(root / settings).parent]
