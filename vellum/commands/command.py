"""How a command is declared, and what it is handed when it runs."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from vellum.commands.result import Result
from vellum.desks.registry import require_project

if TYPE_CHECKING:
    from vellum.desks.book.model.book import Book


class Call:
    """One run of a command."""

    def __init__(self, args: Namespace) -> None:
        self.args = args

    @cached_property
    def project(self) -> Path:
        """The nearest folder that holds work of any desk."""
        return require_project(Path.cwd())

    @cached_property
    def root(self) -> Path:
        """The book's folder."""
        return require_project(Path.cwd(), "book")

    @cached_property
    def book(self) -> "Book":
        from vellum.desks.book.model.book import Book

        return Book.at(self.root)

    @property
    def can_ask(self) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty() and self.args.format == "text"


class Argument(NamedTuple):
    names: tuple[str, ...]
    options: dict[str, Any]


def arg(name: str, about: str, **options: Any) -> Argument:
    return Argument((name,), {"help": about, **options})


def flag(name: str, about: str) -> Argument:
    return arg(name, about, action="store_true")


class Command(NamedTuple):
    name: str
    run: Callable[[Call], Result]
    arguments: tuple[Argument, ...]
    example: str
    personal: Callable[[Namespace], bool]
    """Whether these arguments make it an act that only the person may decide on."""

    @property
    def description(self) -> str:
        return "\n".join(map(str.strip, (self.run.__doc__ or self.name).strip().splitlines()))

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]


def command(
    name: str, *arguments: Argument, example: str, personal: bool | Callable[[Namespace], bool]
) -> Callable[[Callable[[Call], Result]], Command]:
    """The function's docstring is the command's help."""
    decide = personal if callable(personal) else lambda _: personal
    return lambda run: Command(name, run, arguments, example, decide)
