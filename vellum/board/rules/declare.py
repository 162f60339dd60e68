"""How the board's rules are declared."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import ParamSpec

from vellum.board.layout import DESK
from vellum.core.finding import Severity
from vellum.core.rule import Fault, Rule, rule

P = ParamSpec("P")

ERROR, WARNING, NOTE = Severity.BLOCKER, Severity.WARNING, Severity.NOTE


def board_rule(rule_id: str, level: Severity) -> Callable[[Callable[P, Iterable[Fault]]], Rule[P]]:
    """Each finding's key starts with the rule's id, which is how plain output shows the id."""

    def declare(judge: Callable[P, Iterable[Fault]]) -> Rule[P]:
        @wraps(judge)
        def keyed(*args: P.args, **kwargs: P.kwargs) -> Iterator[Fault]:
            for fault in judge(*args, **kwargs):
                key = f"{rule_id}:{fault.key}".rstrip(":")
                yield Fault(key, fault.location, fault.issue, fault.fix, severity=fault.severity)

        return rule(rule_id, DESK, level, dismissible=False)(keyed)

    return declare
