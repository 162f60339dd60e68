"""What a kind of manuscript declares. The registry lists them, and the rest loops over that."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from vellum.desks.book.importing.passages import SourceText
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
