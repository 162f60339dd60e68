"""Checks an install by sending events through it, as the host would."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.agents.decisions import Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.host import Answer
from vellum.agents.hosts.registry import host_named, host_option
from vellum.agents.install.hooks import settings_text, shipped
from vellum.agents.own_files import is_ours
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.checks.gate import Check, Gate
from vellum.core.formats.jsonfile import line_of_key, parse_json
from vellum.core.wording import listed, shortened

_PATIENCE_SECONDS = 30


class _Probe(NamedTuple):
    """A test event, and the verdict that is due. Nothing is ever read, written or run."""

    id: str
    title: str
    kind: type[Event]
    subject: str
    due: Verdict


_PROBES = (
    _Probe("pass", "A harmless read passes", AboutToRead, "README.md", Verdict.PASS),
    _Probe("write", "A guarded write is refused", AboutToWrite, ".vellum/x", Verdict.REFUSE),
    _Probe("shell", "The same is refused in a shell", AboutToRun, "ls >.vellum/x", Verdict.REFUSE),
    _Probe("ask", "Your decisions come to you", AboutToRun, "vellum hooks uninstall", Verdict.ASK),
)


def examine(root: Path, host_name: str) -> Gate:
    """Checks one host's settings and files, the cache, and the answer to each test event."""
    install = _Install(root, host_name)
    checks = [
        _check("settings", "The host's settings call the hooks", install.settings_faults()),
        _check("files", "The shim, roles, commands and skill are in place", install.file_faults()),
        _check("cache", "The hooks can keep their notes", install.cache_faults()),
    ]
    if steps := install.host.steps_left(str(root)):
        cause = f"{install.host.title} will not call the hooks yet."
        faults = (VellumError(cause, step, file=install.host.settings) for step in steps)
        checks.append(_check("steps", f"{install.host.title} has what it needs from you", faults))
    if (root / install.host.shim).is_file():
        for probe in _PROBES:
            payload = install.host.test_event(probe.kind, probe.subject, str(root))
            if payload is not None:
                faults = install.answer_faults(payload, probe.due)
                checks.append(_check(probe.id, probe.title, faults))
    return Gate("hooks", tuple(checks))


def _check(name: str, title: str, faults: Iterator[VellumError]) -> Check:
    return Check(name, title, tuple(fault.as_finding() for fault in faults))


class _Install:
    """The hooks of one host in one project."""

    def __init__(self, root: Path, host_name: str) -> None:
        self.project = Project(root)
        self.host_name = host_name
        self.host = host_named(host_name)
        self.remedy = f"Run `vellum hooks install{host_option(host_name)}`."

    def settings_faults(self) -> Iterator[VellumError]:
        """Finds events that no settings file calls vellum for, and hooks that are turned off.

        Any one settings file may call the hooks. The last to set the off switch decides it.
        """
        host = self.host
        missing = []
        turned_off = None
        paths = host.project_settings
        if host.off_switch:
            paths = [os.path.expanduser(host.personal_settings), *paths]
        for path in paths:
            try:
                text = settings_text(self.project.files, path).content
                missing.append(host.missing_events(text, path))
            except VellumError as fault:
                yield fault
                continue
            is_off = parse_json(text, path).get(host.off_switch) if host.off_switch else None
            if is_off is not None:
                turned_off = (path, line_of_key(text, host.off_switch)) if is_off else None
        if turned_off:
            file, line = turned_off
            cause = f"`{host.off_switch}` turns every hook off."
            yield VellumError(cause, "Remove it.", file=file, line=line)
        if events := min(missing, key=len, default=[]):
            cause = f"vellum is not called, or not as it should be, for {listed(events)}."
            yield VellumError(cause, self.remedy, file=host.settings)

    def file_faults(self) -> Iterator[VellumError]:
        """Finds the installed files that are missing or out of date."""
        files = self.project.files
        for path, data in shipped(self.project, self.host_name).items():
            found = files.data(path)
            if found is None:
                yield VellumError("It is missing.", self.remedy, file=path)
            # The shim differs from machine to machine, and the probes test it.
            elif path != self.host.shim and is_ours(files, path) and found.split() != data.split():
                yield VellumError("It is not as this vellum writes it.", self.remedy, file=path)

    def cache_faults(self) -> Iterator[VellumError]:
        """Finds out whether the session's cache can be written."""
        try:
            self.project.session.put("doctor", True)
        except OSError as error:
            why = error.strerror
            cause = f"The cache folder cannot be written ({why}), so no read is witnessed."
            yield VellumError(cause, "Check its permissions.", file=str(error.filename))

    def answer_faults(self, payload: object, due: Verdict) -> Iterator[VellumError]:
        """Sends a test event through the shim, and finds fault unless its verdict is `due`."""
        host = self.host
        if due is Verdict.ASK and not host.can_ask:
            due = Verdict.REFUSE
        try:
            answer = self._send(payload)
        except (OSError, subprocess.TimeoutExpired) as error:
            fix = "The hooks need `sh`; on Windows it comes with Git."
            yield VellumError(f"The shim could not be run ({error}).", fix, file=host.shim)
            return
        if host.verdict_in(answer) is not due:
            said = shortened(answer.error or answer.out, 200)
            cause = f"A test event got the wrong answer: {said or 'nothing.'}"
            yield VellumError(cause, self.remedy, file=host.shim)

    def _send(self, payload: object) -> Answer:
        root = self.project.root
        done = subprocess.run(
            ["sh", "-c", self.host.command],
            input=json.dumps(payload),
            cwd=root,
            env={**os.environ, **self.host.environment(str(root))},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
        return Answer(done.stdout, done.stderr, done.returncode)
