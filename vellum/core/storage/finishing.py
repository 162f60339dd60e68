"""Finishes an interrupted change without dropping any text, whatever has been done since.

A text is copied into a visible folder before anything takes its place, and the account for the
person is written there first of all. So the finishing may itself be killed, and run again.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import disk
from vellum.core.storage.files import RECORD_FOLDER, inside, read_bytes, really_inside
from vellum.core.storage.pending import PENDING, PendingFile
from vellum.core.text.decoding import decode, digest
from vellum.core.wording import counted, listed

KEPT_FOLDER = "vellum-recovered"
_ACCOUNT = "what-happened.txt"
_MOST_NAMED = 3
_LONGEST_NAME = 60


class _Versioned(BaseModel):
    schema_version: int = 1


class _PendingEntry(BaseModel):
    old: str | None = None
    new: str | None = None
    follow: bool = False
    in_place: bool = False


class _PendingNote(BaseModel):
    files: dict[str, _PendingEntry]


def read_note(root: Path, data: bytes) -> list[PendingFile]:
    """The entries of a note, less any that lead out of the project."""
    text = decode(data, PENDING).content
    try:
        if (version := _Versioned.model_validate_json(text).schema_version) > 1:
            cause = f"It is in format version {version}; this vellum reads up to 1."
            raise UnreadableError(cause, "Upgrade vellum.", file=PENDING)
        files = _PendingNote.model_validate_json(text).files
    except ValidationError:
        cause = "This note of an interrupted change is damaged."
        fix = (
            "Delete it, and run that command again. Look through your files first: "
            "any text that was not yet in place is in a hidden .NAME.vellum-tmp beside them."
        )
        raise UnreadableError(cause, fix, file=PENDING) from None
    return [
        PendingFile(path, **dict(noted))
        for path, noted in files.items()
        if inside(root, path) == path
    ]


class _FileState(NamedTuple):
    """An entry of the note, and what the disk holds for it now."""

    entry: PendingFile
    target: Path
    present: bytes | None
    staged: bytes | None

    @property
    def is_record(self) -> bool:
        return self.entry.path.startswith(f"{RECORD_FOLDER}/")

    @property
    def is_old(self) -> bool:
        return _hash(self.present) == self.entry.old

    @property
    def is_new(self) -> bool:
        return _hash(self.present) == self.entry.new

    @property
    def is_removal(self) -> bool:
        return self.entry.new is None

    @property
    def is_waiting(self) -> bool:
        """Its new text is whole in its temporary file."""
        return self.staged is not None and digest(self.staged) == self.entry.new

    @property
    def is_astray(self) -> bool:
        """Its new text is neither in place nor waiting."""
        return not (self.is_removal or self.is_new or self.is_waiting)


def _hash(data: bytes | None) -> str | None:
    return None if data is None else digest(data)


def _look_at(root: Path, entry: PendingFile) -> _FileState:
    target = (root / entry.path).resolve() if entry.follow else root / entry.path
    present = read_bytes(target, entry.path, any_size=True)
    staged = read_bytes(disk.temporary(target), entry.path, any_size=True)
    return _FileState(entry, target, present, staged)


def finish_entries(root: Path, entries: list[PendingFile]) -> tuple[str, bool]:
    """Finishes the change that a note lists, or gives it up if going on would do harm.

    Returns what to tell the person, and whether they have something to sort out.
    """
    files = [_look_at(root, entry) for entry in entries]
    own = [file for file in files if not file.is_record]
    recovery = _Recovery(root)
    # As after `git checkout`, or in a copy made without hidden files: going on would do harm.
    cannot_go_on = any(file.is_astray and file.is_old for file in own)
    if cannot_go_on and not any(file.is_new for file in own):
        recovery.give_up(files)
        opening = "An interrupted change could not be finished, so your files stay as they were."
    else:
        recovery.go_on(files)
        opening = f"Finished an interrupted change to {_named(own)}."
    recovery.carry_out()
    return " ".join((opening, *recovery.account)), bool(recovery.account)


def _named(files: list[_FileState]) -> str:
    paths = [file.entry.path for file in files] or ["vellum's records"]
    if len(paths) > _MOST_NAMED:
        paths[_MOST_NAMED:] = [counted(len(paths) - _MOST_NAMED, "more file")]
    return listed(paths)


class _Recovery:
    """What to tell, keep and rename. Nothing is written before `carry_out`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        stopped = datetime.fromtimestamp((root / PENDING).stat().st_mtime)
        self._folder = f"{KEPT_FOLDER}/{stopped:%Y-%m-%d-%H%M%S}"
        self._copies: dict[str, bytes] = {}
        self._steps: list[tuple[_FileState, Callable[[Path], None]]] = []
        earlier = self._read(f"{self._folder}/{_ACCOUNT}") or b""
        self.account = earlier.decode(errors="replace").splitlines()

    def give_up(self, files: list[_FileState]) -> None:
        """Plan to leave the files as they are, and to keep what had been prepared for them."""
        for file in files:
            if file.staged is not None:
                if not file.is_record:
                    self._keep(file, file.staged)
                self._steps.append((file, _drop_staged))
        if self._copies:
            self._tell(f"What it had prepared is kept in {self._folder}/.")
        self._tell("Run that command again if you still want it.")

    def go_on(self, files: list[_FileState]) -> None:
        """Plan to put each prepared file in place, keeping any text that would be lost."""
        # A text that is about to be replaced may be the only copy of one that went astray.
        keeps_all = any(file.is_astray and not file.is_record for file in files)
        for file in files:
            if file.is_astray:
                self._leave(file)
            elif file.is_new:
                self._steps.append((file, _drop_staged))
            elif not file.is_old:
                self._reconcile(file)
            else:
                if keeps_all and file.present is not None and not file.is_record:
                    self._keep(file, file.present)
                    self._tell(f"The files that it replaced are kept in {self._folder}/.")
                self._steps.append((file, Path.unlink if file.is_removal else disk.put_in_place))

    def _leave(self, file: _FileState) -> None:
        """Plan for a file whose new text is lost: it stays as it is, and the person is told."""
        path = file.entry.path
        if file.is_old:
            self._tell(f"The new {path} is gone, so check for a text that is missing or doubled.")
        elif file.present is None:
            self._tell(f"{path} has been deleted or renamed since, and is still missing.")
        elif not file.is_record:
            self._tell(f"{path} has been edited since, and stays as you made it.")
        if file.staged is not None:
            self._tell(f"A damaged copy of it is kept as {self._keep(file, file.staged)}.")
            self._steps.append((file, _drop_staged))

    def _reconcile(self, file: _FileState) -> None:
        """Plan for a file that was changed after the kill, and before its turn came."""
        path = file.entry.path
        if file.is_record and path.endswith(".jsonl") and file.present is not None:
            self._steps.append((file, _add_to_stream))
        elif file.entry.in_place and file.staged is not None:
            kept = self._keep(file, file.staged)
            self._tell(
                f"You have changed or removed {path} since, and it stays so. "
                f"The version that vellum had prepared is kept as {kept}."
            )
            self._steps.append((file, _drop_staged))
        elif file.present is None:
            self._tell(
                f"{path} had been deleted or renamed since, and is written anew. "
                "If you renamed it, its old text may now be there twice."
            )
            self._steps.append((file, disk.put_in_place))
        elif file.is_removal and not really_inside(self._root, file.target):
            self._tell(f"{path} has been edited since, so it was not removed.")
        else:
            fate = "removed" if file.is_removal else "replaced"
            self._tell(
                f"You had edited {path} since, and the change has now {fate} it. Your version "
                f"is kept as {self._keep(file, file.present)}: copy your edit back from there."
            )
            self._steps.append((file, Path.unlink if file.is_removal else disk.put_in_place))

    def _tell(self, sentence: str) -> None:
        if sentence not in self.account:
            self.account.append(sentence)

    def _keep(self, file: _FileState, data: bytes) -> str:
        """Plan a copy of this text, and return its path. No other copy is overwritten."""
        paths = (f"{self._folder}/{name}" for name in _names_for(file.entry.path))
        path = next(paths)
        while self._copies.get(path, self._read(path)) not in (None, data):
            path = next(paths)
        self._copies[path] = data
        return path

    def _read(self, path: str) -> bytes | None:
        return read_bytes(self._root / path, path, any_size=True)

    def carry_out(self) -> None:
        """Write the account and the copies, and only then take the planned steps."""
        writes = dict(self._copies)
        if self.account:
            account = "\n".join((*self.account, "")).encode(errors="replace")
            writes = {f"{self._folder}/{_ACCOUNT}": account, **writes}
        for path, data in writes.items():
            with disk.reporting(path, disk.FINISH_LATER):
                disk.write_whole(self._root / path, data)
        for file, step in self._steps:
            with disk.reporting(file.entry.path, disk.FINISH_LATER):
                step(file.target)
        for folder in {file.target.parent for file, _ in self._steps}:
            disk.sync_folder(folder)


def _names_for(path: str) -> Iterator[str]:
    """`outline-chapter-03.md`, `outline-chapter-03-2.md` and so on, for a file in `outline/`."""
    file = PurePosixPath(path)
    stem = f"{file.parent.name}-{file.stem}".lstrip(".-")[-_LONGEST_NAME:]
    yield f"{stem}{file.suffix}"
    yield from (f"{stem}-{number}{file.suffix}" for number in count(2))


def _drop_staged(target: Path) -> None:
    disk.temporary(target).unlink(missing_ok=True)


def _add_to_stream(target: Path) -> None:
    """Put the prepared journal beside one that has grown since, as by a git pull.

    A copy counts as part of its stream.
    """
    staged = disk.temporary(target)
    staged.replace(target.with_stem(f"{target.stem}-{digest(staged.read_bytes())[:12]}"))
