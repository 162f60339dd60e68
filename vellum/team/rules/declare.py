"""How this desk declares a rule."""

from collections.abc import Callable, Iterator

from vellum.core.finding import Severity
from vellum.core.rule import DeskRules, Fault
from vellum.team.layout import DESK
from vellum.team.nodes import Said

Command = Callable[[str], str]
"""Spells out a command for the team that a finding is about."""
Faults = Iterator[Fault]

error, warning = DeskRules(DESK), DeskRules(DESK, Severity.WARNING)


def about(said: Said, issue: str, fix: str) -> Fault:
    return Fault(said.at.quote, said.at, issue, fix)
