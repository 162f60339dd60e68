"""All that a running command knows of the person: the terminal and the app each supply one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vellum.commands.result import Block
from vellum.core.question import FormQuestion

if TYPE_CHECKING:
    from threading import Event


class Face:
    """How a command talks to the person. This base has nobody there; subclasses override it."""

    can_ask = False
    """Whether a person is there. If not, a command calls none of `confirm`, `ask` and `show`."""
    may_be_agent = False
    """Whether a coding agent may be at this terminal. If so, nothing that is the person's to
    decide is offered on the spot."""
    counts_as_printed = False
    """Whether a chapter's bare number is the one that the book prints, rather than its file's."""
    cancel: "Event | None" = None
    """Set, from any thread, when the person wants the work stopped."""
    seen: object = None
    """The work as the person was shown it before the command began, if they were: a seal's hash,
    or a `Team`. An act that is bound to it is refused if the work has changed since."""

    def confirm(self, question: str) -> bool:
        """Asks a question, and returns whether the person says yes."""
        return False

    def ask(self, questions: Sequence[FormQuestion]) -> dict[str, str]:
        """Asks the questions, and returns the answers by name. One that is not given is blank."""
        return {question.name: "" for question in questions}

    def show(self, blocks: Sequence[Block]) -> None:
        """Shows blocks to the person, ahead of a question about them."""

    def progress(self, doing: str, seconds: float | None = None) -> None:
        """Says what is going on: once for a step, or each second, with the time, for a program."""
