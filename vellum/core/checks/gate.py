"""A gate is a named list of checks. It is open when every one of them passes."""

from typing import NamedTuple

from vellum.core.checks.finding import Finding, Severity


class Check(NamedTuple):
    """A named group of findings. It fails if any is as severe as `fails_at`."""

    id: str
    title: str
    findings: tuple[Finding, ...]
    fails_at: Severity = Severity.WARNING
    priority: int = 0
    """Checks with a lower number are better mended first."""

    @property
    def failures(self) -> tuple[Finding, ...]:
        return tuple(f for f in self.findings if f.severity >= self.fails_at)

    @property
    def passed(self) -> bool:
        return not self.failures

    def to_json(self) -> dict[str, object]:
        keys = [finding.key for finding in self.failures]
        return {"id": self.id, "title": self.title, "ok": self.passed, "keys": keys}


class Gate(NamedTuple):
    """The checks that must all pass before an action is taken."""

    name: str
    checks: tuple[Check, ...]

    @property
    def is_open(self) -> bool:
        return all(check.passed for check in self.checks)

    @property
    def failures(self) -> tuple[Finding, ...]:
        """What keeps the gate shut, in the order in which to mend it."""
        ordered = sorted(self.checks, key=lambda check: check.priority)
        return tuple(dict.fromkeys(f for check in ordered for f in check.failures))

    @property
    def remarks(self) -> tuple[Finding, ...]:
        """Findings that are worth knowing but do not shut the gate."""
        failures = set(self.failures)
        found = (f for check in self.checks for f in check.findings if f not in failures)
        return tuple(dict.fromkeys(found))

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.failures + self.remarks
