"""Token files that are reviewed where they are: which they are, and how they are read."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import worst_first
from vellum.core.checks.gate import Check
from vellum.core.storage.copies import has_conflict_mark
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import ContractCheck, check_files
from vellum.desks.tokens.layout import CONFIG
from vellum.desks.tokens.runs import in_place_rules as rules
from vellum.review.rounds.copies import copies_of
from vellum.review.rounds.events import Started
from vellum.review.rounds.sealed_work import SealedWork, stays_inside


class InPlace(NamedTuple):
    """What `start --in-place` was given. Each path is from the project's root."""

    paths: tuple[str, ...]
    """Files in order, a resolver or a folder. They may lead to other files."""
    config: str
    """Where their config is, or would be."""

    @property
    def other_config(self) -> str:
        """Its config, if that is not the one beside the first path."""
        folders = (self.paths[0], posixpath.dirname(self.paths[0]))
        return (
            "" if self.config in (posixpath.join(each, CONFIG) for each in folders) else self.config
        )

    @property
    def options(self) -> str:
        """The options of `start` that name the same files again."""
        words = ["--in-place", *self.paths]
        if self.other_config:
            words += ("--config", self.config)
        return shlex.join(words)

    def check(self, files: Files) -> ContractCheck:
        """Checks the tokens, under the open profile unless the config says otherwise."""
        config = self.config if is_there(files, self.config) else None
        return check_files(files, self.paths, config, is_design=False)

    def checks(self, design: SealedWork, report: ContractCheck) -> Iterator[Check]:
        """Yields the contract's check, and those that only tokens in place need."""
        outside = [path for path in paths_read(report) if not stays_inside(design.files, path)]
        if outside:
            found = rules.design_outside(outside, self.paths[0])
            yield design.check("design.outside", "Every file is in the project", found)
        yield report.check._replace(findings=worst_first(rules.held_in_place(report)))
        if report.themes:
            found = rules.design_contrast(report, self.config)
            yield design.check("design.contrast", "Text contrast is measured", found)

    def copies(self, files: Files, own: Sequence[str]) -> Iterator[str]:
        """Yields the conflict copies of its folders, and of the files that are its `own`.

        A file that is itself read may be named like a copy, as `scale 2.json` is, and is then none
        unless its name leaves no doubt.
        """
        folders = [f"{path}/" for path in self.paths if files.is_folder(path)]
        found = (copy for path in (*folders, *own) for copy in copies_of(files, path))
        for copy in dict.fromkeys(found):
            if copy.rstrip("/") not in (*own, *self.paths) or has_conflict_mark(copy):
                yield copy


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
