"""Works out what a patch would leave in each file that it names.

Where that cannot be done, the foresight raises, and so a write to a guarded file is refused. Codex
would nearly always reject such a patch too, but another version of it may be more forgiving.
"""

import os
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

_Content = bytes | PatchError | None
"""A file's bytes, or why there is no telling, or None if there is no file."""


def changes_of(patch: str, cwd: str) -> dict[str, Foresight]:
    """For each full path in a patch, how to foresee it. No file is read until one is asked for."""
    try:
        sections = sections_of(patch)
    except PatchError as error:
        paths = (_meant(cwd, path) for path in paths_named(patch))
        return dict.fromkeys(paths, partial(_give_up, error))
    result = _Result(sections, cwd)
    typed = (path for section in sections for path in (section.path, section.moves_to) if path)
    return {path: partial(result.of, path) for path in (_meant(cwd, each) for each in typed)}


def _meant(cwd: str, typed: str) -> str:
    """The full path of a file that a patch names. Codex takes out `..` before it follows a link."""
    return os.path.normpath(full_path(cwd, os.path.join(cwd, typed)))


def _give_up(error: PatchError, _old: bytes | None) -> bytes:
    from vellum.core.checks.errors import VellumError
    from vellum.core.wording import shortened

    cause = f"The patch's result cannot be foreseen. {shortened(str(error), 200)}"
    raise VellumError(cause, "Read the file again, and send a patch that fits it.")


class _Result:
    """The files as a patch would leave them. A later section sees the work of an earlier one."""

    def __init__(self, sections: list[Section], cwd: str) -> None:
        self._sections = sections
        self._cwd = cwd

    def of(self, path: str, old: bytes | None) -> bytes | None:
        """The file's new bytes, or None if it goes."""
        content = self._files[os.path.realpath(path)]
        return _give_up(content, old) if isinstance(content, PatchError) else content

    @cached_property
    def _files(self) -> dict[str, _Content]:
        # A patch outside any project need not wait for this to load.
        from vellum.core.storage.files import read_bytes

        files: dict[str, _Content] = {}
        for section in self._sections:
            source = self._real(section.path)
            if section.action == DELETE:
                files[source] = None
            elif section.action == ADD:
                files[source] = patched(b"", section.hunks)
            else:
                old = files[source] if source in files else read_bytes(source, section.path)
                files[self._real(section.moves_to or section.path)] = _updated(old, section)
                if section.moves_to:
                    files[source] = None
        return files

    def _real(self, typed: str) -> str:
        return os.path.realpath(_meant(self._cwd, typed))


def _updated(old: _Content, section: Section) -> _Content:
    if not isinstance(old, bytes):
        return old or PatchError(f"There is no file {section.path}.")
    try:
        return patched(old, section.hunks)
    except PatchError as error:
        return error
