"""All that a running command knows of the person: the terminal and the app each supply one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vellum.commands.result import Block
from vellum.core.question import FormQuestion

if TYPE_CHECKING:
    from threading import Event


class Face:
    """As it stands, nobody is there. A face overrides what it can do."""

    can_ask = False
    """Whether a person is there. If not, a command calls none of `confirm`, `ask` and `show`."""
    cancel: "Event | None" = None
    """Set, from any thread, when the person wants the work stopped."""
    seen: object = None
    """The work as the person was shown it before the command began, if they were: a seal's hash,
    or a `Team`. An act that is bound to it is refused if the work has changed since."""

    def confirm(self, question: str) -> bool:
        """Whether the person says yes."""
        return False

    def ask(self, questions: Sequence[FormQuestion]) -> dict[str, str]:
        """Each question's answer, by its name. A blank stands for none."""
        return {question.name: "" for question in questions}

    def show(self, blocks: Sequence[Block]) -> None:
        """Put this before the person, for the question that follows."""

    def progress(self, doing: str, seconds: float | None = None) -> None:
        """Say what is going on: once for a step, or every second, with the time, for a program."""
