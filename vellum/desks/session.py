"""What the hooks remember between the events of one session.

It lives in the person's cache folder and may vanish: no gate rests on it.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from vellum.core.storage.lock import project_lock
from vellum.core.text.decoding import digest

_FORMAT = "sessions-1"
_KEPT_SECONDS = 7 * 24 * 3600


class Session:
    """JSON values by key for one session in one project, and copies of the project's files."""

    def __init__(self, root: Path, session_id: str) -> None:
        self._root = root
        self._id = session_id

    @cached_property
    def _folder(self) -> Path:
        project = digest(os.fsencode(self._root.resolve()))[:24]
        folder = _cache_folder() / "vellum" / _FORMAT / project
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def _path(self, key: str) -> Path:
        return self._folder / f"{digest(f'{self._id} {key}')[:32]}.json"

    def get(self, key: str, default: Any = None) -> Any:
        try:
            return json.loads(self._path(key).read_bytes())
        except (OSError, ValueError):
            return default

    def put(self, key: str, value: object) -> None:
        _replace(self._path(key), json.dumps(value).encode())

    def pop(self, key: str, default: Any = None) -> Any:
        value = self.get(key, default)
        with suppress(OSError):
            self._path(key).unlink()
        return value

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the session's lock, for reading and then writing a value.

        Take it before the project's lock, never after.
        """
        with project_lock(self._folder):
            yield

    def keep(self, data: bytes) -> str:
        """Keeps a copy of a file, and returns the copy's name."""
        name = digest(data)
        if not self.copy(name).exists():
            _replace(self.copy(name), data)
        return name

    def copy(self, name: str) -> Path:
        """The path of the copy that `keep` gave this name."""
        return self._folder / name

    def forget_old(self) -> None:
        """Deletes what any session, in any project, stored over a week ago."""
        for path in self._folder.parent.glob("*/*"):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()


def _cache_folder() -> Path:
    """The person's cache folder.

    Importing platformdirs for this would add a twentieth to the wait before every write.
    """
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    chosen = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", "")
    return Path(chosen) if os.path.isabs(chosen) else Path.home() / usual


def _replace(path: Path, data: bytes) -> None:
    temporary = path.with_name(f"{path.name}.{os.getpid()}")
    temporary.write_bytes(data)
    os.replace(temporary, path)
