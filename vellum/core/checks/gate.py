"""A gate is a named list of checks. It is open when every one of them passes."""

from typing import NamedTuple

from vellum.core.checks.finding import Finding, Severity


class NotDone(NamedTuple):
    """What nobody has looked at yet, and how to get that done."""

    issue: str
    fix: str


class Check(NamedTuple):
    """A named group of findings. It fails if any is as severe as `fails_at`."""

    id: str
    title: str
    findings: tuple[Finding, ...]
    fails_at: Severity = Severity.WARNING
    priority: int = 0
    """Checks with a lower number are better mended first."""
    not_done: NotDone | None = None
    """Set if it rests on work that nobody has finished. That alone does not fail it."""

    @property
    def failures(self) -> tuple[Finding, ...]:
        return tuple(f for f in self.findings if f.severity >= self.fails_at)

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def mark(self) -> bool | None:
        """What a checklist shows: passed, failed, or None if it passes only for want of a look."""
        return None if self.passed and self.not_done else self.passed

    @property
    def label(self) -> str:
        """Its line in a checklist."""
        return f"{self.title} (not done)" if self.mark is None else self.title

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "title": self.title,
            "ok": self.passed,
            "keys": [finding.key for finding in self.failures],
            "done": self.not_done is None,
            "not_done": self.not_done._asdict() if self.not_done else None,
        }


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
    def not_done(self) -> dict[str, NotDone]:
        """What is still to be looked at, by the id of its check."""
        return {check.id: check.not_done for check in self.checks if check.not_done}

    @property
    def remarks(self) -> tuple[Finding, ...]:
        """Findings that are worth knowing but do not shut the gate."""
        failures = set(self.failures)
        found = (f for check in self.checks for f in check.findings if f not in failures)
        return tuple(dict.fromkeys(found))

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.failures + self.remarks
