"""The part of a desk that the hooks consult: what it is told of an agent's work, and what it says.

A guard's module is loaded for every event in its projects, so it imports its rules late.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from vellum.core.checks.finding import Finding, told
from vellum.core.checks.gate import Gate
from vellum.core.storage.files import Files
from vellum.desks.session import Session

if TYPE_CHECKING:
    from vellum.review.protocol import Review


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
    is_slight: bool = False
    """Though it cannot be foreseen, it only adds to the file, or swaps a few given words."""
    by_subagent: bool = False
    """A subagent makes it, and not to the evidence file of its own review."""
    in_place: bool = False
    """Though it cannot be foreseen, it works on what the file holds, as `sed -i` does."""

    @property
    def removes(self) -> bool:
        return self.after is not None and self.after.data(self.path) is None


class Objection(NamedTuple):
    """A guard's reason to refuse an agent's act, or to ask the person about it."""

    issue: str
    fix: str = ""
    asks: bool = False
    """The person may allow it. Otherwise it is refused."""
    command: str = ""
    """What the person can run to the same effect, if their host cannot ask them."""
    folder: str = ""
    """Where they run it. The hooks fill this in for a write."""
    file: str = ""
    """The full path of what they would otherwise edit themselves. The hooks fill this in too."""
    keep: Callable[[], str] | None = None
    """Makes a lasting copy of what is at stake, and says how to bring it back.

    It is called without the project's lock, and only if the person is to hear of the objection.
    """
    only_keeps: bool = False
    """Nobody is asked after all: the act goes ahead once `keep` has made its copy."""

    def __str__(self) -> str:
        return f"{self.issue} {self.fix}".rstrip()


class Ability(Enum):
    """Something that a subagent may do. Each host has its own tools for it."""

    READ = auto()
    SEARCH_FILES = auto()
    SEARCH_WEB = auto()
    WRITE = auto()
    RUN = auto()
    """Run shell commands."""


class Remit(NamedTuple):
    """All that a role may change. The hooks refuse it anything else."""

    places: tuple[str, ...]
    """The files and folders that it may write, from the project's root."""
    commands: tuple[str, ...]
    """How the vellum commands that it may run begin, such as `bible set`."""
    reserved: tuple[str, ...] = ()
    """How those begin whose work is worth something only from this role. Others need leave."""
    readings: tuple[str, ...] = ()
    """How those begin that print a text with check words in it, which no program may sift."""


class AgentDefinition(NamedTuple):
    """A kind of subagent that a desk ships."""

    name: str
    description: str
    instructions: str
    abilities: tuple[Ability, ...] = ()
    """All that it may do. Empty if it may do anything."""
    isolated: bool = False
    """It must not be shown the project's own instructions to agents."""
    remit: Remit | None = None
    """None if only the gates limit what it writes."""

    @property
    def is_a_stranger(self) -> bool:
        """Whether it must know nothing of the project but what vellum hands it."""
        may_not_read = bool(self.abilities) and Ability.READ not in self.abilities
        return self.isolated or may_not_read


class Routine(NamedTuple):
    """A job that the person starts by its name, such as writing the next chapter."""

    name: str
    description: str
    instructions: str
    """For the main agent. The host adds whatever the person typed after the name."""
    takes: str = ""
    """A hint of what may follow the name, such as `[chapter]`."""


def ask(issue: str, command: str = "") -> Objection:
    """An objection that the person may overrule. `command` is theirs, and has the same effect."""
    return Objection(issue, asks=True, command=command)


def not_its_report(write: Write) -> Objection:
    """The refusal of a subagent's write to a reader's report or receipt."""
    return Objection(
        f"{write.path} is a reader's report, which no subagent may write or remove.",
        "vellum writes it from that reader's reply. Put what you have to say in your last message.",
    )


def refusals(gate: Gate) -> Iterator[Objection]:
    """An objection for each finding that keeps a gate shut."""
    return (Objection(finding.issue, finding.fix) for finding in gate.failures)


class Written(NamedTuple):
    """Watched files that have just changed."""

    paths: Sequence[str]
    before: Files | None
    """None if the hooks did not see the project before."""
    by_shell: bool


class Unfinished(NamedTuple):
    """What is open when the agent stops."""

    items: Sequence[str]
    blocks: int = 0
    """How many stops in a row to refuse. With none, it is only a reminder."""


class Guard(ABC):
    """What the hooks ask of a desk, in one project and for one event.

    A `VellumError` is shown as it is worded.
    """

    def __init__(self, root: Path, session: Session) -> None:
        self.root = root
        self.session = session

    @abstractmethod
    def watched(self) -> Iterable[str]:
        """The files and folders whose changes it judges or follows, from the project's root."""

    @abstractmethod
    def objections(self, write: Write) -> Iterable[Objection]:
        """Judges a write to a watched file. Also asked afterwards, of one that the shell hid."""

    @abstractmethod
    def after_writes(self, written: Written) -> Iterable[str]:
        """Does the bookkeeping, and returns lines for the agent."""

    def compares(self, path: str) -> bool:
        """Whether this file is worth copying before every command, if it is watched."""
        return True

    def generated(self) -> Mapping[str, str]:
        """Files and folders that only vellum writes, each with what to do instead."""
        return {}

    def roles(self) -> Sequence[AgentDefinition]:
        """The kinds of subagent that `vellum hooks install` writes for it."""
        return ()

    def routines(self) -> Sequence[Routine]:
        """The commands that `vellum hooks install` gives the person in their agent's host."""
        return ()

    def guide(self) -> str:
        """Its section of the installed skill."""
        return ""

    def copies_of(self, role: str) -> Iterable[str]:
        """The types of subagent that it makes from another desk's role, and as isolated as that."""
        return ()

    def advice(self, text: str, *, can_witness: bool) -> str:
        """Rewords its advice on getting a review, by whether a subagent could give one."""
        return text

    def review_for(self, agent_type: str, prompt: str) -> "Review | None":
        """The review that a subagent is being started for, if it is one of this desk's readers."""
        return None

    def review_of(self, stream: str, subject: str) -> "Review | None":
        """Finds a review again by its journal and subject. None if the work has gone."""
        return None

    def works_on(self, stream: str) -> None:
        """Notes that this session has worked on what a journal is about."""
        return

    def after_subagent(self, role: str) -> Iterable[str] | None:
        """Follows up a role that is no reader, and returns lines for the agent. None for others."""
        return None

    def told(self, finding: Finding) -> str:
        """A finding as a line for the agent."""
        return told(finding)

    def briefing(self) -> str:
        """What a new session should know, as Markdown."""
        return ""

    def prompted(self) -> None:
        """Starts the count of refused stops again, since the person has spoken."""
        return

    def asked(self, *, has_explored: bool) -> Iterable[str]:
        """Follows up the agent's question to the person, and returns lines for the agent.

        `has_explored` tells whether a subagent that is not a desk's own had finished by then.
        """
        return ()

    def heard(self, prompt: str) -> Iterable[str]:
        """Acts on a prompt, which may not be the person's, and returns lines for the agent."""
        return ()

    def before_compaction(self) -> None:
        """Saves what the agent would forget when the host shortens the conversation."""
        return

    def just_lost(self, paths: Sequence[str]) -> Iterable[str]:
        """Lines for the person on what these files have lost, by a write that they allowed."""
        return ()

    def losses(self) -> Iterable[str]:
        """Lines for the person on what has been lost since the agent last stopped."""
        return ()

    def at_stop(self, blocked: int) -> Unfinished:
        """Says what is still open when the agent stops.

        `blocked` counts the stops that were refused since the person last spoke.
        """
        return Unfinished(())
