"""The ways in which a command can fail without a bug."""

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.gate import Gate


class VellumError(Exception):
    """The command could not run. Says why, where, and what to do."""

    def __init__(self, cause: str, fix: str = "", *, file: str = "", line: int = 1) -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        return f"{place}{self.cause} {self.fix}".rstrip()

    def as_finding(self) -> Finding:
        where = Location(self.file, self.line)
        return Finding(
            "structure", "cannot-run", Severity.BLOCKER, where, self.cause, self.fix, "error"
        )


class UnreadableError(VellumError):
    """One file cannot be read. A check reports it and goes on with the other files."""


class LimitError(VellumError):
    """Input is past a stated limit."""


class RefusedError(Exception):
    """A gate is shut, so the action was not taken and nothing was written."""

    def __init__(self, message: str, gate: Gate) -> None:
        super().__init__(message)
        self.gate = gate


def not_ours(path: str) -> VellumError:
    """Makes the error for an output's path that holds a file which vellum did not write."""
    cause = "vellum did not make this file, so it will not replace it."
    return VellumError(cause, "Move it away, or choose another `--out`.", file=path)
