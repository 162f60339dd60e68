"""How this desk declares a rule. None of its findings can be dismissed."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import ParamSpec

from vellum.core.finding import Severity
from vellum.core.rule import Fault, Rule, rule
from vellum.team.layout import DESK
from vellum.team.nodes import Said

P = ParamSpec("P")
Faults = Iterator[Fault]


def error(
    rule_id: str, severity: Severity = Severity.BLOCKER
) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
    """A fault's key need only name its subject: the rule's id is put before it."""

    def declare(judge: Callable[P, Iterable[Fault]]) -> Rule[P]:
        @wraps(judge)
        def keyed(*args: P.args, **kwargs: P.kwargs) -> Faults:
            for fault in judge(*args, **kwargs):
                key = f"{rule_id}:{fault.key}".rstrip(":")
                yield Fault(key, fault.location, fault.issue, fault.fix)

        return rule(rule_id, DESK, severity, dismissible=False)(keyed)

    return declare


def warning(rule_id: str) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
    return error(rule_id, Severity.WARNING)


def about(said: Said, issue: str, fix: str) -> Fault:
    return Fault(said.at.quote, said.at, issue, fix)
