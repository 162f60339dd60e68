"""A project's files as one command sees them: each is read once and parsed once."""

import os
import stat
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError, VellumError
from vellum.core.text.decoding import Text, decode, digest

T = TypeVar("T")
_Signature = tuple[int, int, int, int]

RECORD_FOLDER = ".vellum"
"""What vellum keeps for itself. No limit on size applies there: the record only grows."""

_LITTER_NAMES = frozenset({"thumbs.db", "desktop.ini", "icon\r", "4913"})
_LITTER_ENDINGS = ("~", "#", ".swp", ".swo", ".tmp")
# Opening a named pipe would otherwise wait for ever.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


def is_litter(name: str) -> bool:
    """Whether an editor or the system left this file. A cloud placeholder is not litter."""
    if name.endswith(".icloud"):
        return False
    return (
        name.startswith((".", "~$"))
        or name.endswith(_LITTER_ENDINGS)
        or name.lower() in _LITTER_NAMES
    )


def inside(root: Path, typed: str) -> str | None:
    """A path that a file names, as a path from the root. None if it leaves the project."""
    base = os.path.abspath(root)
    full = os.path.normpath(os.path.join(base, typed.strip().replace("\\", "/")))
    if "\0" in full or not full.startswith(os.path.join(base, "")):
        return None
    return full[len(base) :].lstrip(os.sep).replace(os.sep, "/")


def really_inside(root: Path, path: str | Path) -> str | None:
    """Like `inside`, for where a path leads once its links are followed."""
    return inside(root.resolve(), os.path.realpath(path))


def read_bytes(path: str | Path, shown_as: str, *, any_size: bool = False) -> bytes | None:
    """The bytes of a regular file, or None if there is no such file.

    The size limit guards the parsers. `any_size` lifts it, for a file that vellum wrote or that
    is only copied, hashed or compared.
    """
    return _read(os.fspath(path), shown_as, any_size)[0]


def read_given(path: Path, encoding: str = "") -> Text:
    """Reads a file that the person named, in any encoding. Raises if it does not exist."""
    from vellum.core.text.outside import decode_outside

    data = read_bytes(path, str(path))
    if data is None:
        raise VellumError(f"There is no file {path}.", "Check its name and folder.")
    return decode_outside(data, str(path), encoding)


def read_reply(path: Path) -> Text:
    """A reader's answer in a file, which is held to the same limit as a command's."""
    text = read_given(path)
    if len(text.typed) > limits.REPLY_BYTES:
        cause = f"It is past the limit of {limits.REPLY_BYTES // limits.MEGABYTE} MB for a reply."
        raise LimitError(cause, "Check that it is the right file.", file=str(path))
    return text


def _signature(status: os.stat_result) -> _Signature:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _read(path: str, shown_as: str, any_size: bool) -> tuple[bytes | None, _Signature | None]:
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                cause, fix = "It is not a regular file.", "Move or rename it."
                raise UnreadableError(cause, fix, file=shown_as)
            if not any_size:
                _refuse_too_large(status.st_size, shown_as)
            with open(descriptor, "rb", buffering=0, closefd=False) as stream:
                return stream.readall(), _signature(status)
        finally:
            os.close(descriptor)
    except (FileNotFoundError, NotADirectoryError):
        if not os.path.islink(path):
            return None, None
        cause, fix = "It is a link to a file that is gone.", "Mend the link or delete it."
    except OSError as error:
        cause, fix = f"It cannot be opened ({error.strerror}).", "Check its permissions."
    raise UnreadableError(cause, fix, file=shown_as)


def _refuse_too_large(size: int, file: str) -> None:
    if size > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        cause = f"It is larger than the limit of {limit} MB for a file."
        raise LimitError(cause, "Split it, or move it out of the project.", file=file)


def _decoded(files: "Files", path: str) -> Text | None:
    data = files.data(path)
    return None if data is None else decode(data, path)


