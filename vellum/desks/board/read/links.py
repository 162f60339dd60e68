"""Where a link leads. No URL is ever fetched."""

import os
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from vellum.core.patterns import regex
from vellum.core.storage.files import inside
from vellum.desks.board.read.pages import is_archived, subject_of
from vellum.desks.board.read.prose import Link, nfc
from vellum.desks.board.workspace import Workspace

_EXTERNAL = regex(
    r"""
    \s*
    (?: [A-Za-z][A-Za-z0-9+.-]* :   # https: or mailto:
      | //                          # //example.org
    )
    """,
    re.VERBOSE,
)
LinkState = Literal["found", "missing", "ambiguous", "outside", "external"]


class Target(NamedTuple):
    """Where a link leads."""

    state: LinkState
    path: str = ""
    """From the workspace. A folder's ends in a slash."""
    anchor: str = ""
    choices: tuple[str, ...] = ()
    """The files that it may have meant."""


def is_external(target: str) -> bool:
    """Whether a link is a URL to a browser, which skips tabs and line ends."""
    return bool(_EXTERNAL.match(re.sub(r"[\t\n\r]", "", target)))


class Resolver:
    """Follows links among the files of one workspace."""

    def __init__(self, workspace: Workspace, paths: Iterable[str]) -> None:
        self._workspace = workspace
        self._paths = frozenset(paths)

    def resolve(self, origin: str, link: Link) -> Target:
        """Returns where a link leads from the page at `origin`."""
        if link.kind == "wiki":
            return self._by_name(origin, link.target)
        if is_external(link.target):
            return Target("external")
        address, _, anchor = link.target.partition("#")
        typed = nfc(unquote(address.partition("?")[0]))
        anchor = nfc(unquote(anchor))
        return self._by_path(origin, typed, anchor) if typed else Target("found", origin, anchor)

    def _by_path(self, origin: str, typed: str, anchor: str) -> Target:
        home = nfc(self._workspace.folder)
        base = "" if typed.startswith("/") else posixpath.join(home, posixpath.dirname(origin))
        full = posixpath.normpath(posixpath.join(base, typed.lstrip("/")))
        if full == (home or "."):
            return Target("found", "./")
        if full.partition("/")[0] == ".." or (home and not full.startswith(f"{home}/")):
            return Target("outside")
        path = full.removeprefix(f"{home}/")
        for known in (path, f"{path}/"):
            if known in self._paths:
                return Target("found", known, anchor)
        return self._unlisted(path, anchor)

    def _unlisted(self, path: str, anchor: str) -> Target:
        """Looks on disk for a path that the walk did not list.

        It may lie behind a symlink or in a dot-folder.
        """
        home = os.path.realpath(self._workspace.root / self._workspace.folder)
        full = os.path.join(home, path)
        if "\0" not in path and os.path.exists(full):
            real = inside(Path(home), os.path.realpath(full))
            if real is None:
                return Target("outside")
            is_alias = real.casefold() != path.casefold() and real in self._paths
            if is_alias or "/." in f"/{path}":
                return Target("found", real, anchor)
        return Target("missing", path, anchor, tuple(self.named(path)[:3]))

    def named(self, path: str) -> list[str]:
        """Lists the files, in any folder, that have this one's name, with or without `.md`."""
        return self._by_last_name.get(posixpath.basename(path).casefold(), [])

    @cached_property
    def _by_last_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            name = posixpath.basename(path).casefold()
            for spelling in {name, subject_of(name)} - {""}:
                found.setdefault(spelling, []).append(path)
        return found

    def _by_name(self, origin: str, target: str) -> Target:
        """Resolves a wikilink, by the ending of a path. A live page wins over an archived one."""
        name, _, anchor = (part.strip() for part in nfc(target).partition("#"))
        if not name:
            return Target("found", origin, anchor)
        if name.startswith(("./", "../")):
            found = self._by_path(origin, f"{name}.md", anchor)
            return found if found.state == "found" else self._by_path(origin, name, anchor)
        ending = "/" + name.casefold().lstrip("/")
        matches = [
            path
            for path in self.named(ending)
            if f"/{self._workspace.file(path)}".casefold().endswith((ending, f"{ending}.md"))
        ]
        matches = [path for path in matches if not is_archived(path)] or matches
        if len(matches) > 1:
            return Target("ambiguous", name, anchor, tuple(matches))
        return Target("found", matches[0], anchor) if matches else Target("missing", name, anchor)
