"""Safe writes: a change to any number of files happens whole or not at all.

New contents go to synced temporary files first. A change to several files then lists them in
`.vellum/pending.json` before it renames any, so the next writer can finish it after a kill.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.storage import disk, interruption, pending
from vellum.core.storage.files import Files, read_bytes
from vellum.core.storage.lock import project_lock
from vellum.core.text.decoding import digest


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
        self._vacated: set[str] = set()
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
        """Stage a file's removal, which happens after every write.

        Call it too before giving a file's name to another text, as renumbering does.
        """
        if self._on_disk(path) is None:
            self._contents.pop(path, None)
        else:
            self._contents[path] = None
        self._edited.discard(path)
        self._vacated.add(path)

    def move(self, old: str, new: str) -> None:
        """Stage a file's move. It keeps its mode, so that a script stays executable."""
        self.write(new, self.staged(old) or b"")
        self.remove(old)
        self._origins[new] = self.files.root / old

    def create(self, path: str, data: bytes) -> None:
        """Stage a new file. Raises if there is one already."""
        if self.staged(path) is not None:
            raise VellumError("It already exists.", "Edit it, or move it away.", file=path)
        self.write(path, data)

    def staged(self, path: str) -> bytes | None:
        """A file's bytes as they will be, or None if it will not exist."""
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
        """Write all that is staged. Raises, writing nothing, if a file has changed on disk."""
        # What vellum keeps goes first, so that no file is replaced before its copy is safe.
        self._contents = dict(sorted(self._contents.items(), key=lambda item: _write_order(*item)))
        targets = {path: self._target(path) for path in self._contents}
        folders = {target.parent for target in targets.values()}
        new_folders = _missing_folders(folders)
        try:
            self._stage(targets)
            for path, target in targets.items():
                self._refuse_if_changed(path, target)
            announced = self._announce()
        except BaseException:
            for target in targets.values():
                with suppress(OSError):
                    disk.temporary(target).unlink()
            for folder in sorted(new_folders, reverse=True):
                with suppress(OSError):
                    folder.rmdir()
            raise
        for path, target in targets.items():
            with disk.reporting(path, disk.FINISH_LATER if announced else disk.RETRY):
                if self._contents[path] is None:
                    target.unlink()
                else:
                    disk.put_in_place(target)
        for folder in folders:
            disk.sync_folder(folder)
        if announced:
            pending.retire_note(self.files.root)

    def _stage(self, targets: dict[str, Path]) -> None:
        """Puts each new content on the disk, in a temporary file."""
        written = {path: data for path, data in self._contents.items() if data is not None}
        together = disk.flushes_together(len(written))
        for path, data in written.items():
            with disk.reporting(path):
                disk.stage(targets[path], data, self._origins.get(path), flush=not together)
        if together:
            disk.flush_staged({path: targets[path] for path in written})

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
        """Note a change to several files, so that it can be finished after a kill."""
        entries = [
            pending.PendingFile(
                path,
                old=self.files.digest(path),
                new=None if data is None else digest(data),
                follow=path in self._edited,
                in_place=self._is_edited_in_place(path),
            )
            for path, data in self._contents.items()
            if not os.path.isabs(path)
        ]
        if len(entries) < 2:
            return False
        pending.write_note(self.files.root, entries)
        return True

    def _is_edited_in_place(self, path: str) -> bool:
        was_there = self._on_disk(path) is not None
        return was_there and path in self._edited and path not in self._vacated


_witness: ContextVar[Callable[[Change], None] | None] = ContextVar("witness", default=None)


@contextmanager
def witnessed_by(witness: Callable[[Change], None]) -> Iterator[None]:
    """Show each change of the block to `witness`, which may add to it, before it is committed."""
    token = _witness.set(witness)
    try:
        yield
    finally:
        _witness.reset(token)


@contextmanager
def changing(root: Path) -> Iterator[Change]:
    """Hold the project's lock, and commit what was staged unless the block raises."""
    with project_lock(root):
        finished = interruption.finish(root) or interruption.was_just_finished(root)
        change = Change(root, follows_interruption=finished)
        yield change
        if witness := _witness.get():
            witness(change)
        change.commit()


def make_folder(folder: Path) -> None:
    with disk.reporting(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)


def _missing_folders(folders: set[Path]) -> set[Path]:
    """Those of these folders, and of the folders above them, that do not exist yet."""
    missing: set[Path] = set()
    for folder in folders:
        missing.update(each for each in (folder, *folder.parents) if not each.exists())
    return missing


def _write_order(path: str, data: bytes | None) -> int:
    """Sorts objects first, then other writes, then removals."""
    if path.startswith(".vellum/objects/"):
        return 0
    return 1 if data is not None else 2
