"""A view of a project that holds only the files of one seal, as they were then."""

from collections.abc import Mapping

from vellum.core.storage import objects
from vellum.core.storage.files import Files


class SealedFiles(Files):
    """Files from the object store, at the paths that they had. Nothing else is there."""

    def __init__(self, files: Files, kept: Mapping[str, str]) -> None:
        """`kept` has each file's id in the store, by its path. Raises if a copy is lost."""
        super().__init__(files.root)
        self._kept = {path: objects.fetch(files, object_id) for path, object_id in kept.items()}

    def data(self, path: str, *, any_size: bool = False) -> bytes | None:
        return self._kept.get(path)

    def is_folder(self, path: str) -> bool:
        return bool(self._list(path))

    def _list(self, folder: str) -> list[str]:
        prefix = "" if folder in ("", ".") else f"{folder}/"
        below = (path.removeprefix(prefix) for path in self._kept if path.startswith(prefix))
        return ["".join(path.partition("/")[:2]) for path in below]
