"""Rules: small functions that carry their own id, severity and explanation."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Generic, Literal, NamedTuple, ParamSpec

from vellum.core.checks.finding import Finding, Location, Severity

P = ParamSpec("P")
Confidence = Literal["deterministic", "judgment"]
"""Whether a rule's findings are certain, or an estimate that a person may disagree with."""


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
    """One thing that can be wrong.

    Call it for its findings. Its function's docstring is its entry in the manual.
    """

    def __init__(
        self,
        judge: Callable[P, Iterable[Fault]],
        rule_id: str,
        audit: str,
        severity: Severity,
        dismissible: bool,
        confidence: Confidence,
        prefix_keys: bool,
    ) -> None:
        self._judge = judge
        self.id = rule_id
        self.audit = audit
        self.severity = severity
        self.dismissible = dismissible
        self.confidence = confidence
        self._prefix_keys = prefix_keys

    @property
    def paragraphs(self) -> list[str]:
        """The explanation: first when it fires, then why it matters and what to do."""
        text = self._judge.__doc__ or self.id
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[Finding]:
        return [self._finding(fault) for fault in self._judge(*args, **kwargs)]

    def _finding(self, fault: Fault) -> Finding:
        key = f"{self.id}:{fault.key}".rstrip(":") if self._prefix_keys else fault.key
        return Finding(
            audit=self.audit,
            technique=self.id,
            severity=self.severity if fault.severity is None else fault.severity,
            location=fault.location,
            issue=fault.issue,
            fix=fault.fix,
            key=key,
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
    confidence: Confidence = "deterministic",
    prefix_keys: bool = False,
) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
    """Declares a rule. `vellum explain` finds it wherever it lies in its desk's package.

    `audit` is the kind of its findings, such as `structure` or `continuity`. Only a book
    and tokens keep dismissals, so a rule of any other desk must say `dismissible=False`.
    With `prefix_keys`, a fault's key need only name its subject: the rule's id is put before it.
    """
    return lambda judge: Rule(judge, rule_id, audit, severity, dismissible, confidence, prefix_keys)


def rules_in(*modules: ModuleType) -> list[Rule[...]]:
    """The rules that these modules declare, in the order of their source."""
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, Rule)))
