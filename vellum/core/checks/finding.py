"""The one shape in which every desk reports a problem."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class Severity(IntEnum):
    """How much a finding matters, least first."""

    NOTE = 0
    SUGGESTION = 1
    WARNING = 2
    BLOCKER = 3

    def __str__(self) -> str:
        return self.name.lower()


class Location(NamedTuple):
    """A place in a file, with the words that stand there."""

    file: str
    line: int = 1
    quote: str = ""


class Finding(NamedTuple):
    """What a rule found: where, what is wrong (`issue`), and the next step (`fix`)."""

    audit: str
    """The group that its rule belongs to, such as `structure`."""
    technique: str
    """The id of its rule."""
    severity: Severity
    location: Location
    issue: str
    fix: str
    key: str
    """Names it from one check to the next."""
    confidence: str = "deterministic"
    scope: int | None = None
    """The numbered part of the work that it concerns, such as a chapter."""
    facts: str = ""
    """What its rule read. A dismissal lasts while this stays the same."""
    size: int | None = None
    """A measure that its rule read, which may drift a little under a dismissal."""
    dismissible: bool = False

    def to_json(self) -> dict[str, object]:
        """The fields that `--json` shows. Those that serve only dismissals are left out."""
        return {
            "audit": self.audit,
            "technique": self.technique,
            "severity": str(self.severity),
            "location": self.location._asdict(),
            "issue": self.issue,
            "fix": self.fix,
            "confidence": self.confidence,
            "key": self.key,
        }


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Order by severity, then by place, without repeats."""
    return tuple(sorted(dict.fromkeys(findings), key=lambda f: (-f.severity, f.location)))


def folded(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Orders findings worst first, and keeps one for each thing that several critics said."""
    first: dict[tuple[str, str, str], Finding] = {}
    for finding in worst_first(findings):
        file, _, quote = finding.location
        words = " ".join((quote or finding.issue).split())
        first.setdefault((finding.technique, file, words), finding)
    return tuple(first.values())


def told(finding: Finding) -> str:
    """A finding as one line for an agent."""
    return f"{finding.location.file}:{finding.location.line}: {finding.issue} {finding.fix}"
