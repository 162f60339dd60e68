"""How this desk declares a rule."""

from collections.abc import Callable, Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import DeskRules, Fault
from vellum.desks.team.layout import DESK
from vellum.desks.team.nodes import Said

Command = Callable[[str], str]
"""Spells out a command for the team that a finding is about."""
Faults = Iterator[Fault]

error, warning = DeskRules(DESK), DeskRules(DESK, Severity.WARNING)


def about(said: Said, issue: str, fix: str) -> Fault:
    return Fault(said.at.quote, said.at, issue, fix)
