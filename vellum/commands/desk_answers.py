"""Asks every desk of a project the same thing, for `status` and `provenance`."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from vellum.commands.command import Call
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.storage.files import Files
from vellum.desks.book.desk import BookDesk
from vellum.desks.desk import Desk, Provenance, Summary, leading_first
from vellum.desks.registry import DESKS, find_project, open_desks

Answer = TypeVar("Answer", Summary, Provenance)


class DeskAnswers(Generic[Answer]):
    """The book, if there is one, and what each of the other desks answers.

    A project has only one book, so its fields are at the top of the JSON. Every other desk has a
    list there, even if it has no work.
    """

    def __init__(self, call: Call, ask: Callable[[Desk], Iterable[Answer]]) -> None:
        # Other work may lie in a folder of its own within the book's.
        roots = dict.fromkeys((find_project(call.folder, BookDesk.NAME), call.project))
        desks: list[Desk] = []
        for root in filter(None, roots):
            desks += open_desks(Files(root))
        self.book = next((desk for desk in desks if isinstance(desk, BookDesk)), None)
        self.answers: list[Answer] = []
        self.unchecked: list[Finding] = []
        """Why a desk beside the book could not answer. The book's answer is given all the same."""
        others = (entry.load() for name, entry in DESKS.items() if name != BookDesk.NAME)
        self.lists: dict[str, list[object]] = {f"{desk.NOUN}s": [] for desk in others}
        """The answers as JSON, under keys such as `plans` and `teams`."""
        for desk in leading_first(desk for desk in desks if desk is not self.book):
            try:
                answers = list(ask(desk))
            except VellumError as error:
                if self.book is None:
                    raise
                self.unchecked.append(error.as_finding())
            else:
                self.answers += answers
                self.lists[f"{desk.NOUN}s"] += (answer.data for answer in answers)
