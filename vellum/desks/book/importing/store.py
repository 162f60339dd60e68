"""A project's files, in a folder or a zip. Nothing outside it can be read."""

import os
from functools import cached_property
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, ParseError, fromstring

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.storage.files import is_litter, read_bytes, really_inside
from vellum.core.text.decoding import Text
from vellum.core.text.outside import decode_outside
from vellum.desks.book.importing.archive import Archive, damaged

_HEAD = 8192


class Store:
    """The files in a folder, by their paths from it, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def names(self) -> list[str]:
        """Every file that is not hidden. Raises if there are too many."""
        names: list[str] = []
        count = 0
        for folder, folders, files in os.walk(self.path):
            folders[:] = (name for name in folders if not is_hidden(name))
            shown = [name for name in files if not is_litter(name)]
            count += len(folders) + len(shown)
            self._refuse_many(count)
            start = Path(folder).relative_to(self.path).as_posix()
            names += (within(start, name) for name in shown)
        return sorted(names)

    def beside(self, name: str) -> list[str]:
        """The files in the same folder as this one, and itself."""
        return [each for each in self.names if folder_of(each) == folder_of(name)]

    def data(self, name: str) -> bytes | None:
        """A file's bytes, or None if there is none. Raises if it lies outside."""
        return read_bytes(self.place(name), self.shown(name))

    def head(self, name: str) -> bytes:
        """The start of a file, to tell its kind by. Empty if it cannot be had."""
        path = self.path / name
        if not (os.path.isfile(path) and really_inside(self.path, path)):
            return b""
        try:
            with path.open("rb") as stream:
                return stream.read(_HEAD)
        except OSError:
            return b""

    def place(self, name: str) -> Path:
        """Where a file is on the disk. Raises if a link or `..` leads out of the folder."""
        if "\0" in name or really_inside(self.path, self.path / name) is None:
            cause = f"It lies outside {self.path}, so it was not read."
            fix = "Import a folder that holds all of the project, with no links out of it."
            raise UnreadableError(cause, fix, file=self.shown(name))
        return self.path / name

    def shown(self, name: str) -> str:
        """What a message calls a file."""
        return str(self.path / name)

    def title_of(self, folder: str) -> str:
        """The name of one of its folders, or its own, less any suffix of a project's."""
        name = PurePosixPath(folder).name or self.path.resolve().name
        for suffix in (".zip", ".bak", ".scriv", ".msk"):
            name = name.removesuffix(suffix)
        return name

    def text(self, name: str, encoding: str = "") -> Text | None:
        data = self.data(name)
        return None if data is None else decode_outside(data, self.shown(name), encoding)

    def typed(self, name: str) -> str:
        """A file's text, or nothing if there is no such file."""
        text = self.text(name)
        return text.content if text else ""

    def xml(self, name: str) -> Element:
        """Parses a file. One that is missing is an empty element."""
        data = self.data(name)
        if data is None:
            return Element("none")
        if b"<!ENTITY" in data.replace(b"\0", b""):
            raise damaged(self.shown(name), "it declares XML entities")
        try:
            return fromstring(data)
        except (ParseError, ValueError, LookupError) as error:
            raise damaged(self.shown(name), str(error)) from None

    def refuse_deep(self, depth: int, name: str) -> None:
        if depth > limits.BINDER_DEPTH:
            cause = f"Its folders are nested past the limit of {limits.BINDER_DEPTH} levels."
            raise LimitError(cause, "Move the deepest ones up.", file=self.shown(name))

    def _refuse_many(self, count: int) -> None:
        if count > limits.PROJECT_FILES:
            cause = f"It is past the limit of {limits.PROJECT_FILES:,} files."
            fix = "Name the folder that holds only the chapters."
            raise LimitError(cause, fix, file=str(self.path))


class ZippedStore(Store):
    """The files in a zip, such as a project's backup. It is never unpacked to the disk."""

    def __init__(self, path: Path, archive: Archive) -> None:
        super().__init__(path)
        self._archive = archive
        self._refuse_many(len(archive.names))
        self._members = {name.replace("\\", "/"): name for name in archive.names}

    @cached_property
    def names(self) -> list[str]:
        files = (name for name in self._members if not name.endswith("/"))
        return sorted(name for name in files if not any(map(is_hidden, name.split("/"))))

    def data(self, name: str) -> bytes | None:
        data = self._archive.data(self._members.get(name, name))
        if data and len(data) > limits.FILE_BYTES:
            cause = f"It is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB."
            raise LimitError(cause, "Split it, or take its pictures out.", file=self.shown(name))
        return data

    def head(self, name: str) -> bytes:
        return (self._archive.data(self._members[name]) or b"")[:_HEAD]


def is_hidden(name: str) -> bool:
    """Whether a folder is one that a program keeps for itself."""
    return is_litter(name) or name in ("__MACOSX", "node_modules", "__pycache__")


def within(folder: str, name: str) -> str:
    """The path of a name in a folder of the store. The store's own folder is the empty path."""
    path = os.path.normpath(f"{folder or '.'}/{name}").replace(os.sep, "/")
    return "" if path == "." else path


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]
