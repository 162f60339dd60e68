"""What an export format declares. The registry lists them, and the rest loops over that."""

from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.desks.book.edition.edition import Edition


class Option(NamedTuple):
    """A choice that belongs to one format, such as the PDF's `--trim`."""

    name: str
    """Of its flag, and of the keyword by which `Format.make` gets it."""
    help: str
    """What `export build --help` says of it."""
    metavar: str | None = None
    """What the help calls its value."""
    choices: tuple[str, ...] = ()
    """The only values allowed, in lower case. With none, any text is."""
    repeats: bool = False
    """It may be given several times, and `Format.make` gets a list."""
    takes_files: bool = False
    """A value may name a file, and `Format.make` then gets that file's full path."""
    label: str = ""
    """Of its field in the app. With none, it is for the command line only."""
    hint: str = ""
    """What that field shows while it is empty."""


class Format(NamedTuple):
    """One kind of file that `export build` can write.

    Every format's module is imported to build the command's help, so it imports a heavy library
    only inside the function that needs it.
    """

    name: str
    """Its flag, without the dashes. Messages have it in capitals."""
    file: str
    """The name of its file in a finished export."""
    make: Callable[..., bytes]
    """Takes the `Edition`, and as keywords the options that were given. Called only once the
    gate has opened. If it raises a `VellumError`, no file of the export is written."""
    help: str = ""
    """What `export build --help` says of its flag. With none, it has no flag: it is always made."""
    purpose: str = ""
    """A few words beside its box in the app."""
    is_ticked: bool = False
    """Whether that box starts ticked."""
    options: tuple[Option, ...] = ()
    """Each is refused unless this format is asked for too."""
    check: Callable[[Edition, str, bytes], Iterable[Finding]] = lambda edition, path, data: ()
    """Remarks on the finished file, given its path and its bytes. They stop nothing."""
    is_to_send: bool = True
    """If not, it is private: it stays in the project when `--out` names a folder outside."""

    @property
    def is_optional(self) -> bool:
        return bool(self.help)

    def file_name(self, suffix: str) -> str:
        """Its file's name with a suffix, such as `-draft`, before the extension."""
        file = PurePath(self.file)
        return f"{file.stem}{suffix}{file.suffix}"
