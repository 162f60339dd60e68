"""Says when files have changed: once for a burst, and never for mere reading."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserverVFS

from vellum.core.settings import settings_path
from vellum.core.storage.files import inside, is_litter

DEBOUNCE_SECONDS = 0.08
_LONGEST_WAIT_SECONDS = 1.0
_POLL_SECONDS = 1
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


def _matters(name: str) -> bool:
    own = name in (".", ".vellum", ".glm-hammer", ".claude")
    return own or not (is_litter(name) or name == "node_modules")


def _list(folder: str | None) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        yield from (entry for entry in entries if _matters(entry.name))


def _nearest_folder(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if os.path.isdir(folder))


class Watcher(events.FileSystemEventHandler):
    """Calls `tell`, on the event loop, with the paths that changed and whether a folder did."""

    def __init__(self, root: Path, tell: Callable[[set[str], bool], object]) -> None:
        self._root = root
        self._settings = settings_path()
        self._tell = tell
        self._loop = asyncio.get_running_loop()
        self._observer: BaseObserver | None = None
        self._changed: set[str] = set()
        self._folders_changed = False
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = 0.0

    def start(self, *, deep: bool) -> None:
        """Starts afresh. Without `deep` it leaves subfolders alone: this may be a home folder."""
        self.stop()
        try:
            self._observe(Observer(), deep)
        except OSError:
            self.stop()
            with suppress(OSError):  # The folder went while it was being listed.
                self._observe(
                    PollingObserverVFS(os.stat, _list, polling_interval=_POLL_SECONDS), deep
                )

    def _observe(self, observer: BaseObserver, deep: bool) -> None:
        self._observer = observer
        # Of a folder that is missing, watch the place where it would appear.
        folders = {_nearest_folder(self._settings.parent): False}
        folders[_nearest_folder(self._root)] = deep and self._root.is_dir()
        for folder, recursive in folders.items():
            observer.schedule(self, str(folder), recursive=recursive, event_filter=_WRITES)
        observer.start()

    def stop(self) -> None:
        observer, self._observer = self._observer, None
        if observer:
            observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in map(os.fsdecode, filter(None, (event.src_path, event.dest_path))):
            own = inside(self._root, path)
            leads_to_one = any(p.is_relative_to(path) for p in (self._root, self._settings))
            if leads_to_one or (own and all(map(_matters, own.split("/")))):
                with suppress(RuntimeError):  # The app has just closed.
                    self._loop.call_soon_threadsafe(self._note, own or path, event.is_directory)

    def _note(self, path: str, is_folder: bool) -> None:
        now = self._loop.time()
        if self._timer:
            self._timer.cancel()
        else:
            self._deadline = now + _LONGEST_WAIT_SECONDS
        self._changed.add(path)
        self._folders_changed |= is_folder
        self._timer = self._loop.call_at(min(now + DEBOUNCE_SECONDS, self._deadline), self._flush)

    def _flush(self) -> None:
        changed, folders_changed = self._changed, self._folders_changed
        self._changed, self._folders_changed, self._timer = set(), False, None
        if self._observer:  # Else the app has closed, or will read everything on a restart.
            self._tell(changed, folders_changed)