class Files:
    """A steady view of a folder. Paths are relative to the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._data: dict[str, bytes | None] = {}
        self._signatures: dict[str, _Signature | None] = {}
        self._loaded: dict[tuple[str, object], Any] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self._overlay: dict[str, bytes | None] = {}

    def data(self, path: str, *, any_size: bool = False) -> bytes | None:
        """A file's bytes, or None if there is no such file. `any_size` is as for `read_bytes`."""
        any_size = any_size or path.startswith(f"{RECORD_FOLDER}/")
        if path not in self._data:
            found = _read(os.path.join(self.root, path), path, any_size)
            self._data[path], self._signatures[path] = found
        data = self._data[path]
        if data and not any_size:  # It may have been read earlier, to be copied.
            _refuse_too_large(len(data), path)
        return data

    def digest(self, path: str) -> str | None:
        """The SHA-256 of a file of any size, or None if there is no such file."""
        data = self.data(path, any_size=True)
        return None if data is None else digest(data)

    def text(self, path: str) -> Text | None:
        """A file's decoded text, or None if there is no such file."""
        return self.load(path, _decoded)

    def load(self, path: str, loader: Callable[["Files", str], T]) -> T:
        """`loader(files, path)`, remembered. The loader must read no other file."""
        if (path, loader) not in self._loaded:
            self._loaded[path, loader] = loader(self, path)
        return cast(T, self._loaded[path, loader])

    def names(self, folder: str) -> tuple[str, ...]:
        """What a folder holds, sorted and without litter. A folder's name ends in a slash."""
        if folder not in self._names:
            names = set(self._list(folder))
            for path, data in self._overlay.items():
                parent, _, name = path.rpartition("/")
                if parent == folder:
                    if data is None:
                        names.discard(name)
                    else:
                        names.add(name)
                elif data is not None and parent.startswith(f"{folder}/"):
                    names.add(f"{parent[len(folder) + 1 :].partition('/')[0]}/")
            self._names[folder] = tuple(sorted(names))
        return self._names[folder]

    def is_folder(self, path: str) -> bool:
        return (self.root / path).is_dir()

    def has(self, path: str) -> bool:
        """Whether its folder lists it, in any letter case that this disk takes for the same."""
        folder, _, name = path.rpartition("/")
        names = self.names(folder)
        if name in names:
            return True
        return name.lower() in map(str.lower, names) and os.path.isfile(self.root / path)

    @property
    def read_so_far(self) -> dict[str, bytes]:
        return {path: data for path, data in self._data.items() if data is not None}

    @property
    def missed_so_far(self) -> list[str]:
        """The files that were asked for, and are not there."""
        return [path for path, data in self._data.items() if data is None]

    @property
    def overlaid_paths(self) -> list[str]:
        """The files that this view does not take from the disk."""
        return list(self._overlay)

    def overlaid(self, contents: Mapping[str, bytes | None]) -> "Files":
        """The view that there would be if these files were written (None: removed)."""
        view = self._keeping(self._data.keys() - contents.keys())
        view._overlay = {**self._overlay, **contents}
        view._data.update(view._overlay)
        return view

    def refreshed(self, changed: Iterable[str] = ()) -> "Files":
        """A view of the disk now, which reads again only what is named or looks changed."""
        known = self._signatures.keys() - set(changed)
        return self._keeping({path for path in known if self._looks_the_same(path)})

    def _looks_the_same(self, path: str) -> bool:
        try:
            return _signature(os.stat(os.path.join(self.root, path))) == self._signatures[path]
        except OSError:
            return False

    def _keeping(self, paths: set[str]) -> "Files":
        """A new view that remembers what this one has read and loaded of these paths."""
        view = Files(self.root)
        view._data = {path: self._data[path] for path in paths}
        view._signatures = {p: self._signatures[p] for p in paths if p in self._signatures}
        view._loaded = {key: value for key, value in list(self._loaded.items()) if key[0] in paths}
        return view

    def _list(self, folder: str) -> list[str]:
        room = limits.PROJECT_FILES - sum(map(len, self._names.values()))
        names: list[str] = []
        try:
            with os.scandir(self.root / folder) as entries:
                for entry in entries:
                    if not is_litter(entry.name):
                        names.append(f"{entry.name}/" if entry.is_dir() else entry.name)
                    if len(names) > room:
                        cause = f"The project is past the limit of {limits.PROJECT_FILES:,} files."
                        raise LimitError(cause, "Move some out.", file=folder)
        except FileNotFoundError:
            return []
        except OSError as error:
            cause = f"This folder cannot be listed ({error.strerror})."
            raise VellumError(cause, "Check that you may open it.", file=folder) from None
        return names


def is_under(path: str, place: str) -> bool:
    """Whether a path is this file or lies in this folder. Many disks ignore letter case."""
    return f"{path}/".casefold().startswith(f"{place}/".casefold())
