"""A project and its desks, as the hooks see them; and which of its files a path means."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from vellum.agents.events import Event
from vellum.agents.own_files import OwnFiles
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files, inside, is_litter, is_under
from vellum.core.wording import counted, printable
from vellum.desks.guard import Guard, Objection, Write, Written
from vellum.desks.registry import find_project, open_desks
from vellum.desks.session import Session

_MOST_LINES = 12


class Project:
    """One project during one event: its files, its session, and its desks' guards."""

    def __init__(self, root: Path, session_id: str = "") -> None:
        self.root = root
        self.files = Files(root)
        self.session = Session(root, session_id)

    @cached_property
    def guards(self) -> list[Guard]:
        guards = (desk.guard(self.session) for desk in open_desks(self.files))
        return [OwnFiles(self.root, self.session), *guards]

    @cached_property
    def generated(self) -> dict[str, str]:
        """The places that only vellum writes, each with what to do instead."""
        return {place: fix for guard in self.guards for place, fix in guard.generated().items()}

    @cached_property
    def _watched(self) -> list[tuple[str, Guard]]:
        return [(place, guard) for guard in self.guards for place in guard.watched()]

    def watchers(self, path: str) -> list[Guard]:
        """The guards that watch this path."""
        return list(dict.fromkeys(guard for place, guard in self._watched if is_under(path, place)))

    def is_near_work(self, path: str) -> bool:
        """Whether a path lies in one of the top folders in which the desks watch something."""
        top = path.partition("/")[0]
        return top[:1] != "." and any(is_under(place, top) for place, _ in self._watched)

    def is_generated(self, path: str) -> bool:
        return any(is_under(path, place) for place in self.generated)

    def watched_files(self) -> Iterator[str]:
        """The path of every file on disk that some guard watches."""
        for place, _ in self._watched:
            if (self.root / place).is_file():
                yield place
            for folder, _, names in os.walk(self.root / place):
                within = Path(folder).relative_to(self.root).as_posix()
                yield from (f"{within}/{name}" for name in sorted(names) if not is_litter(name))

    def objections(self, write: Write) -> list[Objection]:
        """What the guards have against a write. One to a generated file is always refused."""
        for place, fix in self.generated.items():
            if is_under(write.path, place):
                return [Objection(f"{write.path} is written by vellum alone.", fix)]
        return [each for guard in self.watchers(write.path) for each in guard.objections(write)]

    def after_writes(self, written: Written) -> list[str]:
        """Has each guard follow up the writes that it watches. Returns lines for the agent."""
        lines: list[str] = []
        for guard in self.guards:
            if paths := [path for path in written.paths if guard in self.watchers(path)]:
                try:
                    lines += guard.after_writes(written._replace(paths=paths))
                except VellumError as error:
                    lines.append(f"The change could not be followed up. {error}")
        return lines

    def just_lost(self, paths: Sequence[str]) -> list[str]:
        """Lines for the person on what these files have lost, by a write that they allowed."""
        guards = dict.fromkeys(guard for path in paths for guard in self.watchers(path))
        return [line for guard in guards for line in guard.just_lost(paths)]

    def spelt(self, path: str) -> str:
        """Respells a path from the root as the desks know it.

        A watched place gets their own spelling, and the rest gets the letter case and accents that
        the disk has for it.
        """
        folder = self.root
        parts = []
        for part in path.split("/"):
            with suppress(OSError):
                names = os.listdir(folder)
                if part not in names:
                    part = next((name for name in names if _folded(name) == _folded(part)), part)
            folder /= part
            parts.append(part)
        for place, _ in self._watched:
            depth = place.count("/") + 1
            on_disk = self.root.joinpath(*parts[:depth])
            with suppress(OSError):
                if is_under(path, place) and on_disk.samefile(self.root / place):
                    return "/".join((place, *parts[depth:]))
        return "/".join(parts)

    def linked_to(self, real: str) -> Iterator[str]:
        """The watched files that are this one under another name, by a link of either kind."""
        for place, _ in self._watched:
            if within := inside(Path(os.path.realpath(self.root / place)), real):
                yield f"{place}/{within}"
        if os.path.isfile(real):
            for path in self.watched_files():
                with suppress(OSError):
                    if os.path.samefile(self.root / path, real):
                        yield path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Projects:
    """The projects that one event touches."""

    def __init__(self, event: Event) -> None:
        self.origin = event.origin
        self._known: dict[Path, Project] = {}
        around = (self.around(folder) for folder in event.origin.folders)
        self.here = next((project for project in around if project), None)
        """The project that the agent works in, if any."""

    def around(self, folder: str) -> Project | None:
        """The project that a folder lies in, if any."""
        root = find_project(Path(folder))
        if root is None:
            return None
        root = root.resolve()
        return self._known.setdefault(root, Project(root, self.origin.session_id))

    def guarded(self, target: str) -> list[tuple[Project, str]]:
        """Each guarded file that a write to this full path would change."""
        found = [
            (project, project.spelt(path))
            for project, path in self._places_of(target)
            if project.watchers(path) or project.is_generated(path)
        ]
        if not found and self.here:
            found = [(self.here, path) for path in self.here.linked_to(os.path.realpath(target))]
        return list(dict.fromkeys(found))

    def guarded_within(self, folder: str) -> Iterator[str]:
        """The full paths of what is guarded in a folder that is about to go."""
        real = os.path.realpath(folder)
        for project in filter(None, {self.around(real), self.here}):
            for path in (*project.watched_files(), *project.generated):
                full = project.root / path
                if is_under(full.as_posix(), Path(real).as_posix()) and full.exists():
                    yield str(full)

    def _places_of(self, target: str) -> Iterator[tuple[Project, str]]:
        """Yields each project that a full path lies in, with the path from its root.

        A link may lead into a project or out of one, so both ends are looked at.
        """
        for full in dict.fromkeys((os.path.abspath(target), os.path.realpath(target))):
            if project := self.around(os.path.dirname(full)):
                root = next(p for p in Path(full).parents if p.resolve() == project.root)
                yield project, Path(full).relative_to(root).as_posix()


def brief(lines: list[str]) -> str:
    """Joins lines into a message, without repeats, and cuts it short if there are many."""
    lines = list(dict.fromkeys(lines))
    more = len(lines) - _MOST_LINES
    if more > 0:
        verb = "is" if more == 1 else "are"
        lines[_MOST_LINES:] = [f"There {verb} {counted(more, 'more line')}."]
    return printable("\n".join(lines))
