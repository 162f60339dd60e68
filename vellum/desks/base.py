"""What every face asks of a desk. To add one, subclass `Desk` and name it in `registry.DESKS`.

A desk's module is loaded for every hook event in its projects, so it imports the rest late.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.desks.guard import Guard
from vellum.desks.session import Session


class Desk(ABC):
    """One desk's work in one project, at one moment."""

    NOUN: ClassVar[str]
    """What one piece of its work is called. In JSON, its plural names the list of them."""
    START: ClassVar[str]
    """The command that starts some, in backticks."""

    def __init__(self, name: str, files: Files) -> None:
        self.name = name
        self.files = files
        self.root = files.root

    @abstractmethod
    def guard(self, session: Session) -> Guard:
        """Its part in the hooks."""

    def commit_checks(self) -> Iterable[Check]:
        """What must hold before a git commit. `files` is then what the commit would hold."""
        return ()
