"""The file that the book was last imported from, and whether it has changed since."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.core.storage.events import event
from vellum.core.storage.files import Files, inside, is_litter, read_bytes
from vellum.core.storage.journal import Recorder, load_journal
from vellum.core.storage.outputs import record_folder
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout

_HOME = "~/"
_TEXTS_BESIDE = {".scrivx": "Files", ".nwx": "content", ".msk": "{}"}
_SCENE_FOLDER = regex(r"(?m)^ +sceneFolder:(.*)")  # In the index note of a Longform project.


class Selection(NamedTuple):
    """How much of a project or a folder is the book, if the author said."""

    novel: str = ""
    every_file: bool = False


USUAL = Selection()


class SourceOptions(NamedTuple):
    """How a manuscript was read."""

    split: str = ""
    encoding: str = ""
    fingerprint: str = ""
    """Of the file just before it was read, so that a save during the import is still news."""
    division: str = ""
    """The name of the division that the author picked, if they picked one."""
    selection: Selection = USUAL


@event("source-remembered")
class SourceRemembered(NamedTuple):
    """The journal's event for the file or folder that an import or an update read."""

    places: list[str]
    """Where to look for it: from the project's folder, or from `~/`."""
    fingerprint: str
    split: str = ""
    encoding: str = ""
    division: str = ""
    novel: str = ""
    sifted: bool = False
    """It is a folder, and its chapters were told from its other files."""


class SourceFile(NamedTuple):
    """The remembered source, as it is on this machine now."""

    path: Path
    typed: str
    """Its path as it would be typed in the project's folder."""
    split: str
    encoding: str
    is_newer: bool
    """It holds something that the book has not been given."""
    division: str = ""
    selection: Selection = USUAL


def remember_source(change: Change, source: Path, options: SourceOptions) -> None:
    """Records where the manuscript lies, what it held and how it was read."""
    root = change.files.root.resolve()
    if not options.fingerprint or root.is_relative_to(source.resolve()):
        return  # A folder that holds the book would change whenever the book did.
    places = list(_places(source, root))
    novel, every_file = options.selection
    sifted = source.is_dir() and not every_file
    remembered = SourceRemembered(
        places,
        options.fingerprint,
        options.split,
        options.encoding,
        options.division,
        novel,
        sifted,
    )
    earlier = load_journal(change.view(), layout.STREAM).read(SourceRemembered)
    if earlier[-1:] != [remembered]:
        Recorder(change, layout.STREAM).add(remembered)


def _places(source: Path, root: Path) -> Iterator[str]:
    """Yields the ways to the source that do not name the person's home folder."""
    path = source.parent.resolve() / source.name
    home = Path(os.path.expanduser("~")).resolve()
    is_at_home = path.is_relative_to(home)
    if root.is_relative_to(home) or not is_at_home or path.is_relative_to(root):
        try:
            yield PurePath(os.path.relpath(path, root)).as_posix()
        except ValueError:  # It is on another of Windows' drives.
            yield path.as_posix()
    if is_at_home and not path.is_relative_to(root):
        yield _HOME + path.relative_to(home).as_posix()


def remembered_source(files: Files) -> SourceFile | None:
    """The last source, or None if there was none, or it is not to be found here."""
    try:
        every = load_journal(files, layout.STREAM).read(SourceRemembered)
    except VellumError:
        return None  # The gates report a journal that cannot be read.
    if not every:
        return None
    last = every[-1]
    for place in last.places:
        typed = os.path.expanduser(place) if place.startswith(_HOME) else place
        path = Path(os.path.normpath(files.root.resolve() / typed))
        if now := fingerprint(path):
            is_newer = not (was_read(files, now) or _was_exported(files, path, now))
            selection = Selection(last.novel, path.is_dir() and not last.sifted)
            return SourceFile(
                path, place, last.split, last.encoding, is_newer, last.division, selection
            )
    return None


def was_read(files: Files, hashed: str) -> bool:
    """Whether an import or an update has read a source with this fingerprint."""
    every = load_journal(files, layout.STREAM).read(SourceRemembered)
    return any(each.fingerprint == hashed for each in every)


def _was_exported(files: Files, path: Path, hashed: str) -> bool:
    """Whether vellum wrote these bytes, as when an export replaces one that was edited in place."""
    with suppress(VellumError):
        record = inside(files.root, str(path.parent)) or record_folder(path.parent.as_posix())
        folders = (layout.EXPORT, record)
        paths = (f"{folder}/{name}" for folder in folders for name in files.names(folder))
        manifests = (files.data(each) or b"" for each in paths if each.endswith(".json"))
        return any(hashed.encode() in manifest for manifest in manifests)
    return False


def fingerprint(path: Path) -> str:
    """A hash of what a file or a folder holds. Empty if it is missing or cannot be read."""
    try:
        paths = list(islice(_files_of(path), limits.PROJECT_FILES + 1))
        if paths == [str(path)]:
            return _file_hash(path)
        if len(paths) > limits.PROJECT_FILES:
            return ""
        return digest(" ".join(_file_hash(Path(each)) for each in paths))
    except (OSError, ValueError, VellumError):
        return ""


def _files_of(path: Path) -> Iterator[str]:
    """Yields a folder's files, or a file and the texts of any project that it is the index of."""
    if path.is_dir():
        yield from _files_in(path)
        return
    yield str(path)
    suffix = path.suffix.lower()
    if suffix in _TEXTS_BESIDE:
        yield from _files_in(path.parent / _TEXTS_BESIDE[suffix].format(path.stem))
    elif suffix == ".md" and path.is_file():
        with path.open("rb") as stream:
            scenes = _SCENE_FOLDER.search(stream.read(4096).decode(errors="replace"))
        if scenes and ".." not in scenes[1]:
            yield from _files_in(path.parent / scenes[1].strip(" \r\"'/"))


def _files_in(top: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        yield from (os.path.join(folder, name) for name in sorted(names) if not is_litter(name))


def _file_hash(path: Path) -> str:
    status = path.stat()
    return _hashed(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _hashed(path: Path, size: int, *times: int) -> str:
    """Hashes a file. The app asks often, and reads it again only if its times have moved."""
    if size > limits.UNPACKED_BYTES:
        return ""
    return digest(read_bytes(path, path.name, any_size=True) or b"")
