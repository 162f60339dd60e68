"""What a kind of manuscript declares. The registry lists them, and the rest loops over that."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.desks.book.importing.dividing.divisions import Division
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.store import Store
from vellum.desks.book.importing.tracked import Decide, accept_all

Matcher = Callable[[str], object]


class ReadOptions(NamedTuple):
    """What the person said about how to read it."""

    is_split: Matcher | None
    """Whether a line begins a chapter, if they gave `--split`."""
    encoding: str
    """Empty unless they gave `--encoding`."""
    decide: Decide = accept_all
    """What becomes of tracked changes."""
    progress: Callable[[str], None] = lambda step: None
    """Is told of each step that may take a while."""
    novel: str = ""
    """Which of a project's novels to read, by its name or number, if they said."""
    every_file: bool = False
    """Each of a folder's files is a chapter, whatever it is called and whatever an index says."""
    top: Path | None = None
    """The folder that is being imported, in which a file's pictures and embeds may be found."""


class Source(NamedTuple):
    """One kind of file, or of folder, that `vellum import` can read.

    Every source's module is imported to build the command's help, so it imports a heavy library
    only inside the function that needs it.
    """

    name: str
    """What people call it, as in “a Word file”."""
    suffixes: tuple[str, ...]
    """How its name may end, in lower case. The help gives the first."""
    read: Callable[[Path, ReadOptions], SourceText]
    """Reads it into passages, and counts its words. The chapters are found afterwards."""
    takes_encoding: bool = False
    """If not, it states its own, and `--encoding` is refused."""
    is_folder: bool = False
    """It is a folder that is read as one manuscript, and never searched for chapters' files."""

    def recognises(self, path: Path) -> bool:
        return path.suffix.lower() in self.suffixes and path.is_dir() == self.is_folder


class Skipped(NamedTuple):
    """Something in a folder or a project that is not part of the book."""

    file: str
    reason: str
    """A clause, such as “it is in the trash”."""
    fix: str = "If it is a chapter, save it as .docx or .md."
    name: str = ""
    """What the project calls it, unless it is simply the file."""
    is_expected: bool = False
    """Nobody would look for it in the book, so it is named without a warning."""

    @property
    def issue(self) -> str:
        if self.name:
            return f"Left out: {self.name}, since {self.reason}."
        return f"This file was not imported: {self.reason}."


class Doubt(Skipped):
    """A warning about how a folder or a project was read. Its `reason` is a whole sentence."""

    @property
    def issue(self) -> str:
        return self.reason


class Gathered(NamedTuple):
    """A folder or a project, read into whole pieces in its own order. It is not divided again."""

    sources: list[SourceText]
    pieces: list[Piece]
    facts: dict[str, str]
    skipped: list[Skipped]
    others: Sequence[Division] = ()
    """The other ways in which its folders could be taken, for the author to pick from."""


class Project(NamedTuple):
    """Another writing tool's kind of project, which is known by what it holds, not by its name."""

    name: str
    """The tool."""
    find: Callable[[Store, str], str | None]
    """Where the project's index is, if this file shows that there is one."""
    read: Callable[[Store, str, ReadOptions], Gathered]
    """Reads the project that has this index."""
    has_novels: bool = False
    """It may hold several, and `--novel` chooses."""
