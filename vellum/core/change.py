"""Safe writes: a change to any number of files happens whole or not at all.

New contents go to synced temporary files first. A change to several files then lists them in
`.vellum/pending.json` before it renames any, so the next writer can finish it after a kill.
"""

import json
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files, inside, read_bytes
from vellum.core.jsonfile import load_object
from vellum.core.lock import project_lock

PENDING = ".vellum/pending.json"

_RETRY = "Check the free space and your permissions, then run the command again."
_FINISH = (
    "Nothing is lost. Check the free space and your permissions; "
    "the next command that writes then finishes this change."
)
# On Windows a file cannot be replaced while a virus scanner or a sync tool has it open.
_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()


class Change:
    """Collects writes to files of any size.

    A path is relative to the project, or absolute if the person gave it.
    """

    def __init__(self, root: Path, *, follows_interruption: bool = False) -> None:
        self.files = Files(root)
        self.follows_interruption = follows_interruption
        """An interrupted change was finished just now, so this may be a retry of what is done."""
        self._contents: dict[str, bytes | None] = {}
        self._edited: set[str] = set()
        self._origins: dict[str, Path] = {}

    def write(self, path: str, data: bytes) -> None:
        """Stage a file that vellum makes. A symlink in its place is replaced, not followed."""
        if data == self._on_disk(path):
            self._contents.pop(path, None)
        else:
            self._contents[path] = data

    def edit(self, path: str, data: bytes) -> None:
        """Stage new bytes for one of the person's files, which may be a symlink."""
        self.write(path, data)
        self._edited.add(path)

    def remove(self, path: str) -> None:
        """Stage a file's removal, which happens after every write."""
        if self._on_disk(path) is None:
            self._contents.pop(path, None)
        else:
            self._contents[path] = None
        self._edited.discard(path)

    def move(self, old: str, new: str) -> None:
        """Stage a file's move. It keeps its mode, so that a script stays executable."""
        self.write(new, self.staged(old) or b"")
        self.remove(old)
        self._origins[new] = self.files.root / old

    def create(self, path: str, data: bytes) -> None:
        if self.staged(path) is not None:
            raise VellumError("It already exists.", "Edit it, or move it away.", file=path)
        self.write(path, data)

    def staged(self, path: str) -> bytes | None:
        return self._contents[path] if path in self._contents else self._on_disk(path)

    def view(self) -> Files:
        """The files as they will be."""
        return self.files.overlaid(self._contents)

    @property
    def written(self) -> tuple[str, ...]:
        """The files that change, apart from vellum's own records."""
        kept = (path for path, data in self._contents.items() if data is not None)
        return tuple(path for path in kept if not path.startswith(".vellum/"))

    @property
    def removed(self) -> tuple[str, ...]:
        return tuple(path for path, data in self._contents.items() if data is None)

    def commit(self) -> None:
        # What vellum keeps goes first, so that no file is replaced before its copy is safe.
        self._contents = dict(sorted(self._contents.items(), key=lambda item: _turn(*item)))
        targets = {path: self._target(path) for path in self._contents}
        folders = {target.parent for target in targets.values()}
        new_folders = {f for folder in folders for f in (folder, *folder.parents) if not f.exists()}
        try:
            for path, target in targets.items():
                if (data := self._contents[path]) is not None:
                    with _reporting(path):
                        _stage(target, data, self._origins.get(path))
            for path, target in targets.items():
                self._refuse_if_changed(path, target)
            announced = self._announce()
        except BaseException:
            for target in targets.values():
                with suppress(OSError):
                    _temporary(target).unlink()
            for folder in sorted(new_folders, reverse=True):
                with suppress(OSError):
                    folder.rmdir()
            raise
        for path, target in targets.items():
            with _reporting(path, _FINISH if announced else _RETRY):
                if self._contents[path] is None:
                    target.unlink()
                else:
                    _put_in_place(target)
        for folder in folders:
            _sync_folder(folder)
        if announced:
            _retire_announcement(self.files.root)

    def _on_disk(self, path: str) -> bytes | None:
        return self.files.data(path, any_size=True)

    def _target(self, path: str) -> Path:
        target = self.files.root / path
        return target.resolve() if path in self._edited else target

    def _refuse_if_changed(self, path: str, target: Path) -> None:
        if read_bytes(target, path, any_size=True) != self._on_disk(path):
            cause = "It changed on disk while vellum was working, so nothing was written."
            raise VellumError(cause, "Run the command again.", file=path)

    def _announce(self) -> bool:
        entries = {
            path: {
                "old": self.files.digest(path),
                "new": _digest_or_none(data),
                "follow": path in self._edited,
            }
            for path, data in self._contents.items()
            if not os.path.isabs(path)
        }
        if len(entries) < 2:
            return False
        target = self.files.root / PENDING
        with _reporting(PENDING):
            _stage(target, json.dumps({"schema_version": 1, "files": entries}).encode())
            _put_in_place(target)
        _sync_folder(target.parent)
        return True


