"""Sends test events through an install, as the host would. Nothing is read, written or run."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.agents.decisions import Verdict
from vellum.agents.events import AboutToRead, AboutToRun, AboutToWrite, Event
from vellum.agents.hosts.host import Answer, Host
from vellum.core.checks.errors import VellumError
from vellum.core.wording import shortened

_PATIENCE_SECONDS = 30


class Probe(NamedTuple):
    """A test event, and the verdict that is due."""

    id: str
    title: str
    kind: type[Event]
    subject: str
    due: Verdict


GUARDED_WRITE = Probe(
    "write", "A guarded write is refused", AboutToWrite, ".vellum/x", Verdict.REFUSE
)
PROBES = (
    Probe("pass", "A harmless read passes", AboutToRead, "README.md", Verdict.PASS),
    GUARDED_WRITE,
    Probe("shell", "The same is refused in a shell", AboutToRun, "ls >.vellum/x", Verdict.REFUSE),
    Probe("ask", "Your decisions come to you", AboutToRun, "vellum hooks uninstall", Verdict.ASK),
)


class Route(NamedTuple):
    """The way from a host, started in some folder, to vellum."""

    host: Host
    folder: Path
    command: str
    script: str
    remedy: str

    def takes(self, probe: Probe) -> bool:
        """Whether the host has the tool that this event is about."""
        return self._payload(probe) is not None

    def faults(self, probe: Probe) -> Iterator[VellumError]:
        """Sends a test event, and finds fault unless it gets the verdict that is due."""
        due = probe.due
        if due is Verdict.ASK and not self.host.can_ask:
            due = Verdict.REFUSE
        try:
            answer = self._send(self._payload(probe))
        except (OSError, subprocess.TimeoutExpired) as error:
            fix = "The hooks need `sh`; on Windows it comes with Git."
            yield VellumError(f"The shim could not be run ({error}).", fix, file=self.script)
            return
        if self.host.verdict_in(answer) is not due:
            said = shortened(answer.error or answer.out, 200)
            cause = f"A test event got the wrong answer: {said or 'nothing.'}"
            yield VellumError(cause, self.remedy, file=self.script)

    def _payload(self, probe: Probe) -> object:
        return self.host.test_event(probe.kind, probe.subject, str(self.folder))

    def _send(self, payload: object) -> Answer:
        done = subprocess.run(
            ["sh", "-c", self.command],
            input=json.dumps(payload),
            cwd=self.folder,
            env={**os.environ, **self.host.environment(str(self.folder))},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
        return Answer(done.stdout, done.stderr, done.returncode)
