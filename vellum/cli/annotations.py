"""Findings as GitHub Actions workflow commands, which show on the lines of a pull request."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from vellum.core.checks.finding import Finding, Severity
from vellum.core.wording import printable
from vellum.desks.registry import desks_in

_KINDS = {Severity.BLOCKER: "error", Severity.WARNING: "warning"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(findings: Sequence[Finding], names_files: bool) -> Iterator[str]:
    """Yields a line for each finding, worst first, since GitHub shows only the first few.

    A command that `names_files` gives paths from the working folder, and others from the project.
    """
    here = Path.cwd()
    projects = [folder for folder in (here, *here.parents) if desks_in(folder)]
    starts = [here, *projects] if names_files else [*projects, here]
    top = _repository(here)
    for finding in sorted(findings, key=lambda each: -each.severity):
        file, line, _ = finding.location
        message = f"{finding.issue}\n{finding.fix} [{finding.key}]"
        properties = {"title": f"vellum {finding.technique}"}
        if path := _from_top(file, starts, top):
            properties = {"file": path, "line": str(max(line, 1)), **properties}
        elif file:
            message = f"{file}:{line}: {message}"
        spelt = (f"{name}={_escaped(value, _IN_PROPERTY)}" for name, value in properties.items())
        kind = _KINDS.get(finding.severity, "notice")
        yield f"::{kind} {','.join(spelt)}::{_escaped(message, _IN_MESSAGE)}"


def as_log(lines: Iterable[str]) -> Iterator[str]:
    """Yields text in such a way that the runner takes none of it for a command."""
    for line in lines:
        for part in printable(line).splitlines() or [""]:
            # The runner ignores any space before the colons.
            yield _disarmed(f"| {part}" if part.lstrip().startswith("::") else part)


def _disarmed(text: str) -> str:
    """Breaks the older form of a command, which counts anywhere in a line."""
    return text.replace("##[", "## [")


def _escaped(text: str, escapes: dict[int, str]) -> str:
    return _disarmed(printable(text.translate(escapes)))


def _repository(here: Path) -> Path:
    """The top of the repository. A checkout without git's folder is the runner's workspace."""
    for folder in (here, *here.parents):
        if os.path.lexists(folder / ".git"):
            return folder
    workspace = os.environ.get("GITHUB_WORKSPACE")
    return Path(workspace).resolve() if workspace else here


def _from_top(file: str, starts: Sequence[Path], top: Path) -> str:
    """A finding's file as GitHub names it. Empty if it has none in the repository."""
    if not file or "\0" in file:
        return ""
    paths = [Path(os.path.normpath(start / file)) for start in starts]
    path = next((each for each in paths if os.path.lexists(each)), paths[0])
    if not path.is_relative_to(top):
        path = Path(os.path.realpath(path))
    is_inside = path.is_relative_to(top) and path != top
    return path.relative_to(top).as_posix() if is_inside else ""
