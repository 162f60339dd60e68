"""How this desk declares a rule."""

from collections.abc import Iterator

from vellum.core.finding import Severity
from vellum.core.rule import DeskRules, Fault
from vellum.team.layout import DESK
from vellum.team.nodes import Said

Faults = Iterator[Fault]

error, warning = DeskRules(DESK), DeskRules(DESK, Severity.WARNING)


def about(said: Said, issue: str, fix: str) -> Fault:
    return Fault(said.at.quote, said.at, issue, fix)
