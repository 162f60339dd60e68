"""What the hooks ask of a desk. To add one, subclass `Desk` and name its module in `table.py`.

A desk's module is loaded for every event in its projects, so it imports its rules late.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.desks.guard import AgentDefinition, Objection, Write
from vellum.desks.session import Session


class Written(NamedTuple):
    """Watched files that have just changed."""

    paths: Sequence[str]
    before: Files | None
    """None if the hooks did not see the project before."""
    by_shell: bool


class Assignment(NamedTuple):
    """What a subagent was started for."""

    role: str
    ticket: str = ""
    """The desk's own name for it, such as the id of a dispatch."""


class Reply(NamedTuple):
    """What the host has delivered so far of a subagent's report."""

    texts: Sequence[str]
    """Likeliest first."""
    transcript: str
    """A path, if the host gave one."""
    last: bool
    """No more will come."""


class Unfinished(NamedTuple):
    """What is open when the agent stops."""

    items: Sequence[str]
    blocks: int = 0
    """How many stops in a row to refuse. With none, it is only a reminder."""


class Desk(ABC):
    """One desk in one project, for one event. A `VellumError` is shown as it is worded."""

    def __init__(self, root: Path, session: Session) -> None:
        self.root = root
        self.session = session

    @abstractmethod
    def watched(self) -> Iterable[str]:
        """The files and folders whose changes it judges or follows, from the project's root."""

    @abstractmethod
    def objections(self, write: Write) -> Iterable[Objection]:
        """For a watched file. Also asked afterwards, of a write that the shell hid."""

    @abstractmethod
    def after_writes(self, written: Written) -> Iterable[str]:
        """Does the bookkeeping, and returns lines for the agent."""

    def generated(self) -> Mapping[str, str]:
        """Files and folders that only vellum writes, each with what to do instead."""
        return {}

    def roles(self) -> Sequence[AgentDefinition]:
        return ()

    def guide(self) -> str:
        """Its section of the installed skill."""
        return ""

    def job_for(self, agent_type: str, prompt: str) -> Assignment | None:
        """None for a subagent that is not this desk's. Raises to refuse it."""
        return None

    def may_read(self, job: Assignment) -> Sequence[str] | None:
        """The only files that such a subagent may open, or None if it is free."""
        return None

    def finished(self, job: Assignment, reply: Reply) -> Iterable[str] | None:
        """Lines for the main agent, or None to wait for more of the reply."""
        return ()

    def briefing(self) -> str:
        """What a new session should know, as Markdown."""
        return ""

    def prompted(self) -> None:
        """The person has spoken after a refused stop, so the count of those starts again."""
        return

    def asked(self, *, has_explored: bool) -> Iterable[str]:
        """The agent has used the question tool, after some subagent had finished or before."""
        return ()

    def heard(self, prompt: str) -> Iterable[str]:
        """Acts on a prompt, which may not be the person's, and returns lines for the agent."""
        return ()

    def before_compaction(self) -> None:
        return None

    def at_stop(self, blocked: int) -> Unfinished:
        """`blocked` counts the stops that were refused since the person last spoke."""
        return Unfinished(())

    def commit_checks(self, files: Files) -> Iterable[Check]:
        return ()
