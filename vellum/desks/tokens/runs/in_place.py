"""Token files that are reviewed where they are: which they are, and how they are read."""

import posixpath
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import ContractCheck, check_files
from vellum.desks.tokens.layout import CONFIG
from vellum.review.rounds.events import Started


class InPlace(NamedTuple):
    """What `start --in-place` was given. Each path is from the project's root."""

    paths: tuple[str, ...]
    """Files in order, a resolver or a folder. They may lead to other files."""
    config: str
    """Where their config is, or would be."""

    @property
    def options(self) -> str:
        """The options of `start` that name the same files again."""
        words = ["--in-place", *self.paths]
        first = self.paths[0]
        if self.config not in (
            posixpath.join(f, CONFIG) for f in (first, posixpath.dirname(first))
        ):
            words += ("--config", self.config)
        return shlex.join(words)

    def check(self, files: Files) -> ContractCheck:
        """Checks the tokens, under the open profile unless the config says otherwise."""
        config = self.config if is_there(files, self.config) else None
        return check_files(files, self.paths, config, is_design=False)


def in_place_of(start: Started) -> InPlace | None:
    """What a run reviews in place. None for a run on a design directory."""
    return InPlace(tuple(start.in_place), start.config or "") if start.in_place else None


def is_there(files: Files, path: str) -> bool:
    """Whether there is a file at this path, even an unreadable one."""
    try:
        return files.data(path) is not None
    except UnreadableError:
        return True


def paths_read(report: ContractCheck) -> Iterator[str]:
    """Yields each file that a check has read, once, by its shortest path."""
    yield from dict.fromkeys(map(posixpath.normpath, report.paths))
