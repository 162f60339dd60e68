"""Checks an install by sending events through it, as the host would."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from vellum.agents.event import REFUSED
from vellum.agents.install import settings
from vellum.agents.install.host import is_ours, settings_text, shipped
from vellum.agents.own_files import LOCAL_SETTINGS, SETTINGS, SHIM
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.checks.gate import Check, Gate
from vellum.core.formats.jsonfile import line_of_key, parse_json
from vellum.core.storage.files import Files
from vellum.core.wording import listed, shortened

_INSTALL = "Run `vellum hooks install`."
_PATIENCE_SECONDS = 30
# What each shows, the tool and its input, and the answer that is due. Nothing is ever run.
_PROBES = (
    ("pass", "A harmless read passes", "Read", {"file_path": "README.md"}, "pass"),
    ("write", "A guarded write is refused", "Write", {"file_path": ".vellum/x"}, "refuse"),
    ("shell", "The same is refused in a shell", "Bash", {"command": "ls >.vellum/x"}, "refuse"),
    ("ask", "Your decisions come to you", "Bash", {"command": "vellum hooks uninstall"}, "ask"),
)


def examine(root: Path) -> Gate:
    project = Project(root)
    problems = {
        ("settings", "The host's settings call the hooks"): _settings(project.files),
        ("files", "The shim, the roles and the skill are in place"): _files(project),
        ("cache", "The hooks can keep their notes"): _cache(project),
    }
    if (root / SHIM).is_file():
        for name, title, tool, given, due in _PROBES:
            problems[name, title] = _probe(root, tool, given, due)
    checks = (
        Check(name, title, tuple(problem.as_finding() for problem in found))
        for (name, title), found in problems.items()
    )
    return Gate("hooks", tuple(checks))


def _settings(files: Files) -> Iterator[VellumError]:
    missing, disabled = [], None
    for path in (os.path.expanduser(f"~/{SETTINGS}"), SETTINGS, LOCAL_SETTINGS):
        try:
            text = settings_text(files, path).content
            missing.append(settings.missing_events(text, path))
        except VellumError as problem:
            yield problem
            continue
        if (flag := parse_json(text, path).get("disableAllHooks")) is not None:
            disabled = (path, line_of_key(text, "disableAllHooks")) if flag else None
    if disabled:
        cause = "`disableAllHooks` turns every hook off."
        yield VellumError(cause, "Remove it.", file=disabled[0], line=disabled[1])
    if events := min(missing, key=len, default=[]):
        cause = f"vellum is not called, or not as it should be, for {listed(events)}."
        yield VellumError(cause, _INSTALL, file=SETTINGS)


def _files(project: Project) -> Iterator[VellumError]:
    for path, data in shipped(project).items():
        found = project.files.data(path)
        if found is None:
            yield VellumError("It is missing.", _INSTALL, file=path)
        # The shim differs from machine to machine, and the probes test it.
        elif path != SHIM and is_ours(project.files, path) and found.split() != data.split():
            yield VellumError("It is not as this vellum writes it.", _INSTALL, file=path)


def _cache(project: Project) -> Iterator[VellumError]:
    try:
        project.session.put("doctor", True)
    except OSError as error:
        cause = f"The cache folder cannot be written ({error.strerror}), so no read is witnessed."
        yield VellumError(cause, "Check its permissions.", file=str(error.filename))


def _probe(root: Path, tool: str, given: dict[str, str], due: str) -> Iterator[VellumError]:
    event = {"hook_event_name": "PreToolUse", "session_id": "doctor", "cwd": str(root)}
    try:
        done = subprocess.run(
            ["sh", "-c", settings.COMMAND],
            input=json.dumps({**event, "tool_name": tool, "tool_input": given}).encode(),
            cwd=root,
            env={**os.environ, "CLAUDE_PROJECT_DIR": str(root)},
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        fix = "The hooks need `sh`; on Windows it comes with Git."
        yield VellumError(f"The shim could not be run ({error}).", fix, file=SHIM)
        return
    answers = {
        "pass": (done.returncode, done.stdout) == (0, b""),
        "refuse": done.returncode == REFUSED and done.stderr.startswith(b"vellum: "),
        "ask": done.returncode == 0 and b'"permissionDecision": "ask"' in done.stdout,
    }
    if not answers[due]:
        said = shortened((done.stderr or done.stdout).decode(errors="replace"), 200)
        cause = f"A test event got the wrong answer: {said or 'nothing.'}"
        yield VellumError(cause, _INSTALL, file=SHIM)
