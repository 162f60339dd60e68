"""Works out what a patch would leave in each file that it names."""

import os
from contextlib import suppress
from functools import cached_property, partial

from vellum.agents.events import Foresight
from vellum.agents.hosts.codex.patches.hunks import patched
from vellum.agents.hosts.codex.patches.parse import (
    ADD,
    DELETE,
    PatchError,
    Section,
    paths_named,
    sections_of,
)
from vellum.agents.hosts.payload import full_path
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import read_bytes


def changes_of(patch: str, cwd: str) -> dict[str, Foresight]:
    """For each full path in a patch, how to foresee it. No file is read until one is asked for."""
    try:
        sections = sections_of(patch)
    except PatchError:
        return unforeseen(patch, cwd)
    result = _Result(patch, sections, cwd)
    typed = (path for section in sections for path in (section.path, section.moves_to) if path)
    paths = (full_path(cwd, path) for path in typed)
    return {path: partial(result.of, path) for path in paths}


def unforeseen(text: str, cwd: str) -> dict[str, Foresight]:
    """For each file that a text seems to patch, that text as the hint of what may happen to it."""
    return {full_path(cwd, path): lambda _: text for path in paths_named(text)}


class _Result:
    """The files as a patch would leave them. A later section sees the work of an earlier one."""

    def __init__(self, patch: str, sections: list[Section], cwd: str) -> None:
        self._patch = patch
        self._sections = sections
        self._cwd = cwd

    def of(self, path: str, _old: bytes | None) -> bytes | str | None:
        """The file's new bytes: None if it goes, or a hint if there is no telling."""
        return self._files[_identity(path)]

    @cached_property
    def _files(self) -> dict[str, bytes | str | None]:
        files: dict[str, bytes | str | None] = {}
        for section in self._sections:
            source = _identity(full_path(self._cwd, section.path))
            if section.action == DELETE:
                files[source] = None
            elif section.action == ADD:
                files[source] = patched(b"", section.hunks)
            else:
                old = files[source] if source in files else _on_disk(source)
                target = _identity(full_path(self._cwd, section.moves_to or section.path))
                files[target] = self._updated(old, section)
                if section.moves_to:
                    files[source] = None
        return files

    def _updated(self, old: bytes | str | None, section: Section) -> bytes | str:
        if not isinstance(old, bytes):
            return old or self._patch
        with suppress(PatchError):
            return patched(old, section.hunks)
        # Another version of Codex may yet make it fit. A file that moves brings its own text.
        brought = old.decode(errors="replace") if section.moves_to else ""
        return self._patch + brought


def _identity(path: str) -> str:
    """One name for a file, however it is spelt. Codex takes out `..` before it follows a link."""
    return os.path.realpath(os.path.abspath(path))


def _on_disk(path: str) -> bytes | None:
    try:
        return read_bytes(path, path)
    except VellumError:
        return None