@contextmanager
def changing(root: Path) -> Iterator[Change]:
    """Hold the project's lock, and commit what was staged unless the block raises."""
    with project_lock(root):
        change = Change(root, follows_interruption=_finish_interrupted(root))
        yield change
        change.commit()


def settle(root: Path) -> None:
    """Finish an interrupted change, for a writer that reads before it takes the lock."""
    if os.path.exists(root / PENDING):
        with changing(root):
            pass


def make_folder(folder: Path) -> None:
    with _reporting(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)


def _finish_interrupted(root: Path) -> bool:
    pending = load_object(Files(root), PENDING)
    if pending is None:
        return False
    entries = pending.get("files")
    if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
        cause = "This note of an interrupted change is damaged."
        raise VellumError(cause, "Delete it, and run that command again.", file=PENDING)
    for path, entry in entries.items():
        if inside(root, path) != path:
            continue
        target = (root / path).resolve() if entry.get("follow") else root / path
        staged = read_bytes(_temporary(target), path, any_size=True)
        current = _digest_or_none(read_bytes(target, path, any_size=True))
        with _reporting(path):
            if entry.get("new") is None and current is not None and current == entry.get("old"):
                target.unlink()
            if staged is None:
                continue
            # If the person has edited the file since the kill, their version stays.
            if (current, digest(staged)) == (entry.get("old"), entry.get("new")):
                _put_in_place(target)
            else:
                _temporary(target).unlink()
    _retire_announcement(root)
    return True


def _retire_announcement(root: Path) -> None:
    with _reporting(PENDING, _FINISH):
        (root / PENDING).unlink()
    with suppress(OSError):
        (root / PENDING).parent.rmdir()


def _turn(path: str, data: bytes | None) -> int:
    return 0 if path.startswith(".vellum/objects/") else 1 if data is not None else 2


def _digest_or_none(data: bytes | None) -> str | None:
    return None if data is None else digest(data)


def _temporary(target: Path) -> Path:
    return target.with_name(f".{target.name}.vellum-tmp")


def _stage(target: Path, data: bytes, origin: Path | None = None) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    replaces = target.exists()
    if replaces and not os.access(target, os.W_OK):
        raise PermissionError(0, "it is read-only")
    temporary = _temporary(target)
    temporary.unlink(missing_ok=True)
    with temporary.open("xb") as stream:
        if replaces or origin:
            temporary.chmod(stat.S_IMODE((origin or target).stat().st_mode))
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _put_in_place(target: Path) -> None:
    for seconds in _WAITS:
        try:
            return os.replace(_temporary(target), target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(_temporary(target), target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _reporting(path: str, fix: str = _RETRY) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"It could not be written ({error.strerror or error})."
        raise VellumError(cause, fix, file=path) from None
