"""What this desk's rules share in wording a fault."""

from collections.abc import Callable, Iterator

from vellum.core.checks.rule import Fault
from vellum.core.formats.field_reader import Said

Command = Callable[[str], str]
"""Spells out a command for the team that a finding is about."""
Faults = Iterator[Fault]


def fault_at(said: Said, issue: str, fix: str) -> Fault:
    """Returns a fault at a value in the file, keyed by that value."""
    return Fault(said.at.quote, said.at, issue, fix)
