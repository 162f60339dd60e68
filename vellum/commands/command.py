"""How a command is declared, and what it is handed when it runs."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

from vellum.commands.face import Face
from vellum.commands.result import Result
from vellum.core.checks.errors import VellumError
from vellum.core.question import FormQuestion
from vellum.desks.registry import require_project

if TYPE_CHECKING:
    from vellum.commands.chapter_arguments import ChapterArguments
    from vellum.core.system.process import Supervision
    from vellum.desks.book.model.book import Book


class Call:
    """One run of a command: its arguments, its folder, and the face that it talks through."""

    def __init__(
        self,
        args: SimpleNamespace,
        folder: Path,
        face: Face,
        completion_script: Callable[[str], str],
    ) -> None:
        self._start = folder
        self.folder = folder.resolve()
        """Where it was started, or where `-C` says. Use this, never the process's own folder."""
        self.args = SimpleNamespace(
            **{name: self._with_paths_resolved(v) for name, v in vars(args).items()}
        )
        """The parsed arguments. Those declared with `type=Path` have been through `path`."""
        self.face = face
        self.completion_script = completion_script
        """Writes the completion script for the shell of that name. The parser supplies it."""

    def path(self, typed: str | Path) -> Path:
        """Resolves a typed path from the folder where the command started.

        The command line gives that folder as `.`, so there the path, and any message, stays as
        typed.
        """
        return self._start / os.path.expanduser(typed)

    def _with_paths_resolved(self, value: object) -> object:
        if isinstance(value, list):
            return [self._with_paths_resolved(each) for each in value]
        return self.path(value) if isinstance(value, Path) else value

    @cached_property
    def project(self) -> Path:
        """The nearest folder that holds work of any desk."""
        return require_project(self.folder)

    @cached_property
    def root(self) -> Path:
        """The book's folder."""
        return require_project(self.folder, "book")

    @cached_property
    def book(self) -> "Book":
        from vellum.desks.book.model.book import Book

        return Book.at(self.root)

    @cached_property
    def _chapters(self) -> "ChapterArguments":
        from vellum.commands.chapter_arguments import ChapterArguments

        return ChapterArguments(self.book, self.face, can_ask=self.can_ask)

    def chapter_number(self, typed: str) -> int:
        """The file number of the chapter that an argument names. Raises if there is none.

        `chapter-10` is the file. `printed:9` and a label are what the book prints. A bare number
        is the file's for a script and the printed one in the app; a terminal asks if they differ.
        """
        return self._chapters.one(typed, must_exist=True)

    def chapter_numbers(self, words: Iterable[str]) -> list[int]:
        """Like `chapter_number`, for lists and ranges. No words name no chapters."""
        return self._chapters.existing(words, self.book.chapters, "chapter")

    def outline_numbers(self, words: Iterable[str]) -> list[int]:
        """Like `chapter_numbers`, among outlines, whose chapters need not exist yet."""
        return self._chapters.existing(words, self.book.outlines, "outline")

    def chapter_place(self, typed: str) -> int:
        """Like `chapter_number`, for a place in the book that may have no file yet."""
        return self._chapters.one(typed, must_exist=False)

    def chapter_places(self, words: Iterable[str]) -> list[int]:
        """Like `chapter_place`, for lists and ranges."""
        return self._chapters.places(words)

    @property
    def can_ask(self) -> bool:
        """Whether a person is there to ask. A caller that wants JSON is taken for a program."""
        return self.face.can_ask and self.args.format == "text"

    def ask(self, name: str, text: str) -> str:
        """Asks the person one question, and returns whatever they answer."""
        return self.face.ask([FormQuestion(name, text)])[name]

    def step(self, name: str) -> None:
        """Announces the next step of long work. Raises if the person has asked to stop."""
        if self.face.cancel and self.face.cancel.is_set():
            raise VellumError("Cancelled.", "Nothing was written.")
        self.face.progress(name)

    def supervision(self, doing: str) -> "Supervision":
        """Lets the person follow and stop another program. `doing` is like "Sam is reading"."""
        from vellum.core.system.process import Supervision

        def progress(subject: str, seconds: float) -> None:
            self.face.progress(f"{doing} ({subject})", seconds)

        return Supervision(progress, self.face.cancel)


IsPersonal = Callable[[SimpleNamespace], bool]


class Argument(NamedTuple):
    """One argument or option, as argparse's `add_argument` takes it."""

    names: tuple[str, ...]
    options: dict[str, Any]


def arg(name: str, about: str, **options: Any) -> Argument:
    """Declares an argument or option, with its help and argparse's options.

    A `type` function of the command's own refuses a value by raising `VellumError`.
    """
    return Argument((name,), {"help": about, **options})


def flag(name: str, about: str) -> Argument:
    return arg(name, about, action="store_true")


class Command(NamedTuple):
    """What `@command` makes of a function."""

    name: str
    run: Callable[[Call], Result]
    arguments: tuple[Argument, ...]
    example: str
    personal: IsPersonal
    """Whether these arguments make it an act that only the person may decide on."""

    @property
    def word(self) -> str:
        """The first word of its name."""
        return self.name.split()[0]

    @property
    def verb(self) -> str:
        """The last word of its name, which may also be the first."""
        return self.name.split()[-1]

    @property
    def description(self) -> str:
        """Its whole help, without the docstring's indentation."""
        text = (self.run.__doc__ or self.name).strip()
        return "\n".join(line.strip() for line in text.splitlines())

    @property
    def summary(self) -> str:
        """The first line of its help."""
        return self.description.partition("\n")[0]


def command(
    name: str, *arguments: Argument, example: str, personal: bool | IsPersonal
) -> Callable[[Callable[[Call], Result]], Command]:
    """Makes a function a `Command`. The function's docstring is the command's help.

    `personal` says whether only the person may run it: always, never, or by its arguments.
    """
    decide = personal if callable(personal) else lambda _: personal
    return lambda run: Command(name, run, arguments, example, decide)
