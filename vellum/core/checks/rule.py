"""Rules: small functions that carry their own id, severity and explanation."""

from collections.abc import Callable, Iterable
from functools import wraps
from types import ModuleType
from typing import Generic, NamedTuple, ParamSpec

from vellum.core.checks.finding import Finding, Location, Severity

P = ParamSpec("P")


class Fault(NamedTuple):
    """What a rule's function yields. The rule turns it into a `Finding`."""

    key: str
    location: Location
    issue: str
    fix: str
    scope: int | None = None
    facts: object = ""
    size: int | None = None
    severity: Severity | None = None
    dismissible: bool = True


class Rule(Generic[P]):
    """Call it for its findings. Its function's docstring is its entry in the manual."""

    def __init__(
        self,
        judge: Callable[P, Iterable[Fault]],
        rule_id: str,
        audit: str,
        severity: Severity,
        dismissible: bool,
        confidence: str,
    ) -> None:
        self._judge = judge
        self.id = rule_id
        self.audit = audit
        self.severity = severity
        self.dismissible = dismissible
        self.confidence = confidence

    @property
    def paragraphs(self) -> list[str]:
        """The explanation: first when it fires, then why it matters and what to do."""
        text = self._judge.__doc__ or self.id
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[Finding]:
        return [self._finding(fault) for fault in self._judge(*args, **kwargs)]

    def _finding(self, fault: Fault) -> Finding:
        return Finding(
            audit=self.audit,
            technique=self.id,
            severity=self.severity if fault.severity is None else fault.severity,
            location=fault.location,
            issue=fault.issue,
            fix=fault.fix,
            key=fault.key,
            confidence=self.confidence,
            scope=fault.scope,
            facts=str(fault.facts),
            size=fault.size,
            dismissible=self.dismissible and fault.dismissible,
        )


def rule(
    rule_id: str,
    audit: str,
    severity: Severity,
    *,
    dismissible: bool = True,
    confidence: str = "deterministic",
) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
    return lambda judge: Rule(judge, rule_id, audit, severity, dismissible, confidence)


class DeskRules:
    """Declares a design desk's rules. None of their findings can be dismissed.

    A fault's key need only name its subject: the rule's id is put before it.
    """

    def __init__(self, desk: str, severity: Severity = Severity.BLOCKER) -> None:
        self._desk, self._severity = desk, severity

    def __call__(
        self, rule_id: str, severity: Severity | None = None
    ) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
        level = self._severity if severity is None else severity

        def declare(judge: Callable[P, Iterable[Fault]]) -> Rule[P]:
            @wraps(judge)
            def keyed(*args: P.args, **kwargs: P.kwargs) -> Iterable[Fault]:
                for fault in judge(*args, **kwargs):
                    yield fault._replace(key=f"{rule_id}:{fault.key}".rstrip(":"))

            return rule(rule_id, self._desk, level, dismissible=False)(keyed)

        return declare


def rules_in(*modules: ModuleType) -> list[Rule[...]]:
    """The rules that these modules declare, in the order of their source."""
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, Rule)))
