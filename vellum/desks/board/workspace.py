"""Finding a board: by a given path, then by the registry, then in the usual place."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.jsonfile import as_data_file, parse_json
from vellum.core.storage.files import Files, inside, is_under, really_inside
from vellum.core.wording import listed
from vellum.desks.board import layout
from vellum.desks.board.layout import REGISTRY, is_workspace
from vellum.desks.no_project import way_in
from vellum.desks.registry import DESKS

_HOLDS = "sources/, ideas/, output/ and logs.md"


class Workspace(NamedTuple):
    """Where one board lies."""

    root: Path
    """The project."""
    folder: str
    """From the root. Empty for a board that lies in no project."""
    canvas: str = ""
    """The registered canvas, from the root."""
    complaints: tuple[VellumError, ...] = ()
    """What was wrong with the registry."""

    def file(self, path: str) -> str:
        """Turns a path from the workspace into one from the project's root."""
        return f"{self.folder}/{path}".strip("/")

    def holds(self, file: str) -> bool:
        """Whether a file lies in the workspace, under whatever name."""
        real = os.path.realpath(self.root / file)
        return is_under(Path(real).as_posix(), (self.root / self.folder).resolve().as_posix())


class Registry(NamedTuple):
    """What the file that lists a project's boards says."""

    folders: tuple[str, ...] = ()
    """The places in the project that it names, whether or not a board is there."""
    main: str = ""
    canvas: str = ""
    complaints: tuple[VellumError, ...] = ()


def within(root: Path, typed: object) -> str | None:
    """Returns a path from the root, or None if it leaves the project, even through a symlink."""
    path = inside(root, typed) if isinstance(typed, str) else None
    return path if path and really_inside(root, root / path) else None


def is_page_name(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


def registry_members(files: Files) -> dict[str, Any] | None:
    """Returns the registry's JSON object as it is, or None if there is no registry."""
    text = files.text(REGISTRY)
    if text is None:
        return None
    members = parse_json(text.content, REGISTRY)
    if not isinstance(members, dict):
        raise VellumError("It should hold one JSON object, in { }.", "Mend it.", file=REGISTRY)
    return members


def read_registry(files: Files) -> Registry:
    """Reads the registry. Its faults become `complaints`, and are not raised."""
    try:
        members = registry_members(files)
    except VellumError as error:
        return Registry(complaints=(error,))
    if members is None:
        return Registry()
    read = FieldReader(as_data_file(files, REGISTRY, members))
    fix = "Mend the file, or run `vellum board init`."
    named = [read["workspace"]] if "workspace" in read else []
    named += read["workspaces"].items()
    if not named:
        read["workspace"].reject("It names no `workspace`, so it may belong to another tool.", fix)
    folders = []
    for place in named:
        folder = within(files.root, place.value)
        if folder:
            folders.append(folder)
        if not folder or not is_workspace(files.root / folder):
            issue = f"names “{place.value}”, which is not a board in this project."
            place.reject(f"`{place.trail[0]}` {issue}", fix)
    canvas = within(files.root, read["canvas"].value) or ""
    if named and "canvas" in read and not _is_canvas_place(files.root, canvas, folders):
        read["canvas"].complain("should name an .html file in the project, outside the board.", fix)
        canvas = ""
    main = within(files.root, read["workspace"].value) or ""
    complaints = (
        VellumError(b.issue, b.fix, file=REGISTRY, line=b.location.line) for b in read.bad
    )
    return Registry(tuple(dict.fromkeys(folders)), main, canvas if named else "", tuple(complaints))


def _is_canvas_place(root: Path, canvas: str, folders: list[str]) -> bool:
    boards = (Workspace(root, folder) for folder in (*folders, layout.WORKSPACE))
    return is_page_name(canvas) and not any(board.holds(canvas) for board in boards)


def _usual(root: Path, registry: Registry) -> list[str]:
    """Lists the boards meant by default, from `workspace`, or `workspaces`, or the usual place."""
    for group in ([registry.main], registry.folders, [layout.WORKSPACE]):
        if found := [folder for folder in group if folder and is_workspace(root / folder)]:
            return found
    return []


def _workspace(root: Path, folder: str, registry: Registry) -> Workspace:
    canvas = registry.canvas if _usual(root, registry) == [folder] else ""
    return Workspace(root, folder, canvas, registry.complaints)


def workspaces_in(files: Files) -> list[Workspace]:
    """Lists every board of a project, even one that has lost a part."""
    registry = read_registry(files)
    folders = dict.fromkeys((*registry.folders, layout.WORKSPACE))
    there = (folder for folder in folders if (files.root / folder / layout.IDEAS).is_dir())
    return [_workspace(files.root, folder, registry) for folder in there]


def _project_around(workspace: Path) -> Path:
    """Returns the nearest folder above with a board or a git repository, or else the workspace."""
    around = (
        up for up in workspace.parents if DESKS[layout.DESK].is_in(up) or (up / ".git").exists()
    )
    return next(around, workspace)


def discover(start: Path, given: Path | None = None) -> Workspace:
    """Finds the board that a command is about, or raises.

    `given` is a workspace or a project. Without it, the nearest at or above `start` is taken.
    """
    here = Path(os.path.abspath(start / given.expanduser() if given else start))
    places = [here] if given else [here, *here.parents]
    for place in places:
        if is_workspace(place):
            root = _project_around(place)
            folder = inside(root, str(place)) or ""
            return _workspace(root, folder, read_registry(Files(root)))
        if DESKS[layout.DESK].is_in(place):
            return _registered(place)
    cause = f"There is no board in {here}{'' if given else ' or above it'}."
    fix = f"A board holds {_HOLDS}. Start one with `vellum board init`."
    if not given:
        fix = way_in(here, [DESKS[layout.DESK].is_in]) or fix
    raise VellumError(cause, fix)


def _registered(root: Path) -> Workspace:
    """Returns a project's main board. Raises if it has none, or several and no main one."""
    registry = read_registry(Files(root))
    found = _usual(root, registry)
    if len(found) > 1:
        cause = f"There are several boards here: {listed(found)}."
        raise VellumError(cause, f"Name one, or set `workspace` in {REGISTRY}.")
    if not found:
        tried = listed(dict.fromkeys((*registry.folders, layout.WORKSPACE)), "or")
        cause = f"There is no board in {tried}."
        if registry.complaints:
            cause += f" {registry.complaints[0]}"
        raise VellumError(
            cause, f"A board holds {_HOLDS}; `vellum board init` adds what is missing."
        )
    return _workspace(root, found[0], registry)
