"""What a desk needs in order to judge a coding agent's work, and what it says back."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files


class Write(NamedTuple):
    """A change to one file, which may not have happened yet."""

    path: str
    before: Files
    after: Files | None
    """None if the result cannot be foreseen, as with most shell commands."""
    hint: str = ""
    """The command or fragment that makes a change that cannot be foreseen."""
    is_done: bool = False
    """It was found afterwards, so vellum or the host may have made it."""

    @property
    def removes(self) -> bool:
        return self.after is not None and self.after.data(self.path) is None


class Objection(NamedTuple):
    issue: str
    fix: str = ""
    asks: bool = False
    """The person may allow it. Otherwise it is refused."""

    def __str__(self) -> str:
        return f"{self.issue} {self.fix}".rstrip()


class AgentDefinition(NamedTuple):
    """A kind of subagent that a desk ships."""

    name: str
    description: str
    instructions: str
    tools: tuple[str, ...] = ()
    """Empty for all of them."""
    isolated: bool = False
    """It must not be shown the project's standing instructions."""


def ask(issue: str) -> Objection:
    return Objection(issue, asks=True)


def refusals(gate: Gate) -> Iterator[Objection]:
    return (Objection(finding.issue, finding.fix) for finding in gate.failures)
