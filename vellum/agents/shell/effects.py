"""What a command line is seen to do."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from vellum.core.shell.words import files_under, paths


class FileEffect(NamedTuple):
    """A write to one file, or its removal. `content` is None unless it is known beforehand."""

    path: str
    hint: str = ""
    """The command that does it."""
    removes: bool = False
    appends: bool = False
    content: bytes | None = None
    source: str = ""
    """The file of which it becomes a copy."""
    swaps_words: bool = False
    """It only puts other words in the place of some that it spells out."""
    in_place: bool = False
    """It works on what the file holds, and does not simply write over it."""

    @property
    def is_slight(self) -> bool:
        return self.appends or self.swaps_words


class VellumCall(NamedTuple):
    """One run of vellum: its arguments, and the folder that it starts in."""

    argv: list[str]
    cwd: str


class GitCall(NamedTuple):
    """One run of git: its verb, the words after that, and the folder that it works in."""

    verb: str
    words: list[str]
    cwd: str
    typed: str
    is_elsewhere: bool
    """It is told where its repository or its files are."""


class Effects:
    """All that one command line would do to files, and the vellum commands that it runs."""

    def __init__(self) -> None:
        self.files: list[FileEffect] = []
        self.vellum_calls: list[VellumCall] = []
        self.git_calls: list[GitCall] = []
        self.assigned: set[str] = set()
        """The names of the variables that it sets."""
        self.programs: set[str] = set()
        """The names of all that it runs, builtins too."""
        self.runs_script = False
        """It runs a script or an interpreter, which may write anything."""


class ShellContext(NamedTuple):
    """Where one command runs, and the record of what it does."""

    effects: Effects
    cwd: str
    typed: str

    def _paths(self, words: Iterable[str]) -> list[str]:
        return [path for word in words for path in paths(word, self.cwd)]

    def write(
        self, words: Iterable[str], text: str | None = None, *, appends: bool = False
    ) -> None:
        """Notes a write to each file that these words name. `text` is None if it is unknown."""
        content = None if text is None else text.encode()
        for path in self._paths(words):
            self.effects.files.append(
                FileEffect(path, self.typed, appends=appends, content=content)
            )

    def edit(self, words: Iterable[str]) -> None:
        """Notes an edit in place of each file that these words name."""
        for path in self._paths(words):
            self.effects.files.append(FileEffect(path, self.typed, in_place=True))

    def swap_words(self, words: Iterable[str]) -> None:
        """Notes a plain search and replace in each file that these words name."""
        for path in self._paths(words):
            self.effects.files.append(FileEffect(path, self.typed, swaps_words=True))

    def remove(self, words: Iterable[str]) -> None:
        """Notes the removal of each file that these words name."""
        self.effects.files += (FileEffect(path, removes=True) for path in self._paths(words))

    def copy(self, sources: list[str], destination: str, *, into: bool = False) -> None:
        """Notes what `cp` would write. With `into`, the destination is a folder."""
        for target in self._paths([destination]):
            is_folder = into or len(sources) > 1 or target.endswith("/") or os.path.isdir(target)
            found = self._paths(sources)
            for source in found:
                name = os.path.basename(source.rstrip("/"))
                self._copy(source, os.path.join(target, name) if is_folder else target)
            if not found:
                self.write([os.path.join(target, "*") if is_folder else target])

    def _copy(self, source: str, target: str) -> None:
        if os.path.isdir(source):
            for file in files_under(source):
                self._copy(file, os.path.join(target, os.path.relpath(file, source)))
        else:
            # What an earlier part of the line writes is not on the disk yet.
            pending = any(each.path == source for each in self.effects.files)
            self.effects.files.append(
                FileEffect(target, self.typed, source="" if pending else source)
            )
