"""What every face asks of a desk. To add one, subclass `Desk` and name it in `registry.DESKS`.

`status` and the hooks load a desk's module whatever they are after, so it imports the rest late.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files

if TYPE_CHECKING:
    from vellum.desks.guard import Guard
    from vellum.desks.session import Session


class Summary(NamedTuple):
    """Where one piece of work stands, for `vellum status` and the app."""

    name: str
    ok: bool | None
    """Whether its gate is open. None if it has neither passed nor failed."""
    headline: str
    """Its name and state, without a full stop."""
    next_step: str
    data: Mapping[str, object]
    """The same for programs, as JSON."""
    file: str = ""
    """The file that the app opens for it."""


class ReviewLine(NamedTuple):
    """One reader's part in a piece of work."""

    role: str
    ok: bool | None
    """Whether it holds for the text as it is now."""
    details: Sequence[str]
    """Its verdict, who gave it, how that is known, and so on. Empty ones are not shown."""


class Provenance(NamedTuple):
    """Who has reviewed one piece of work."""

    headline: str
    reviews: Sequence[ReviewLine]
    holds: bool
    """Whether it has every review that its gate needs."""
    data: Mapping[str, object]
    """The same for programs, as JSON."""
    findings: Sequence[Finding] = ()


class Banner(NamedTuple):
    """The app's top line."""

    title: str
    facts: tuple[str, ...]
    """The first are left out if there is no room."""
    ok: bool | None
    verdict: str
    """Whether the work can go out, in a few words."""


class Desk(ABC):
    """One desk's work in one project, at one moment."""

    NAME: ClassVar[str]
    """Its key in `registry.DESKS`."""
    NOUN: ClassVar[str]
    """What one piece of its work is called. With an `s`, it names their list in JSON."""
    START: ClassVar[str]
    """The command that starts one, in backticks."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.root = files.root

    @abstractmethod
    def summaries(self) -> Iterable[Summary]:
        """A summary of each piece of its work, the one that is being worked on first."""

    @abstractmethod
    def guard(self, session: "Session") -> "Guard":
        """Its part in the hooks."""

    def provenance(self) -> Iterable[Provenance]:
        """Who has reviewed each piece of its work that has readers."""
        return ()

    def commit_checks(self) -> Iterable[Check]:
        """What must hold before a git commit. `files` is then what the commit would hold."""
        return ()

    def banner(self) -> Banner | None:
        """The app's top line for this desk, or None while it has no work."""
        first = next(iter(self.summaries()), None)
        if first is None:
            return None
        return Banner(self.root.name, (), first.ok, first.headline)

    @property
    def leads(self) -> bool:
        """Whether its work is what the project is now about, and so is shown first."""
        return False


def leading_first(desks: Iterable[Desk]) -> Iterator[Desk]:
    """Yields the desks in the order in which to show them.

    It is lazy, so a caller that wants only the first need not load the others.
    """
    following = []
    for desk in desks:
        if desk.leads:
            yield desk
        else:
            following.append(desk)
    yield from following
