"""The watched files as they stood before a tool ran, so that its work can be told afterwards."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from vellum.agents import kept_objects
from vellum.agents.events import Event, ShellEvent
from vellum.agents.project import Project
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files

_LATEST = "latest files"


class EarlierFiles(NamedTuple):
    """Copies of a project's watched files, kept in the session's cache."""

    copies: dict[str, str]
    """For each file that was there, the name of its copy."""
    asked: Sequence[str] = ()
    """The full paths that the person was asked about, and so has allowed if the tool ran."""
    objects: kept_objects.Listing | None = None
    """What the object store held. It is listed only before a shell command."""

    def view(self, project: Project, changed: Iterable[str]) -> Files | None:
        """The project with these files as they were. None if a copy has vanished."""
        earlier: dict[str, bytes | None] = dict.fromkeys(changed)
        try:
            for path in earlier.keys() & self.copies.keys():
                earlier[path] = project.session.copy(self.copies[path]).read_bytes()
        except OSError:
            return None
        return project.files.overlaid(earlier)


def take(project: Project, paths: Iterable[str]) -> EarlierFiles:
    """Copies these files into the cache."""
    copies = {}
    for path in paths:
        if not all(guard.compares(path) for guard in project.guards):
            continue
        with suppress(VellumError):  # The gates report a file that cannot be opened.
            if (data := project.files.data(path)) is not None:
                copies[path] = project.session.keep(data)
    return EarlierFiles(copies)


def _key(event: Event) -> str:
    """Names one use of a tool, in the same way before and after it."""
    return f"before {event.origin.call_id or list(event.paths)}"


def save(
    project: Project, event: Event, paths: Iterable[str], *, asked: Sequence[str] = ()
) -> None:
    """Copies these files before a tool runs, for `saved` to find afterwards."""
    with suppress(OSError):  # A cache that cannot be written must not change the decision.
        objects = kept_objects.listing(project.root) if isinstance(event, ShellEvent) else None
        earlier = take(project, paths)._replace(asked=asked, objects=objects)
        project.session.put(_key(event), earlier)


def saved(project: Project, event: Event) -> EarlierFiles | None:
    """Takes out what `save` kept for this use of a tool, if anything."""
    stored = project.session.pop(_key(event))
    return EarlierFiles(*stored) if stored else None


def latest(project: Project) -> EarlierFiles | None:
    """The whole project as the hooks last saw it, for a tool whose start they missed."""
    stored = project.session.get(_LATEST)
    return EarlierFiles(*stored) if stored else None


def renew(project: Project) -> None:
    """Makes the project as it stands now the `latest`."""
    with suppress(OSError):
        afresh = Project(project.root)
        project.session.put(_LATEST, take(afresh, afresh.watched_files()))
